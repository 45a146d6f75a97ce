/** Exact odds: follows every answer with its weight, merging equal positions, and then solves the graph. */
import type { Span } from "../bundle/code";
import { LIMITS } from "../limits";
import { type Machine, NOBODY } from "../machine/machine";
import type { Position } from "../machine/position";
import { fault, itemAt, LimitError, RulesError } from "../problem";
import { add, type Fraction, ONE, subtract, toNumber, writeFraction, ZERO } from "../values/fraction";
import { Branches } from "./branches";
import { COST, Meter, OverBudget, sizeOf, TooLargeError, writingCost } from "./meter";
import { withRemark } from "./outcomes";
import { PositionKeys } from "./position-key";
import { EACH_DIE, Unread } from "./readings";
import { roughFlow } from "./rough-flow";
import { Scout } from "./scout";
import { type Edges, type Graph, solve } from "./solve";
import { answerCost, bytesOf, type Inquiry, keepingCost, Stepper, type Stop } from "./steps";
import { addWeight } from "./sums";

export interface Distribution<T> {
  readonly outcomes: readonly (readonly [T, Fraction])[];
  readonly unresolved: Fraction;
  readonly choices: { readonly usual: boolean; readonly even: boolean };
}

type Node<T> =
  | {
      readonly kind: "waiting";
      readonly stage: number;
      position: Position | null;
      readonly at: Span;
      readonly parent: number;
    }
  | { readonly kind: "outcome"; readonly outcome: T }
  | { readonly kind: "failure"; readonly error: RulesError };

/** The most chance that may be left unresolved, and the margin that the rough count of it keeps. */
const TOLERANCE = 1e-9;
const AIM = TOLERANCE / 2;
/** A search that could already stop goes on this much longer, in case its graph is finite after all. */
const PATIENCE = { factor: 12, positions: 20_000 };
/** An example has no estimate to fall back on, so it tries harder than a question that someone is waiting for. */
const PATIENT_EFFORT = 8;
const MEMORY_LIMIT = 500_000_000;
/** The search gets this share of its budget before the scout is sent, so that a small question never waits for it. */
const SCOUTING = { after: 0.03, share: 0.33 };

/** Leaves the machine in no particular state. */
export function explore<T>(machine: Machine, inquiry: Inquiry<T>): Distribution<T> {
  const effort = inquiry.effort ?? PATIENT_EFFORT;
  const meter = new Meter(effort);
  machine.answerers = NOBODY;
  machine.tracer.restore(null);
  const branches = new Branches(machine, meter);
  let scoutBelow = meter.left * (1 - SCOUTING.after);
  // A scout that meets a new reading starts again with the search, on what is left of its share.
  const scouting = new Meter(effort * SCOUTING.share);
  for (;;) {
    const budget = meter.left;
    const lookAhead = (): void => {
      if (meter.left >= scoutBelow) return;
      if (new Scout(machine, inquiry, branches.readings, scouting).findsMoreThan(budget)) throw new OverBudget();
      scoutBelow = Number.NEGATIVE_INFINITY;
    };
    try {
      return new Search(machine, inquiry, branches, meter).run(lookAhead);
    } catch (error) {
      if (error instanceof Unread) branches.learn(error.site, error.reading);
      else throw error instanceof OverBudget ? new TooLargeError(inquiry.at) : error;
    }
  }
}

class Search<T> {
  private readonly nodes: Node<T>[] = [];
  private readonly graph: (Edges | null)[] = [];
  private readonly indexOfKey = new Map<string, number>();
  private readonly keys: PositionKeys;
  private readonly stepper: Stepper;
  private memory: number = 0;
  private expanding: number = -1;

  constructor(
    private readonly machine: Machine,
    private readonly inquiry: Inquiry<T>,
    private readonly branches: Branches,
    private readonly meter: Meter,
  ) {
    this.keys = new PositionKeys(machine);
    this.stepper = new Stepper(machine, inquiry, meter);
  }

  /** `lookAhead` is called between positions, and may give the question up. */
  run(lookAhead: () => void): Distribution<T> {
    this.follow(() => this.stepper.start());
    let enough: number | null = null;
    let expanded = 0;
    for (let checkpoint = 2_000; expanded < this.nodes.length; ) {
      if (enough !== null && expanded > Math.max(enough * PATIENCE.factor, PATIENCE.positions)) break;
      if (enough === null) lookAhead();
      try {
        this.expand(expanded);
      } catch (error) {
        if (!(error instanceof OverBudget)) throw error;
        enough ??= this.shortestEnough(expanded);
        if (enough === null) throw error;
        break;
      }
      if (++expanded < checkpoint || enough !== null) continue;
      enough = this.shortestEnough(expanded);
      checkpoint *= 3;
    }
    // A loop with no bound may also show as a branch that runs into a limit, far beyond any real chance.
    const ranOut = this.nodes.some((node) => node.kind === "failure" && node.error instanceof LimitError);
    const cut = expanded < this.nodes.length || ranOut ? (enough ?? this.shortestEnough(expanded)) : null;
    return this.distribution(cut === null ? this.graph : this.upTo(cut), cut !== null);
  }

