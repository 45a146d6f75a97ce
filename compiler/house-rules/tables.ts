/** Compares tables and enums cell by cell, wherever their rows are written: in a table, an extension or a sheet. */
import type { Expression } from "../../language/index";
import { objectsIn } from "../../runtime/bundle/walk";
import { wordsOf } from "../checker/names/citations";
import type { Program } from "../checker/names/program";
import type { ColumnSymbol, NamedSymbol, RowSymbol } from "../checker/names/symbols";
import { isVisible, viewFrom } from "../checker/names/visibility";
import { typeName } from "../checker/types/describe";
import { isSheetPath } from "../sources/paths";
import {
  type Clause,
  clause,
  documented,
  isShared,
  type Pair,
  paired,
  quoted,
  type RulesDifference,
  sentence,
  type Versions,
  written,
} from "./difference";
import { cannot, goesFrom, keyOf, reordered, verbFor } from "./values";

const PLAIN = ["number", "bool", "none", "name", "member", "text", "dice", "list", "brackets", "unary", "binary"];

export function compareTables(versions: Versions): RulesDifference[] {
  const { old, next } = versions;
  const shared = <Item extends NamedSymbol>(items: readonly Item[] = []): Item[] =>
    items.filter((item) => isShared(versions, item));
  return paired(shared(old.tables), shared(next.tables), keyOf).flatMap((table): RulesDifference[] => {
    if (!table.next) return [{ sentence: sentence(table.old, `the table \`${table.old.name}\` is gone`), clauses: [] }];
    const rows = paired(shared(table.old?.rows.entries), shared(table.next.rows.entries), keyOf);
    const columns = paired(shared(table.old?.columns.entries), shared(table.next.columns.entries), keyOf);
    const { name, doc } = table.next;
    const isEnum = table.next.columns.entries.length === 0;
    const heading = documented(doc, isEnum ? `enum ${name} {}` : `table ${name} {\n| |\n}`);
    const made = {
      sentence: sentence(table.next, `there is a new table, \`${name}\``),
      clauses: [clause(table.next, heading)],
    };
    return [
      ...(table.old ? [] : [made]),
      ...columns.flatMap((column) => compareColumn(versions, name, column, rows)),
      ...rows.flatMap((row, place) => compareRow(versions, row, rows.slice(place + 1))),
      ...reordered(rows).map((row) =>
        cannot(
          row,
          `the row \`${name}.${row.name}\` has moved`,
          "A house rule can't change the order of a table's rows.",
        ),
      ),
    ];
  });
}

function compareColumn(
  versions: Versions,
  table: string,
  column: Pair<ColumnSymbol>,
  rows: readonly Pair<RowSymbol>[],
): RulesDifference[] {
  const { old, next } = versions;
  const { name } = column.next ?? column.old;
  if (!column.next) {
    const told = `the table \`${table}\` has lost its column \`${name}\``;
    return [
      name === "name"
        ? cannot(column.old, told, "A house rule can't take the rows' names away.")
        : { sentence: sentence(column.old, told), clauses: [] },
    ];
  }
  const kept = rows.flatMap((row) => (row.old && row.next ? { old: row.old, next: row.next } : []));
  if (!column.old)
    return [
      newColumn(
        next,
        table,
        column.next,
        kept.map((row) => row.next),
      ),
    ];
  const type = typeName(next, column.next.type);
  if (typeName(old, column.old.type) !== type)
    return [
      cannot(
        column.next,
        `the column \`${table}.${name}\` is now of the type \`${type}\``,
        "A house rule can't change a type.",
      ),
    ];

  return kept.flatMap((row) => {
    const [from, to] = [cellText(old, row.old, column.old), cellText(next, row.next, column.next)];
    if (from === null || to === null || wordsOf(from).join("\0") === wordsOf(to).join("\0")) return [];
    const path = [table, row.next.name, name];
    const home = row.next.group ? row.next : column.next;
    const text = `${verbFor(old, row.old, path)} ${path.join(".")} = ${to}`;
    return { ...goesFrom(home, `the \`${name}\` of \`${row.next.name}\``, from, to), clauses: [clause(home, text)] };
  });
}

