/**
 * A key that is equal for positions that rules can't tell apart. It leaves out the budget, dead variables, removed
 * pieces that nothing refers to, and the addresses of the other pieces, which are numbered as they are met.
 */
import { CELL_KIND } from "../bundle/bundle";
import type { Type } from "../bundle/code";
import { required } from "../bundle/types";
import { HEADER, PIECE, type Slot } from "../link/layout";
import type { Machine } from "../machine/machine";
import type { Question } from "../machine/position";
import { itemAt } from "../problem";
import { isList, type Value } from "../values/value";

export class PositionKeys {
  private readonly top: readonly Slot[];
  private readonly slotsOfKind: readonly (readonly Slot[])[];
  /** Players, and cells if they have fields: their addresses never change. */
  private readonly fixed: readonly number[];
  private parts: (string | number)[] = [];
  private numbers = new Map<number, number>();

  constructor(private readonly machine: Machine) {
    const { states, watches, kinds, fields } = machine.layout;
    this.top = [...states.values(), ...[...watches.values()].flatMap((watch) => [watch.running, ...watch.parameters])];
    this.slotsOfKind = kinds.map((kind) => kind.fields.flatMap((field) => fields.get(field) ?? []));
    const cells =
      itemAt(this.slotsOfKind, CELL_KIND).length > 0 ? machine.boards.all.flatMap((board) => board.cells) : [];
    this.fixed = [...machine.pieces.players, ...cells];
  }

  /** Of the position that the machine holds. */
  key(stage: number): string {
    const { machine } = this;
    this.parts = [
      stage,
      machine.word(HEADER.over),
      machine.word(HEADER.winners),
      machine.word(HEADER.winner),
      machine.word(HEADER.onTurn),
    ];
    this.numbers = new Map();
    for (let kind = CELL_KIND + 1; kind < this.slotsOfKind.length; kind++)
      this.value(machine.values[kind], { kind: "list", item: { kind: "piece", of: kind } });
    for (const slot of this.top) this.value(machine.read(slot, null), slot.type);
    for (const { point, slots } of machine.frames) {
      const { types } = itemAt(machine.program.points, point);
      this.parts.push(`f${point}`);
      for (let index = 0; index < slots.length; index++) this.value(slots[index], itemAt(types, index));
    }
    if (machine.question) this.question(machine.question);
    for (const piece of this.fixed) this.fields(piece);
    for (const piece of this.numbers.keys()) this.fields(piece);
    return this.parts.join();
  }

  private question(question: Question): void {
    // An action's question says nothing that the frame of its turn doesn't.
    if (question.kind === "action") return;
    if (question.kind === "roll") return void this.parts.push(question.pool.key);
    if (question.kind === "lot") return this.value(question.options, { kind: "list", item: question.site.type });
    this.value(question.options, { kind: "list", item: question.optionType });
    this.value(question.usually, question.site.type);
    this.parts.push(
      question.kind === "some" ? question.sizes.join(" ") : question.kind === "share" ? question.points : "",
    );
  }

  private fields(piece: number): void {
    const { machine } = this;
    const kind = machine.word(piece + PIECE.kind);
    this.parts.push(kind, machine.word(piece + PIECE.seenBy));
    for (const slot of itemAt(this.slotsOfKind, kind)) this.value(machine.read(slot, piece), slot.type);
  }

  private value(value: Value, declared: Type): void {
    const { parts } = this;
    if (typeof value === "number") {
      if (value < this.machine.firstSpawned || required(declared).kind !== "piece") return void parts.push(value);
      if (!this.numbers.has(value)) this.numbers.set(value, this.numbers.size);
      parts.push(`p${this.numbers.get(value)}`);
    } else if (isList(value)) {
      const type = required(declared);
      parts.push(`n${value.length}`);
      for (const item of value) this.value(item, "item" in type ? type.item : type);
    } else if (typeof value === "object" && value !== null) parts.push(JSON.stringify(value.key));
    else parts.push(value === undefined ? "u" : JSON.stringify(value));
  }
}
