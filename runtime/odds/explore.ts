/** Exact odds: searches a question, and starts again whenever that shows what a roll or a shortcut must allow for. */
import type { Site } from "../emit/program";
import { type Machine, NOBODY } from "../machine/machine";
import type { Position } from "../machine/position";
import { RulesError } from "../problem";
import { lcm, toNumber } from "../values/fraction";
import type { List, Value } from "../values/value";
import { Blame } from "./blame";
import { Branches } from "./branches";
import type { Outcomes } from "./chances";
import { Meter, OverBudget } from "./meter";
import { Unread } from "./readings";
import { Scout } from "./scout";
import { type Distribution, type Exploration, Search } from "./search";
import { ShortcutHost, type Solver } from "./shortcuts";
import type { OddsTask } from "./steps";
import { Retreat } from "./unopened/bag";
import { valueKey } from "./unopened/views";

/** An example has no estimate to fall back on, so it tries harder than a question that someone is waiting for. */
const PATIENT_EFFORT = 8;
/** The search gets this share of its budget before the scout is sent, so that a small question never waits for it. */
const SCOUTING = { after: 0.02, share: 0.2 };
/** A part is used many times over, so it may leave far less unresolved than the whole. */
const PART = { tolerance: 1e-11, deepest: 12 };

/** Leaves the machine in no particular state. */
export function explore<T>(machine: Machine, inquiry: OddsTask<T>): Distribution<T> {
  machine.answerers = NOBODY;
  machine.tracer.restore(null);
  const explorer = new Explorer(machine, inquiry.effort ?? PATIENT_EFFORT);
  try {
    return explorer.answer(inquiry);
  } finally {
    machine.driver.odds = undefined;
  }
}

class Explorer implements Exploration {
  readonly meter: Meter;
  readonly branches: Branches;
  readonly host: ShortcutHost | null;
  readonly blame: Blame;
  private readonly parts = new Map<string, Outcomes<Value>>();
  /** A scout that meets a new reading starts again with the search, on what is left of its share. */
  private readonly scouting: Meter;
  private isScouting: boolean = false;
  private depth: number = 0;

  constructor(
    readonly machine: Machine,
    readonly effort: number,
  ) {
    const { plan } = machine.program;
    this.meter = new Meter(effort);
    this.scouting = new Meter(effort * SCOUTING.share);
    this.branches = new Branches(machine, this.meter);
    this.blame = new Blame(machine, this.branches);
    this.host = plan && new ShortcutHost(machine, plan, this.meter);
    machine.driver.odds = this.host ?? undefined;
  }

  answer<T>(inquiry: OddsTask<T>): Distribution<T> {
    for (;;) {
      try {
        return this.search(inquiry);
      } catch (error) {
        if (error instanceof Unread) {
          this.branches.learn(error.site, error.reading);
          this.parts.clear();
          this.host?.forget();
        } else if (error instanceof Retreat) this.host?.retreat(error);
        else throw error instanceof OverBudget ? this.blame.tooLarge(inquiry.at) : error;
        this.branches.trial.site = null;
      }
    }
  }

  solverAt(position: Position): Solver {
    return (site, name, values, readsState) => {
      if (readsState) return this.solve(position, site, name, values);
      const key = `${name} ${valueKey(values)}`;
      const outcomes = this.parts.get(key) ?? this.solve(position, site, name, values);
      this.parts.set(key, outcomes);
      return outcomes;
    };
  }

  private search<T>(inquiry: OddsTask<T>): Distribution<T> {
    const { meter } = this;
    const budget = meter.left;
    let scoutBelow = inquiry.tolerance
      ? Number.NEGATIVE_INFINITY
      : budget - new Meter(this.effort * SCOUTING.after).left;
    return new Search(this, inquiry).run(() => {
      if (meter.left >= scoutBelow || this.isScouting) return;
      scoutBelow = Number.NEGATIVE_INFINITY;
      this.isScouting = true;
      try {
        if (new Scout(this, inquiry, this.scouting).findsMoreThan(budget)) throw new OverBudget();
      } finally {
        this.isScouting = false;
      }
    });
  }

  /** A part that fails, or has no bound, is left to the search around it, which knows how likely that is. */
  private solve(from: Position, site: Site, name: string, values: List): Outcomes<Value> {
    const { machine } = this;
    if (this.depth >= PART.deepest) throw new Retreat(site);
    this.depth++;
    try {
      const { outcomes, unresolved } = this.search<Value>({
        at: site.at,
        from,
        mergesAlike: true,
        stages: [{ begin: () => machine.start(name, values) }],
        outcomeOf: (value) => ({ key: valueKey(value), outcome: value }),
      });
      if (toNumber(unresolved) > PART.tolerance) throw new Retreat(site);
      const total = [...new Set(outcomes.map(([, { bottom }]) => bottom))].reduce(lcm, 1n);
      return { total, weighted: outcomes.map(([value, { top, bottom }]) => [value, top * (total / bottom)]) };
    } catch (error) {
      throw error instanceof RulesError ? new Retreat(site) : error;
    } finally {
      this.depth--;
    }
  }
}
