/**
 * Settles a bag by counts: how many of its items are among some sorts.
 *
 * The sorts are split into cells by the questions so far, and each cell has a known number of items. A cell that no
 * recent question asked about is sealed: only the number in all sealed cells together is kept. That is what lets thirty
 * dice be counted face by face in a few hundred states.
 */
import { itemAt } from "../../problem";
import { binomial } from "../hands";
import { productCost, sizeOf } from "../meter";
import { addWeight, convolve, power, type Weights } from "../sums";
import { type Bag, MOVE_COST, type Query, Retreat, type Settled, type Sorts, type Transition } from "./bag";
import { startRanking } from "./ranking";

const SEALED = -1;

/** A piece of a cell after a question, and the cell that it then is. */
interface Piece {
  readonly sorts: Sorts;
  readonly cell: number;
}

interface Split {
  readonly next: Cells;
  readonly pieces: readonly (readonly [inside: Piece, outside: Piece])[];
  readonly takesSealed: boolean;
}

/** The cells after some questions, whatever their answers were. */
class Cells {
  readonly states = new Map<string | number, Counted>();
  private readonly splits = new Map<Sorts, Split>();

  constructor(
    readonly bag: Bag,
    readonly open: readonly Sorts[],
    private readonly sealed: bigint,
    private readonly recent: readonly Sorts[],
    private readonly all: Map<string, Cells>,
  ) {}

  with(counts: readonly number[]): Counted {
    const key = counts.length === 1 ? itemAt(counts, 0) : counts.join();
    const known = this.states.get(key);
    if (known) return known;
    const state = new Counted(this, counts);
    this.states.set(key, state);
    return state;
  }

  /** These cells with everything sealed. */
  get spent(): Cells {
    return this.like(
      [],
      this.open.reduce((bits, cell) => bits | cell.bits, this.sealed),
      [],
    );
  }

  split(asked: Sorts): Split {
    const known = this.splits.get(asked);
    if (known) return known;
    const { bag } = this;
    const overlap = this.sealed & asked.bits;
    if (overlap !== 0n && overlap !== this.sealed) throw new Retreat(bag.site, "items");
    const questions = [...this.recent.filter((sorts) => sorts !== asked), asked];
    const dropped = questions.length > bag.memory.items ? (questions.shift()?.bits ?? 0n) : 0n;
    const forgotten = questions.reduce((bits, sorts) => bits & ~sorts.bits, dropped);
    const open: Sorts[] = [];
    let sealed = this.sealed;
    const piece = (bits: bigint): Piece => {
      const sorts = bag.sorts(bits);
      if ((bits & ~forgotten) !== 0n) return { sorts, cell: open.push(sorts) - 1 };
      sealed |= bits;
      return { sorts, cell: SEALED };
    };
    const pieces = this.open.map(({ bits }) => [piece(bits & asked.bits), piece(bits & ~asked.bits)] as const);
    const split = { next: this.like(open, sealed, questions), pieces, takesSealed: overlap !== 0n };
    this.splits.set(asked, split);
    return split;
  }

  private like(open: readonly Sorts[], sealed: bigint, recent: readonly Sorts[]): Cells {
    const key = `${open.map(({ id }) => id)} ${recent.map(({ id }) => id)}`;
    const cells = this.all.get(key) ?? new Cells(this.bag, open, sealed, recent, this.all);
    this.all.set(key, cells);
    return cells;
  }
}

interface Count extends Transition {
  readonly next: Counted;
}

class Counted implements Settled {
  readonly id: number;
  readonly ways: bigint;
  private readonly known = new Map<Query, readonly Transition[]>();
  private readonly counted = new Map<Sorts, readonly Count[]>();
  isUntouched: boolean = false;

  constructor(
    private readonly cells: Cells,
    private readonly counts: readonly number[],
  ) {
    const { bag, open } = cells;
    this.id = bag.nextId();
    this.ways = open.reduce((ways, cell, index) => ways * bag.ways(cell, itemAt(counts, index)), 1n);
  }

