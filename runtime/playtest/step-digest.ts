/**
 * Hashes what a move rolled and changed, so that a replay notices where it comes out differently.
 *
 * Invariant: a digest is a sum of hashes of data, named by keys that outlast an edit. A changed value adds its new hash
 * and takes away its old one. So the sum is the same however the rules word a move, and wherever they pause in it.
 * Stored records hold these sums: a change to what is hashed needs a new version of the record.
 */
import { CELL_KIND, EDGE_KIND } from "../bundle/bundle";
import type { Type } from "../bundle/code";
import { PLAYER, required } from "../bundle/types";
import { HEADER, NO_WORD, PIECE, type Slot, slotOf } from "../link/layout";
import type { Machine } from "../machine/machine";
import type { Position } from "../machine/position";
import { itemAt } from "../problem";
import { isList, type Value } from "../values/value";
import type { RecordedEvent } from "./record";

export type Memory = Pick<Position, "words" | "values">;

export function chanceHash(events: readonly RecordedEvent[]): number {
  let sum = 0;
  for (const event of events) {
    if ("die" in event) sum += hashOf(`die ${event.die} ${event.face}`);
    else if ("drawn" in event) sum += hashOf(`drawn ${event.drawn}`);
  }
  return sum | 0;
}

/** Hashes all that differs between an earlier position of this machine and the one that it holds. */
export function changeHash(machine: Machine, before: Memory): number {
  const { layout, pieces, program, words, values } = machine;
  const { bundle } = program.weave;
  const [oldWords, oldValues] = [before.words, before.values];
  let sum = 0;

  function change(name: string, old: Value, next: Value, type: Type): void {
    sum = (sum + valueHash(machine, name, next, type) - valueHash(machine, name, old, type)) | 0;
  }

  function compare(slot: Slot, piece: number | null, name: string): void {
    const isValue = slot.form === "value";
    const at = slot.offset + (piece === null ? 0 : isValue ? machine.word(piece + PIECE.values) : piece);
    const old = isValue ? oldValues[at] : oldWords[at];
    if (old === (isValue ? values[at] : words[at])) return;
    const read = (held: Value): Value => (held === NO_WORD && !isValue && slot.type.kind !== "int" ? null : held);
    const owner = piece === null ? "" : machine.keys.identity(piece, PLAYER);
    const marksAt = slot.marks ? at + slot.marks.offset - slot.offset : -1;
    const [was, is] = [
      settledIn(old, oldValues[marksAt]),
      settledIn(isValue ? values[at] : words[at], values[marksAt]),
    ];
    change(`${owner}.${name}`, read(was), read(is), slot.type);
  }

  function comparePiece(piece: number): void {
    const [old, seenBy] = [oldWords[piece + PIECE.seenBy], machine.word(piece + PIECE.seenBy)];
    if (old !== seenBy) {
      const identity = machine.keys.identity(piece, PLAYER);
      sum = (sum + hashOf(`${identity} ${seenBy}`) - (old === undefined ? 0 : hashOf(`${identity} ${old}`))) | 0;
    }
    for (const index of pieces.layoutOf(piece).fields)
      compare(slotOf(layout.fields, index), piece, itemAt(bundle.fields, index).name);
  }

  for (const [index, slot] of layout.states) compare(slot, null, itemAt(bundle.states, index).name);
  for (const piece of pieces.players) comparePiece(piece);
  for (const piece of pieces.spawned()) comparePiece(piece);
  const hasFields = (kind: number): boolean => itemAt(layout.kinds, kind).fields.length > 0;
  for (const grid of machine.boards.all) {
    comparePiece(grid.address);
    if (hasFields(CELL_KIND)) for (const cell of grid.cells) comparePiece(cell);
    if (hasFields(EDGE_KIND)) for (const edge of grid.edges) comparePiece(edge);
  }
  if (machine.isOver && oldWords[HEADER.over] !== 1) {
    const winners = pieces.winners.map((player) => machine.names.playerName(player));
    sum += hashOf(`over ${winners.join()} ${bundle.endings[machine.word(HEADER.ending)]?.name ?? ""}`);
  }
  return sum | 0;
}

/** The digest that a record stores for the sum of some hashes. */
export function digestFrom(hashes: readonly number[]): string {
  return (hashes.reduce((sum, hash) => (sum + hash) | 0, 0) >>> 0).toString(36);
}

export function hashIn(digest: string): number {
  return Number.parseInt(digest, 36);
}

/** The order in which a pile's unsettled items stand means nothing, and changes with an edit. */
function settledIn(items: Value, marks: Value): Value {
  return isList(items) && isList(marks) ? items.map((item, place) => (Number(marks[place]) < 0 ? null : item)) : items;
}

/** A map counts row by row, so that a new row doesn't change the hash of a change to another. */
function valueHash(machine: Machine, name: string, value: Value, declared: Type): number {
  if (value === undefined || value === null) return 0;
  const type = required(declared);
  if (type.kind !== "map" || !isList(value)) return hashOf(`${name}=${machine.keys.identity(value, type)}`);
  const { rows } = itemAt(machine.program.weave.bundle.tables, type.table);
  return value.reduce(
    (sum: number, item, row) => (sum + valueHash(machine, `${name}[${itemAt(rows, row).name}]`, item, type.item)) | 0,
    0,
  );
}

/** FNV-1a, with a last stir so that texts which end differently don't give hashes that cancel in a sum. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return hash ^ (hash >>> 13);
}
