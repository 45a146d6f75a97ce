/** Writes pieces as a house rule that brings them into another game. */
import { BOARD_KIND, CELL_KIND, EDGE_KIND, isFixture, PLAYER_KIND } from "../bundle/bundle";
import type { Type } from "../bundle/code";
import { required } from "../bundle/types";
import { slotOf } from "../link/layout";
import type { Machine } from "../machine/machine";
import { fault, itemAt } from "../problem";
import { Pool } from "../values/dice";
import { equal, isList, type Value } from "../values/value";
import { quotedTitle, SourceWriter } from "./source-writer";

const LONGEST_LINE = 100;

export interface Kept {
  readonly pieces: readonly number[];
  /** The names of states that hold a plain number, such as a purse. */
  readonly states: readonly string[];
}

/** With the pieces go those that they hold or that name them, unless another player owns those. */
export function writeKept(machine: Machine, { pieces: chosen, states }: Kept, name: string, title: string): string {
  const { pieces, layout, program } = machine;
  const { bundle } = program.weave;
  const fieldsOf = (piece: number): Held[] =>
    pieces.layoutOf(piece).fields.flatMap((index) => {
      const field = itemAt(bundle.fields, index);
      const value = machine.read(slotOf(layout.fields, index), piece);
      const first = field.initial?.value;
      const isDefault =
        (first?.kind === "constant" && equal(first.value, value)) ||
        (first?.kind === "list" && first.items.length === 0 && equal([], value));
      // What a scenario or a house rule adds to a kind stays behind, or the next game would have to be the same.
      const isOwn = field.group === itemAt(bundle.kinds, field.of).group || !field.initial;
      return isOwn && !isDefault ? [{ ...field, value, isNeeded: !field.initial }] : [];
    });
  const heldBy = (piece: number): number[] =>
    fieldsOf(piece).flatMap(({ value, type }) =>
      piecesIn(value, type).filter((each) => !isFixture(pieces.kindOf(each))),
    );
  const inPlay = [...layout.kinds.keys()].flatMap((kind) => (isFixture(kind) ? [] : pieces.members(kind)));
  const owners = [null, ...chosen.map((piece) => pieces.ownerOf(piece))];
  const kinds = chosen.map((piece) => pieces.kindOf(piece));
  const isGear = (piece: number): boolean =>
    owners.includes(pieces.ownerOf(piece)) &&
    !kinds.includes(pieces.kindOf(piece)) &&
    chosen.some((holder) => heldBy(holder).includes(piece) || heldBy(piece).includes(holder));
  const kept = [...new Set([...chosen, ...inPlay.filter(isGear)])].sort((a, b) => a - b);

  const source = new SourceWriter(machine);
  const isReady = (piece: number): boolean => pieces.kindOf(piece) === PLAYER_KIND || source.named.has(piece);
  const isPlace = (piece: number): boolean => [CELL_KIND, EDGE_KIND, BOARD_KIND].includes(pieces.kindOf(piece));
  const lines: string[] = [];
  const groups: (number | null)[] = [];
  const later: [number, Held][] = [];
  for (const piece of kept) {
    const given = fieldsOf(piece).filter((field) => {
      const others = piecesIn(field.value, field.type);
      if (others.every((other) => isReady(other) || (field.isNeeded && isPlace(other)))) return !holdsRoll(field.type);
      if (field.isNeeded && !isList(field.value))
        throw fault(
          `${machine.names.piece(piece)} can't be kept without ${machine.names.text(field.value, field.type)}.`,
        );
      later.push([piece, field]);
      return field.isNeeded;
    });
    groups.push(itemAt(bundle.kinds, pieces.kindOf(piece)).group);
    groups.push(...given.flatMap(({ group, value, type }) => [group, ...groupsNamedIn(machine, value, type)]));
    const values = given.map(
      ({ name: field, value, type }) =>
        `${field}: ${source.value(
          onlyThose(value, type, (other) => isReady(other) || isPlace(other)),
          type,
        )}`,
    );
    const start = `let ${source.name(piece)} = spawn ${machine.names.kindName(piece)}(`;
    const whole = `${start}${values.join(", ")})`;
    const broken = values.map((value, place) => `  ${value}${place < values.length - 1 ? "," : ""}`);
    lines.push(...(whole.length > LONGEST_LINE ? [start, ...broken, ")"] : [whole]));
  }
  for (const [piece, { name: field, value, type }] of later) {
    const left = onlyThose(value, type, isReady);
    if (piecesIn(left, type).length > 0) lines.push(`${source.piece(piece)}.${field} = ${source.value(left, type)}`);
  }
  for (const [index, slot] of layout.states) {
    const state = itemAt(bundle.states, index);
    if (!states.includes(state.name) || state.type.kind !== "int") continue;
    lines.push(`${state.name} = ${source.value(machine.read(slot, null), state.type)}`);
    groups.push(state.group);
  }
  const needs = [...new Set(groups)].flatMap((group) => (group === null ? [] : itemAt(bundle.groups, group).name));
  const heading = `house ${name} ${quotedTitle(title)}${needs.length > 0 ? ` needs ${needs.join(", ")}` : ""} {`;
  return [heading, "  setup {", ...lines.map((line) => `    ${line}`), "  }", "}\n"].join("\n");
}

/** Where the names that a value is written with are declared. Null is the base game. */
function groupsNamedIn(machine: Machine, value: Value, declared: Type): (number | null)[] {
  const { pieces, layout, boards, program } = machine;
  const { bundle } = program.weave;
  const type = required(declared);
  if (value instanceof Pool)
    return value.terms.map(({ die }) => bundle.dice.find(({ name }) => name === die.name)?.group ?? null);
  if (isList(value) && "item" in type) {
    const keys = type.kind === "map" ? machine.names.entries(value, type.table).map(([row]) => row) : [];
    const rows =
      type.kind === "map" ? keys.map((row) => itemAt(itemAt(bundle.tables, type.table).rows, row).group) : [];
    return [...rows, ...value.flatMap((item) => groupsNamedIn(machine, item, type.item))];
  }
  if (typeof value !== "number") return [];
  if (type.kind === "row") return [itemAt(itemAt(bundle.tables, type.table).rows, value).group];
  if (type.kind !== "piece") return [];
  if (type.of === PLAYER_KIND) return [itemAt(bundle.players, itemAt(layout.players, pieces.seatOf(value))).group];
  const isPlace = type.of === CELL_KIND || type.of === EDGE_KIND;
  return isPlace ? [itemAt(bundle.boards, boards.gridOf(value).declaration).group] : [];
}

interface Held {
  readonly name: string;
  readonly group: number | null;
  readonly type: Type;
  readonly value: Value;
  readonly isNeeded: boolean;
}

function piecesIn(value: Value, declared: Type): number[] {
  const type = required(declared);
  if (isList(value) && "item" in type) return value.flatMap((item) => piecesIn(item, type.item));
  return type.kind === "piece" && typeof value === "number" ? [value] : [];
}

/** A piece that is not wanted leaves its list, or becomes none. */
function onlyThose(value: Value, declared: Type, isWanted: (piece: number) => boolean): Value {
  const type = required(declared);
  if (!isList(value) || !("item" in type)) return piecesIn(value, type).every(isWanted) ? value : null;
  const items =
    type.kind === "list" ? value.filter((item) => isList(item) || piecesIn(item, type.item).every(isWanted)) : value;
  return items.map((item) => onlyThose(item, type.item, isWanted));
}

function holdsRoll(type: Type): boolean {
  const held = required(type);
  return "item" in held ? holdsRoll(held.item) : held.kind === "roll" || held.kind === "rolledDie";
}
