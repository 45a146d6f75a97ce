/**
 * The numbers by which people know pieces. Those with secrets get theirs when one of them is first named or shown, in the
 * order of what everyone sees of them, and by lot where they look alike. So a number doesn't tell which was made first.
 */
import { isFixture } from "../bundle/bundle";
import { itemType, required } from "../bundle/types";
import { PIECE, slotOf } from "../link/layout";
import { itemAt } from "../problem";
import { contentKey } from "../values/value";
import type { Machine } from "./machine";
import { Random, type Seed } from "./random";

/** Marks a piece's `serial` as its final number. */
const GIVEN = 1 << 30;
const BY_NUMBER = new Intl.Collator("en", { numeric: true });

export class Numbers {
  /** With no seed, every piece is numbered in order. */
  seed: Seed | null = null;

  constructor(private readonly machine: Machine) {}

  of(piece: number): number {
    if (this.awaitsNumber(piece)) this.giveOut();
    return this.machine.word(piece + PIECE.serial) & ~GIVEN;
  }

  /** A piece that was made alone keeps its number in order, in an imagined game as in a real one. */
  keep(piece: number): void {
    const { words, pieces } = this.machine;
    if (pieces.layoutOf(piece).hasSecrets) words[piece + PIECE.serial] = this.of(piece) | GIVEN;
  }

  giveOut(): void {
    const { machine, seed } = this;
    if (seed === null || !machine.layout.kinds.some(({ hasSecrets }) => hasSecrets)) return;
    const batches = new Map<string, number[]>();
    for (const piece of machine.pieces.spawned()) {
      if (!this.awaitsNumber(piece)) continue;
      const key = machine.pieces.revealed(piece) ? `piece ${piece}` : `kind ${machine.pieces.kindOf(piece)}`;
      batches.get(key)?.push(piece) ?? batches.set(key, [piece]);
    }
    for (const pieces of batches.values()) {
      const numbers = pieces.map((piece) => machine.word(piece + PIECE.serial));
      const random = new Random().seed(seed, numbers[0] ?? 0, -1);
      const shuffled: { piece: number; looks: string }[] = [];
      for (const piece of pieces) {
        const place = random.below(shuffled.length + 1);
        shuffled.push({ piece, looks: this.appearance(piece) });
        [shuffled[place], shuffled[shuffled.length - 1]] = [
          itemAt(shuffled, shuffled.length - 1),
          itemAt(shuffled, place),
        ];
      }
      for (const [place, { piece }] of shuffled.sort((a, b) => BY_NUMBER.compare(a.looks, b.looks)).entries())
        machine.words[piece + PIECE.serial] = itemAt(numbers, place) | GIVEN;
    }
  }

  /**
   * Pieces that could be taken for each other have the same appearance. The owner comes first in it, so that a side's
   * numbers run on.
   */
  private appearance(piece: number): string {
    const { pieces, program, layout } = this.machine;
    const open = pieces.layoutOf(piece).fields.flatMap((index) => {
      const { name, secret, type } = itemAt(program.weave.bundle.fields, index);
      const held = required(itemType(type).kind === "never" ? type : itemType(type));
      // Another piece stands for itself by its address, which tells when it was made.
      const tells = secret || (held.kind === "piece" && !isFixture(held.of));
      return tells ? [] : [{ name, key: contentKey(this.machine.read(slotOf(layout.fields, index), piece)) }];
    });
    return [...open.filter(({ name }) => name === "owner"), ...open].map(({ key }) => key).join(" ");
  }

  private awaitsNumber(piece: number): boolean {
    const { machine } = this;
    return (
      this.seed !== null && !(machine.word(piece + PIECE.serial) & GIVEN) && machine.pieces.layoutOf(piece).hasSecrets
    );
  }
}
