/** What may follow a dot: a piece's fields, a row's columns, and the library's members, which those hide. */

import type * as Syntax from "../../../language/index";
import type { Expression, Span, Type } from "../../../runtime/bundle/code";
import { habitOfList } from "../../messages/habits";
import { capitalised, listedNames } from "../../messages/wording";
import { shapeOf } from "../declarations/boards";
import { typeOfStored } from "../declarations/stored";
import { checkStrayArguments } from "../expressions/arguments";
import { unknown } from "../expressions/build";
import { readDeclaredPile } from "../expressions/piles";
import type { Context } from "../names/context";
import type { ColumnSymbol, FieldSymbol } from "../names/symbols";
import { reportUnknown, reportUnknownField } from "../names/unknown";
import { adviseOnNone, subject } from "../types/convert";
import { describeType } from "../types/describe";
import { BOARD, DICE, INT, isUnknown, listOf, ROLL, ROLLED_DIE } from "../types/types";
import { ofDeclaredBoard } from "./boards";
import { callLibrary } from "./call";
import { numberOrNumbers } from "./choices";
import { type Library, type LibraryFunction, plain } from "./entry";
import { FUNCTIONS } from "./functions";
import { PATTERNS_OF_ROLL } from "./patterns";
import { ofKind, ofPiece } from "./pieces";

const OF_ROLL: Library = {
  total: plain("total", {}, INT),
  highest: plain("highest", {}, INT),
  lowest: plain("lowest", {}, INT),
  faces: plain("faces", {}, listOf(INT)),
  dice: plain("dice", {}, listOf(ROLLED_DIE)),
  count: { parameters: ["faces"], check: (call) => call.gives("countFaces", [numberOrNumbers(call, 0)], INT) },
  ...PATTERNS_OF_ROLL,
  only: plain("only", { die: DICE }, ROLL),
  keep_highest: plain("keepHighest", { n: INT }, ROLL),
  keep_lowest: plain("keepLowest", { n: INT }, ROLL),
  drop_highest: plain("dropHighest", { n: INT }, ROLL),
  drop_lowest: plain("dropLowest", { n: INT }, ROLL),
};
const OF_ROLLED_DIE: Library = { value: plain("dieValue", {}, INT), die: plain("dieOf", {}, DICE) };
const OF_DICE: Library = { sides: plain("sides", {}, INT) };

/** What stands before the dot, as its members take it, and those members. A board's or a kind's name has its own. */
export function receiverOf(context: Context, of: Expression): [Expression, Library] {
  if (of.kind === "pieces" && of.type.kind === "list") return [of, ofKind(context, of.of, of.type.item)];
  const board = of.kind === "cells" ? context.program.boards[of.board] : undefined;
  if (!board) return [of, libraryOf(context, of.type)];
  const members = ofDeclaredBoard(board.index, shapeOf(board)?.shape === "track");
  return [{ kind: "board", board: board.index, type: BOARD, at: of.at }, members];
}

function libraryOf(context: Context, type: Type): Library {
  if (type.kind === "piece") return ofPiece(context, type.of);
  if (type.kind === "roll") return OF_ROLL;
  if (type.kind === "rolledDie") return OF_ROLLED_DIE;
  return type.kind === "dice" ? OF_DICE : {};
}

function entryIn(library: Library, name: string): LibraryFunction | undefined {
  return Object.hasOwn(library, name) ? library[name] : undefined;
}

function declaredMember({ program, view }: Context, type: Type, name: string): FieldSymbol | ColumnSymbol | undefined {
  if (type.kind === "piece") return program.kinds[type.of]?.fields.find(name, view);
  return type.kind === "row" ? program.tables[type.table]?.columns.find(name, view) : undefined;
}

export function hasMember(context: Context, type: Type, name: string): boolean {
  return (declaredMember(context, type, name) ?? entryIn(libraryOf(context, type), name)) !== undefined;
}