function newColumn(next: Program, table: string, column: ColumnSymbol, rows: readonly RowSymbol[]): RulesDifference {
  const header = `${column.name}: ${typeName(next, column.type)}${column.fallback ? ` = ${sourceOf(next, column.fallback)}` : ""}`;
  const filled = rows.filter((row) => column.cells.has(row));
  const inSight = filled.filter((row) => isVisible(row, viewFrom(column)));
  const lines = [`| | ${header} |`, ...inSight.map((row) => `| ${row.name} | ${cellText(next, row, column)} |`)];
  return {
    sentence: sentence(column, `the table \`${table}\` has a new column, \`${column.name}\``),
    clauses: [
      clause(column, `extend table ${table} {\n${lines.join("\n")}\n}`),
      ...filled
        .filter((row) => !inSight.includes(row))
        .map((row) => clause(row, `set ${table}.${row.name}.${column.name} = ${cellText(next, row, column)}`)),
    ],
  };
}

function compareRow({ next }: Versions, row: Pair<RowSymbol>, below: readonly Pair<RowSymbol>[]): RulesDifference[] {
  if (row.old && row.next) return [];
  if (!row.next) {
    const path = `${row.old.table.name}.${row.old.name}`;
    return [
      { sentence: sentence(row.old, `the row \`${path}\` is gone`), clauses: [clause(row.old, `remove ${path}`)] },
    ];
  }
  const { name, doc, table: owner } = row.next;
  const cells = owner.columns.visible(viewFrom(row.next)).flatMap((column) => {
    const value = cellText(next, row.next, column);
    return value === null ? [] : { column: column.name, value };
  });
  const line = `| ${[name, ...cells.map(({ value }) => value)].join(" | ")} |`;
  const extension =
    owner.columns.entries.length === 0
      ? `extend enum ${owner.name} {\n${documented(doc, name)}\n}`
      : `extend table ${owner.name} {\n| ${["", ...cells.map(({ column }) => column)].join(" | ")} |\n${documented(doc, line)}\n}`;
  const anchor = below.find((other) => other.old && other.next && isVisible(other.next, viewFrom(row.next)))?.old;
  const placed: Clause = clause(
    row.next,
    anchor ? `insert ${extension} above ${owner.name}.${anchor.name}` : extension,
  );
  return [
    {
      sentence: sentence(row.next, `there is a new row, \`${owner.name}.${name}\``),
      ...(cells.length > 0 && { now: [line] }),
      clauses: [placed],
    },
  ];
}

/** Gives null where the row and the column come from groups that don't know each other. */
function cellText(program: Program, row: RowSymbol, column: ColumnSymbol): string | null {
  const value = column.cells.get(row)?.syntax ?? column.fallback;
  if (value) return sourceOf(program, value);
  if (column.isImplied) return quoted(row.name);
  return column.type.kind === "optional" ? "none" : null;
}

/** A sheet's cell is spelled as the rules would have it. One that holds more than plain values already is. */
function sourceOf(program: Program, value: Expression): string {
  if (!isSheetPath(program.sources[value.at.file]?.path ?? "")) return written(program, value.at);
  const isPlain = (part: object): boolean =>
    !("steps" in part && Array.isArray(part.steps) && part.steps.length > 0) &&
    !("kind" in part && !PLAIN.includes(String(part.kind)));
  if (!objectsIn(value).every(isPlain)) {
    const cell = program.text(value.at).trim();
    const text = /^".*"$/s.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell;
    return value.kind === "map" && !text.startsWith("[") ? `[${text}]` : text;
  }
  const of = (inner: Expression): string => sourceOf(program, inner);
  switch (value.kind) {
    case "number":
    case "bool":
      return String(value.value);
    case "none":
      return "none";
    case "name":
      return value.name.text;
    case "member":
      return `${of(value.of)}${value.optional ? "?." : "."}${value.name.text}`;
    case "text":
      return `"${value.parts.map((part) => (typeof part === "string" ? quoted(part).slice(1, -1) : `{${of(part)}}`)).join("")}"`;
    case "dice":
      return `${value.dice.count}d${value.dice.sides === "fudge" ? "F" : value.dice.sides}`;
    case "list":
      return `[${value.items.map(of).join(", ")}]`;
    case "brackets":
      return `(${of(value.inner)})`;
    case "unary":
      return `${value.operator === "not" ? "not " : "-"}${of(value.operand)}`;
    case "binary":
      return `${of(value.left)} ${value.operator} ${of(value.right)}`;
    default:
      return program.text(value.at);
  }
}
