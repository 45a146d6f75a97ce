/** What the rules hold of a bag: the list or roll itself, or a list that they made from it. */
import { itemAt } from "../../problem";
import { RolledDie } from "../../values/roll";
import { Unopened } from "../../values/unopened";
import { asList, compare, isList, type List, type Value } from "../../values/value";
import { type Bag, type Query, Retreat, type Settled, type Sorts } from "./bag";
import { untouched } from "./counting";
import { recalling } from "./recalling";

/** A question of the rules, as one that a bag can answer. `query` is null where the answer is known without it. */
export interface Reading {
  readonly key: string;
  readonly query: Query | null;
  /** Gives undefined where the real list would make the rules fail. */
  valueFor(answer: number): Value;
}

/** Tells apart the values that the rules can, and never asks a roll for its dice. */
export function valueKey(value: Value): string {
  if (isList(value)) return `[${value.map(valueKey)}]`;
  return typeof value === "object" && value !== null
    ? value.key
    : typeof value === "string"
      ? JSON.stringify(value)
      : `${value}`;
}

/** A bag, with the one object that stands for each of its views, orders and questions. */
export class Contents {
  readonly start: Settled;
  private readonly views = new Map<string, UnopenedList>();
  private readonly orders = new Map<string, readonly Sorts[]>();
  private readonly queries = new Map<string, Query>();

  constructor(
    readonly bag: Bag,
    /** There is one item for each sort. */
    private readonly items: List,
    readonly modifier: number,
  ) {
    this.start = recalling(bag, untouched(bag));
  }

  whole(slot: number): UnopenedList {
    return this.view(slot, [...this.items.keys()], this.items, null);
  }

  view(slot: number, sorts: readonly number[], items: List, ranks: readonly number[] | null): UnopenedList {
    const key = `${slot} ${sorts} ${valueKey(items)} ${ranks}`;
    const view =
      this.views.get(key) ?? new UnopenedList(this, slot, sorts, items, ranks, `${this.start.id}.${this.views.size}`);
    this.views.set(key, view);
    return view;
  }

  get size(): number {
    return this.items.length;
  }

  /** Gathers sorts by a number that each has. */
  grouped(sorts: readonly number[], numbers: readonly number[]): [Sorts, number][] {
    const groups = new Map<number, bigint>();
    for (const [index, number] of numbers.entries())
      groups.set(number, (groups.get(number) ?? 0n) | (1n << BigInt(itemAt(sorts, index))));
    return [...groups].sort(([a], [b]) => a - b).map(([number, bits]) => [this.bag.sorts(bits), number]);
  }

  sum(sorts: readonly number[], scores: readonly number[], cap: number = Number.POSITIVE_INFINITY): Query {
    const scored = this.grouped(sorts, scores).filter(([, score]) => score !== 0);
    const key = scored
      .map(([{ id }, score]) => `${id}*${score}`)
      .concat(`${cap}`)
      .join();
    return this.query(key, (id) => ({ id, kind: "sum", scores: scored, cap }));
  }

  /** The sorts that have no rank come last, as one class. */
  place(sorts: readonly number[], ranks: readonly number[], place: number): Query {
    const ranked = this.grouped(sorts, ranks).map(([each]) => each);
    const rest = ranked.reduce((bits, each) => bits & ~each.bits, (1n << BigInt(this.size)) - 1n);
    const key = `${ranked.map(({ id }) => id)}`;
    const classes = this.orders.get(key) ?? [...ranked, this.bag.sorts(rest)];
    this.orders.set(key, classes);
    return this.query(`${place} of ${key}`, (id) => ({ id, kind: "place", classes, place }));
  }

  private query(key: string, make: (id: number) => Query): Query {
    const query = this.queries.get(key) ?? make(this.queries.size);
    this.queries.set(key, query);
    return query;
  }
}

/** Numbers the different keys from 0, in their order. */
function ranksOf(keys: List, descending: boolean): number[] {
  const order = [...keys.keys()].sort((a, b) => compare(keys[a], keys[b]) * (descending ? -1 : 1));
  const ranks = keys.map(() => 0);
  let rank = 0;
  for (const [place, index] of order.entries()) {
    if (place > 0 && compare(keys[itemAt(order, place - 1)], keys[index]) !== 0) rank++;
    ranks[index] = rank;
  }
  return ranks;
}

const whole = (sum: number): Value => ((sum | 0) === sum ? sum : undefined);

export class UnopenedList extends Unopened {
  private readonly readings = new Map<
    Value,
    readonly (Reading & { readonly operation: string; readonly cap: number })[]
  >();
  private asked: number = 0;
  private different: List | null = null;
  private sortedUp: List | null = null;
  private sortedFaces: UnopenedList | null = null;