/** `written` is null where no brackets follow the name. */
export function checkMember(
  context: Context,
  of: Expression,
  name: Syntax.Name,
  written: readonly Syntax.Argument[] | null,
  at: Span,
): Expression {
  const { program } = context;
  const { type } = of;
  const member = declaredMember(context, type, name.text);
  program.notes?.visit(name, { context, receiver: of });
  program.notes?.mention(name, member);
  if (member) program.used.add(member);
  if (member && written) {
    const hint = "Leave out the `( )`. An item of a list or map is taken with `[ ]`.";
    program.report.error(name.at, `\`${name.text}\` is a ${member.kind}, so it can't be called.`, hint);
  } else if (member?.kind === "field") {
    const field: Expression = {
      kind: "field",
      of,
      field: member.index,
      type: typeOfStored(program, member, name.at),
      at,
    };
    return member.syntax.pile ? readDeclaredPile(field) : field;
  } else if (member && type.kind === "row") {
    return { kind: "column", of, table: type.table, column: member.index, type: member.type, at };
  } else {
    const [receiver, library] = receiverOf(context, of);
    const entry = entryIn(library, name.text);
    program.notes?.mention(name, entry && { kind: "library", name: name.text, entry, isMember: true });
    if (entry) return callLibrary(context, name.text, entry, written ?? [], at, undefined, [receiver]);
    if (!isUnknown(type)) explainUnknownMember(context, of, name, Object.keys(library));
  }
  checkStrayArguments(context, written ?? []);
  return unknown(at);
}

function explainUnknownMember(context: Context, of: Expression, name: Syntax.Name, builtIn: readonly string[]): void {
  const { program, view } = context;
  const { type } = of;
  const what = capitalised(subject(program, of));
  const text = program.quote(of.at);
  const kind = type.kind === "piece" ? program.kinds[type.of] : undefined;
  const table = type.kind === "row" ? program.tables[type.table] : undefined;
  if (kind) reportUnknownField(context, kind, name, builtIn);
  else if (table) {
    const names = table.columns.names(view);
    reportUnknown(context, name, {
      elsewhere: table.columns.named(name.text),
      message: `\`${table.name}\` has no column called \`${name.text}\`.`,
      candidates: names,
      hint: names.length > 0 ? `It has ${listedNames(names)}.` : "Declare it as a `table` to give its rows columns.",
    });
  } else if (type.kind === "never" || (type.kind === "optional" && type.inner.kind === "never")) {
    const hint = "Write the type where it is declared, as in `hand: [Card] = []` or `last: Unit? = none`.";
    program.report.error(of.at, `Nothing says what ${subject(program, of)} holds.`, hint);
  } else if (type.kind === "optional") {
    const hint = `${adviseOnNone(program, of).hint} Or write \`${text}?.${name.text}\`, which gives \`none\` too.`;
    program.report.error(of.at, `${what} may be \`none\`, which has no \`${name.text}\`.`, hint);
  } else {
    reportUnknown(context, name, {
      message: `${what} is ${describeType(program, type)}, which has no \`${name.text}\`.`,
      candidates: builtIn,
      hint:
        adviseOnMember(context, type, text, name.text) ??
        (builtIn.length > 0 ? `It has ${listedNames(builtIn)}.` : undefined),
    });
  }
}

function adviseOnMember(context: Context, type: Type, text: string, name: string): string | undefined {
  if (type.kind === "dice" && entryIn(OF_ROLL, name)) return `Roll the dice first: \`roll(${text}).${name}\`.`;
  if (type.kind === "int" && entryIn(OF_ROLL, name))
    return "A roll that is used as a number keeps only its total. Keep it as a `Roll`.";
  if (type.kind === "map") return `An item of a map is taken with \`${text}[${name}]\`.`;
  if (type.kind !== "list") return undefined;
  if (hasMember(context, type.item, name))
    return `For that of every item, write \`[item.${name} for item in ${text}]\`.`;
  return habitOfList(name, text) ?? (FUNCTIONS.has(name) ? `Write \`${name}(${text})\`.` : undefined);
}
