/** Follows every answer with its weight, merging equal positions, and then solves the graph. */
import type { Span } from "../bundle/code";
import { LIMITS } from "../limits";
import type { Machine } from "../machine/machine";
import type { Answer } from "../machine/menu";
import type { Position } from "../machine/position";
import { damaged, fault, itemAt, LimitError, RulesError } from "../problem";
import { add, type Fraction, ONE, subtract, toNumber, writeFraction, ZERO } from "../values/fraction";
import { type Blame, placeOf } from "./blame";
import type { Branches } from "./branches";
import { type Listing, listingOf, mapped } from "./chances";
import { COST, Meter, OverBudget, sizeOf, writingCost } from "./meter";
import { withRemark } from "./outcomes";
import { keysFor, type PositionKeys } from "./position-key";
import { EACH_DIE, Unread } from "./readings";
import { roughFlow } from "./rough-flow";
import type { ShortcutHost, Solver } from "./shortcuts";
import { type Edges, type Graph, solve } from "./solve";
import { answerCost, bytesOf, keepingCost, type OddsTask, type StageQuestion, Stepper, type Stop } from "./steps";
import { addWeight } from "./sums";
import { Retreat } from "./unopened/bag";
import { Stretch } from "./unopened/stretch";

/** What the searches of one question, and of its parts, have in common. */
export interface Exploration {
  readonly machine: Machine;
  readonly effort: number;
  readonly meter: Meter;
  readonly branches: Branches;
  readonly host: ShortcutHost | null;
  readonly blame: Blame;
  solverAt(position: Position): Solver;
}

export interface Distribution<T> {
  readonly outcomes: readonly (readonly [T, Fraction])[];
  readonly unresolved: Fraction;
  readonly choices: { readonly usual: boolean; readonly even: boolean };
}

