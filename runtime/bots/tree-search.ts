/**
 * Monte Carlo tree search. A node stands for a run of picks, stage by stage, whatever the dice showed on the way, and
 * each descent starts from one of the imagined positions. So it plans for neither a secret nor a roll to come.
 */

import { type Answer, deciderIn } from "../beliefs/history";
import { Menu } from "../machine/menu";
import type { Position } from "../machine/position";
import { itemAt, RulesError } from "../problem";
import { contentKey, type List, type Value } from "../values/value";
import { type Lookahead, WON } from "./lookahead";
import { type Actions, offerIn } from "./offer";

const CURIOSITY = 0.8;
/** This many choices, answered in place, count as one decision of the search's effort. */
const CHOICES_PER_STEP = 16;

export class Branch {
  visits: number = 0;
  /** How often it could have been picked. */
  offered: number = 0;
  /** Of its worth to the player who picks it. */
  private total: number = 0;
  private squares: number = 0;
  private children: Map<Value, Branch> | null = null;

  get mean(): number {
    return this.total / this.visits;
  }

  /** Of the mean. */
  get variance(): number {
    return Math.max(0, this.squares / this.visits - this.mean ** 2) / Math.max(1, this.visits - 1);
  }

  note(worth: number): void {
    this.visits++;
    this.total += worth;
    this.squares += worth * worth;
  }

  child(pick: Value): Branch {
    const key = typeof pick === "object" && pick !== null ? contentKey(pick) : pick;
    this.children ??= new Map();
    const known = this.children.get(key) ?? new Branch();
    this.children.set(key, known);
    return known;
  }
}

export interface Effort {
  /** Decisions to play in all. */
  readonly steps: number;
  /** Decisions to play in one descent, before the advice is asked. */
  readonly horizon: number;
}

export class TreeSearch {
  private readonly root: Branch = new Branch();
  private readonly ranges = new Map<number, { low: number; high: number }>();
  private trail: { readonly branch: Branch; readonly player: number }[] = [];
  private at: Branch | null = null;

  constructor(
    private readonly lookahead: Lookahead,
    private readonly player: number,
  ) {}

  /** Gives a branch for each answer. */
  run(answers: readonly Answer[], samples: readonly Position[], { steps, horizon }: Effort, seed: number): Branch[] {
    const { lookahead } = this;
    const { machine } = lookahead;
    const places = [...answers.keys()];
    lookahead.random.seed(seed, 0, 1);
    for (let left = steps, round = 0; left > 0 || round < 2 * answers.length; round++) {
      lookahead.begin(itemAt(samples, round % samples.length));
      const { choicesAnswered } = lookahead;
      this.trail = [];
      this.at = this.root;
      let isSound = lookahead.playOffered(itemAt(answers, Number(this.pick(places, this.player))));
      let depth = 1;
      for (; isSound && depth < horizon && machine.question?.kind === "action"; depth++) {
        const next = this.nextAnswer();
        isSound = next !== null && lookahead.play(next);
      }
      left -= depth + 1 + Math.floor((lookahead.choicesAnswered - choicesAnswered) / CHOICES_PER_STEP);
      this.learn(isSound);
    }
    return places.map((place) => this.root.child(place));
  }

  private nextAnswer(): Answer | null {
    const { machine, random } = this.lookahead;
    const { question } = machine;
    const player = deciderIn(machine);
    if (question?.kind !== "action" || player === null) return null;
    try {
      const offer = this.at && offerIn(machine);
      return offer && "legal" in offer ? this.staged(offer, player) : new Menu(machine, question).pickEvenly(random);
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      return null;
    }
  }

  private staged(offer: Actions, player: number): Answer | null {
    if (offer.legal.length === 0) return null;
    const action = Number(this.pick(offer.legal, player));
    const values: Value[] = [];
    while (values.length < offer.stages(action)) values.push(this.pick(offer.options(action, values), player));
    return { action, values };
  }

  /** Inside the tree, the most promising; one that was never tried ends the tree for this descent. */
  private pick(options: List, player: number): Value {
    const { at, lookahead } = this;
    const start = lookahead.random.below(options.length);
    if (!at || options.length === 1) return options[start];
    const { low, high } = this.ranges.get(player) ?? { low: 0, high: 0 };
    let best = { option: options[start], branch: at, promise: Number.NEGATIVE_INFINITY };
    for (let step = 0; step < options.length; step++) {
      const option = options[(start + step) % options.length];
      const branch = at.child(option);
      branch.offered++;
      const promise =
        branch.visits === 0
          ? Number.POSITIVE_INFINITY
          : (branch.mean - low) / (high - low || 1) + CURIOSITY * Math.sqrt(Math.log(branch.offered) / branch.visits);
      if (promise > best.promise) best = { option, branch, promise };
    }
    this.trail.push({ branch: best.branch, player });
    this.at = best.branch.visits === 0 ? null : best.branch;
    return best.option;
  }

  /** A descent that the rules cut short counts as the worst so far. */
  private learn(isSound: boolean): void {
    const worths = new Map<number, number>();
    for (const { branch, player } of this.trail) {
      const range = this.ranges.get(player);
      const worth = worths.get(player) ?? (isSound ? this.lookahead.worth(player) : (range?.low ?? -WON));
      worths.set(player, worth);
      this.ranges.set(player, {
        low: Math.min(worth, range?.low ?? worth),
        high: Math.max(worth, range?.high ?? worth),
      });
      branch.note(worth);
    }
  }
}
