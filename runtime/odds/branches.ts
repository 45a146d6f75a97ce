/** Every answer to a question, with its weight. */
import type { Program, Site } from "../emit/program";
import { slotOf } from "../link/layout";
import { OddsPlan } from "../link/uses/plan";
import { allAnswers, validAnswer } from "../machine/choices";
import type { Machine } from "../machine/machine";
import { type Answer, Menu, type Picked } from "../machine/menu";
import type { ActionQuestion, ChanceQuestion, Question } from "../machine/position";
import type { Die } from "../values/dice";
import { lcm } from "../values/fraction";
import type { ThrownRoll } from "../values/roll";
import { asNumber, equal, type List, type Tally, tally, type Value } from "../values/value";
import { type Listing, listingOf, mapped, type Outcomes } from "./chances";
import { COST, type Meter } from "./meter";
import { hasFewSets, isOneFaceEach, measuredRolls, sortedRolls, thrownRolls } from "./pools";
import { EACH_DIE, type Reading, readingKey, TOTAL, Unread } from "./readings";
import { RerollPool, SummaryRoll, timesHeld } from "./stand-ins";
import { valueKey } from "./unopened/views";

export type RollQuestion = Extract<ChanceQuestion, { kind: "roll" }>;

const LISTING_COST = 800;
/** A roll with more different counts than this is likely to get yet more. */
const MOST_COUNTS = 4;

/** A reading that tells no rolls apart. */
const NOTHING: Reading = { filters: [], gauge: { of: "count", faces: [] } };

/** How many different faces a die has. */
function facesOf(die: Die): number {
  return die.isNumbered ? die.sides : new Set(die.allFaces()).size;
}

/** Splits a list into its stretches of equal items. */
function runsIn(list: List): Tally[] {
  const runs: Tally[] = [];
  for (const [index, value] of list.entries()) {
    const last = runs.at(-1);
    if (last && equal(last.value, value)) last.copies++;
    else runs.push({ value, index, copies: 1 });
  }
  return runs;
}

const plans = new WeakMap<Program, OddsPlan>();

/** A program that wasn't made for one question may be asked about any of its code. */
function planFor(program: Program): OddsPlan {
  const hasExamples = (): boolean => program.sites.some(({ statement }) => statement !== null);
  const plan = program.plan ?? plans.get(program) ?? OddsPlan.ofAll(program.weave, hasExamples());
  plans.set(program, plan);
  return plan;
}

export class Branches {
  /** Which kinds of decision have been met. */
  readonly choices: { usual: boolean; even: boolean } = { usual: false, even: false };
  /** The roll on whose faces a test is being tried. */
  readonly trial: { site: Site | null } = { site: null };
  private readonly rolls = new Map<Site, Map<string, Outcomes<Answer>>>();
  private readonly sets = new Map<string, Listing<ThrownRoll>>();
  private sources: number = 0;

  constructor(
    private readonly machine: Machine,
    private readonly meter: Meter,
    /** What the rules have been seen to read from each roll. */
    readonly readings: Map<Site, readonly Reading[]> = new Map(),
  ) {}

  learn(site: Site, reading: Reading): void {
    this.readings.set(site, [...(this.readings.get(site) ?? []), reading]);
    this.rolls.delete(site);
    this.trial.site = null;
  }

  /**
   * Lists a question's answers as `of` does, but makes them only as they are wanted where there are too many to keep.
   */
  listing(question: Question): Listing<Answer> {
    const sets = question.kind === "roll" && this.setsOf(question);
    if (!sets) return listingOf(this.of(question));
    return { ...sets, each: (visit) => sets.each((value, weight) => visit({ value }, weight)) };
  }

  /** Where so much is read that each set of faces counts, though not their order: a real roll for each. */
  setsOf(question: RollQuestion): Listing<ThrownRoll> | null {
    const { pool } = question;
    const [term, another] = pool.terms;
    const readings = this.readingsOf(question);
    const isWhole = readings.some(({ filters, gauge }) => filters.length === 0 && ["dice", "faces"].includes(gauge.of));
    const isNearlyWhole = readings.filter(({ gauge }) => gauge.of === "count").length > MOST_COUNTS && hasFewSets(pool);
    if (!term || another || !(isWhole || isNearlyWhole) || !isOneFaceEach(term) || !this.isUnordered(question))
      return null;
    if (pool instanceof RerollPool && pool.replaces) this.requireSpent(pool.replaces);
    const known = this.sets.get(pool.key) ?? sortedRolls(term, pool.modifier, this.meter);
    this.sets.set(pool.key, known);
    return known;
  }

  /** The machine holds the position that asks it. */
  of(question: Question): Outcomes<Answer> {
    if (question.kind === "roll") return this.ofRoll(question);
    if (question.kind === "action") return this.ofAction(question);
    if (question.kind === "lot") return this.ofLot(question);
    const usual = this.usualAnswer(question);
    if (usual !== undefined) return { total: 1n, weighted: [[{ value: usual }, 1n]] };
    this.choices.even = true;
    const weighted: [Answer, bigint][] = [];
    for (const value of allAnswers(question)) {
      this.meter.charge(LISTING_COST + 50 * question.options.length);
      weighted.push([{ value }, 1n]);
    }
    return { total: BigInt(weighted.length), weighted };
  }

