/** Reads a cell by its column's type, and gives what a designer would have written for it in a table. */
import { type Expression, parseExpression, type Span } from "../../../language/index";
import type { Type } from "../../../runtime/bundle/code";
import { grouped } from "../../../runtime/values/words";
import type { Program } from "../../checker/names/program";
import type { ColumnSymbol, TableSymbol, Visibility } from "../../checker/names/symbols";
import { typeName } from "../../checker/types/describe";
import { isUnknown } from "../../checker/types/types";
import type { Cell } from "./grid";
import { looseKey, rowNameOf } from "./labels";
import { type Doubt, damageIn, dateDoubt, isMangledRange, numberIn, quoted, tidied, truthIn } from "./plain-values";

const NOTHING = /^(?:-+|none|n\/a)$/i;
const BLANKS: Partial<Record<Type["kind"], string>> = { int: "0", bool: "false", dice: "0d6" };
const RANGE = /^(-?\d+) ?(?:\.\.|…|-|to) ?(-?\d+)$/;

/** Every row of every table must be declared before it reads a cell. */
export class CellReader {
  private readonly rowNames = new Map<TableSymbol, ReadonlyMap<string, string>>();
  private readonly emptyCells = new Map<ColumnSymbol, { at: Span; more: number }>();
  /** The cells of each column of dice that hold a plain number. */
  private readonly flatCells = new Map<ColumnSymbol, Cell[]>();

  constructor(
    private readonly program: Program,
    private readonly view: Visibility,
  ) {}

  /** Gives null where the column's default, or the lack of one, has the say. */
  read({ text, at }: Cell, column: ColumnSymbol): Expression | null {
    const { type, fallback } = column;
    const inner = type.kind === "optional" ? type.inner : type;
    const isBlank = text === "" || (inner.kind !== "text" && NOTHING.test(tidied(text)) && !this.rowIn(text, inner));
    if (inner.kind === "dice" && isWholeNumber(text)) {
      const flat = this.flatCells.get(column) ?? [];
      this.flatCells.set(column, flat);
      flat.push({ text, at });
    }
    if (!isBlank) return this.value(text, inner, at);
    if (text !== "" && type.kind === "optional") return { kind: "none", at };
    if (type.kind === "list" && (text !== "" || !fallback)) return { kind: "list", items: [], at };
    if (text !== "") return this.value(text, type, at);
    if (fallback || type.kind === "optional") return null;
    if (type.kind === "text") return { kind: "text", parts: [], at };
    if (isUnknown(type)) return { kind: "missing", at };
    const empty = this.emptyCells.get(column);
    if (empty) empty.more++;
    else this.emptyCells.set(column, { at, more: 0 });
    return { kind: "missing", at };
  }

  /** Reports the faults of whole columns, each once, after all cells are read. */
  reportColumns(): void {
    this.reportEmptyCells();
    for (const [{ name, cells }, [first, ...others]] of this.flatCells) {
      // Among dice, a number is that amount. With no dice in sight, it may as well count them.
      if (!first || cells.size > others.length + 1) continue;
      const { text, at } = first;
      this.program.report.error(
        at,
        `${quoted(text)} could be that many dice or that amount, since no cell of this column has dice in it.`,
        `For plain numbers, declare \`${name}: Int\`. For dice, write them out, as in \`2d6\`.`,
      );
    }
  }

  private reportEmptyCells(): void {
    for (const [{ name, type, at: declaredAt }, { at, more }] of this.emptyCells) {
      const others = more > 0 ? `, and so ${more === 1 ? "is one" : `are ${grouped(more)}`} more below it` : "";
      const blank = BLANKS[type.kind] ?? "…";
      this.program.report.error(at, `This cell is empty${others}.`, {
        hint: `Fill ${more > 0 ? "them" : "it"} in, or say in the rules what an empty cell means: \`${name}: ${typeName(this.program, type)} = ${blank}\`.`,
        related: [{ at: declaredAt, label: "the column is declared here" }],
      });
    }
  }

