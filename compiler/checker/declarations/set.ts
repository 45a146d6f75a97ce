/** `set`: a new value for a setting or a cell of a table. Those for other things are in values.ts. */
import type * as Syntax from "../../../language/index";
import type { Change, Declared, Revision } from "../../../runtime/bundle/bundle";
import type { Expression, Type } from "../../../runtime/bundle/code";
import { listedNames } from "../../messages/wording";
import { checkValue } from "../expressions/check";
import { type Context, contextAt } from "../names/context";
import type { Program } from "../names/program";
import {
  type ColumnSymbol,
  declared,
  type GlobalSymbol,
  type Placed,
  type RowSymbol,
  type SyntaxOf,
} from "../names/symbols";
import { reportUnknown } from "../names/unknown";
import { isVisible } from "../names/visibility";
import { fit } from "../types/convert";
import { UNKNOWN } from "../types/types";
import { typeOfStored, widenerOf } from "./stored";
import { findVariableOrDie, reviseSymbol, reviseUpkeep, reviseValue } from "./values";

export type Settable = GlobalSymbol | { readonly kind: "cell"; readonly row: RowSymbol; readonly column: ColumnSymbol };

export function translateSet(
  program: Program,
  placed: Placed<SyntaxOf<"set">>,
): { changes: Change[]; revisions: Revision[] } {
  const { syntax } = placed;
  const context = contextAt(program, placed);
  const heading = declared(placed, syntax.doc, { ...syntax.at, end: syntax.path.at(-1)?.at.end ?? syntax.at.end });
  if (syntax.spot) return { changes: [], revisions: reviseSymbol(program, placed, heading) };
  const found = findVariableOrDie(context, syntax.path);
  if (syntax.bounds && found !== null && found?.kind !== "field" && found?.kind !== "state")
    program.report.error(syntax.bounds.at, "Only a field or a state has bounds.", "Leave out `within`.");
  if (syntax.upkeep && found !== null && found?.kind !== "field" && found?.kind !== "state")
    program.report.error(syntax.upkeep.at, "Only a field or a state resets or counts.", "Take this out.");
  if (found) {
    const upkeep = found.kind === "die" ? [] : reviseUpkeep(program, placed, heading, found);
    return { changes: [], revisions: [reviseValue(program, placed, heading, found), ...upkeep] };
  }

  const target = found === undefined && findSettable(context, syntax.path);
  const given = checkValue(context, syntax.value, target ? typeOfSettable(program, target) : UNKNOWN);
  if (!target) return { changes: [], revisions: [] };
  const change = setTo(context, heading, target, given);
  if (!syntax.replaces) return { changes: [change], revisions: [] };
  const common = { ...heading, subject: syntax.path.map(({ text }) => text).join("."), value: change.value };
  const revision: Revision =
    change.kind === "setSetting"
      ? { ...common, kind: "setting", index: change.setting }
      : { ...common, kind: "cell", index: change.table, row: change.row, column: change.column };
  return { changes: [], revisions: [revision] };
}

export function typeOfSettable(program: Program, target: Settable): Type {
  return target.kind === "cell" ? target.column.type : typeOfStored(program, target, target.at);
}

export function setTo(
  context: Context,
  heading: Declared,
  target: Settable,
  given: Expression,
): Extract<Change, { value: Expression }> {
  const { program } = context;
  const type = typeOfSettable(program, target);
  if (target.kind !== "cell") {
    const value = fit(context, given, type, `The setting \`${target.name}\``, widenerOf(program, target));
    return { ...heading, kind: "setSetting", setting: target.index, value };
  }
  const { row, column } = target;
  const value = fit(context, given, type, `\`${row.name}.${column.name}\``);
  return { ...heading, kind: "setCell", table: row.table.index, row: row.index, column: column.index, value };
}

/** Gives null once it has reported an error. */
export function findSettable(context: Context, path: readonly Syntax.Name[]): Settable | null {
  const [first, second, third, extra] = path;
  if (extra) {
    context.program.report.error(
      extra.at,
      "`set` changes a setting or one cell of a table.",
      "Write `set goal = …` or `set Row.column = …`.",
    );
    return null;
  }
  if (first && second) return third ? findCell(context, first, second, third) : findCell(context, null, first, second);
  return first ? findSetting(context, first) : null;
}

function findSetting(context: Context, name: Syntax.Name): Settable | null {
  const { program, view } = context;
  const found = program.values.find(name.text, view);
  program.notes?.mention(name, found);
  if (found?.kind === "setting") return found;
  const names = program.settings.filter((setting) => isVisible(setting, view)).map((setting) => setting.name);
  if (found) {
    const hint =
      found.kind === "state"
        ? `A house rule can give it another first value: \`set ${name.text} = …\`.`
        : "`set` changes a setting, a state, a die, a field's default or one cell of a table.";
    program.report.error(name.at, `\`${name.text}\` is a ${found.kind}, not a setting.`, hint);
  } else {
    reportUnknown(context, name, {
      elsewhere: program.values.named(name.text),
      message: `There is no setting called \`${name.text}\`.`,
      candidates: names,
      hint: program.changeables.find(name.text, view)
        ? `A rule is replaced with \`instead of ${name.text}\`.`
        : names.length > 0
          ? `This game has ${listedNames(names)}.`
          : "This game has no settings.",
    });
  }
  return null;
}

function findCell(
  context: Context,
  tableName: Syntax.Name | null,
  rowName: Syntax.Name,
  columnName: Syntax.Name,
): Settable | null {
  const { program, view } = context;
  const tables = program.tables.filter(
    (table) => isVisible(table, view) && (!tableName || table.name === tableName.text),
  );
  if (tableName && tables.length === 0) {
    reportUnknown(context, tableName, {
      elsewhere: program.tables.filter(({ name }) => name === tableName.text),
      message: `There is no table called \`${tableName.text}\`.`,
      candidates: program.tables.map(({ name }) => name),
    });
    return null;
  }
  const rows = tables.flatMap((table) => table.rows.find(rowName.text, view) ?? []);
  const cells = rows.flatMap((row) => {
    const column = row.table.columns.find(columnName.text, view);
    return column ? [{ kind: "cell", row, column } as const] : [];
  });
  const [cell] = cells;
  if (tableName) program.notes?.mention(tableName, cell?.row.table);
  program.notes?.mention(rowName, cell?.row);
  program.notes?.mention(columnName, cell?.column);
  if (cell && cells.length === 1) return cell;
  if (cell) {
    const spelled = cells.map(({ row }) => `${row.table.name}.${row.name}.${columnName.text}`);
    program.report.error(
      rowName.at,
      `Several tables have a row called \`${rowName.text}\`.`,
      `Write ${listedNames(spelled, "or")}.`,
    );
  } else if (rows[0]) {
    const names = rows.flatMap(({ table }) => table.columns.names(view));
    reportUnknown(context, columnName, {
      elsewhere: rows.flatMap(({ table }) => table.columns.named(columnName.text)),
      message: `\`${rows[0].table.name}\` has no column called \`${columnName.text}\`.`,
      candidates: names,
      hint: names.length > 0 ? `It has ${listedNames(names)}.` : undefined,
    });
  } else {
    reportUnknown(context, rowName, {
      elsewhere: program.rows.named(rowName.text).filter((row) => !isVisible(row, view)),
      message: `There is no row called \`${rowName.text}\`${tableName ? ` in \`${tableName.text}\`` : ""}.`,
      candidates: tables.flatMap((table) => table.rows.names(view)),
      hint: "A cell is written `Row.column`, and a field's default `Kind.field`.",
    });
  }
  return null;
}