  constructor(
    readonly contents: Contents,
    readonly slot: number,
    /** The sorts that are in it, with the item that each is here, and its rank if the list is sorted. */
    private readonly sorts: readonly number[],
    readonly items: List,
    private readonly ranks: readonly number[] | null,
    readonly key: string,
  ) {
    super();
  }

  /** `taken` has an entry for each item, which is undefined where it is left out. `keys` has one for each of the others. */
  select(taken: List, keys: List | null, descending: boolean): UnopenedList {
    const isIn = (_: unknown, index: number): boolean => taken[index] !== undefined;
    const ranks = keys ? ranksOf(keys, descending) : this.ranks && ranksOf(this.ranks.filter(isIn), false);
    return this.contents.view(this.slot, this.sorts.filter(isIn), taken.filter(isIn), ranks);
  }

  dice(): UnopenedList {
    return this;
  }

  /** Its numbers, highest first. */
  faces(): UnopenedList {
    this.sortedFaces ??= this.select(this.numbers, this.numbers, true);
    return this.sortedFaces;
  }

  /** Its different items, lowest first. */
  ascending(): List {
    this.sortedUp ??= this.distinct().toSorted(compare);
    return this.sortedUp;
  }

  /** Its different items, in its order if it has one. */
  distinct(): List {
    const { items, ranks } = this;
    const inOrder = (): List =>
      [...items.keys()].sort((a, b) => (ranks?.[a] ?? 0) - (ranks?.[b] ?? 0)).map((at) => items[at]);
    this.different ??= [...new Map(inOrder().map((item) => [valueKey(item), item])).values()];
    return this.different;
  }

  /** The rules can't tell a count of `cap` from a higher one. */
  reading(operation: string, given: Value, cap: number): Reading {
    const asked = isList(given) && given.length === 1 ? given[0] : given;
    const key = typeof asked === "object" ? valueKey(asked) : asked;
    const alike = this.readings.get(key) ?? [];
    const known = alike.find((reading) => reading.operation === operation && reading.cap === cap);
    if (known) return known;
    const reading = { key: `${this.asked++}`, operation, cap, ...this.work(operation, given, cap) };
    this.readings.set(key, [...alike, reading]);
    return reading;
  }

  private get numbers(): number[] {
    return this.items.map((item) => (item instanceof RolledDie ? item.value : Number(item)));
  }

  private work(operation: string, given: Value, cap: number): Omit<Reading, "key"> {
    const { contents, items, sorts } = this;
    const counting = (
      passes: (item: Value, index: number) => boolean,
      valueFor: Reading["valueFor"],
    ): Omit<Reading, "key"> => {
      const scores = items.map((item, index) => Number(passes(item, index)));
      const isCertain = !scores.includes(1) || (sorts.length === contents.size && !scores.includes(0));
      if (!isCertain) return { query: contents.sum(sorts, scores, valueFor === whole ? cap : 1), valueFor };
      return { query: null, valueFor: () => valueFor(scores.includes(1) ? contents.bag.count : 0) };
    };
    const placed = (list: UnopenedList, place: number, otherwise: Value): Omit<Reading, "key"> => {
      const { ranks } = list;
      if (!ranks) throw new Retreat(contents.bag.site);
      if (place < 1 || place > contents.bag.count) return { query: null, valueFor: () => otherwise };
      const byRank = new Map(ranks.map((rank, index) => [rank, list.items[index]]));
      return {
        query: contents.place(list.sorts, ranks, place),
        valueFor: (rank) => (byRank.has(rank) ? byRank.get(rank) : otherwise),
      };
    };
    switch (operation) {
      case "count":
        return counting(() => true, whole);
      case "exists":
        return counting(() => true, Boolean);
      case "any":
        return counting(Boolean, Boolean);
      case "all":
        return counting(
          (item) => !item,
          (count) => count === 0,
        );
      case "has":
        return counting((item) => item === given, Boolean);
      case "copies":
        return counting((item) => valueKey(item) === valueKey(given), whole);
      case "countFaces": {
        const { numbers } = this;
        return counting((_, index) => asList(given).includes(numbers[index]), whole);
      }
      case "sum":
      case "total": {
        const modifier = operation === "total" ? contents.modifier : 0;
        return { query: contents.sum(sorts, this.numbers), valueFor: (sum) => whole(sum + modifier) };
      }
      case "min":
      case "max":
        return placed(this.select(items, items, operation === "max"), 1, undefined);
      case "highest":
        return placed(this.faces(), 1, 0);
      case "nthHighest":
        return placed(this.faces(), Number(given), 0);
      case "lowest":
        return placed(this.faces(), contents.bag.count, 0);
      case "first":
        return placed(this, 1, null);
      default:
        return placed(this, Number(given), undefined);
    }
  }
}
