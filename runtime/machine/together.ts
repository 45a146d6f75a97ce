/**
 * A running `together for`. It plays as a plain `for`, and keeps what it takes to show each player the game without the
 * other players' rounds.
 *
 * Invariant: until it is over, what a player is shown differs from the position at its start only in their own fields and
 * those of their pieces, as their own rounds changed them. Guarded by tests/programs/together.test.ts.
 */

import { required } from "../bundle/types";
import { PIECE, type Slot, slotOf } from "../link/layout";
import { damaged, itemAt } from "../problem";
import { equal, isList, type Value } from "../values/value";
import type { LogLine } from "./log-line";
import type { Machine } from "./machine";
import type { Position, Rounds } from "./position";

interface OwnChange {
  readonly piece: number;
  readonly slot: Slot;
  readonly value: Value;
}

export class Together {
  rounds: Rounds | null = null;

  constructor(private readonly machine: Machine) {}

  get isRunning(): boolean {
    return this.rounds !== null;
  }

  /** Who observes the round that is running, or null outside a `together`. */
  get round(): number | null {
    return this.rounds && (this.rounds.begun.at(-1)?.audience ?? 0);
  }

  /** Who reads a line of this kind before the loop is over, or null outside one. */
  readersOf(kind: LogLine["kind"]): number | null {
    if (!this.rounds) return null;
    const { anything, rolls } = this.rounds.entanglement;
    const waits = kind === "roll" ? rolls : anything && !["turn", "action", "choice"].includes(kind);
    return waits ? 0 : this.round;
  }

  /**
   * A `together` that begins inside another is part of that one's round. The result says whether this is the outermost.
   */
  begin(site: number): boolean {
    if (this.rounds) return false;
    const { entanglement } = this.machine.site(site);
    if (!entanglement) throw damaged();
    this.rounds = { entanglement, begun: [] };
    return true;
  }

  /** A round is its player's, or that of its piece's owner. Only a game that is shown to people or bots needs its `start` kept. */
  beginRound(piece: number | null, isShown: boolean): void {
    const { machine, rounds } = this;
    const player = piece === null ? null : machine.pieces.ownerOf(piece);
    const audience = player === null ? 0 : machine.knowledge.bitOf(player);
    const start = isShown ? { ...machine.snapshot(), together: null } : null;
    this.rounds = rounds && { ...rounds, begun: [...(isShown ? rounds.begun : []), { audience, start }] };
  }

  end(): void {
    if (!this.rounds) return;
    this.rounds = null;
    this.machine.tracer.releases();
    this.machine.knowledge.observer?.endsTogether();
  }

  /** Does some work on the position as one viewer knows it. The referee's `bit` is below 0. */
  asSeenBy<Result>(bit: number, work: () => Result): Result {
    const { machine, rounds } = this;
    const before = rounds?.begun[0]?.start;
    if (!before || bit < 0) return work();
    const now = machine.snapshot();
    try {
      const own = rounds.begun.flatMap(({ audience, start }, place) =>
        start && audience & bit
          ? this.ownChanges(bit, before, start, rounds.begun[place + 1]?.start ?? now, rounds.entanglement.fields)
          : [],
      );
      machine.load(before);
      // A piece keeps the number by which it has come to be known.
      for (const piece of machine.pieces.spawned())
        machine.words[piece + PIECE.serial] = now.words[piece + PIECE.serial] ?? 0;
      for (const { piece, slot, value } of own) machine.write(slot, piece, value);
      return work();
    } finally {
      machine.load(now);
    }
  }

  private ownChanges(
    bit: number,
    before: Position,
    start: Position,
    end: Position,
    entangled: readonly string[],
  ): OwnChange[] {
    const { machine } = this;
    const { pieces, layout, knowledge } = machine;
    const isOwn = (field: number): boolean =>
      !entangled.includes(itemAt(machine.program.weave.bundle.fields, field).name);
    machine.load(before);
    const variables = [...pieces.players, ...pieces.spawned()].flatMap((piece) => {
      const owner = pieces.ownerOf(piece);
      if (owner === null || knowledge.bitOf(owner) !== bit) return [];
      const slots = pieces
        .layoutOf(piece)
        .fields.filter(isOwn)
        .map((field) => slotOf(layout.fields, field));
      return slots.flatMap((slot) => (slot.marks ? [slot, slot.marks] : [slot])).map((slot) => ({ piece, slot }));
    });
    machine.load(start);
    const old = variables.map(({ piece, slot }) => machine.read(slot, piece));
    machine.load(end);
    return variables.flatMap(({ piece, slot }, place) => {
      const value = machine.read(slot, piece);
      const namesNewPiece = holdsPieces(slot) && leavesOf(value).some((leaf) => Number(leaf) >= before.words.length);
      return equal(value, old[place]) || namesNewPiece ? [] : [{ piece, slot, value }];
    });
  }
}

function holdsPieces({ type: declared }: Pick<Slot, "type">): boolean {
  const type = required(declared);
  return type.kind === "piece" || ("item" in type && holdsPieces({ type: type.item }));
}

function leavesOf(value: Value): Value[] {
  return isList(value) ? value.flatMap(leavesOf) : [value];
}
