/**
 * Settles a bag in sorted order, from its first item on: class by class, how many items it has.
 *
 * Of the items that have been passed, only the last few are kept, so two pools can be compared pair by pair.
 */
import { itemAt } from "../../problem";
import { binomial } from "../hands";
import { addWeight } from "../sums";
import { type Bag, MOVE_COST, type Query, Retreat, type Settled, type Sorts, type Transition } from "./bag";

interface Progress {
  /** The classes before this one are settled. */
  readonly nextClass: number;
  /** How many items of each part of the bag are in `nextClass` or a later class. */
  readonly unsettled: readonly number[];
  readonly passed: number;
  /** The classes of the last items that were passed. */
  readonly recent: readonly number[];
}

class Ranking {
  private readonly states = new Map<string, Ranked>();
  /**
   * A part's sorts in one class, and (`onward`) in that class and all later ones. Both are indexed by part and class.
   */
  readonly within: readonly (readonly Sorts[])[];
  readonly onward: readonly (readonly Sorts[])[];

  constructor(
    readonly bag: Bag,
    readonly classes: readonly Sorts[],
  ) {
    this.within = bag.parts.map(([part]) => classes.map(({ bits }) => bag.sorts(bits & part.bits)));
    this.onward = bag.parts.map(([part]) => {
      let rest = part.bits;
      const later = classes.map(({ bits }) => {
        rest &= ~bits;
        return bag.sorts(rest);
      });
      return [part, ...later];
    });
  }

  at(progress: Progress): Ranked {
    const { nextClass, unsettled, passed, recent } = progress;
    const key = `${nextClass} ${unsettled} ${passed} ${recent}`;
    const state = this.states.get(key) ?? new Ranked(this, progress);
    this.states.set(key, state);
    return state;
  }
}

class Ranked implements Settled {
  readonly id: number;
  readonly ways: bigint;
  private readonly known = new Map<Query, readonly Transition[]>();
  /** Settled items of the class before `nextClass` that haven't been passed. */
  private readonly waiting: number;

  constructor(
    private readonly ranking: Ranking,
    private readonly progress: Progress,
  ) {
    const { bag, onward } = ranking;
    const { unsettled, nextClass, passed } = progress;
    this.id = bag.nextId();
    this.ways = unsettled.reduce(
      (ways, count, part) => ways * bag.ways(itemAt(itemAt(onward, part), nextClass), count),
      1n,
    );
    this.waiting = unsettled.reduce((rest, count) => rest - count, bag.count - passed);
  }

  answers(query: Query): readonly Transition[] {
    const known = this.known.get(query);
    if (known) return known;
    const { bag, classes } = this.ranking;
    if (query.kind !== "place" || query.classes !== classes) throw new Retreat(bag.site);
    const moves = [...this.passing(query.place)].map(([next, ways]) => {
      const { passed, recent } = next.progress;
      const answer = recent.at(query.place - passed - 1);
      if (answer === undefined) throw new Retreat(bag.site, "items");
      return { answer, next, ways };
    });
    this.known.set(query, moves);
    return moves;
  }

  /** The states in which that many items have been passed. */
  private passing(place: number): Map<Ranked, bigint> {
    const done = new Map<Ranked, bigint>();
    for (let going = new Map<Ranked, bigint>([[this, 1n]]); going.size > 0; ) {
      const later: typeof going = new Map();
      for (const [start, ways] of going) {
        const state = start.passWaiting(place);
        if (state.progress.passed >= place) addWeight(done, state, ways);
        else for (const [next, more] of state.settleClass()) addWeight(later, next, ways * more);
      }
      going = later;
    }
    return done;
  }

  private passWaiting(place: number): Ranked {
    const { ranking, progress } = this;
    const more = Math.min(this.waiting, place - progress.passed);
    if (more <= 0) return this;
    const kept = ranking.bag.memory.items + 1;
    const latest = Array.from({ length: Math.min(more, kept) }, () => progress.nextClass - 1);
    return ranking.at({
      ...progress,
      passed: progress.passed + more,
      recent: [...progress.recent, ...latest].slice(-kept),
    });
  }

  private settled: readonly (readonly [Ranked, bigint])[] | null = null;

  private settleClass(): readonly (readonly [Ranked, bigint])[] {
    const { ranking, progress } = this;
    const { bag, within, onward } = ranking;
    const { nextClass } = progress;
    this.settled ??= progress.unsettled
      .reduce<(readonly [readonly number[], bigint])[]>(
        (partial, count, part) => {
          const [own, later] = [itemAt(itemAt(within, part), nextClass), itemAt(itemAt(onward, part), nextClass + 1)];
          const splits: (readonly [readonly number[], bigint])[] = [];
          for (let among = Math.max(0, count - bag.room(later)); among <= Math.min(count, bag.room(own)); among++) {
            bag.meter.charge(partial.length * 2 * MOVE_COST);
            const ways = binomial(count, among) * bag.ways(own, among);
            for (const [left, earlier] of partial) splits.push([[...left, count - among], earlier * ways]);
          }
          return splits;
        },
        [[[], 1n]],
      )
      .map(([unsettled, ways]) => {
        // The next item to be passed pushes out the oldest, so that one need not tell states apart.
        const recent = progress.recent.slice(Math.max(0, progress.recent.length - bag.memory.items));
        return [ranking.at({ ...progress, nextClass: nextClass + 1, unsettled, recent }), ways];
      });
    bag.meter.charge(this.settled.length * MOVE_COST);
    return this.settled;
  }
}

const rankings = new WeakMap<readonly Sorts[], Ranking>();

/** `classes` must cover all the sorts of the bag. */
export function startRanking(bag: Bag, classes: readonly Sorts[]): Settled {
  const ranking = rankings.get(classes) ?? new Ranking(bag, classes);
  rankings.set(classes, ranking);
  return ranking.at({ nextClass: 0, unsettled: bag.parts.map(([, count]) => count), passed: 0, recent: [] });
}
