/** A name by itself: a variable, an earlier field, something declared, a rule with no parameters, or the library's. */

import type { Name } from "../../../language/index";
import type { Expression, Span, Type } from "../../../runtime/bundle/code";
import { listedNames } from "../../messages/wording";
import { readTurnLet } from "../declarations/copies";
import { typeOfStored } from "../declarations/stored";
import { FUNCTIONS } from "../library/functions";
import { checkMember } from "../library/members";
import { LIBRARY_VALUES } from "../library/values";
import { type Context, findVariable } from "../names/context";
import { nearest } from "../names/games";
import { BUILT_IN_KINDS } from "../names/kinds";
import { type GlobalSymbol, type GroupSymbol, pieceOf, type RowSymbol, type ValueSymbol } from "../names/symbols";
import { layerOf } from "../names/visibility";
import { BOOL, CELL, DICE, innermost, isUnknown, listOf, PLAYER, sameType } from "../types/types";
import { operate, readLocal, unknown } from "./build";
import { checkCall } from "./calls";
import { readDeclaredPile, readPile } from "./piles";
import { explainUnknown } from "./unknown-name";

export type Reading = ValueSymbol | RowSymbol | GroupSymbol;

/** What a name may stand for here, with the one to take in doubt first. None if a variable hides them. */
export function readingsOf(context: Context, name: string): Reading[] {
  const { program, view } = context;
  if (findVariable(context, name) || isEarlierField(context, name)) return [];
  const value = program.values.find(name, view);
  const readings: Reading[] = value ? [value] : [];
  for (const row of program.rows.named(name)) {
    if (row.table.rows.find(name, view) === row) readings.push(row);
  }
  const group = program.groupNamed(name, view.game);
  if (group) readings.push(group);
  return readings;
}

/** The type at hand that speaks for a reading. Settings and states are simply taken where no row fits. */
export function typeOfReading(reading: Reading): Type | null {
  if (reading.kind === "row") return { kind: "row", table: reading.table.index };
  if (reading.kind === "player") return PLAYER;
  if (reading.kind === "die") return DICE;
  return "sees" in reading ? BOOL : null;
}

export function checkName(context: Context, name: Name, hint?: Type): Expression {
  const { program, view, site } = context;
  const { text, at } = name;
  program.notes?.visit(name, { context, wanted: hint });
  const variable = findVariable(context, text);
  if (variable) {
    program.notes?.mentionLocal(name, variable.local);
    const value = readLocal(variable.local, at);
    const { type } = value;
    return type.kind === "optional" && context.narrowed.has(variable.local.id)
      ? operate("unwrap", [value], type.inner, at)
      : readPile(value);
  }
  const ofTurn = site.turnLets && readTurnLet(context, site.turnLets, name);
  if (ofTurn) return ofTurn;
  if (site.field && isEarlierField(context, text))
    return checkMember(context, readLocal(site.field.self, at), name, null, at);

  const readings = readingsOf(context, text);
  const rule = program.changeables.find(text, view);
  const isOwnRule =
    rule?.kind === "rule" &&
    rule.syntax.parameters.every(({ fallback }) => fallback) &&
    readings.every((reading) => nearest([reading, rule], view)[0] === rule);
  if (readings.length > 0 && !isOwnRule) {
    const reading = choose(context, name, readings, hint);
    program.notes?.mention(name, reading);
    return reading ? read(context, reading, at) : unknown(at);
  }
  if (rule && rule.kind !== "action") return checkCall(context, name, null, at, hint);
  const fromLibrary = LIBRARY_VALUES.get(text);
  if (fromLibrary)
    program.notes?.mention(name, program.kinds[BUILT_IN_KINDS.indexOf(text)] ?? { kind: "library", name: text });
  if (fromLibrary) return fromLibrary(at);
  if (site.field && sameType(site.field.self.type, CELL) && (text === "x" || text === "y")) {
    return checkMember(context, readLocal(site.field.self, at), name, null, at);
  }
  const isDeclared = site.withheld?.has(text) || program.values.named(text).length > 0 || program.isDoubtful(text);
  if (!isDeclared && (rule || FUNCTIONS.has(text))) return checkCall(context, name, null, at, hint);
  explainUnknown(context, name, hint);
  return unknown(at);
}

