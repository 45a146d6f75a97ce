/** Sight and paths on random maps, against slow references that know only plane geometry and relaxation. */
import { describe, expect, test } from "vitest";
import { Playtest } from "../../../runtime/index";
import { Random } from "../../../runtime/machine/random";
import { build } from "../../testing/programs";

const [WIDTH, HEIGHT] = [7, 6];
const CELLS = Array.from({ length: WIDTH * HEIGHT }, (_, n) => ({ x: (n % WIDTH) + 1, y: Math.floor(n / WIDTH) + 1 }));

/** In the drawing's own coordinates, where a cell's centre is (2x - 1, 2y - 1). */
function randomMap(seed) {
  const random = new Random().seed(seed, 0, 0);
  return Array.from({ length: 2 * HEIGHT + 1 }, (_, v) =>
    Array.from({ length: 2 * WIDTH + 1 }, (_, u) => {
      if (u % 2 === 1 && v % 2 === 1) return "....023#"[random.below(8)];
      return u % 2 === v % 2 ? "+" : random.below(7) === 0 ? "W" : ".";
    }),
  );
}

function ask(map, question) {
  const bundle = build(`players Ann
    board Floor
    extend kind Edge { wall = false }
    extend kind Cell { price: Int? = 1 }
    legend Floor {
      edge "W" => edge.wall = true
      cell "0" => cell.price = 0
      cell "2" => cell.price = 2
      cell "3" => cell.price = 3
      cell "#" => cell.price = none
    }
    map Floor with edges """\n${map.map((row) => row.join("")).join("\n")}\n"""
    state stairs = spawn Link(from: Floor.cell(1, 1), to: Floor.cell(6, 5))
    rule cost(from: Cell, to: Cell): Int? =>
      if link_between(from, to) != none then 4 else if in_sight(from, to, edge_blocks: edge.wall) then to.price else none
    state answers = [[${question} for b in Floor] for a in Floor]`);
  const plain = (shown) =>
    shown.kind === "list" ? shown.items.map(plain) : (shown.value ?? (shown.kind === "none" ? null : shown.text));
  return plain(Playtest.start(bundle, {}, 1).view(null).state.at(-1).value);
}

const centre = ({ x, y }) => [2 * x - 1, 2 * y - 1];
const turn = (p, q, r) => Math.sign((q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]));
const between = (p, q, r) => turn(p, q, r) === 0 && (r[0] - p[0]) * (r[0] - q[0]) + (r[1] - p[1]) * (r[1] - q[1]) <= 0;
const meet = (p, q, r, s) => turn(p, q, r) * turn(p, q, s) <= 0 && turn(r, s, p) * turn(r, s, q) < 0;

function wallsOf(map) {
  return map.flatMap((row, v) =>
    row.flatMap((symbol, u) =>
      symbol !== "W"
        ? []
        : [
            u % 2 === 1
              ? [
                  [u - 1, v],
                  [u + 1, v],
                ]
              : [
                  [u, v - 1],
                  [u, v + 1],
                ],
          ],
    ),
  );
}

const pastWalls = (map, a, b) => !wallsOf(map).some(([r, s]) => meet(centre(a), centre(b), r, s));

function slipsPastWalls(map, a, b) {
  const [p, q] = [centre(a), centre(b)];
  const met = wallsOf(map).filter(([r, s]) => meet(p, q, r, s));
  const touches = met.map((ends) => ({
    corner: `${ends.find((end) => turn(p, q, end) === 0)}`,
    side: turn(p, q, ends[0]) + turn(p, q, ends[1]),
  }));
  return touches.every(
    ({ corner, side }) => side !== 0 && !touches.some((other) => other.corner === corner && other.side !== side),
  );
}

function enters(a, b, cell) {
  const [p, q, [u, v]] = [centre(a), centre(b), centre(cell)];
  const sides = [-1, 1].flatMap((du) => [-1, 1].map((dv) => turn(p, q, [u + du, v + dv])));
  return sides.includes(1) && sides.includes(-1) && (u - p[0]) * (u - q[0]) <= 0 && (v - p[1]) * (v - q[1]) <= 0;
}

