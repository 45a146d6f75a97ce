/**
 * Monte Carlo tree search. A node stands for a run of picks, stage by stage, whatever the dice showed on the way, and
 * each descent starts from one of the imagined positions. So it plans for neither a secret nor a roll to come.
 * Where no secret, roll or choice lies on the way, it proves who wins, and spends no more work there.
 */

import { NO_ACTION } from "../emit/program";
import { playsForScore } from "../link/advice";
import { HEADER } from "../link/layout";
import { type Answer, Menu } from "../machine/menu";
import type { ActionQuestion, Position } from "../machine/position";
import { itemAt } from "../problem";
import { contentKey, type List, type Value } from "../values/value";
import { type Lookahead, WON } from "./lookahead";

const CURIOSITY = 0.8;
/** This many choices, answered in place, count as one decision of the search's effort. */
const CHOICES_PER_STEP = 16;

/** Stands for the winners of a game that everyone loses. It is the bit of no seat. */
const ALL_LOSE = 1 << 30;

export class SearchNode {
  visits: number = 0;
  /** How often it could have been picked. */
  offered: number = 0;
  /** The sum, over all visits, of the branch's worth to the player who picks it. */
  private total: number = 0;
  private squares: number = 0;
  /** The winners, as a bit for each seat, if they are certain under best play from here. */
  proof: number | null = null;
  /** There is a branch for each option of the next pick, once the options are known to be the same on every visit. */
  settled: { readonly options: List; readonly branches: readonly SearchNode[] } | null = null;
  private children: Map<Value, SearchNode> | null = null;

  get mean(): number {
    return this.total / this.visits;
  }

  /** The variance of the mean, and not of a single visit. */
  get variance(): number {
    return Math.max(0, this.squares / this.visits - this.mean ** 2) / Math.max(1, this.visits - 1);
  }

  note(worth: number): void {
    this.visits++;
    this.total += worth;
    this.squares += worth * worth;
  }

