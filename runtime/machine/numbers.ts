/**
 * The numbers by which people know pieces. Those with secrets get theirs when one of them is first named or shown, in a
 * shuffled order, so that a number doesn't tell which of them was made first.
 */
import { PIECE } from "../link/layout";
import type { Machine } from "./machine";
import { Random, type Seed } from "./random";

/** Marks a piece's `serial` as its final number. */
const GIVEN = 1 << 30;

export class Numbers {
  /** With none, every piece is numbered in order. */
  seed: Seed | null = null;

  constructor(private readonly machine: Machine) {}

  of(piece: number): number {
    if (this.awaitsNumber(piece)) this.giveOut();
    return this.machine.word(piece + PIECE.serial) & ~GIVEN;
  }

  giveOut(): void {
    const { machine, seed } = this;
    if (seed === null || !machine.layout.kinds.some(({ hasSecrets }) => hasSecrets)) return;
    const batches = new Map<string, number[]>();
    for (const piece of machine.pieces.spawned()) {
      if (!this.awaitsNumber(piece)) continue;
      const key = this.appearance(piece);
      batches.get(key)?.push(piece) ?? batches.set(key, [piece]);
    }
    for (const pieces of batches.values()) {
      const numbers = pieces.map((piece) => machine.word(piece + PIECE.serial));
      const random = new Random().seed(seed, numbers[0] ?? 0, -1);
      for (const piece of pieces) {
        const drawn = random.below(numbers.length);
        machine.words[piece + PIECE.serial] = (numbers[drawn] ?? 0) | GIVEN;
        numbers.copyWithin(drawn, numbers.length - 1).pop();
      }
    }
  }

  /** The same for pieces that could be taken for each other. */
  private appearance(piece: number): string {
    const { pieces, program } = this.machine;
    if (pieces.revealed(piece)) return `${piece}`;
    const owner = pieces
      .layoutOf(piece)
      .fields.map((index) => program.weave.bundle.fields[index])
      .find((field) => field?.name === "owner");
    return `${pieces.kindOf(piece)} ${owner?.secret ? "" : pieces.ownerOf(piece)}`;
  }

  private awaitsNumber(piece: number): boolean {
    const { machine } = this;
    return (
      this.seed !== null && !(machine.word(piece + PIECE.serial) & GIVEN) && machine.pieces.layoutOf(piece).hasSecrets
    );
  }
}