  answers(query: Query): readonly Transition[] {
    const known = this.known.get(query);
    if (known) return known;
    const { bag } = this.cells;
    try {
      const all = this.work(query);
      const cap = query.kind === "sum" ? query.cap : Number.POSITIVE_INFINITY;
      const moves = cap < bag.count ? all.map((move) => (move.answer > cap ? { ...move, answer: cap } : move)) : all;
      this.known.set(query, moves);
      bag.asked.add(query);
      return moves;
    } catch (error) {
      throw error instanceof Retreat && error.forgot && bag.asked.has(query) ? new Retreat(bag.site, "answers") : error;
    }
  }

  private work(query: Query): readonly Transition[] {
    const { bag } = this.cells;
    if (query.kind === "place") {
      if (!this.isUntouched) throw new Retreat(bag.site);
      return startRanking(bag, query.classes).answers(query);
    }
    const [first, second] = query.scores;
    if (first && !second && first[1] === 1) return this.count(first[0]);
    if (second && this.isUntouched && bag.replaces && bag.memory.items === 0) return this.sumAtOnce(query.scores);

    let sums = new Map<Counted, Weights>([[this, new Map([[0, 1n]])]]);
    const each = productCost(sizeOf(this.ways), 1);
    for (const [sorts, score] of query.scores) {
      const later: typeof sums = new Map();
      for (const [state, weights] of sums) {
        const moves = state.count(sorts);
        bag.meter.charge(moves.length * weights.size * each);
        for (const { answer, next, ways } of moves) {
          const into = later.get(next) ?? new Map<number, bigint>();
          later.set(next, into);
          for (const [sum, weight] of weights) addWeight(into, sum + answer * score, weight * ways);
        }
      }
      sums = later;
    }
    return [...sums].flatMap(([next, weights]) => [...weights].map(([answer, ways]) => ({ answer, next, ways })));
  }

  /** Dice of which nothing is remembered are added up as a power of one die. */
  private sumAtOnce(scores: readonly (readonly [Sorts, number])[]): Transition[] {
    const { bag, spent } = this.cells;
    let sums: Weights = new Map([[0, 1n]]);
    for (const [part, count] of bag.parts) {
      const die: Weights = new Map([[0, part.weight]]);
      for (const [{ bits }, score] of scores) {
        const { weight } = bag.sorts(bits & part.bits);
        addWeight(die, score, weight);
        addWeight(die, 0, -weight);
      }
      sums = convolve(sums, power(new Map([...die].filter(([, weight]) => weight > 0n)), count, bag.meter), bag.meter);
    }
    return [...sums].map(([answer, ways]) => ({ answer, next: spent.with([]), ways }));
  }

  private count(asked: Sorts): readonly Count[] {
    const known = this.counted.get(asked);
    if (known) return known;
    const { cells, counts } = this;
    const { bag } = cells;
    const { next, pieces, takesSealed } = cells.split(asked);
    const moves: Count[] = [];
    const nextCounts = next.open.map(() => 0);

    const place = (piece: Piece, count: number, ways: bigint): bigint => {
      if (piece.cell === SEALED) return count === 0 ? ways : ways * bag.ways(piece.sorts, count);
      nextCounts[piece.cell] = count;
      return ways;
    };
    const splitFrom = (cell: number, answer: number, ways: bigint): void => {
      const halves = pieces[cell];
      if (!halves) {
        bag.meter.charge(MOVE_COST + 100 * counts.length + bag.count * 5);
        return void moves.push({ answer, next: next.with([...nextCounts]), ways });
      }
      const [inside, outside] = halves;
      const count = itemAt(counts, cell);
      const most = Math.min(count, bag.room(inside.sorts));
      for (let among = Math.max(0, count - bag.room(outside.sorts)); among <= most; among++) {
        const chosen = among === 0 || among === count ? ways : ways * binomial(count, among);
        splitFrom(cell + 1, answer + among, place(outside, count - among, place(inside, among, chosen)));
      }
    };
    splitFrom(0, takesSealed ? counts.reduce((rest, count) => rest - count, bag.count) : 0, 1n);
    this.counted.set(asked, moves);
    return moves;
  }
}

/** A bag of which nothing has been asked. */
export function untouched(bag: Bag): Settled {
  const open = bag.parts.map(([sorts]) => sorts);
  const state = new Cells(bag, open, 0n, [], new Map()).with(bag.parts.map(([, count]) => count));
  state.isUntouched = true;
  return state;
}