  usualAnswer(question: Question): Value {
    if (!("usually" in question) || question.usually === undefined) return undefined;
    this.choices.usual = true;
    return validAnswer(question, question.usually);
  }

  /** How many answers a roll has, where the rules tell each die apart and it is plain enough to say at once. */
  ordersOf(question: RollQuestion): number | null {
    const { terms } = question.pool;
    const isPlain = terms.every(({ steps }) => steps.every(({ kind }) => kind === "again"));
    if (!isPlain || !this.readingsOf(question).includes(EACH_DIE) || this.isUnordered(question)) return null;
    return terms.reduce((orders, { die, count }) => orders * facesOf(die) ** count, 1);
  }

  readingsOf({ site, reads, pool }: RollQuestion): readonly Reading[] {
    if (reads === "unknown" || pool instanceof RerollPool) return this.readings.get(site) ?? [];
    return [reads === "total" ? TOTAL : EACH_DIE];
  }

  /** Equal items are one answer, unless it would show in the rest of the deck which of them was drawn. */
  private ofLot({ site, options }: Extract<ChanceQuestion, { kind: "lot" }>): Outcomes<Answer> {
    const { layout, pieces, program } = this.machine;
    const fields = site.type.kind === "piece" ? program.plan?.fieldsOfPileAt(site.at) : null;
    const sortOf = (piece: number): string => {
      const own = pieces.layoutOf(piece).fields.filter((field) => fields?.includes(field));
      return valueKey(own.map((field) => this.machine.read(slotOf(layout.fields, field), piece)));
    };
    let sorts = tally(fields ? options.map(asNumber).map(sortOf) : options);
    const runs = runsIn(options);
    if (runs.length > sorts.length && planFor(this.machine.program).decks.get(site.at)?.isOrdered) sorts = runs;
    return {
      total: BigInt(options.length),
      weighted: sorts.map(({ index, copies }) => [{ value: index }, BigInt(copies)]),
    };
  }

  /** Whether the rules can't tell in what order the dice fell. */
  private isUnordered({ site, pool }: RollQuestion): boolean {
    return pool.size > 1 && planFor(this.machine.program).unorderedRolls.has(site.at);
  }

  private ofRoll(question: RollQuestion): Outcomes<Answer> {
    const { site, pool } = question;
    if (pool instanceof RerollPool && pool.replaces) this.requireSpent(pool.replaces);
    const known = this.rolls.get(site) ?? new Map<string, Outcomes<Answer>>();
    this.rolls.set(site, known);
    const key = pool instanceof RerollPool ? `again ${pool.key}` : pool.key;
    const cached = known.get(key);
    if (cached) return cached;

    this.meter.foresee((this.ordersOf(question) ?? 0) * COST.answer);
    const readings = this.readingsOf(question);
    let outcomes: Outcomes<Answer>;
    const isUnordered = readings.includes(EACH_DIE) && this.isUnordered(question);
    if (readings.includes(EACH_DIE) || (pool.size === 1 && pool.isPlain && readings.length > 1)) {
      outcomes = mapped(thrownRolls(pool, !isUnordered, this.meter), (value) => ({ value }));
    } else {
      const columns = new Map(readings.map((reading, column) => [readingKey(reading), column]));
      const source = { site, pool, id: this.sources++, columns, trial: this.trial };
      outcomes = mapped(measuredRolls(pool, readings, this.meter), (measured) => ({
        value: new SummaryRoll(source, measured, pool.modifier),
      }));
    }
    known.set(key, outcomes);
    return outcomes;
  }

  /** A roll can give way to new dice only if nothing else holds it, since a second reroll of it would share its faces. */
  private requireSpent({ source }: SummaryRoll): void {
    const { values, valueCount, frames } = this.machine;
    if (timesHeld([values.slice(0, valueCount), frames.map(({ slots }) => slots)], source) > 1)
      throw new Unread(source.site, NOTHING);
  }

  /** The options of an action are evenly likely at each stage. */
  private ofAction(question: ActionQuestion): Outcomes<Answer> {
    const menu = new Menu(this.machine, question);
    const oneIn: [Picked, bigint][] = [];
    const complete = (action: number, values: List, share: bigint): void => {
      this.meter.charge(LISTING_COST);
      if (values.length === menu.declaration(action).parameters.length)
        return void oneIn.push([{ action, values }, share]);
      const options = menu.openOptions(action, values);
      for (const option of options) complete(action, [...values, option], share * BigInt(options.length));
    };
    const legal = menu.actions.filter((action) => menu.allows(action));
    for (const action of legal) complete(action, [], BigInt(legal.length));
    if (oneIn.length > 1) this.choices.even = true;
    const total = oneIn.reduce((multiple, [, share]) => lcm(multiple, share), 1n);
    return { total, weighted: oneIn.map(([picked, share]) => [picked, total / share]) };
  }
}
