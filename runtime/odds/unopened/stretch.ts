/**
 * Follows the rules from where a bag is made to where none is held any more, and gives where that leads.
 *
 * What is settled of the bags is no part of a position. So the rules are run once for each position and answer, and
 * the many ways that the bags may stand at that position only have their weights passed along.
 */
import type { Site } from "../../emit/program";
import type { Answer } from "../../machine/menu";
import type { Position } from "../../machine/position";
import { itemAt, RulesError } from "../../problem";
import { lcm } from "../../values/fraction";
import type { Value } from "../../values/value";
import type { Listing } from "../chances";
import { COST, type Meter, productCost, sizeOf } from "../meter";
import { MOST_SETTLED, type Shortcut } from "../shortcuts";
import type { Edges } from "../solve";
import { answerCost, keepingCost, type StageQuestion, type Stop } from "../steps";
import { Retreat, type Settled } from "./bag";
import type { Contents } from "./views";

/** What a stretch needs of the search around it. */
export interface Surroundings {
  readonly meter: Meter;
  step(from: StageQuestion, position: Position, answer: Answer): Stop;
  /** The key of the loaded position, with a bit for each slot that it still has a bag in. */
  keyOf(stop: StageQuestion): { readonly key: string; readonly slots: number };
  snapshot(): Position;
  /** The node of the search for the stop that the machine is at. */
  nodeAt(stop: Stop): number;
  answersTo(stop: StageQuestion, position: Position): Listing<Answer>;
  bagFor(question: Extract<Shortcut, { kind: "unopened" }>, position: Position): { contents: Contents; total: bigint };
  valueFor(question: Extract<Shortcut, { kind: "reading" }>, answer: number): Value;
}

/** A place in the stretch, or the node of the search at which it ends. */
interface Spot {
  readonly slots: number;
  readonly waits: { readonly stop: StageQuestion; readonly position: Position } | null;
  readonly node: number;
  readonly next: Map<Value, Spot>;
  visits: number;
}

/** The weights at a spot, by how the bags stand. Each counts as many times as those bags can still fall. */
class Holding {
  readonly weights = new Map<number, { weight: bigint }>();

  constructor(public total: bigint) {}

  /** Gives what weights out of that total must be multiplied by. */
  admit(total: bigint): bigint {
    if (total === this.total) return 1n;
    const common = lcm(total, this.total);
    if (common !== this.total) for (const held of this.weights.values()) held.weight *= common / this.total;
    this.total = common;
    return common / total;
  }

  add(bags: number, weight: bigint): void {
    const held = this.weights.get(bags);
    if (held) held.weight += weight;
    else this.weights.set(bags, { weight });
  }
}

type Layer = Map<Spot, Holding>;

/** A way on from a spot, for the weights that are being passed along just now. */
interface Way {
  readonly holding: Holding;
  readonly scale: bigint;
  /** The slots whose bags are let go. */
  readonly closed: number;
}

/** How the bags stand is one number, with a digit for each slot. */
const UNITS = [1, MOST_SETTLED, MOST_SETTLED ** 2];
/** Adding to a table of more weights than this mostly misses the processor's cache. */
const CROWDED = 200;
const MOST_SPOTS = 30_000;
/** A spot that is reached again and again lies on a loop, which only the search itself can solve. */
const MOST_VISITS = 200;

export class Stretch {
  private readonly spots = new Map<string, Spot>();
  private readonly exits = new Map<number, Spot>();
  private readonly ended: Layer = new Map();
  private readonly settled: (Settled | undefined)[] = [];
  private now: Layer = new Map();
  private next: Layer = new Map();

  constructor(
    private readonly site: Site,
    private readonly around: Surroundings,
  ) {}

  run(stop: StageQuestion, position: Position): Edges {
    const start = new Holding(1n);
    start.add(0, 1n);
    this.now.set({ slots: 0, waits: { stop, position }, node: -1, next: new Map(), visits: 0 }, start);
    for (; this.now.size > 0; [this.now, this.next] = [this.next, this.now]) {
      for (const [spot, holding] of this.now) {
        this.now.delete(spot);
        if (++spot.visits > MOST_VISITS) throw new Retreat(this.site);
        this.passOn(spot, holding);
      }
    }
    const total = [...this.ended.values()].reduce((common, holding) => lcm(common, holding.total), 1n);
    const weights = [...this.ended].map(
      ([{ node }, holding]) => [node, (holding.weights.get(0)?.weight ?? 0n) * (total / holding.total)] as const,
    );
    return { total, weights: new Map(weights.filter(([, weight]) => weight > 0n)) };
  }

