/**
 * Keeps the answers to the last few questions beside a bag that has forgotten the items behind them.
 *
 * Rules often ask the very same thing again. An answer such as "some show 4" tells far fewer states apart than the count.
 */
import type { Bag, Query, Settled, Transition } from "./bag";
import { MOVE_COST } from "./bag";

type Told = readonly (readonly [Query, answer: number])[];

class Recalling implements Settled {
  readonly id: number;
  readonly ways: bigint;
  private readonly known = new Map<Query, readonly Transition[]>();

  constructor(
    private readonly bag: Bag,
    private readonly inner: Settled,
    private readonly told: Told,
    private readonly all: Map<string, Recalling>,
  ) {
    this.id = bag.nextId();
    this.ways = inner.ways;
  }

  answers(query: Query): readonly Transition[] {
    const moves = this.known.get(query) ?? this.work(query);
    this.known.set(query, moves);
    return moves;
  }

  private work(query: Query): readonly Transition[] {
    const { bag, all } = this;
    const [, given] = this.told.find(([asked]) => asked === query) ?? [];
    if (given !== undefined) return [{ answer: given, next: this, ways: 1n }];
    const kept = this.told.slice(Math.max(0, this.told.length + 1 - bag.memory.answers));
    const start = `${kept.map(([{ id }, answer]) => `${id}=${answer}`)} ${query.id}=`;
    const moves = this.inner.answers(query);
    bag.meter.charge(moves.length * MOVE_COST);
    return moves.map(({ answer, next: inner, ways }) => {
      const key = `${start}${answer} ${inner.id}`;
      const next = all.get(key) ?? new Recalling(bag, inner, [...kept, [query, answer]], all);
      all.set(key, next);
      return { answer, next, ways };
    });
  }
}

export function recalling(bag: Bag, start: Settled): Settled {
  return bag.memory.answers === 0 ? start : new Recalling(bag, start, [], new Map());
}
