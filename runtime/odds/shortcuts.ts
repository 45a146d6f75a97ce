/**
 * What a program for exact odds calls as `M.driver.odds`. Each offer gives whether it takes the shortcut, in which case
 * the code pauses in `answer`, and the search finds the question in `asked`.
 */
import type { Site } from "../emit/program";
import { SIGNAL } from "../emit/signal";
import type { OddsPlan } from "../link/uses/plan";
import type { OddsHost } from "../machine/driver";
import type { Machine } from "../machine/machine";
import { itemAt } from "../problem";
import type { Pool } from "../values/dice";
import { RolledDie } from "../values/roll";
import { Unopened } from "../values/unopened";
import { asList, asNumber, compare, equal, type List, tally, type Value } from "../values/value";
import type { Listing, Outcomes } from "./chances";
import { eachHand, handsIn, type Stock, waysToTake } from "./hands";
import type { Meter } from "./meter";
import { isOneFaceEach } from "./pools";
import { Candidate } from "./stand-ins";
import { summing, TermOdds } from "./terms";
import { Bag, Retreat } from "./unopened/bag";
import { Contents, type Reading, type UnopenedList, valueKey } from "./unopened/views";

/** What a question needs of the search: the odds of a generated function, from the position that asks. */
export type Solver = (site: Site, name: string, values: List, readsState: boolean) => Outcomes<Value>;

/** A shortcut `holds` values of its site's `types`, which tell it from others as its `key` does. */
export type Shortcut = { readonly site: Site; readonly key: string; readonly holds: List } & (
  | { readonly kind: "solved"; outcomes(solve: Solver): Outcomes<Value> }
  | { readonly kind: "hands"; listing(solve: Solver): Listing<Value> }
  /** `total` is what the ways of the bag are out of. */
  | { readonly kind: "unopened"; contents(solve: Solver): { readonly contents: Contents; readonly total: bigint } }
  | { readonly kind: "reading"; readonly view: UnopenedList; readonly reading: Reading }
);

/** How much a bag remembers, at each try. */
const MEMORIES = { answers: [0, 1, 4, 12], items: [0, 1, 4] } as const;
/** What a site falls back to, one after another: its hands are listed, the rest of its deck is kept, and it takes no shortcut. */
const FALLS = { listed: 1, keepsRest: 2, ordinary: 3 } as const;
const FRESH = { answers: 0, items: 0, fall: 0 };
/** The ways that bags can be settled are numbered below this. */
export const MOST_SETTLED = 2 ** 15;
/** Fewer dice than this, or larger ones, are cheapest to settle when they are thrown. A bag gets a `share` of the effort. */
const UNOPENED = { leastDice: 4, mostSorts: 500, share: 0.2 };
const MOST_GATHERED = 1000;

/** Stands for what is left of a deck that nothing reads again. */
const SPENT: List = [];

export class ShortcutHost implements OddsHost {
  asked: Shortcut | null = null;
  given: Value;
  /** While any bag is unopened, no other search can start from the position. */
  hasUnopened: boolean = false;
  /** The most work that following one bag may take. Tries that are given up use some of it up. */
  allowance: number;
  private readonly retreats = new Map<Site, typeof FRESH>();
  private readonly bags = new Map<string, Contents>();
  private readonly sitesNumbered = new Map<Site, number>();
  private settled: number = 0;

  constructor(
    private readonly machine: Machine,
    private readonly plan: OddsPlan,
    private readonly meter: Meter,
  ) {
    this.allowance = meter.left * UNOPENED.share;
  }

  retreat({ site, forgot }: Retreat): void {
    const tries = this.retreats.get(site) ?? FRESH;
    const more = forgot === "answers" && tries.answers + 1 >= MEMORIES.answers.length ? "items" : forgot;
    const step = more && tries[more] + 1 < MEMORIES[more].length ? more : "fall";
    this.retreats.set(site, { ...tries, [step]: tries[step] + 1 });
    this.forget();
  }

  hasRetreated(site: Site): boolean {
    return this.retreats.has(site);
  }

  /** Clears what was kept, for a search that starts again. */
  forget(): void {
    this.bags.clear();
    this.settled = 0;
  }

  // For generated code.

