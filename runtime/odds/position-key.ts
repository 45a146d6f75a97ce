/**
 * A key that is equal for positions that rules can't tell apart. It leaves out the budget, dead variables, tail
 * calls, removed pieces that nothing refers to, and the addresses of the other pieces, which are numbered as
 * they are met. Given a `Start`, its pieces keep their addresses, and only those that have changed are written.
 */
import { CELL_KIND, EDGE_KIND, isFixture, LINK_KIND } from "../bundle/bundle";
import type { Type } from "../bundle/code";
import { INT, itemType, PLAYER, required } from "../bundle/types";
import { LOG_NUMBER, LOG_TEXT } from "../emit/program";
import { HEADER, PIECE, type Slot, slotOf } from "../link/layout";
import type { Machine } from "../machine/machine";
import { itemAt } from "../problem";
import { Unopened } from "../values/unopened";
import { isList, type Value } from "../values/value";
import { KeyWriter, MARK } from "./key-writer";
import { Start } from "./start";
import type { OddsTask, StageQuestion } from "./steps";

const KEYED_WORDS = [HEADER.over, HEADER.winners, HEADER.lost, HEADER.winner, HEADER.onTurn];
const CONSTANTS: readonly Value[] = [false, true, null, undefined];
const SEEN_BY: Slot = { type: INT, form: "word", offset: PIECE.seenBy };

function withMarks(slot: Slot): Slot[] {
  return slot.marks ? [slot, slot.marks] : [slot];
}

export class PositionKeys {
  /** A bit for each slot in which the position that was keyed last holds something unopened. */
  slots: number = 0;
  private readonly top: readonly Slot[];
  private readonly slotsOfKind: readonly (readonly Slot[])[];
  /** The first position that was keyed. Of the many fields of cells and edges, a key holds those that differ from it. */
  private baseline: Int32Array | null = null;
  private readonly writer = new KeyWriter();
  private readonly numbers = new Map<number, number>();

  constructor(
    private readonly machine: Machine,
    readonly start: Start | null,
  ) {
    const { states, watches, kinds, fields } = machine.layout;
    this.top = [
      ...[...states.values()].flatMap(withMarks),
      ...[...watches.values()].flatMap((watch) => [watch.running, ...watch.parameters]),
    ];
    this.slotsOfKind = kinds.map((kind) => kind.fields.flatMap((field) => withMarks(slotOf(fields, field))));
  }

  /** The key of the loaded position, which waits on this question. */
  key({ stage, question }: StageQuestion): string {
    this.states(stage);
    this.frames();
    this.question(question);
    return this.pieces();
  }

  /** The key of the loaded position once nothing is asked any more and there is a value. */
  endKey(value: Value): string | null {
    if (typeof value === "object" || typeof value === "number") return null;
    this.states(-1);
    this.value(value, INT);
    return this.pieces();
  }

  private states(stage: number): void {
    const { machine, writer, start } = this;
    writer.number(stage);
    for (const word of KEYED_WORDS) writer.number(machine.word(word));
    if (this.numbers.size > 0) this.numbers.clear();
    this.slots = 0;
    for (let kind = LINK_KIND; kind < this.slotsOfKind.length; kind++) {
      if (start?.keeps(kind)) writer.marked(MARK.difference, 0);
      else this.value(machine.values[kind], { kind: "list", item: { kind: "piece", of: kind } });
    }
    for (const slot of this.top) {
      if (slot.form === "value" && start?.keeps(slot.offset)) writer.marked(MARK.difference, 0);
      else this.value(machine.read(slot, null), slot.type);
    }
  }

  private frames(): void {
    const { machine, writer } = this;
    for (const [depth, { point, slots }] of machine.frames.entries()) {
      const { types, isTail, idleSlots } = itemAt(machine.program.points, point);
      // The innermost frame says what is asked, even where it only hands the answer on.
      if (isTail && depth > 0) continue;
      writer.marked(MARK.frame, point);
      for (let index = 0; index < slots.length; index++) {
        const type = itemAt(types, index);
        if (type !== LOG_NUMBER && type !== LOG_TEXT && !idleSlots.includes(index)) this.value(slots[index], type);
      }
    }
  }

