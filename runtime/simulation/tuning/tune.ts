/** Searches ranges of settings for values that meet some goals, by sweeps over a box that closes in on the best so far. */
import { Random } from "../../machine/random";
import { fault, itemAt } from "../../problem";
import type { Batch } from "../study";
import { mergeTotals, type Totals } from "../totals";
import { type Goal, missOf } from "./goals";

/** The whole numbers `from`, `from + step` and so on, `count` in all, for a setting or a cell. */
export interface Dial {
  readonly name: string;
  readonly from: number;
  readonly step: number;
  readonly count: number;
}

/** A value for each dial, by its name, as `--set` takes it. */
export type Candidate = Readonly<Record<string, string>>;

/** Plays the same games for each candidate. `done` is how much of the search came before, from 0 to 1. */
export type Sweep = (candidates: readonly Candidate[], batch: Batch, done: number) => Promise<readonly Totals[]>;

export interface Search {
  readonly best: Candidate;
  readonly tried: number;
  /** The games that the search never saw, on which to confirm the best. */
  readonly fresh: Batch;
}

/** A point says which of its values each dial has. */
type Point = readonly number[];

const MOST_DIALS = 6;
const MOST_ROUNDS = 12;
const FINALISTS = 4;
/** The games of each candidate, as shares of those that confirm the best. */
const GAMES = { round: 0.2, final: 1, least: 20 } as const;

/** Reads a range such as `20..100` or `20..100:5`, and gives null for any other text. */
export function dialFrom(name: string, text: string): Dial | null {
  const [, first, last, stride = "1"] = /^\s*(-?\d+)\s*\.\.\s*(-?\d+)\s*(?::(.*))?$/s.exec(text) ?? [];
  if (first === undefined) return null;
  const [from, to, step] = [Number(first), Number(last), Number(stride)];
  if (!Number.isInteger(step) || step < 1) throw fault(`The step in \`${text}\` must be a whole number from 1.`);
  if (to < from) throw fault(`\`${text}\` has no values. Put the smaller number first.`);
  return { name, from, step, count: Math.floor((to - from) / step) + 1 };
}

export async function tune(
  dials: readonly Dial[],
  goals: readonly Goal[],
  games: number,
  sweep: Sweep,
): Promise<Search> {
  if (dials.length > MOST_DIALS) throw fault(`At most ${MOST_DIALS} settings can be tuned at once.`);
  const random = new Random().seed(0, 0, 0);
  const known = new Map<string, { readonly point: Point; readonly totals: Totals }>();
  const candidateAt = (point: Point): Candidate =>
    Object.fromEntries(dials.map(({ name, from, step }, dial) => [name, `${from + step * itemAt(point, dial)}`]));
  const ranked = (): Point[] =>
    [...known.values()]
      .map(({ point, totals }) => ({ point, miss: missOf(goals, totals) }))
      .sort((a, b) => a.miss - b.miss)
      .map(({ point }) => point);

  // One dial's best lies between its neighbours. Among several, the best of a sample says less about where to look.
  const [size, shrink] = dials.length === 1 ? [9, 0.3] : [8 * dials.length, 0.5];
  const widest = Math.max(...dials.map(({ count }) => count));
  const rounds = Math.min(
    MOST_ROUNDS,
    1 + Math.ceil(Math.max(0, Math.log(size ** (1 / dials.length) / widest) / Math.log(shrink))),
  );
  let first = 0;
  async function play(points: readonly Point[], share: number, round: number): Promise<void> {
    const distinct = [...new Map(points.map((point) => [`${point}`, point])).values()];
    const batch = { first, games: Math.max(GAMES.least, Math.ceil(games * share)) };
    first += batch.games;
    const results = await sweep(distinct.map(candidateAt), batch, round / (rounds + 2));
    for (const [index, point] of distinct.entries()) {
      const [earlier, totals] = [known.get(`${point}`)?.totals, itemAt(results, index)];
      known.set(`${point}`, { point, totals: earlier ? mergeTotals(earlier, totals) : totals });
    }
  }

  for (let round = 0; round < rounds; round++) {
    const [best] = ranked();
    const box = dials.map(({ count }, dial): [number, number] => {
      const [centre, reach] = [best?.[dial], Math.ceil(((count - 1) * shrink ** round) / 2)];
      return centre === undefined ? [0, count - 1] : [Math.max(0, centre - reach), Math.min(count - 1, centre + reach)];
    });
    await play([...(best ? [best] : []), ...spreadOver(box, size, random)], GAMES.round, round);
  }
  const finalists = ranked().slice(0, FINALISTS);
  if (finalists.length > 1) await play(finalists, GAMES.final, rounds);
  const best = ranked().find((point) => finalists.some((other) => `${other}` === `${point}`)) ?? [];
  return { best: candidateAt(best), tried: known.size, fresh: { first, games } };
}

/** Every point of a box if there are few. Otherwise each dial runs evenly from end to end, in an order of its own. */
function spreadOver(box: readonly (readonly [number, number])[], size: number, random: Random): Point[] {
  if (box.reduce((points, [low, high]) => points * (high - low + 1), 1) <= size * 1.2)
    return box.reduce<Point[]>(
      (points, [low, high]) =>
        points.flatMap((point) => Array.from({ length: high - low + 1 }, (_, at) => [...point, low + at])),
      [[]],
    );
  const columns = box.map(([low, high]) => {
    const column: number[] = [];
    for (let at = 0; at < size; at++)
      column.splice(random.below(at + 1), 0, Math.round(low + ((high - low) * at) / (size - 1)));
    return column;
  });
  return Array.from({ length: size }, (_, row) => columns.map((column) => itemAt(column, row)));
}