  answer(): Value {
    const { machine } = this;
    if (machine.resuming) {
      machine.resuming = false;
      return this.given;
    }
    if (this.asked?.kind === "reading" && !this.asked.reading.query) return this.valueFor(this.asked, 0);
    machine.signal = SIGNAL.pause;
    return undefined;
  }

  valueFor({ view, reading }: Extract<Shortcut, { kind: "reading" }>, answer: number): Value {
    const value = reading.valueFor(answer);
    if (value === undefined) throw new Retreat(view.contents.bag.site);
    return value;
  }

  read(
    index: number,
    operation: string,
    view: UnopenedList,
    given: Value,
    cap: number = Number.POSITIVE_INFINITY,
  ): void {
    const reading = view.reading(operation, given, cap);
    this.asked = { kind: "reading", site: this.machine.site(index), key: reading.key, holds: [view], view, reading };
  }

  call(index: number, name: string, values: List): boolean {
    const site = this.machine.site(index);
    if (this.retreats.has(site) || values.some((value) => value instanceof Unopened)) return false;
    const outcomes = (solve: Solver): Outcomes<Value> => solve(site, name, values, false);
    this.asked = { kind: "solved", site, key: valueKey(values), holds: [], outcomes };
    return true;
  }

  roll(index: number, pool: Pool): boolean {
    const site = this.machine.site(index);
    const isSimple = pool.terms.every(isOneFaceEach);
    const sorts = pool.terms.reduce((sum, { die }) => sum + die.sides, 0);
    if (!isSimple || !this.staysUnopened(site, sorts) || pool.size < UNOPENED.leastDice) return false;
    const contents = (): { contents: Contents; total: bigint } =>
      this.bagAt(site, pool.key, pool.modifier, () => {
        const dice = pool.terms.map((term) => ({ term, ...new TermOdds(term, this.meter).one(summing(Number)) }));
        return {
          items: dice.flatMap(({ term, weighted }) => weighted.map(([face]) => new RolledDie(term.die, face, 0))),
          stocks: dice.map(({ term, weighted }) => stockOf(weighted, term.count, true)),
        };
      });
    this.asked = { kind: "unopened", site, key: pool.key, holds: [], contents };
    return true;
  }

  draws(index: number, count: number, places: number, mayStayUnopened: boolean, before: Value, deck: List): boolean {
    const site = this.machine.site(index);
    if (deck === SPENT) throw new Retreat(site);
    const cards = tally(deck).map(({ value, copies }) => [value, BigInt(copies)] as const);
    const key = `${count}`;
    if (count > deck.length) return this.declines(site, before);
    return this.gathers(site, { key, holds: [deck], count, places, mayStayUnopened, before, replaces: false }, () => ({
      total: BigInt(deck.length),
      weighted: cards,
    }));
  }

  repeats(
    index: number,
    count: number,
    places: number,
    mayStayUnopened: boolean,
    before: Value,
    name: string,
    values: List,
    readsState: boolean,
  ): boolean {
    const site = this.machine.site(index);
    const isTied = (readsState && this.hasUnopened) || values.some((value) => value instanceof Unopened);
    if (isTied) return this.declines(site, before);
    const key = `${count}`;
    return this.gathers(site, { key, holds: values, count, places, mayStayUnopened, before, replaces: true }, (solve) =>
      solve(site, name, values, readsState),
    );
  }

  /** What is left of a deck. */
  rest(index: number, deck: List, drawn: Value): List {
    const site = this.machine.site(index);
    if (this.plan.decks.get(site.at)?.isSpent && this.fallOf(site) < FALLS.keepsRest) return SPENT;
    const rest = [...deck];
    for (const card of asList(drawn))
      rest.splice(
        rest.findLastIndex((other) => equal(other, card)),
        1,
      );
    return rest;
  }

  countDice(dice: readonly RolledDie[]): number {
    const [first] = dice;
    return first instanceof Candidate ? first.roll.countAmong(dice) : dice.length;
  }

  joined(before: List, added: Value): Value {
    return before.length === 0 ? added : before.concat(asList(added));
  }

  /** Only the highest `end` items are ever read, or the lowest if it is below 0, or all if it is 0. */
  unordered(list: List, end: number): List {
    if (list.length === 2 && end === 1) return [compare(list[0], list[1]) > 0 ? list[0] : list[1]];
    this.machine.fuel -= list.length;
    const sorted = list.toSorted(compare);
    return end < 0 ? sorted.slice(0, -end) : sorted.slice(-end);
  }

