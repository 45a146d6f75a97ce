/** Gives pieces other addresses. Rules can't tell: the lists of each kind keep the order in which the pieces were made. */
import type { Type } from "../bundle/code";
import { PLAYER, required } from "../bundle/types";
import { type Slot, slotOf } from "../link/layout";
import type { Machine } from "../machine/machine";
import type { Question } from "../machine/position";
import { itemAt } from "../problem";
import { asList, isList, type List, type Value } from "../values/value";

/** Every piece that has fields, with cells and edges. */
export function* everyPiece({ pieces, boards }: Machine): Generator<number> {
  yield* pieces.players;
  for (const { address, cells, edges } of boards.all) {
    yield address;
    for (const fixtures of [cells, edges])
      if (fixtures.length > 0 && pieces.layoutOf(itemAt(fixtures, 0)).fields.length > 0) yield* fixtures;
  }
  yield* pieces.spawned();
}

/** `moves` gives the new address of each piece that moves. Together they fill the same words as before. */
export function relocate(machine: Machine, moves: ReadonlyMap<number, number>): void {
  const { layout, pieces, program } = machine;

  function moved(value: Value, declared: Type): Value {
    const type = required(declared);
    if (typeof value === "number") return type.kind === "piece" ? (moves.get(value) ?? value) : value;
    if (type.kind === "pile" && isList(value)) return [value[0], moves.get(Number(value[1])) ?? value[1]];
    return isList(value) && "item" in type ? value.map((item) => moved(item, type.item)) : value;
  }

  function movedEach(values: List, types: readonly Type[]): List {
    return values.map((value, place) => moved(value, itemAt(types, place)));
  }

  function follow(slot: Slot, holder: number | null): void {
    const value = machine.read(slot, holder);
    const next = moved(value, slot.type);
    if (next !== value) machine.write(slot, holder, next);
  }

  function movedQuestion(question: Question): Question {
    if (question.kind === "action") {
      const { parameters } = itemAt(program.weave.bundle.rules, question.turn);
      return { ...question, context: movedEach(question.context, [PLAYER, ...parameters.map(({ type }) => type)]) };
    }
    if (!("prompt" in question)) return question;
    const options = question.options.map((option) => moved(option, question.optionType));
    return { ...question, options, usually: moved(question.usually, question.site.type) };
  }

  const blocks = [...moves].map(([from, to]) => ({
    to,
    words: machine.words.slice(from, from + pieces.layoutOf(from).words),
  }));
  for (const { to, words } of blocks) machine.words.set(words, to);
  for (const kind of layout.kinds.keys())
    machine.values[kind] = asList(machine.values[kind]).map((piece) => moves.get(Number(piece)) ?? piece);
  for (const slot of layout.states.values()) follow(slot, null);
  for (const { parameters } of layout.watches.values()) for (const slot of parameters) follow(slot, null);
  for (const piece of everyPiece(machine))
    for (const field of pieces.layoutOf(piece).fields) follow(slotOf(layout.fields, field), piece);
  machine.frames = machine.frames.map(({ point, slots }) => ({
    point,
    slots: movedEach(slots, itemAt(program.points, point).types),
  }));
  machine.question &&= movedQuestion(machine.question);
  machine.boards.moves++;
}