function pastFigures(map, a, b) {
  const figures = CELLS.filter((cell) => cell !== a && cell !== b && map[2 * cell.y - 1][2 * cell.x - 1] === "#");
  const threads = (f, g) =>
    Math.abs(f.x - g.x) === 1 &&
    Math.abs(f.y - g.y) === 1 &&
    between(centre(a), centre(b), [f.x + g.x - 1, f.y + g.y - 1]);
  return a === b || !figures.some((f) => enters(a, b, f) || figures.some((g) => threads(f, g)));
}

function priceOf(map, a, b) {
  if ([a, b].includes(CELLS[0]) && [a, b].includes(CELLS[4 * WIDTH + 5])) return 4;
  if (Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) !== 1 || !pastWalls(map, a, b)) return Infinity;
  return { ".": 1, 0: 0, 2: 2, 3: 3, "#": Infinity }[map[2 * b.y - 1][2 * b.x - 1]];
}

function cheapest(map) {
  const costs = CELLS.map((a) => CELLS.map((b) => (a === b ? 0 : priceOf(map, a, b))));
  for (const via of CELLS.keys())
    for (const row of costs) for (const to of CELLS.keys()) row[to] = Math.min(row[to], row[via] + costs[via][to]);
  return costs;
}

const everyPair = (answer) => CELLS.map((a) => CELLS.map((b) => answer(a, b)));
const cellOf = (text) => CELLS.find(({ x, y }) => text === `(${x}, ${y})`);

describe.each([1, 2, 3, 4])("on random map %i", (seed) => {
  const map = randomMap(seed);

  test("walls block what they cross or touch, in both directions alike", () => {
    const answers = ask(map, "in_sight(a, b, edge_blocks: edge.wall)");
    expect(answers).toEqual(everyPair((a, b) => pastWalls(map, a, b)));
    expect(answers).toEqual(answers.map((row, a) => row.map((_, b) => answers[b][a])));
    expect(ask(map, "not any(e.wall for e in edges_crossed(a, b))")).toEqual(answers);
  });

  test("a line can slip past a corner with walls on one side only", () => {
    expect(ask(map, "in_sight(a, b, edge_blocks: edge.wall, past_corners: true)")).toEqual(
      everyPair((a, b) => slipsPastWalls(map, a, b)),
    );
  });

  test("cells block a line that enters them or threads between them", () => {
    expect(ask(map, "in_sight(a, b, cell_blocks: cell.price == none)")).toEqual(
      everyPair((a, b) => pastFigures(map, a, b)),
    );
  });

  test("reach and paths are the cheapest", () => {
    const costs = cheapest(map);
    const finite = costs.map((row) => row.map((cost) => (cost === Infinity ? null : cost)));
    expect(ask(map, "path_cost(a, b, cost: cost(from, to))")).toEqual(finite);
    expect(ask(map, "reach(a, 4, cost: cost(from, to)) has b")).toEqual(
      costs.map((row) => row.map((cost) => cost <= 4)),
    );
    const walked = ask(map, "path(a, b, cost: cost(from, to))").map((row, a) =>
      row.map((way, b) => {
        const cells = way && [CELLS[a], ...way.map(cellOf)];
        return cells?.at(-1) === CELLS[b]
          ? cells.slice(1).reduce((sum, to, step) => sum + priceOf(map, cells[step], to), 0)
          : null;
      }),
    );
    expect(walked).toEqual(finite);
  });
});

test("a line's cells are those whose inside it enters", () => {
  const lines = ask(randomMap(1), "[c in Floor where line(a, b) has c]").map((row) =>
    row.map((line) => line.map(cellOf)),
  );
  expect(lines).toEqual(everyPair((a, b) => CELLS.filter((cell) => cell !== a && enters(a, b, cell))));
});
