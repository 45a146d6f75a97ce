/** What the players observed in each move of a game. Imagined worlds are held to this, and know nothing else. */
import type { Machine } from "../machine/machine";
import type { Position } from "../machine/position";
import { compare, type List, type Value } from "../values/value";

/** The piece whose field is meant, or null for a state. */
export type Holder = number | null;

export interface Observation {
  /** A bit for each seat that observes it. */
  readonly audience: number;
  /** The seats of the audience that don't have to wait for the end of a `together`. */
  readonly atOnce: number;
  /** The place in the rules, the slot, or the `TOPIC`. They are told apart by identity. */
  readonly about: object;
  readonly holder: Holder;
  readonly value: Value;
}

/** What is observed that belongs to no one place in the rules. */
export const TOPIC = {
  whoIsAsked: {},
  ownTurn: {},
  ownOptions: {},
  realDice: {},
  arrival: {},
  removal: {},
  newcomers: {},
} as const;

/** One of several pieces that were made in one move, as one seat sees it. */
export interface Newcomer {
  readonly piece: number;
  readonly serial: number;
  readonly origin: number;
  readonly appearance: List;
  /** Pieces that this seat can't tell apart have the same key. */
  readonly key: string;
}

/** What is observed of newcomers: how they look, in an order that says nothing. */
export function appearancesOf(newcomers: readonly Newcomer[]): List {
  return newcomers.toSorted((a, b) => compare(a.key, b.key)).map(({ appearance }) => appearance);
}

/** Something done to the game from outside the rules: a referee's correction, or an edit. */
export interface Intervention {
  /** The seats that know all that was done. */
  readonly audience: number;
  /** Where the rules changed, a machine to think with on the earlier ones. */
  readonly earlierRules: (() => Machine) | null;
  /** Does to an imagined position what that seat knows of it. `from` holds the position, and `to` is left with the result. */
  redo(from: Machine, to: Machine, seat: number): void;
  /** What a turn that is waiting is then resumed with. */
  readonly resumption: Value;
}

export type Cause =
  | { readonly kind: "start" | "answer" }
  /** Other players have had their rounds of a `together`, and the seat doesn't know yet what they did. */
  | { readonly kind: "rounds" }
  | { readonly kind: "action"; readonly action: number }
  | { readonly kind: "intervention"; readonly intervention: Intervention };

export interface Unfinished {
  /** How many other `together`s ended in this move before this one began, or null if it began in an earlier move. */
  readonly begunAfter: number | null;
  /** The seats that know that this move was made. */
  readonly witnesses: number;
}

/** One move, as all the seats together observed it. */
export interface ObservedMove {
  /** The first move in which anything was hidden has no previous one, as nobody needs to imagine those. */
  readonly previous: ObservedMove | null;
  /** How many moves came before it in the game. */
  readonly index: number;
  readonly cause: Cause;
  readonly observations: readonly Observation[];
  /**
   * Each seat's newcomers, in the order of their numbers. It is empty where the order in which pieces were made tells
   * nothing.
   */
  readonly newcomers: readonly (readonly Newcomer[])[];
  /** The `together` that is still running after this move, if any. */
  readonly together: Unfinished | null;
  /** The seats that missed an answer in it. */
  readonly hiddenFrom: number;
  /** The seats to whom it showed a secret, and those who can't see one that it touched or may have hung on. */
  readonly secretFor: number;
  /** The seats that can see the whole position after it. Some may be left out. */
  readonly seenWholeBy: number;
  /** The seats that may not know, by now, in which order some pieces were made. */
  readonly orderHiddenFrom: number;
  /** What was left of the rules' budget after it. */
  readonly fuel: number;
  /** The true position before it, which spares a seat some replaying. It is kept around secrets, while there is room. */
  readonly before: Position | null;
  /** The size of the positions that are kept so far, in words. */
  readonly wordsKept: number;
}

/** One move as one seat observed it. */
export interface SeenMove {
  readonly cause: Cause;
  readonly observations: readonly Observation[];
  readonly newcomers: readonly Newcomer[];
  /**
   * Set where it runs into a `together` that isn't over yet, to how many others end before that one. It then takes in
   * the other players' rounds, up to the seat's own next question.
   */
  readonly waitsAfter: number | null;
  /** The machines that hold a world before it and after it. They differ only where the rules changed. */
  readonly from: Machine;
  readonly to: Machine;
  /** A guess that playing it takes hidden answers. It says only where a copy of a world is worth keeping. */
  readonly mayBranch: boolean;
}

export function seenBy(seat: number, move: ObservedMove, from: Machine, to: Machine): SeenMove {
  const bit = 1 << seat;
  return {
    cause: move.cause,
    observations: move.observations.filter(({ audience }) => (audience & bit) !== 0),
    newcomers: move.newcomers[seat] ?? [],
    waitsAfter: null,
    from,
    to,
    mayBranch: (move.hiddenFrom & bit) !== 0,
  };
}

export function isWitnessed(seat: number, { together }: ObservedMove): boolean {
  return !together || (together.witnesses & (1 << seat)) !== 0;
}

/** Whether the seat will learn more of a move once the `together` that is running after it is over. */
export function isHeldBack(seat: number, move: ObservedMove): boolean {
  const waits = ({ audience, atOnce }: Observation): boolean => (audience & ~atOnce & (1 << seat)) !== 0;
  return !isWitnessed(seat, move) || move.observations.some(waits);
}

/** A move in a `together` that isn't over yet, and the `unseen` ones that followed it. */
export function seenSoFar(
  seat: number,
  move: ObservedMove,
  unseen: readonly ObservedMove[],
  from: Machine,
  to: Machine,
): SeenMove {
  const observations = [move, ...unseen].flatMap((each) => each.observations);
  return {
    cause: isWitnessed(seat, move) ? move.cause : { kind: "rounds" },
    newcomers: move.newcomers[seat] ?? [],
    from,
    to,
    observations: observations.filter(({ atOnce }) => (atOnce & (1 << seat)) !== 0),
    waitsAfter: move.together?.begunAfter ?? 0,
    mayBranch: true,
  };
}
