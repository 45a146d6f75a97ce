/**
 * Most moves touch no secret. Such a move does just the same in every world that differs only in secrets, so a world can
 * be carried past a run of them without playing any.
 *
 * Invariant: the result is the position that playing them would give. So nothing of the real secrets gets into it.
 * Guarded by rulesets/secrets.test.ts.
 */
import { LOG_NUMBER, LOG_TEXT } from "../emit/program";
import { PIECE, type Slot, variableSlot } from "../link/layout";
import type { Machine } from "../machine/machine";
import type { Frame, Position } from "../machine/position";
import { itemAt } from "../problem";
import { equal, type Value } from "../values/value";
import type { Holder } from "./observations";
import { offerOf } from "./positions";

/** All that sets a world apart from the real game, by its place among the words and the values. */
export interface OwnParts {
  readonly words: ReadonlyMap<number, number>;
  readonly values: ReadonlyMap<number, Value>;
}

/**
 * Takes the seat's own parts from the loaded world. It gives null if that world differs from the real one in more than
 * the secrets that the seat can't see.
 */
export function ownParts(machine: Machine, seat: number, real: Position): OwnParts | null {
  const { wordCount, valueCount, fixedWords, knowledge, layout, pieces } = machine;
  const { words: realWords, values: realValues } = real;
  if (wordCount !== realWords.length || valueCount !== realValues.length || !waitsAlike(machine, real)) return null;
  const [words, values] = [new Map<number, number>(), new Map<number, Value>()];
  for (let address = 0; address < wordCount; address = address + 1 === fixedWords.start ? fixedWords.end : address + 1)
    if (machine.words[address] !== realWords[address]) words.set(address, machine.word(address));
  for (let place = 0; place < valueCount; place++)
    if (!equal(machine.values[place], realValues[place])) values.set(place, machine.values[place]);

  let unexplained = words.size + values.size;
  const explain = ({ form, offset }: Slot, holder: Holder): void => {
    const base = holder === null ? 0 : form === "value" ? machine.word(holder + PIECE.values) : holder;
    if ((form === "value" ? values : words).has(base + offset)) unexplained--;
  };
  for (const holder of [null, ...pieces.players, ...pieces.spawned()]) {
    if (unexplained === 0) break;
    if (holder !== null && !pieces.layoutOf(holder).hasSecrets) continue;
    for (const index of holder === null ? layout.states.keys() : pieces.layoutOf(holder).fields) {
      if (knowledge.seersOfVariable(index, holder) & (1 << seat)) continue;
      const slot = variableSlot(layout, index, holder);
      for (const part of slot.marks ? [slot, slot.marks] : [slot]) explain(part, holder);
    }
  }
  return unexplained === 0 ? { words, values } : null;
}

/** The world after moves that touched no secret. `real` is the position that they led to in the real game. */
export function carriedTo(real: Position, own: OwnParts): Position {
  if (own.words.size + own.values.size === 0) return real;
  const words = own.words.size > 0 ? real.words.slice() : real.words;
  const values = own.values.size > 0 ? [...real.values] : null;
  for (const [address, word] of own.words) words[address] = word;
  if (values) for (const [place, value] of own.values) values[place] = value;
  return { ...real, words, values: values ?? real.values };
}

function waitsAlike(machine: Machine, real: Position): boolean {
  const { frames, program, question } = machine;
  const isSame = ({ point, slots }: Frame, other: Frame | undefined): boolean =>
    point === other?.point &&
    itemAt(program.points, point).types.every(
      (type, slot) => type === LOG_NUMBER || type === LOG_TEXT || equal(slots[slot], other.slots[slot]),
    );
  return (
    frames.length === real.frames.length &&
    frames.every((frame, depth) => isSame(frame, real.frames[depth])) &&
    equal(question && offerOf(question), real.question && offerOf(real.question))
  );
}
