/** What generated code calls as `L`. The last argument is the site to blame, and to charge for the work. */

import type { Span } from "../bundle/code";
import { LIMITS } from "../limits";
import { fault, LimitError, problem, RulesError } from "../problem";
import { Pool, termOf } from "../values/dice";
import { largestSet, longestRun, nthHighest, pairsWon } from "../values/patterns";
import type { Roll, RolledDie } from "../values/roll";
import { compare, distinct, equal, type List, type Value } from "../values/value";
import { footprintOf, weightOf } from "../values/weight";
import { counted, grouped } from "../values/words";
import { flawIn } from "./flaws";
import type { Machine } from "./machine";
import { tooMuchHeld } from "./pieces";

const SHORT_LIST = 64;
const LONG_LIST = 30_000;

export class Library {
  private readonly underWay = new Set<number>();
  /** Items made since the position was last weighed. */
  private made: number = 0;

  constructor(private readonly machine: Machine) {}

  equal(a: Value, b: Value): boolean {
    return a === b || equal(this.read(a), b);
  }

  compare(a: Value, b: Value): number {
    return compare(this.read(a), b);
  }

  distinct(list: List): List {
    return distinct(this.read(list));
  }

  /** Charges for going through a value. The next loop or call finds the budget spent, and takes the blame. */
  read<T extends Value>(value: T): T {
    this.machine.fuel -= weightOf(value) >> 2;
    return value;
  }

  /** Checks the size of a list whose items can be large themselves. */
  nested(list: List, site: number): List {
    if (weightOf(list) <= LIMITS.listLength) return list;
    const message = `This list would have more than ${counted(LIMITS.listLength, "item")}, with all that they hold.`;
    throw this.tooLarge(message, site);
  }

  overflow(site: number): never {
    throw this.tooLarge("This number is too large: numbers run from -2,147,483,648 to 2,147,483,647.", site);
  }

  divide(a: number, b: number, site: number): number {
    return this.whole(Math.floor(a / this.divisor(b, site)), site);
  }

  divideUp(a: number, b: number, site: number): number {
    return this.whole(Math.ceil(a / this.divisor(b, site)), site);
  }

  remainder(a: number, b: number, site: number): number {
    return (((a % this.divisor(b, site)) + b) % b) | 0;
  }

  text(site: number, parts: List): string {
    const text = this.machine.names.sentence(parts, this.machine.site(site).types, LIMITS.textLength);
    this.machine.spend(parts.length + (text.length >> 1), site);
    this.machine.tracer.composes(site, parts);
    return this.joinText(text, "", site);
  }

  joinText(a: string, b: string, site: number): string {
    if (a.length + b.length > LIMITS.textLength)
      throw this.tooLarge(`This text is longer than ${counted(LIMITS.textLength, "letter")}.`, site);
    this.grow((a.length + b.length) >> 2, site);
    return a + b;
  }

  range(low: number, high: number, site: number): List {
    this.grow(Math.max(0, high - low + 1), site);
    const numbers: number[] = [];
    for (let next = low; next <= high; next++) numbers.push(next);
    return numbers;
  }

  concat(a: List, b: List, site: number): List {
    this.grow(a.length + b.length, site);
    return b.length === 0 ? a : a.length === 0 ? b : a.concat(b);
  }

  bounded(list: List, site: number): List {
    this.grow(list.length, site);
    return list;
  }

  has(list: List, item: Value, site: number): boolean {
    return this.indexOf(list, item, site) >= 0;
  }

  startingWith(list: List, item: Value, site: number): List {
    const index = this.indexOf(list, item, site);
    if (index < 0) throw fault("`starting_with` can't start from something that isn't in the list.", this.at(site));
    return this.concat(list.slice(index), list.slice(0, index), site);
  }

  without(list: List, item: Value, site: number): List {
    const index = this.indexOf(list, item, site);
    return index < 0 ? list : list.toSpliced(index, 1);
  }

  withoutIndex(list: List, index: number, site: number): List {
    this.grow(list.length, site);
    return list.toSpliced(index, 1);
  }

  item(list: List, position: number, site: number): Value {
    if (position >= 1 && position <= list.length) return list[position - 1];
    const hint = position === 0 ? "The first item is number 1." : undefined;
    throw fault(
      `There is no item number ${position} in a list of ${counted(list.length, "item")}.`,
      this.at(site),
      hint,
    );
  }