  private passOn(spot: Spot, holding: Holding): void {
    const { around } = this;
    if (!spot.waits) return;
    const { stop, position } = spot.waits;
    const { question } = stop;
    const each =
      productCost(sizeOf(holding.total), sizeOf(holding.total) / 2) * (holding.weights.size > CROWDED ? 2 : 1);
    if (question.kind === "reading") return this.read(spot, holding, question, each);

    const passAll = (to: Spot, slots: number, total: bigint, ways: bigint, opened: number): void => {
      around.meter.charge(holding.weights.size * each);
      const way = this.way(this.next, to, slots, holding.total * total);
      for (const [bags, { weight }] of holding.weights) this.pour(way, bags + opened, weight * ways);
    };
    if (question.kind !== "unopened") {
      const answers = around.answersTo(stop, position);
      if (answers.size > MOST_SPOTS) throw new Retreat(this.site);
      return answers.each((answer, ways) => passAll(this.follow(spot, answer), spot.slots, answers.total, ways, 0));
    }
    const slot = UNITS.findIndex((_, each) => !(spot.slots & (1 << each)));
    if (slot < 0) throw new Retreat(question.site);
    const { contents, total } = around.bagFor(question, position);
    const { start } = contents;
    this.settled[start.id] = start;
    const to = this.follow(spot, { value: contents.whole(slot) });
    passAll(to, spot.slots | (1 << slot), total, 1n, start.id * itemAt(UNITS, slot));
  }

  private read(spot: Spot, holding: Holding, question: Extract<Shortcut, { kind: "reading" }>, each: number): void {
    const { around, settled } = this;
    const { query } = question.reading;
    const unit = itemAt(UNITS, question.view.slot);
    // A question that has been answered before takes no time, so that ways which ask it twice keep step with the others.
    const [same, onward]: [Way[], Way[]] = [[], []];
    let moved = 0;
    for (const [bags, { weight }] of holding.weights) {
      const id = Math.floor(bags / unit) % MOST_SETTLED;
      const state = settled[id];
      if (!state || !query) throw new Retreat(this.site);
      const moves = state.answers(query);
      moved += moves.length;
      for (const { answer, next, ways: times } of moves) {
        const known = next === state ? same : onward;
        let way = known[answer];
        if (!way) {
          const value = around.valueFor(question, answer);
          const to = spot.next.get(value) ?? this.follow(spot, { value });
          spot.next.set(value, to);
          way = this.way(next === state ? this.now : this.next, to, spot.slots, holding.total);
          known[answer] = way;
        }
        settled[next.id] = next;
        this.pour(way, bags + (next.id - id) * unit, times === 1n ? weight : weight * times);
      }
      if (moved < 10_000) continue;
      around.meter.charge(moved * each);
      moved = 0;
    }
    around.meter.charge(moved * each);
  }

  private way(layer: Layer, to: Spot, slots: number, total: bigint): Way {
    const into = to.waits ? layer : this.ended;
    const holding = into.get(to) ?? new Holding(total);
    into.set(to, holding);
    return { holding, scale: holding.admit(total), closed: slots & ~to.slots };
  }

  private pour({ holding, scale, closed }: Way, bags: number, weight: bigint): void {
    let left = bags;
    let poured = scale === 1n ? weight : weight * scale;
    for (let slot = 0; closed >> slot !== 0; slot++) {
      if (!(closed & (1 << slot))) continue;
      const unit = itemAt(UNITS, slot);
      const id = Math.floor(bags / unit) % MOST_SETTLED;
      poured *= this.settled[id]?.ways ?? 1n;
      left -= id * unit;
    }
    holding.add(left, poured);
  }

  /** A selector was tried on items that may not be in the list, so a failure is left for the ordinary code to find. */
  private follow({ waits }: Spot, answer: Answer): Spot {
    const { around } = this;
    if (!waits) throw new Retreat(this.site);
    try {
      around.meter.charge(answerCost(waits.position));
      const stop = around.step(waits.stop, waits.position, answer);
      const found = stop.question && around.keyOf(stop);
      if (!stop.question || !found?.slots) return this.exit(around.nodeAt(stop));
      const known = this.spots.get(found.key);
      if (known) return known;
      const position = around.snapshot();
      around.meter.charge(COST.node + keepingCost(position));
      if (this.spots.size >= MOST_SPOTS) throw new Retreat(this.site);
      const spot = { slots: found.slots, waits: { stop, position }, node: -1, next: new Map(), visits: 0 };
      this.spots.set(found.key, spot);
      return spot;
    } catch (error) {
      throw error instanceof RulesError ? new Retreat(this.site) : error;
    }
  }

  private exit(node: number): Spot {
    const spot = this.exits.get(node) ?? { slots: 0, waits: null, node, next: new Map(), visits: 0 };
    this.exits.set(node, spot);
    return spot;
  }
}
