/**
 * What a house rule does, with no question asked.
 *
 * Bots play with it on. Where an action that it touches is on offer, the position is carried over to the rules without
 * it, and the action's chances are worked out under both. Guarded by tests/programs/effects.slow.test.ts.
 */
import type { Bundle } from "../bundle/bundle";
import type { Selection } from "../link/selection";
import { type Touched, touchedBetween } from "../link/touched";
import type { Picked } from "../machine/menu";
import { Random } from "../machine/random";
import { itemAt, RulesError } from "../problem";
import type { Value } from "../values/value";
import { labelOf } from "../values/words";
import { Sight } from "../views/sight";
import type { View } from "../views/view";
import { viewOf } from "../views/views";
import { type Consequences, ESTIMATE_TRIES, estimatedConsequences, exactConsequences } from "./consequences";
import { type ChangedOdds, changedOdds } from "./effect-odds";
import { type Start, storyOf } from "./effect-story";
import { type Moment, MoveRunner } from "./move-runner";

const GAMES = 12;
const MOVES = { inAGame: 400, inAll: 1500 };
/** How often moves of one sort are compared, so that a common sort doesn't crowd out a rare one. */
const ALIKE = { inAGame: 3, inAll: 15 };
/** Few moves lead on to what is touched between actions, so such a move must first differ in this many tries. */
const GLANCE = 12;
const SHOWN_OF_AN_ACTION = 2;

/** One real position, and a move in it that comes out differently. */
export interface Instance {
  /** The player, the action and its parameters. */
  readonly move: string;
  /** The game and the move both count from 1. */
  readonly game: number;
  readonly moveNumber: number;
  /** Why the move is refused on one side, if it is. It then has no odds. */
  readonly refused: { readonly isWith: boolean; readonly reason: string } | null;
  readonly odds: readonly ChangedOdds[];
  /** A line or two of the log, from where it may part ways with the game without the house rule. */
  readonly story: readonly string[];
  /** How large the difference is, measured as in `ChangedOdds`. */
  readonly size: number;
  /** This is null where the odds are exact. */
  readonly tries: number | null;
}

export interface ActionEffect {
  readonly label: string;
  /** Whether the action's own code is touched, and not only what follows it. */
  readonly isTouched: boolean;
  compared: number;
  differing: number;
  /** The instances with the largest differences. */
  instances: readonly Instance[];
}

interface NamedMove {
  readonly name: string;
  readonly keys: readonly string[];
  readonly text: string;
  /** Moves of one action that name the same rows, such as the same weapon, are of one sort. */
  readonly sort: string;
}

export class EffectSearch {
  readonly touched: Touched;
  /** The effect on each action, by its name. */
  readonly actions: Map<string, ActionEffect> = new Map();
  games: number = 0;
  /** The first reason for which a position couldn't be compared, or a game couldn't go on. */
  obstacle: string | null = null;
  private readonly without: MoveRunner;
  private readonly with: MoveRunner;
  private readonly random = new Random().seed(1, 0, 0);
  private readonly counts = new Map<string, { inAGame: number; inAll: number }>();

  constructor(bundle: Bundle, without: Selection, withIt: Selection) {
    const runner = (selection: Selection): MoveRunner =>
      new MoveRunner(bundle, selection, { seed: 1, game: 0, ownDice: false, replaying: true });
    [this.without, this.with] = [runner(without), runner(withIt)];
    this.touched = touchedBetween(this.without.machine.program.weave, this.with.machine.program.weave);
    for (const name of this.touched.actions) this.effectOn(name);
  }

  /** The start of one game without the house rule and with it, from the same seed. Ask before searching. */
  starts(): [View, View] {
    const start = (runner: MoveRunner): View => viewOf(new Sight(runner.restore(runner.open()), { referee: true }), []);
    return [start(this.without), start(this.with)];
  }

  /** The search pauses after each move, so that a caller can show what has been found, or stop. */
  *search(): Generator<void> {
    const { actions, between } = this.touched;
    for (let left = MOVES.inAll; this.games < GAMES && left > 0 && (between || actions.length > 0); ) {
      this.with.seats.begin(1, this.games++);
      for (const count of this.counts.values()) count.inAGame = 0;
      let moment = this.orNull(() => this.with.open());
      for (let move = 1; moment && move <= MOVES.inAGame && left-- > 0; move++) {
        const from: Moment = moment;
        moment = this.orNull(() => this.playFrom(from, move));
        yield;
      }
    }
  }

  /** Sensible bots reach the usual positions, and random ones reach the rest. It gives null when the game is over. */
  private playFrom(from: Moment, moveNumber: number): Moment | null {
    const { question } = this.with.restore(from);
    const answer = this.with.seats.answer(this.games % 3 === 0 ? "random" : "greedy", from.played, 1);
    if (!answer) return null;
    const played = "action" in answer ? named(this.with, answer) : null;
    const next = this.with.answer(from, answer);
    if (!played || question?.kind !== "action") return next;

    let carried: Moment | null | undefined;
    const other = (): Moment | null => {
      if (carried === undefined) carried = this.orNull(() => this.without.takeOver(from));
      return carried;
    };
    // A move that writes other lines of the log has run other rules, so it is of another sort.
    const lines = [...new Set(next.log.map(({ line: { at } }) => `${at.file} ${at.start}`))].join();
    const mayDiffer = this.touched.between || this.touched.actions.includes(played.name);
    const moves = [
      ...(mayDiffer ? [{ ...played, sort: `${played.sort} ${lines}` }] : []),
      ...this.touched.actions.flatMap((name) => this.anyMove(name, from, moveNumber % 2 === 0 ? other : null) ?? []),
    ];
    for (const move of moves.filter((each, index) => moves.findIndex(({ text }) => text === each.text) === index)) {
      const count = this.counts.get(move.sort) ?? { inAGame: 0, inAll: 0 };
      const there = count.inAGame < ALIKE.inAGame && count.inAll < ALIKE.inAll ? other() : null;
      if (!there) continue;
      this.counts.set(move.sort, { inAGame: count.inAGame + 1, inAll: count.inAll + 1 });
      this.compare(move, there, from, moveNumber);
    }
    return next;
  }