  withItem(list: List, position: number, item: Value, site: number): List {
    this.item(list, position, site);
    this.grow(list.length, site);
    return list.with(position - 1, item);
  }

  entry(map: List, row: number, site: number): Value {
    const entry = map[row];
    if (entry !== undefined) return entry;
    const name = this.machine.names.text(row, this.machine.site(site).type);
    throw fault(
      `There is no entry for ${name} here.`,
      this.at(site),
      "Give one where the entries are listed, or add `_: …` for all other rows.",
    );
  }

  withEntry(map: List, row: number, item: Value, site: number): List {
    this.grow(map.length, site);
    return map.with(row, item);
  }

  sorted(items: List, keys: List, descending: boolean): List {
    this.machine.fuel -= (weightOf(keys) * (32 - Math.clz32(keys.length))) >> 1;
    const order = [...items.keys()].sort((a, b) =>
      descending ? compare(keys[b], keys[a]) : compare(keys[a], keys[b]),
    );
    return order.map((index) => items[index]);
  }

  sum(numbers: readonly number[], site: number): number {
    this.machine.spend(numbers.length, site);
    return this.whole(
      numbers.reduce((sum, number) => sum + number, 0),
      site,
    );
  }

  min(list: List, site: number): Value {
    return this.notEmpty(list, "min", site).reduce((best, item) => (compare(item, best) < 0 ? item : best));
  }

  max(list: List, site: number): Value {
    return this.notEmpty(list, "max", site).reduce((best, item) => (compare(item, best) > 0 ? item : best));
  }

  largestSet(list: List, site: number): number {
    this.machine.spend(4 * list.length, site);
    return largestSet(list);
  }

  longestRun(numbers: readonly number[], site: number): number {
    this.machine.spend(4 * numbers.length, site);
    return longestRun(numbers);
  }

  nthHighest(numbers: readonly number[], place: number, site: number): number {
    this.machine.spend(4 * numbers.length, site);
    return nthHighest(numbers, place);
  }

  pairsWon(own: readonly number[], others: readonly number[], site: number): number {
    this.machine.spend(4 * (own.length + others.length), site);
    return pairsWon(own, others);
  }

  times(copies: number, pool: Pool, site: number): Pool {
    this.checkPool(Math.max(0, copies) * pool.size, Math.max(0, copies) * pool.modifier, site);
    this.machine.spend(Math.max(0, copies) * (pool.terms.length > 1 || !pool.isPlain ? pool.terms.length : 0), site);
    return pool.times(copies);
  }

  pool(a: Pool, b: Pool, site: number): Pool {
    this.checkPool(a.size + b.size, a.modifier + b.modifier, site);
    this.machine.spend(a.terms.length + b.terms.length, site);
    return a.plus(b);
  }

  modify(pool: Pool, amount: number, site: number): Pool {
    return new Pool(this.read(pool).terms, this.whole(pool.modifier + amount, site));
  }

  sides(pool: Pool, site: number): number {
    const [term, other] = pool.terms;
    if (term && !other && term.count === 1) return term.die.sides;
    throw fault(`Only a single die has \`.sides\`, and this is ${pool.key}.`, this.at(site));
  }

  dieOf(rolled: RolledDie): Pool {
    return new Pool([termOf(rolled.die, 1)], 0);
  }

  /** Charges for a reading that sorts the dice. */
  sorting(roll: Roll): Roll {
    this.machine.fuel -= 4 * weightOf(roll);
    return roll;
  }

  countFaces(roll: Roll, faces: readonly number[], site: number): number {
    this.machine.spend(Math.floor((weightOf(roll) * faces.length) / 8), site);
    return roll.count(faces);
  }

  only(roll: Roll, pool: Pool): Roll {
    this.machine.fuel -= (weightOf(roll) * weightOf(pool)) >> 2;
    return roll.filter({ mode: "only", dice: pool.terms.map((term) => term.die.name) });
  }

  poolToReroll(roll: Roll, dice: readonly RolledDie[], site: number): Pool {
    this.machine.spend(4 * (weightOf(roll) + dice.length), site);
    const pool = roll.poolToReroll(dice);
    if (pool) return pool;
    throw fault(
      "This die is not one of that roll's dice.",
      this.at(site),
      "Take it from the roll's own `.dice`, after any earlier reroll.",
    );
  }

