/** Runs a ruleset's `guess` rules on an imagined position. Only what they do to secrets that the player can't see stays. */
import type { Type } from "../bundle/code";
import { required } from "../bundle/types";
import { type Slot, variableSlot } from "../link/layout";
import type { Observer } from "../machine/knowledge";
import type { Machine } from "../machine/machine";
import type { PileRef } from "../machine/piles/store";
import type { Position } from "../machine/position";
import type { Random } from "../machine/random";
import { equal, isList, type Value } from "../values/value";
import type { Holder } from "./observations";

export function guessed(machine: Machine, position: Position, player: number, random: Random): Position {
  const { knowledge, layout } = machine;
  const written: { readonly index: number; readonly slot: Slot; readonly holder: Holder }[] = [];
  const piles: PileRef[] = [];
  const observer: Observer = {
    wrote: (index, holder) => void written.push({ index, slot: variableSlot(layout, index, holder), holder }),
    read() {},
    said() {},
    piece() {},
    pile: (pile) => void piles.push(pile),
    shown() {},
    endsTogether() {},
  };
  machine.load(position);
  machine.answerers = { chance: random, chooser: null };
  knowledge.observer = observer;
  try {
    machine.start("guess", [player]);
  } finally {
    knowledge.observer = null;
  }

  const { length } = position.words;
  const results = written.map(({ slot, holder }) => machine.read(slot, holder));
  const bit = knowledge.bitOf(player);
  const dealt = piles
    .filter(([, holder]) => (holder ?? 0) < length)
    .map((pile) => ({ pile, contents: machine.piles.contents(pile), seen: machine.piles.seen(pile, bit) }));
  const madePieces = machine.wordCount > length;
  machine.load(position);
  // Cards move between piles, so those changes stay all together or not at all.
  if (!madePieces && dealt.every(({ pile, seen }) => equal(seen, machine.piles.seen(pile, bit))))
    for (const { pile, contents } of dealt) machine.piles.write(pile, contents);
  for (const [place, { index, slot, holder }] of written.entries()) {
    if ((holder ?? 0) >= length || holdsPieceFrom(length, results[place], slot.type)) continue;
    if (!(knowledge.seersOfVariable(index, holder) & bit)) machine.write(slot, holder, results[place]);
  }
  return machine.snapshot();
}

/** A piece that a guess spawned is gone afterwards. */
function holdsPieceFrom(address: number, value: Value, declared: Type): boolean {
  const type = required(declared);
  if (isList(value)) return "item" in type && value.some((item) => holdsPieceFrom(address, item, type.item));
  return type.kind === "piece" && typeof value === "number" && value >= address;
}