  /** A legal move with that action, picked evenly. Only the rules without the house rule offer one that it forbids. */
  private anyMove(name: string, from: Moment, other: (() => Moment | null) | null): NamedMove | null {
    const moment = other ? other() : from;
    if (moment?.runner.restore(moment).question?.kind !== "action") return null;
    const { menu } = moment.runner;
    const action = menu.named(name);
    if (action === undefined || !menu.allows(action)) return null;
    const values: Value[] = [];
    for (const _ of menu.declaration(action).parameters) {
      const options = menu.openOptions(action, values);
      values.push(options[this.random.below(options.length)]);
    }
    return named(moment.runner, { action, values });
  }

  private compare(move: NamedMove, without: Moment, withIt: Moment, moveNumber: number): void {
    const [before, after] = [pickedIn(without, move), pickedIn(withIt, move)];
    const isLegal = typeof before !== "string" && typeof after !== "string";
    if (isLegal && !this.touched.actions.includes(move.name) && !differsAtAGlance([without, before], [withIt, after])) {
      this.effectOn(move.name).compared += 1;
      return;
    }
    const found = this.difference([without, before], [withIt, after]);
    if (!found) return;
    const effect = this.effectOn(move.name);
    effect.compared += 1;
    if (!found.refused && found.odds.length === 0) return;
    effect.differing += 1;
    const size = found.refused ? 1 : (found.odds[0]?.size ?? 0);
    if (size <= (effect.instances[SHOWN_OF_AN_ACTION - 1]?.size ?? 0)) return;
    const story = (isLegal && this.orNull(() => storyOf([without, before], [withIt, after]))) || [];
    const instance = { move: move.text, game: this.games, moveNumber, size, story, ...found };
    const isAlike = (a: Instance, b: Instance): boolean =>
      a.refused ? a.refused.isWith === b.refused?.isWith : a.move === b.move;
    effect.instances = [...effect.instances, instance]
      .sort((a, b) => b.size - a.size)
      .filter((each, index, all) => all.findIndex((other) => isAlike(each, other)) === index)
      .slice(0, SHOWN_OF_AN_ACTION);
  }

  private difference(
    [without, before]: [Moment, Picked | string],
    [withIt, after]: [Moment, Picked | string],
  ): Pick<Instance, "refused" | "odds" | "tries"> | null {
    if (typeof after === "string") return { refused: { isWith: true, reason: after }, odds: [], tries: null };
    if (typeof before === "string") return { refused: { isWith: false, reason: before }, odds: [], tries: null };
    for (const find of [exactConsequences, estimatedConsequences]) {
      const of = ({ runner, played }: Moment, picked: Picked): Consequences | null =>
        find(runner.seats.machine, played.position, picked);
      const first = of(without, before);
      const second = first && of(withIt, after);
      const tries = find === exactConsequences ? null : ESTIMATE_TRIES;
      if (first && second) return { refused: null, odds: changedOdds(first, second), tries };
    }
    return null;
  }

  private effectOn(name: string): ActionEffect {
    const isTouched = this.touched.actions.includes(name);
    const effect = this.actions.get(name) ?? {
      label: labelOf(name),
      isTouched,
      compared: 0,
      differing: 0,
      instances: [],
    };
    this.actions.set(name, effect);
    return effect;
  }

  private orNull<Result>(work: () => Result): Result | null {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      this.obstacle ??= error.message;
      return null;
    }
  }
}

function differsAtAGlance(...starts: [Start, Start]): boolean {
  const [before, after] = starts.map(([{ runner, played }, picked]) =>
    estimatedConsequences(runner.seats.machine, played.position, picked, GLANCE),
  );
  return !before || !after || changedOdds(before, after).length > 0;
}

/** The move as the runner's machine has it now, by names that mean the same under other rules. */
function named({ machine, menu }: MoveRunner, { action, values }: Picked): NamedMove {
  const { name, parameters } = menu.declaration(action);
  const types = parameters.map(({ item }) => item.type);
  const texts = values.map((value, stage) => machine.names.text(value, itemAt(types, stage)));
  const player = labelOf(machine.names.playerName(menu.question.player));
  return {
    name,
    keys: values.map((value, stage) => machine.keys.identity(value, itemAt(types, stage))),
    text: `${player}: ${[labelOf(name).toLowerCase(), ...texts].join(", ")}`,
    sort: [name, ...texts.filter((_, stage) => types[stage]?.kind === "row")].join(),
  };
}

/** The move in that position, or the reason for which it is refused there. */
function pickedIn(moment: Moment, { name, keys }: NamedMove): Picked | string {
  const { runner } = moment;
  runner.restore(moment);
  try {
    const picked = runner.find(name, keys, "identity");
    return runner.menu.refusal(picked.action, picked.values) ?? picked;
  } catch (error) {
    if (error instanceof RulesError) return "it is not on offer";
    throw error;
  }
}