  /** Puts the first of each sort of piece in place of the others. */
  alike(index: number, deck: List): List {
    const { machine } = this;
    if (deck === SPENT) return deck;
    const slots = (this.plan.decks.get(machine.site(index).at)?.fields ?? []).flatMap(
      (field) => machine.layout.fields.get(field) ?? [],
    );
    const firsts = new Map<string, Value>();
    machine.fuel -= deck.length * 4;
    const alike = deck.map((piece) => {
      const key = valueKey(slots.map((slot) => machine.read(slot, asNumber(piece))));
      if (!firsts.has(key)) firsts.set(key, piece);
      return firsts.get(key);
    });
    return alike.sort(compare);
  }

  private fallOf(site: Site): number {
    return this.retreats.get(site)?.fall ?? 0;
  }

  private staysUnopened(site: Site, sorts: number): boolean {
    return this.fallOf(site) < FALLS.listed && sorts <= UNOPENED.mostSorts;
  }

  /** The ordinary code can't add to a list that is still unopened. */
  private declines(site: Site, before: Value): false {
    if (before instanceof Unopened) throw new Retreat(site);
    return false;
  }

  private gathers(site: Site, gathering: Gathering, one: (solve: Solver) => Outcomes<Value>): boolean {
    const { key, holds, count, places, mayStayUnopened, before, replaces } = gathering;
    this.declines(site, before);
    if (count < 2 || count > MOST_GATHERED || this.fallOf(site) >= FALLS.ordinary) return false;
    if (mayStayUnopened && asList(before).length === 0 && this.staysUnopened(site, 0)) {
      const contents = (solve: Solver): { contents: Contents; total: bigint } => {
        const { total, weighted } = one(solve);
        if (!this.staysUnopened(site, weighted.length)) throw new Retreat(site);
        const bag = this.bagAt(
          site,
          `${count} ${weighted.map(([item, weight]) => `${valueKey(item)} ${weight}`)}`,
          0,
          () => ({
            items: weighted.map(([item]) => item),
            stocks: [stockOf(weighted, count, replaces)],
          }),
        );
        return { ...bag, total: waysToTake(total, count, replaces) };
      };
      this.asked = { kind: "unopened", site, key, holds, contents };
      return true;
    }
    const listing = (solve: Solver): Listing<Value> => {
      const { total, weighted } = one(solve);
      const [items, stock] = [weighted.map(([item]) => item), stockOf(weighted, count, replaces)];
      return {
        total: waysToTake(total, count, replaces),
        size: handsIn(stock, places),
        each: (visit) =>
          eachHand(stock, places, (sorts, weight) =>
            visit(
              sorts.map((sort) => items[sort]),
              weight,
            ),
          ),
      };
    };
    this.asked = { kind: "hands", site, key, holds, listing };
    return true;
  }

  private bagAt(
    site: Site,
    key: string,
    modifier: number,
    fill: () => { readonly items: List; readonly stocks: readonly Stock[] },
  ): { contents: Contents; total: bigint } {
    if (!this.sitesNumbered.has(site)) this.sitesNumbered.set(site, this.sitesNumbered.size);
    const name = `${this.sitesNumbered.get(site)} ${key}`;
    let contents = this.bags.get(name);
    if (!contents) {
      const { items, stocks } = fill();
      const nextId = (): number => {
        if (++this.settled >= MOST_SETTLED) throw new Retreat(site);
        return this.settled;
      };
      const tries = this.retreats.get(site) ?? FRESH;
      const memory = { answers: itemAt(MEMORIES.answers, tries.answers), items: itemAt(MEMORIES.items, tries.items) };
      contents = new Contents(new Bag(site, stocks, memory, this.meter, nextId), items, modifier);
      this.bags.set(name, contents);
    }
    return { contents, total: contents.start.ways };
  }
}

interface Gathering {
  readonly key: string;
  readonly holds: List;
  readonly count: number;
  readonly places: number;
  readonly mayStayUnopened: boolean;
  /** The list that is added to. */
  readonly before: Value;
  readonly replaces: boolean;
}

function stockOf(weighted: Outcomes<Value>["weighted"], count: number, replaces: boolean): Stock {
  return { weights: weighted.map(([, weight]) => weight), count, replaces };
}