  private pieces(): string {
    const { machine, writer, start } = this;
    for (const piece of start?.changed() ?? machine.pieces.players) {
      writer.marked(MARK.difference, piece);
      this.fields(piece);
    }
    for (const { address, declaration, width, height, cells, edges } of machine.boards.all) {
      if (start && address < start.end) continue;
      writer.marked(MARK.board, address);
      for (const number of [declaration, width, height]) writer.number(number);
      this.fields(address);
      this.differences(cells, itemAt(this.slotsOfKind, CELL_KIND));
      this.differences(edges, itemAt(this.slotsOfKind, EDGE_KIND));
    }
    for (const piece of this.numbers.keys()) this.fields(piece);
    return writer.finish();
  }

  private question(question: StageQuestion["question"]): void {
    if ("holds" in question) {
      this.writer.text(question.key);
      for (const [index, held] of question.holds.entries()) this.value(held, itemAt(question.site.types, index));
      return;
    }
    // An action's question says nothing that the frame of its turn doesn't.
    if (question.kind === "action") return;
    if (question.kind === "roll") return this.writer.text(question.pool.key);
    if (question.kind === "lot") return this.value(question.options, { kind: "list", item: question.site.type });
    this.value(question.options, { kind: "list", item: question.optionType });
    this.value(question.usually, question.site.type);
    if (question.kind === "some") this.value(question.sizes, INT);
    if (question.kind === "share") this.writer.number(question.points);
  }

  private differences(pieces: readonly number[], slots: readonly Slot[]): void {
    const { machine } = this;
    const { words } = machine;
    this.baseline ??= words.slice(0, machine.wordCount);
    const { baseline } = this;
    for (const [index, slot] of (slots.length > 0 ? [SEEN_BY, ...slots] : []).entries()) {
      // The same address may be another piece in another position.
      const isPlain = slot.form !== "value" && required(slot.type).kind !== "piece";
      for (const piece of pieces) {
        if (isPlain && words[piece + slot.offset] === baseline[piece + slot.offset]) continue;
        const value = machine.read(slot, piece);
        if (!isPlain && (value === null || (isList(value) && value.length === 0))) continue;
        this.writer.marked(MARK.difference, index);
        this.writer.number(piece);
        this.value(value, slot.type);
      }
    }
  }

  private fields(piece: number): void {
    const { machine } = this;
    const kind = machine.word(piece + PIECE.kind);
    this.writer.number(kind);
    this.writer.number(machine.word(piece + PIECE.seenBy));
    for (const slot of itemAt(this.slotsOfKind, kind)) this.value(machine.read(slot, piece), slot.type);
  }

  private value(value: Value, declared: Type): void {
    const { writer } = this;
    if (typeof value === "number") {
      if (
        required(declared).kind !== "piece" ||
        value < (this.start?.end ?? 0) ||
        isFixture(this.machine.pieces.kindOf(value))
      )
        return writer.number(value);
      if (!this.numbers.has(value)) this.numbers.set(value, this.numbers.size);
      writer.marked(MARK.piece, this.numbers.get(value) ?? 0);
    } else if (isList(value) && required(declared).kind === "pile") {
      this.value(value[0], INT);
      this.value(value[1], PLAYER);
    } else if (isList(value)) {
      const type = required(declared);
      writer.marked(MARK.list, value.length);
      for (const item of value) this.value(item, "item" in type ? type.item : type);
    } else if (value instanceof Unopened) {
      this.slots |= 1 << value.slot;
      writer.text(value.key);
      if (required(itemType(declared)).kind === "piece") this.value(value.items, declared);
    } else if (typeof value === "object" && value !== null) writer.text(value.key);
    else if (typeof value === "string") writer.text(value);
    else writer.marked(MARK.constant, CONSTANTS.indexOf(value));
  }
}

/** Leaves the machine in no particular state. */
export function keysFor(machine: Machine, { from, mergesAlike }: OddsTask<unknown>): PositionKeys {
  if (!mergesAlike) machine.load(from);
  return new PositionKeys(machine, mergesAlike ? null : new Start(machine, from));
}