type Node<T> =
  | {
      readonly kind: "waiting";
      readonly stop: StageQuestion;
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
const FORESIGHT = { every: 16, caution: 0.5 };
const ROUND_RATIO = 3;
const HOPELESS = 0.3;
const MEMORY_LIMIT = 500_000_000;
/**
 * The hands of one deal run the same short loops from the same position, which costs far less than steps do in general.
 * After each so many of them, it is asked whether the rest will fit.
 */
const HANDS = { rate: 0.1, between: 4096 };

export class Search<T> {
  private readonly nodes: Node<T>[] = [];
  private readonly graph: (Edges | null)[] = [];
  private readonly indexOfKey = new Map<string, number>();
  private readonly keys: PositionKeys;
  private readonly stepper: Stepper;
  private memory: number = 0;
  private expanding: number = -1;

  private readonly indexOfOutcome = new Map<string, number>();
  private readonly costs = new Map<Span, { readonly cheapest: number; readonly followed: number }>();
  private readonly indexOfEnding = new Map<string, number>();
  private readonly machine: Machine;
  private readonly meter: Meter;

  constructor(
    private readonly shared: Exploration,
    private readonly inquiry: OddsTask<T>,
  ) {
    this.machine = shared.machine;
    this.meter = shared.meter;
    this.keys = keysFor(this.machine, inquiry);
    this.stepper = new Stepper(shared, inquiry, this.meter);
  }

  /** `lookAhead` is called between positions, and may give the question up. */
  run(lookAhead: () => void): Distribution<T> {
    this.follow(() => this.stepper.start());
    if (this.inquiry.tolerance) return this.likeliestFirst(this.inquiry.tolerance);
    let enough: number | null = null;
    let expanded = 0;
    for (let checkpoint = 2_000; expanded < this.nodes.length; ) {
      if (enough !== null && expanded > Math.max(enough * PATIENCE.factor, PATIENCE.positions)) break;
      if (enough === null) lookAhead();
      try {
        const before = this.meter.left;
        this.expand(expanded);
        if (enough === null) this.foreseeFrom(expanded, before - this.meter.left);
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

  /** Without a loop, each position that waits at the same place must be followed too, for about as much as the cheapest. */
  private foreseeFrom(index: number, cost: number): void {
    const node = itemAt(this.nodes, index);
    if (node.kind !== "waiting") return;
    const { cheapest, followed } = this.costs.get(node.at) ?? { cheapest: cost, followed: 0 };
    const least = Math.min(cheapest, cost);
    this.costs.set(node.at, { cheapest: least, followed: followed + 1 });
    if ((followed + 1) % FORESIGHT.every > 0 || least * (this.nodes.length - index) < this.meter.left) return;
    const waiting = this.nodes.slice(index + 1).filter((other) => other.kind === "waiting" && other.at === node.at);
    if (!this.goesRound) this.meter.foresee(waiting.length * least * FORESIGHT.caution);
  }

  /** Works in rounds, each of which goes on from the positions that are still likely enough. */
  private likeliestFirst(tolerance: number): Distribution<T> {
    const half = this.meter.left / 2;
    const isOpen = (index: number): boolean => this.nodes[index]?.kind === "waiting" && !this.graph[index];
    try {
      for (let least = 1; this.nodes.some((_, index) => isOpen(index)); least /= ROUND_RATIO) {
        this.meter.charge(this.nodes.length * COST.node);
        const chances = [...roughFlow(this.graph)(this.graph.length)];
        const open = chances.reduce((sum, chance, index) => (isOpen(index) ? sum + chance : sum), 0);
        // With half the effort gone, it is mostly clear whether the rest would make a difference.
        if (this.meter.left < half && (open < tolerance / 10 || open > HOPELESS)) throw new OverBudget();
        for (let index = 0; index < this.nodes.length; index++) {
          const chance = chances[index] ?? 0;
          if (chance < least || !isOpen(index)) continue;
          this.expand(index);
          const { total = 1n, weights = [] } = this.graph[index] ?? {};
          for (const [next, top] of weights)
            chances[next] = (chances[next] ?? 0) + chance * toNumber({ top, bottom: total });
        }
      }
    } catch (error) {
      if (!(error instanceof OverBudget)) throw error;
      return this.distribution(this.graph, true);
    }
    return this.distribution(this.graph, false);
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
    const flow = roughFlow(this.graph);
    const suffices = (count: number): boolean =>
      flow(count).reduce((sum, chance, node) => (settles(node) ? sum : sum + chance), 0) < AIM;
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
    const node = itemAt(this.nodes, index);
    if (node.kind !== "waiting" || !node.position) return;
    this.expanding = index;
    const { position: kept, stop } = node;
    const position = this.keys.start?.unpack(kept) ?? kept;
    const known = this.nodes.length;
    try {
      this.graph[index] = stop.question.kind === "unopened" ? this.stretch(stop, position) : this.edges(stop, position);
    } catch (error) {
      this.graph[index] = { total: 1n, weights: new Map([[this.failure(error), 1n]]) };
    } finally {
      this.shared.blame.note(stop.question, this.nodes.length - known);
    }
    node.position = null;
    this.memory -= bytesOf(kept);
  }

  private edges(stop: StageQuestion, position: Position): Edges {
    const { meter, stepper } = this;
    const { blame } = this.shared;
    const answers = this.answersTo(stop, position);
    const rate = stop.question.kind === "hands" ? HANDS.rate : 1;
    blame.listing = answers.size > HANDS.between ? stop.question : null;
    meter.charge(answers.size * answerCost(position) * rate);
    const weights = new Map<number, bigint>();
    let [done, before] = [0, meter.left];
    answers.each((answer, weight) => {
      addWeight(
        weights,
        this.follow(() => stepper.answer(position, stop, answer, rate)),
        weight,
      );
      if (++done % HANDS.between > 0) return;
      // The first answers are the dearest, since they find most of the positions.
      if (done > HANDS.between) meter.foresee((((before - meter.left) / HANDS.between) * (answers.size - done)) / 2);
      before = meter.left;
    });
    blame.listing = null;
    return { total: answers.total, weights };
  }

  private answersTo({ question }: StageQuestion, position: Position): Listing<Answer> {
    const { blame, branches } = this.shared;
    const solver = this.shared.solverAt(position);
    if (question.kind === "solved") return listingOf(mapped(question.outcomes(solver), (value) => ({ value })));
    if (question.kind === "hands") {
      const hands = question.listing(solver);
      return { ...hands, each: (visit) => hands.each((value, weight) => visit({ value }, weight)) };
    }
    if (question.kind === "unopened" || question.kind === "reading") throw damaged();
    this.machine.load(position);
    blame.listing = question;
    const answers = branches.listing(question);
    blame.listing = null;
    return answers;
  }

  private stretch(stop: StageQuestion, position: Position): Edges {
    const { machine, meter, keys, shared } = this;
    const { host, blame } = shared;
    if (!host || stop.question.kind !== "unopened") throw damaged();
    const stretch = new Stretch(stop.question.site, {
      meter,
      step: (from, at, answer) => this.stepper.answer(at, from, answer),
      keyOf: (at) => ({ key: keys.key(at), slots: keys.slots }),
      snapshot: () => machine.snapshot(),
      nodeAt: (at) => this.nodeAt(at),
      answersTo: (at, from) => this.answersTo(at, from),
      bagFor: (question, from) => question.contents(shared.solverAt(from)),
      valueFor: (question, answer) => host.valueFor(question, answer),
    });
    const outer = host.hasUnopened;
    host.hasUnopened = true;
    const before = meter.left;
    try {
      const edges = meter.within(host.allowance, () => stretch.run(stop, position));
      if (edges) return edges;
      if (!host.hasRetreated(stop.question.site)) blame.outgrown.add(stop.question.site.at);
      throw new Retreat(stop.question.site);
    } catch (error) {
      if (error instanceof Retreat) host.allowance -= (before - meter.left) / 2;
      if (error instanceof OverBudget) blame.listing ??= stop.question;
      throw error;
    } finally {
      host.hasUnopened = outer;
    }
  }

  /** Gives the node at which a step comes to rest. */
  private follow(step: () => Stop): number {
    try {
      return this.nodeAt(step());
    } catch (error) {
      return this.failure(error);
    }
  }

  private nodeAt(stop: Stop): number {
    const { machine } = this;
    if (!stop.question) {
      // In a large game, telling what an outcome is takes far longer than telling whether the position is new.
      const ending = this.inquiry.mergesAlike ? null : this.keys.endKey(stop.value);
      this.meter.charge((ending?.length ?? 0) * COST.keyLetter);
      const known = ending === null ? undefined : this.indexOfEnding.get(ending);
      if (known !== undefined) return known;
      const { key, outcome } = this.inquiry.outcomeOf(stop.value);
      const index = this.indexOfOutcome.get(key) ?? this.node(`=${key}`, () => ({ kind: "outcome", outcome }));
      if (index === this.nodes.length - 1) this.indexOfOutcome.set(key, index);
      if (ending !== null) this.indexOfEnding.set(ending, index);
      return index;
    }
    return this.node(this.keys.key(stop), () => ({
      kind: "waiting",
      stop,
      position: this.keys.start?.pack() ?? machine.snapshot(),
      at: placeOf(machine, stop.question),
      parent: this.expanding,
    }));
  }

  private failure(error: unknown): number {
    if (!(error instanceof RulesError)) throw error;
    const { site } = this.shared.branches.trial;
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
    const meter = new Meter(this.shared.effort);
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
    if (toNumber(unresolved) >= (this.inquiry.tolerance ?? TOLERANCE)) throw new OverBudget();
    return { outcomes, unresolved, choices: this.shared.branches.choices };
  }
}
