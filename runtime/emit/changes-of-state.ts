/** Assignments, draws and spawns. */
import type { Expression, Place } from "../bundle/code";
import { INT } from "../bundle/types";
import { placeRoot } from "../bundle/walk";
import { itemAt } from "../problem";
import { checkReady, held, literal, value } from "./expressions";
import { drawLot } from "./operations";
import { int } from "./output";
import { callRoutine } from "./routines";
import { readSlot, slotOf, writeSlot } from "./slots";
import type { Writer } from "./writer";

/** A place whose piece and indexes have been evaluated. */
interface Located {
  read(): string;
  write(code: string): void;
}

function isSecret(w: Writer, place: Place): boolean {
  const { bundle } = w.out.weave;
  const root = placeRoot(place);
  if (root.kind === "local") return false;
  return root.kind === "state" ? itemAt(bundle.states, root.state).secret : itemAt(bundle.fields, root.field).secret;
}

function locate(w: Writer, place: Place): Located {
  const { out } = w;
  if (place.kind === "local") return { read: () => w.local(place.id), write: (code) => w.set(w.local(place.id), code) };
  if (place.kind === "element") {
    const holder = locate(w, place.of);
    const index = w.keep(value(w, place.index), place.index.type);
    const isMap = place.of.type.kind === "map";
    const site = out.site(place.at, { type: place.index.type });
    return {
      read: () => `L.${isMap ? "entry" : "item"}(${holder.read()},${index},${site})`,
      write: (code) => {
        const item = w.hold(code, place.type);
        holder.write(`L.${isMap ? "withEntry" : "withItem"}(${holder.read()},${index},${item},${site})`);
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
  return {
    read: () => readSlot(slot, piece),
    write: (code) => {
      const next = w.hold(code, slot.type);
      if (w.traced)
        w.do(
          `T.update(${out.site(place.at, { name, secret, type: slot.type })},${piece},${readSlot(slot, piece)},${next})`,
        );
      w.do(writeSlot(slot, piece, next));
    },
  };
}

export function assign(w: Writer, place: Place, given: Expression): void {
  const located = locate(w, place);
  located.write(w.inside({ current: located.read }, () => value(w, given)));
}

export function drawFrom(w: Writer, draw: Extract<Expression, { kind: "draw" }>): string {
  const located = locate(w, draw.from);
  const list = w.copy(located.read(), draw.from.type);
  const index = w.hold(drawLot(w, list, draw, isSecret(w, draw.from)), INT);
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
  w.do("S=M.words");
  for (const [position, { index }] of fields.entries())
    w.do(writeSlot(slotOf(out.layout.fields, index), piece, itemAt(codes, position)));
  for (const index of itemAt(out.layout.kinds, of).fields) {
    if (!fields.some((field) => field.index === index)) initialise(w, piece, index);
  }
  w.do(`M.pieces.enlist(${site},${piece})`);
  return piece;
}

/** Gives a field of a new piece its first value. */
export function initialise(w: Writer, piece: string, index: number): void {
  const { initial, type, at } = itemAt(w.out.weave.bundle.fields, index);
  const first = initial
    ? (literal(w.out, initial.value) ??
      callRoutine(w, { kind: "field", index }, type, at, [[piece, initial.self.type]]))
    : "null";
  w.do(writeSlot(slotOf(w.out.layout.fields, index), piece, first));
}
