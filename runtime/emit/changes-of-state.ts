/** Assignments, draws and spawns. */

import type { Expression, Place, Statement } from "../bundle/code";
import { INT, isNumeric } from "../bundle/types";
import { placeRoot } from "../bundle/walk";
import { slotOf } from "../link/layout";
import { itemAt } from "../problem";
import { bounded } from "./bounds";
import { checkReady, held, literal, readsSecret, value, weighed } from "./expressions";
import { note, whence } from "./notes";
import { drawLot } from "./operations";
import { int } from "./output";
import { callRoutine } from "./routines";
import { eachPassing } from "./selectors";
import { readSlot, writeSlot } from "./slots";
import { isLiteral } from "./steps";
import { ALL, SEEN } from "./tracking";
import type { Writer } from "./writer";

/** The fields that say where a piece or a link is. */
const PLACING_FIELDS: readonly string[] = ["at", "footprint", "from", "to"];

/** A place whose piece and indexes have been evaluated. */
interface Located {
  read(): string;
  write(code: string): void;
}

export function locate(w: Writer, place: Place): Located {
  const { out } = w;
  if (place.kind === "local") {
    return {
      read: () => {
        w.tracking?.reads(place.id);
        return w.local(place.id);
      },
      write: (code) => w.set(w.local(place.id), code),
    };
  }
  if (place.kind === "element") {
    const holder = locate(w, place.of);
    const index = w.keep(value(w, place.index), place.index.type);
    const isMap = place.of.type.kind === "map";
    const site = out.site(place.at, { type: place.index.type });
    return {
      read: () => `L.${isMap ? "entry" : "item"}(${holder.read()},${index},${site})`,
      write: (code) => {
        const item = w.hold(code, place.type);
        const changed = `L.${isMap ? "withEntry" : "withItem"}(${holder.read()},${index},${item},${site})`;
        holder.write(weighed(w, changed, place.of));
      },
    };
  }

  if (place.kind === "state") checkReady(w, place);
  const piece = place.kind === "field" ? w.keep(value(w, place.of), place.of.type) : null;
  const slot = place.kind === "field" ? slotOf(out.layout.fields, place.field) : slotOf(out.layout.states, place.state);
  const { name, secret } =
    place.kind === "field"
      ? itemAt(out.weave.bundle.fields, place.field)
      : itemAt(out.weave.bundle.states, place.state);
  const index = place.kind === "field" ? place.field : place.state;
  return {
    read: () => {
      if (secret) readsSecret(w, index, piece);
      return readSlot(slot, piece);
    },
    write: (code) => {
      const next = w.hold(bounded(out, place.kind, index, piece, code), slot.type);
      if (w.traced)
        w.do(
          `T.update(${out.site(place.at, { name, type: slot.type })},${int(index)},${piece},${readSlot(slot, piece)},${next})`,
        );
      if (out.secrecy && piece && name === "owner") w.do(`O.uncoversPiece(${piece})`);
      if (out.secrecy) w.do(`O.observer&&O.wrote(${int(index)},${piece},${next})`);
      w.do(writeSlot(slot, piece, next));
      if (place.kind === "field" && PLACING_FIELDS.includes(name)) w.do("B.moves++");
    },
  };
}

export function assign(w: Writer, { place, value: given, at }: Extract<Statement, { kind: "assign" }>): void {
  const located = locate(w, place);
  located.write(w.inside({ current: located.read, assigning: place }, () => value(w, given)));
  const root = placeRoot(place);
  if (root.kind === "local") w.tracking?.bind(root.id, SEEN);
  if (root.kind === "local") w.out.notes?.assigned.add(root.id);
  const [name, local] = root.kind === "local" ? [w.nameOf(root.id), w.local(root.id)] : ["", null];
  note(w, { kind: "assign", place, name, given, whence: whence(w, at) }, local);
}

export function drawFrom(w: Writer, draw: Extract<Expression, { kind: "draw" }>): string {
  const located = locate(w, draw.from);
  const list = w.copy(w.out.shortcuts?.deck(w, located.read(), draw) ?? located.read(), draw.from.type);
  const index = w.hold(drawLot(w, list, draw), INT);
  located.write(`L.withoutIndex(${list},${index},${w.out.site(draw.at)})`);
  return w.copy(`${list}[${index}]`, draw.type);
}

export function spawn(w: Writer, { of, fields, type, at }: Extract<Expression, { kind: "spawn" }>): string {
  const { out } = w;
  const codes = held(
    w,
    fields.map((field) => field.value),
  );
  const site = out.site(at, { type });
  const piece = w.copy(`M.pieces.allocate(${int(of)},${out.origin(w.around.origin)},${site})`, type);
  w.followMemory();
  for (const [position, { index, value: given }] of fields.entries()) {
    w.do(writeSlot(slotOf(out.layout.fields, index), piece, itemAt(codes, position)));
    if (isNumeric(given.type)) note(w, { kind: "first", index, given, whence: whence(w, given.at) }, piece);
  }
  for (const index of itemAt(out.layout.kinds, of).fields) {
    if (!fields.some((field) => field.index === index)) initialise(w, piece, index);
  }
  for (const index of itemAt(out.layout.kinds, of).fields) keepInBounds(w, piece, index);
  w.do(`M.pieces.enlist(${site},${piece})`);
  return piece;
}

/** Gives players, boards, cells or edges their first values: one field of them all, and then the next. */
export function initialiseAll(w: Writer, of: number, list: string): void {
  const { fields } = itemAt(w.out.layout.kinds, of);
  const type = { kind: "piece", of } as const;
  const local = { id: -1, name: "", type: { kind: "list", item: type } } as const;
  const each = (field: number, write: typeof initialise): void => {
    const { at } = itemAt(w.out.weave.bundle.fields, field);
    const selector = { item: { id: -2, name: "", type }, where: null, sortedBy: null, descending: false };
    eachPassing(w, { ...selector, list: { kind: "local", ...local, at } }, (piece) => write(w, piece, field));
  };
  if (fields.length > 0) w.set(w.declare(local), list);
  for (const field of fields) each(field, initialise);
  for (const field of fields) if (itemAt(w.out.weave.bundle.fields, field).bounds) each(field, keepInBounds);
}

export function keepInBounds(w: Writer, piece: string, index: number): void {
  const slot = slotOf(w.out.layout.fields, index);
  if (itemAt(w.out.weave.bundle.fields, index).bounds)
    w.do(writeSlot(slot, piece, w.hold(bounded(w.out, "field", index, piece, readSlot(slot, piece)), INT)));
}

/** Gives a field of a new piece its first value. */
export function initialise(w: Writer, piece: string, index: number): void {
  const { initial, type, at } = itemAt(w.out.weave.bundle.fields, index);
  const first = initial
    ? (literal(w.out, initial.value) ??
      callRoutine(w, { kind: "field", index }, type, at, [[piece, initial.self.type]]))
    : "null";
  w.do(writeSlot(slotOf(w.out.layout.fields, index), piece, first));
  if (initial && w.out.secrecy?.isTainted(initial.value)) w.do(`${SEEN}=${ALL}`);
  if (initial && isNumeric(type) && !isLiteral(first))
    note(w, { kind: "first", index, given: null, whence: { at, title: null } }, piece);
}