function isEarlierField({ site, view }: Context, name: string): boolean {
  const own = site.field?.symbol;
  const other = own?.of.fields.find(name, view);
  return own !== undefined && other !== undefined && (other.index < own.index || site.field?.readsAll === true);
}

function choose(
  context: Context,
  name: Name,
  readings: readonly Reading[],
  hint: Type | undefined,
): Reading | undefined {
  const [first] = readings;
  if (readings.length === 1) return first;
  if (hint && isUnknown(hint)) return undefined;
  const wanted = hint && innermost(hint);
  const fitting = readings.find((reading) => {
    const type = typeOfReading(reading);
    return type && wanted && sameType(type, wanted);
  });
  if (fitting) return fitting;
  const rows = readings.filter((reading) => reading.kind === "row");
  if (context.site.anyRow && first && ["kind", "table", "board"].includes(first.kind)) return rows[0] ?? first;
  if (first?.kind !== "row" || rows.length === 1 || context.site.anyRow) return first;

  const [own, other] = nearest(rows, context.view);
  if (own && !other) return own;

  const spelled = rows.map((row) => `${row.table.name}.${row.name}`);
  const message = `\`${name.text}\` is a row of ${listedNames(rows.map((row) => row.table.name))}, and nothing here says which is meant.`;
  context.program.report.error(name.at, message, `Write ${listedNames(spelled, "or")}.`);
  return undefined;
}

export function read(context: Context, reading: Reading, at: Span): Expression {
  const { program } = context;
  const { index } = reading;
  switch (reading.kind) {
    case "row":
      return {
        kind: "row",
        table: reading.table.index,
        row: index,
        type: { kind: "row", table: reading.table.index },
        at,
      };
    case "player":
      return { kind: "player", player: index, type: PLAYER, at };
    case "die": {
      const dice = { count: 1, sides: { die: index }, steps: [] };
      return { kind: "dice", dice, type: DICE, at };
    }
    case "board":
      return { kind: "cells", board: index, type: listOf(CELL), at };
    case "table":
      return { kind: "rows", table: index, type: listOf({ kind: "row", table: index }), at };
    case "kind":
      return { kind: "pieces", of: index, type: listOf(pieceOf(reading)), at };
    case "setting":
      program.used.add(reading);
      return { kind: "setting", setting: index, type: typeOfStored(program, reading, at), at };
    case "state": {
      if (isReadTooEarly(context, reading, at)) return unknown(at);
      const state: Expression = { kind: "state", state: index, type: typeOfStored(program, reading, at), at };
      return reading.syntax.pile ? readDeclaredPile(state) : state;
    }
    default:
      return { kind: "isOn", group: index, type: BOOL, at };
  }
}

function isReadTooEarly({ program, site }: Context, state: GlobalSymbol, at: Span): boolean {
  const reader = site.state;
  if (!reader) return false;
  const layers = layerOf(state) - layerOf(reader);
  if (layers < 0 || (layers === 0 && state.index < reader.index)) return false;
  const hint =
    state === reader
      ? "Start it from another value."
      : layers === 0
        ? `States get their values in order. Declare \`${state.name}\` above \`${reader.name}\`.`
        : `A scenario's states get their values before a house rule's. Assign \`${reader.name}\` in a \`setup\` instead.`;
  program.report.error(at, `\`${state.name}\` is read before it has its first value.`, {
    hint,
    ...(state !== reader && { related: [{ at: state.at, label: "it gets its value here" }] }),
  });
  return true;
}