  private upTo(expanded: number): Graph {
    return this.graph.map((edges, node) => (node < expanded ? edges : null));
  }

  /** Whether the way to the latest position passes some place twice. Without a loop, nothing may be cut off. */
  private get goesRound(): boolean {
    const passed = new Set<Span>();
    for (let node = this.nodes.findLast(({ kind }) => kind === "waiting"); node?.kind === "waiting"; ) {
      if (passed.has(node.at)) return true;
      passed.add(node.at);
      node = this.nodes[node.parent];
    }
    return false;
  }

  /** The fewest nodes whose edges leave next to nothing unresolved, or null if these don't. */
  private shortestEnough(expanded: number): number | null {
    if (!this.goesRound) return null;
    const settles = (index: number): boolean => {
      const node = itemAt(this.nodes, index);
      return node.kind === "outcome" || (node.kind === "failure" && !(node.error instanceof LimitError));
    };
    const unsettled = roughFlow(this.graph, settles);
    const suffices = (count: number): boolean => unsettled(count) < AIM;
    if (!suffices(expanded)) return null;
    let [low, high] = [0, expanded];
    while (high - low > 1 + high / 50) {
      const middle = (low + high) >> 1;
      if (suffices(middle)) high = middle;
      else low = middle;
    }
    return high;
  }

  private expand(index: number): void {
    const { machine } = this;
    const node = itemAt(this.nodes, index);
    if (node.kind !== "waiting" || !node.position?.question) return;
    this.expanding = index;
    const { position, stage } = node;
    const { question } = node.position;
    const weights = new Map<number, bigint>();
    let total = 1n;
    try {
      machine.load(position);
      const answers = this.branches.of(question);
      total = answers.total;
      this.meter.charge(answers.weighted.length * answerCost(position));
      for (const [answer, weight] of answers.weighted) {
        const next = this.follow(() => this.stepper.answer(position, stage, answer));
        addWeight(weights, next, weight);
      }
    } catch (error) {
      weights.set(this.failure(error), total);
    }
    this.graph[index] = { total, weights };
    node.position = null;
    this.memory -= bytesOf(position);
  }

  /** Gives the node at which a step comes to rest. */
  private follow(step: () => Stop): number {
    const { machine } = this;
    try {
      const stop = step();
      if (!stop.question) {
        const { key, outcome } = this.inquiry.outcomeOf(stop.value);
        return this.node(`=${key}`, () => ({ kind: "outcome", outcome }));
      }
      const { stage, question } = stop;
      return this.node(this.keys.key(stage), () => ({
        kind: "waiting",
        stage,
        position: machine.snapshot(),
        at:
          question.kind === "action" ? itemAt(machine.program.weave.bundle.rules, question.turn).at : question.site.at,
        parent: this.expanding,
      }));
    } catch (error) {
      return this.failure(error);
    }
  }

  private failure(error: unknown): number {
    if (!(error instanceof RulesError)) throw error;
    const { site } = this.branches.trial;
    if (site) throw new Unread(site, EACH_DIE);
    const { at, message } = error.problems[0];
    return this.node(`!${at?.file} ${at?.start} ${message}`, () => ({ kind: "failure", error }));
  }

  private node(key: string, make: () => Node<T>): number {
    this.meter.charge(key.length * COST.keyLetter);
    const known = this.indexOfKey.get(key);
    if (known !== undefined) return known;
    this.meter.charge(COST.node);
    const node = make();
    const position = node.kind === "waiting" ? node.position : null;
    if (position) this.meter.charge(keepingCost(position));
    this.memory += key.length + 300 + (position ? bytesOf(position) : 0);
    if (this.nodes.length >= LIMITS.oddsPositions || this.memory > MEMORY_LIMIT) throw new OverBudget();
    this.indexOfKey.set(key, this.nodes.length);
    this.graph.push(null);
    return this.nodes.push(node) - 1;
  }

  private distribution(graph: Graph, wasCut: boolean): Distribution<T> {
    const meter = new Meter(this.inquiry.effort ?? PATIENT_EFFORT);
    const { kept, trapped } = solve(graph, meter);
    for (const { bottom } of kept.values()) meter.charge(writingCost(sizeOf(bottom)));
    const outcomes: [T, Fraction][] = [];
    let resolved = ZERO;
    for (const [index, chance] of [...kept].sort(([a], [b]) => a - b)) {
      const node = itemAt(this.nodes, index);
      if (node.kind === "failure" && !(wasCut && node.error instanceof LimitError)) {
        throw withRemark(node.error, `This happens with chance ${writeFraction(chance)}.`);
      }
      if (node.kind !== "outcome") continue;
      outcomes.push([node.outcome, chance]);
      resolved = add(resolved, chance);
    }
    if (trapped) {
      const node = itemAt(this.nodes, trapped.node);
      throw fault(
        `The rules go round here for ever, with chance ${writeFraction(trapped.chance)}.`,
        node.kind === "waiting" ? node.at : this.inquiry.at,
      );
    }
    const unresolved = subtract(ONE, resolved);
    if (toNumber(unresolved) >= TOLERANCE) throw new OverBudget();
    return { outcomes, unresolved, choices: this.branches.choices };
  }
}