  child(pick: Value): SearchNode {
    const key = typeof pick === "object" && pick !== null ? contentKey(pick) : pick;
    this.children ??= new Map();
    const known = this.children.get(key) ?? new SearchNode();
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
  private readonly root: SearchNode = new SearchNode();
  /** The least and the most that a descent has been worth to each seat. */
  private readonly ranges: ({ low: number; high: number } | undefined)[] = [];
  private readonly trail: { readonly branch: SearchNode; readonly player: number }[] = [];
  private at: SearchNode | null = null;
  /** The actions of this descent, and whether anything was picked in it outside the tree. */
  private depth: number = 0;
  private leftTree: boolean = false;
  private readonly canProve: boolean;

  constructor(
    private readonly lookahead: Lookahead,
    private readonly player: number,
  ) {
    const { program } = lookahead.machine;
    this.canProve = !program.secrecy && !playsForScore(program.weave);
  }

  /** Gives a branch for each answer. */
  run(
    answers: readonly Answer[],
    samples: readonly Position[],
    { steps, horizon }: Effort,
    seed: number,
  ): SearchNode[] {
    const { lookahead, root } = this;
    const places = [...answers.keys()];
    const next = (question: ActionQuestion): number => this.nextAction(question);
    lookahead.random.seed(seed, 0, 1);
    for (let left = steps, round = 0; (left > 0 || round < 2 * answers.length) && root.proof === null; round++) {
      lookahead.begin(itemAt(samples, round % samples.length));
      const { choicesAnswered } = lookahead;
      this.trail.length = 0;
      this.at = root;
      this.depth = 1;
      this.leftTree = false;
      const answer = itemAt(answers, Number(this.pick(() => places, this.player)));
      const isSound = lookahead.playAhead(answer, horizon - 1, next);
      left -= this.depth + 1 + Math.floor((lookahead.choicesAnswered - choicesAnswered) / CHOICES_PER_STEP);
      this.learn(isSound);
      if (isSound) this.prove();
    }
    return [...(root.settled?.branches ?? places.map((place) => root.child(place)))];
  }

  /**
   * The result is above 0 if the branch is proven to be won by the player, below 0 if it is proven lost, and otherwise
   * 0.
   */
  certaintyOf({ proof }: SearchNode, player: number): number {
    return !proof ? 0 : (proof >> this.lookahead.machine.pieces.seatOf(player)) & 1 ? 1 : -1;
  }

  /** Picks the next action, and leaves its parameters in the machine. */
  private nextAction(question: ActionQuestion): number {
    const { machine, random } = this.lookahead;
    const { player } = question;
    const menu = new Menu(machine, question);
    this.depth++;
    this.leftTree ||= !this.at;
    if (!this.at) return menu.pickInPlace(random);
    const legal = (): List => menu.actions.filter((action) => menu.allows(action));
    const action = Number(this.pick(legal, player) ?? NO_ACTION);
    const values: Value[] = [];
    while (action !== NO_ACTION && values.length < menu.declaration(action).parameters.length)
      values.push(this.pick(() => menu.openOptions(action, values), player));
    for (const [stage, value] of values.entries()) machine.picked[stage] = value;
    return action;
  }

  /** Inside the tree this picks the most promising option. One that was never tried ends the tree for this descent. */
  private pick(list: () => List, player: number): Value {
    const { at, lookahead } = this;
    const options = at?.settled?.options ?? list();
    const start = lookahead.random.below(options.length);
    const isCertain = this.canProve && lookahead.isCertain;
    this.leftTree ||= !at && options.length > 1;
    // A lone option gets a branch only where that spares listing it again.
    if (!at || options.length === 0 || (options.length === 1 && !isCertain)) return options[start];
    const branches = at.settled?.branches ?? options.map((option) => (isCertain ? new SearchNode() : at.child(option)));
    if (isCertain) at.settled ??= { options, branches };
    const { low, high } = this.ranges[lookahead.machine.pieces.seatOf(player)] ?? { low: 0, high: 0 };
    let best = start;
    let most = Number.NEGATIVE_INFINITY;
    let offered = 0;
    let doubt = 0;
    for (let step = 0; step < options.length; step++) {
      const place = (start + step) % options.length;
      const branch = itemAt(branches, place);
      branch.offered++;
      if (branch.proof !== null && this.certaintyOf(branch, player) < 0) continue;
      // Most often all have been offered equally often, and one logarithm serves.
      if (branch.offered !== offered) doubt = Math.log(branch.offered);
      offered = branch.offered;
      const promise =
        branch.visits === 0
          ? Number.POSITIVE_INFINITY
          : (branch.mean - low) / (high - low || 1) + CURIOSITY * Math.sqrt(doubt / branch.visits);
      if (promise <= most) continue;
      best = place;
      most = promise;
    }
    const branch = itemAt(branches, best);
    this.trail.push({ branch, player });
    this.at = branch.visits === 0 && options.length > 1 ? null : branch;
    return options[best];
  }

  /** A descent that the rules cut short counts as the worst so far. */
  private learn(isSound: boolean): void {
    const { lookahead, ranges } = this;
    const worths: (number | undefined)[] = [];
    for (const { branch, player } of this.trail) {
      const seat = lookahead.machine.pieces.seatOf(player);
      const range = ranges[seat];
      const worth = worths[seat] ?? (isSound ? lookahead.worth(player) : (range?.low ?? -WON));
      worths[seat] = worth;
      if (!range || worth < range.low || worth > range.high)
        ranges[seat] = { low: Math.min(worth, range?.low ?? worth), high: Math.max(worth, range?.high ?? worth) };
      branch.note(worth);
    }
  }

  /** Where the tree's own picks ended the game, that is certain. So is a pick's result if one option wins, or all are proven. */
  private prove(): void {
    const { lookahead, trail } = this;
    const { machine } = lookahead;
    const last = trail.at(-1);
    if (!last || !this.canProve || !lookahead.isCertain || !machine.isOver || this.leftTree) return;
    last.branch.proof = machine.isLost ? ALL_LOSE : machine.word(HEADER.winners);
    for (let index = trail.length - 1; index >= 0; index--) {
      const { player } = itemAt(trail, index);
      const parent = trail[index - 1]?.branch ?? this.root;
      const branches = parent.settled?.branches ?? [];
      const best = Math.max(...branches.map((branch) => this.certaintyOf(branch, player)));
      const proofs = new Set(
        branches.flatMap((branch) => (this.certaintyOf(branch, player) === best ? [branch.proof] : [])),
      );
      // Among three players, one who must lose may still decide who wins.
      const [proof = null] = proofs.size === 1 || best > 0 ? proofs : [];
      if (proof === null) return;
      parent.proof = proof;
    }
  }
}