  private value(written: string, type: Type, at: Span): Expression {
    if (isUnknown(type)) return { kind: "missing", at };
    if (type.kind === "text") {
      const { message, hint } = dateDoubt(written);
      if (isMangledRange(written)) this.program.report.warn(at, message, hint);
      return { kind: "text", parts: [written], at };
    }
    const row = this.rowIn(written, type);
    if (row) return { kind: "name", name: { text: row, at }, at };
    const text = tidied(written);
    const damage = damageIn(text);
    if (damage) return this.refuse(damage, at);

    switch (type.kind) {
      case "int":
        return this.number(text, at);
      case "bool": {
        const value = truthIn(text);
        return typeof value === "boolean" ? { kind: "bool", value, at } : this.refuse(value, at);
      }
      case "row": {
        const table = this.program.tables[type.table]?.name ?? "";
        return { kind: "name", name: { text: rowNameOf(text, table) ?? text, at }, at };
      }
      case "list":
        return type.item.kind === "list" || type.item.kind === "map"
          ? this.code(text, at)
          : this.list(type.item.kind === "text" ? written : text, type.item, at);
      case "dice":
        return this.code(isWholeNumber(text) ? flatDice(Number(numberIn(text))) : text, at);
      case "map":
        return this.code(text.includes(":") && !text.startsWith("[") ? `[${text}]` : text, at);
      default:
        return this.code(text, at);
    }
  }

  private number(text: string, at: Span): Expression {
    const value = numberIn(text);
    return typeof value === "number" ? { kind: "number", value, at } : this.refuse(value, at);
  }

  private list(text: string, item: Type, at: Span): Expression {
    const inside = /^\[(.*)\]$/s.exec(text)?.[1] ?? text;
    const [, low, high] = (item.kind === "int" && RANGE.exec(inside)) || [];
    if (low && high) {
      if (Number(low) > Number(high))
        return this.refuse({ message: `${quoted(text)} runs backwards.`, hint: "Put the lower number first." }, at);
      return { kind: "binary", operator: "..", left: this.number(low, at), right: this.number(high, at), at };
    }
    if (item.kind === "int" && /\d,0\d/.test(inside)) {
      const hint = "Leave out thousands separators, and put a space after each comma of a list.";
      return this.refuse({ message: `${quoted(text)} could be one number or several.`, hint }, at);
    }
    const parts = inside.split(/[,;|\n]/).flatMap((part) => part.trim() || []);
    return { kind: "list", items: parts.map((part) => this.value(part, item, at)), at };
  }

  private code(text: string, at: Span): Expression {
    const { expression, diagnostics } = parseExpression(text, at.file);
    const [fault] = diagnostics;
    if (fault) return this.refuse({ message: fault.message, hint: fault.hint ?? "Write it as in the rules." }, at);
    moveTo(expression, at);
    return expression;
  }

  private rowIn(text: string, type: Type): string | undefined {
    const table = type.kind === "row" ? this.program.tables[type.table] : undefined;
    if (!table) return undefined;
    if (table.rows.find(text, this.view)) return text;
    const names = this.rowNames.get(table) ?? looseNames(table, this.view);
    this.rowNames.set(table, names);
    return names.get(looseKey(text));
  }

  private refuse({ message, hint }: Doubt, at: Span): Expression {
    this.program.report.error(at, message, hint);
    return { kind: "missing", at };
  }
}

function isWholeNumber(text: string): boolean {
  return typeof numberIn(tidied(text)) === "number";
}

/** The dice that always give that amount. */
export function flatDice(amount: number): string {
  return `0d6 ${amount < 0 ? "-" : "+"} ${Math.abs(amount)}`;
}

/** A key that two rows share stands for neither. */
function looseNames(table: TableSymbol, view: Visibility): Map<string, string> {
  const names = new Map<string, string>();
  for (const name of table.rows.names(view)) names.set(looseKey(name), names.has(looseKey(name)) ? "" : name);
  return names;
}

/** The text that was parsed is not quite the text in the file, so each part of it points at the whole cell. */
function moveTo(node: unknown, at: Span): void {
  if (typeof node !== "object" || node === null) return;
  for (const part of Object.values(node)) moveTo(part, at);
  if ("at" in node) node.at = at;
}
