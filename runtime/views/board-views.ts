/** Boards and what stands on them, as one viewer sees them. */
import type { Grid } from "../boards/grid";
import { CELL_KIND, EDGE_KIND, LINK_ENDS, LINK_KIND } from "../bundle/bundle";
import { required } from "../bundle/types";
import { itemAt } from "../problem";
import { isList, type Value } from "../values/value";
import { labelOf } from "../values/words";
import { EDGE_STYLES } from "./look-view";
import { last, lookView } from "./looks";
import type { Sight } from "./sight";
import { Unchanged } from "./unchanged";
import type { AreaView, BoardView, CellView, EdgeView, LinkView, PieceView } from "./view";

const CELLS = new Unchanged(CELL_KIND, cellView);
const EDGES = new Unchanged(EDGE_KIND, (sight, edge) => (styleOf(sight, edge) === null ? null : edgeView(sight, edge)));

export function boardView(sight: Sight, grid: Grid): BoardView {
  const { address, shape, left, top, width, height } = grid;
  return {
    name: sight.idOf(address),
    label: sight.machine.names.piece(address),
    shape: shape === "tiles" ? "square" : shape,
    left,
    top,
    width,
    height,
    look: sight.looks.view(sight.looks.ofPiece(address)),
    cells: CELLS.views(sight, grid, grid.cells),
    edges: EDGES.views(sight, grid, grid.edges),
  };
}

function cellView(sight: Sight, cell: number): CellView | null {
  const { names, boards } = sight.machine;
  const look = sight.looks.ofPiece(cell);
  if (last(look, "shown") === false) return null;
  const place = { x: boards.x(cell), y: boards.y(cell) };
  return {
    id: sight.idOf(cell),
    label: names.piece(cell),
    ...place,
    look: sight.looks.view(look),
    fields: sight.fields(cell),
  };
}

export function edgeView(sight: Sight, edge: number): EdgeView {
  const { names, boards } = sight.machine;
  const { x, y, isTop } = boards.gridOf(edge).sideOf(edge);
  const look = lookView(sight.looks.ofPiece(edge, ["colour"]));
  return {
    id: sight.idOf(edge),
    label: names.piece(edge),
    x,
    y,
    side: isTop ? "top" : "left",
    style: styleOf(sight, edge),
    look,
  };
}

/** Where a ruleset gives edges no look, any edge with something on it is a wall. */
function styleOf(sight: Sight, edge: number): EdgeView["style"] {
  if (sight.looks.has("kind", EDGE_KIND)) {
    const style = last(sight.looks.ofPiece(edge, ["style"]), "style");
    return EDGE_STYLES.find((known) => known === style) ?? null;
  }
  const isSomething = (value: Value): boolean => (isList(value) ? value.length > 0 : Boolean(value));
  return sight.machine.pieces.layoutOf(edge).fields.some((field) => isSomething(sight.read(field, edge)))
    ? "wall"
    : null;
}

export function pieceViews(sight: Sight): PieceView[] {
  const { pieces, layout } = sight.machine;
  return [...layout.kinds.keys()].slice(LINK_KIND + 1).flatMap((of) => {
    const own = pieces.members(of).filter((piece) => pieces.kindOf(piece) === of);
    return sight.order(own, { kind: "piece", of }).flatMap((place) => pieceView(sight, itemAt(own, place)));
  });
}

function pieceView(sight: Sight, piece: number): PieceView[] {
  const { names, pieces, program } = sight.machine;
  const look = sight.looks.ofPiece(piece);
  if (last(look, "shown") === false) return [];
  const layout = pieces.layoutOf(piece);
  const fields = layout.fields.map((index) => {
    const { name, type } = itemAt(program.weave.bundle.fields, index);
    return { name, type: required(type), value: sight.read(index, piece) };
  });
  const numberIn = (wanted: string): number | null => {
    const field = fields.find(({ name, type }) => name === wanted && type.kind !== "row");
    return typeof field?.value === "number" ? field.value : null;
  };
  const cell = layout.at
    ? numberIn("at")
    : fields.find(({ type, value }) => type.kind === "piece" && type.of === CELL_KIND && value)?.value;
  const owner = layout.owner && numberIn("owner");
  const facing = last(look, "facing") ?? numberIn("facing");
  return [
    {
      id: sight.idOf(piece),
      kind: names.kindName(piece),
      label: names.piece(piece),
      owner: owner === null ? null : names.playerName(owner),
      cell: typeof cell === "number" ? sight.idOf(cell) : null,
      footprint: Math.max(1, (layout.footprint && numberIn("footprint")) ?? 1),
      facing: typeof facing === "number" ? facing : null,
      flat: last(look, "flat") === true,
      ...(sight.faces.isCard(pieces.kindOf(piece)) && last(look, "shown") !== true && { isCard: true }),
      look: sight.looks.view(look),
      fields: sight.fields(piece),
    },
  ];
}

export function linkViews(sight: Sight): LinkView[] {
  const { pieces, names } = sight.machine;
  return pieces.members(LINK_KIND).map((link) => {
    const [from = "", to = ""] = LINK_ENDS.map((end) => sight.idOf(Number(sight.read(end, link))));
    return { id: sight.idOf(link), label: names.piece(link), from, to, look: lookView(sight.looks.ofPiece(link)) };
  });
}

export function areaViews(sight: Sight): AreaView[] {
  const { bundle, layers } = sight.machine.program.weave;
  return layers.order(bundle.settings).flatMap((index) => {
    const { name, doc, isArea } = itemAt(bundle.settings, index);
    const cells = isArea ? sight.machine.query(`setting${index}`, []) : [];
    return isList(cells) && cells.length > 0
      ? [{ label: labelOf(name), doc, cells: cells.map((cell) => sight.idOf(Number(cell))) }]
      : [];
  });
}