  /** Which of several `instead of` changes applies, given which of them hold, or -1. */
  settle(holding: readonly boolean[], site: number): number {
    const { rivals, name } = this.machine.site(site);
    const { precedence } = this.machine.program.weave;
    const survivors = precedence.unbeaten(rivals.filter((_, index) => holding[index]));
    const clash = precedence.clash(survivors, `replace \`${name}\` at this moment`);
    if (clash) throw new RulesError(clash.problem);
    return survivors[0] ? rivals.indexOf(survivors[0]) : -1;
  }

  /** Works out a setting or a table's cell on its first use. */
  constant(known: Value[], index: number, make: ((depth: number) => Value) | undefined, site: number): Value {
    if (!make) {
      throw fault(
        "This row has no value in this column.",
        this.at(site),
        "The row and the column come from different house rules. Give the column a default, as in `weight: Int = 0`.",
      );
    }
    if (this.underWay.has(index))
      throw fault("This value depends on itself.", this.at(site), "Write it out, or base it on something else.");
    this.underWay.add(index);
    known[index] = make(0);
    return known[index];
  }

  fail(reason: string, site: number): never {
    throw fault(reason, this.at(site));
  }

  flaw(subject: Value, why: string, site: number): never {
    throw flawIn(this.machine, subject, why, site);
  }

  isNone(site: number): never {
    throw fault(
      "This is `none` here, though a test above it says that it can't be.",
      this.at(site),
      "A change may have waived that test, or replaced the value.",
    );
  }

  noArm(subject: Value, site: number): never {
    const { at, type } = this.machine.site(site);
    throw fault(
      `This \`match\` has no arm for ${this.machine.names.text(subject, type)}.`,
      at,
      "Add one, or end it with `_ => …`.",
    );
  }

  absent(site: number): never {
    const { at, name } = this.machine.site(site);
    throw fault(
      `${name} takes no part in a game of ${counted(this.machine.layout.players.length, "player")}.`,
      at,
      "Go through `Player`, test `player_count` first, or `set player_count` higher.",
    );
  }

  tooEarly(site: number): never {
    const { at, name } = this.machine.site(site);
    throw fault(
      `\`${name}\` is used here before it has its first value.`,
      at,
      "States get their values in order: declare it above the one that needs it.",
    );
  }

  private at(site: number): Span {
    return this.machine.site(site).at;
  }

  private tooLarge(message: string, site: number): LimitError {
    return new LimitError(problem(message, this.at(site)));
  }

  private whole(value: number, site: number): number {
    return (value | 0) === value ? value | 0 : this.overflow(site);
  }

  private divisor(value: number, site: number): number {
    if (value === 0) throw fault("This divides by zero.", this.at(site));
    return value;
  }

  private grow(length: number, site: number): void {
    if (length > LIMITS.listLength)
      throw this.tooLarge(`This list would have more than ${counted(LIMITS.listLength, "item")}.`, site);
    // Variables can hold on to all the long lists of one action, so the budget must bound their memory too.
    this.machine.spend(length >> (length > LONG_LIST ? 0 : 3), site);
    if (length > SHORT_LIST) this.keepTally(length, site);
  }

  private keepTally(length: number, site: number): void {
    this.made += length;
    if (this.made < LIMITS.held) return;
    this.made = 0;
    const { values, valueCount, frames } = this.machine;
    if (footprintOf([values.slice(0, valueCount), ...frames.map(({ slots }) => slots)]) > LIMITS.held)
      throw tooMuchHeld(this.at(site));
  }

  private indexOf(list: List, item: Value, site: number): number {
    const simple = typeof item !== "object" || item === null;
    this.machine.spend(simple ? list.length >> 3 : weightOf(list), site);
    return simple ? list.indexOf(item) : list.findIndex((other) => equal(other, item));
  }

  private notEmpty(list: List, name: string, site: number): List {
    this.machine.spend(weightOf(list), site);
    if (list.length > 0) return list;
    throw fault(
      `\`${name}\` needs at least one item, and this list is empty.`,
      this.at(site),
      "Test it with `exists` first, or use `first`, which gives `none`.",
    );
  }

  private checkPool(size: number, modifier: number, site: number): void {
    if (size > LIMITS.poolSize)
      throw this.tooLarge(`This is ${grouped(size)} dice, and a pool holds at most ${grouped(LIMITS.poolSize)}.`, site);
    this.machine.spend(size >> 3, site);
    this.whole(modifier, site);
  }
}
