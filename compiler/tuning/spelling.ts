/** Between a value as a designer types it into a cell, and as the rules spell it. */
import { parseExpression } from "../../language/index";
import type { Bundle } from "../../runtime/bundle/bundle";
import type { Expression, Type } from "../../runtime/bundle/code";
import type { Weave } from "../../runtime/link/weave";
import { fault, itemAt } from "../../runtime/problem";
import { capitalised, labelOf, listed, quoted } from "../../runtime/values/words";
import { looseKey } from "../sources/sheets/labels";
import { damageIn, numberIn, tidied, truthIn } from "../sources/sheets/plain-values";

/** How a value is typed. `code` is typed as in the rules. */
export type Format =
  | { readonly kind: "number" | "yesNo" | "text" | "code" }
  | { readonly kind: "row"; readonly rows: readonly { readonly name: string; readonly label: string }[] }
  | { readonly kind: "optional" | "list"; readonly item: Format };

const CODE: Format = { kind: "code" };
const MOST_NAMED = 12;

function plainText(value: Expression | null | undefined): string | null {
  if (value?.kind === "constant" && typeof value.value === "string") return value.value;
  return value?.kind === "text" && value.parts.every((part) => typeof part === "string") ? value.parts.join("") : null;
}

/** A row goes by the text in its column `name`, if it has one. */
export function rowLabel({ bundle, cells }: Weave, table: number, row: number): string {
  const { rows, columns } = itemAt(bundle.tables, table);
  const text = plainText(cells[table]?.[columns.findIndex(({ name }) => name === "name")]?.[row]);
  return text ? capitalised(text) : labelOf(itemAt(rows, row).name);
}

/** A text or a tick can't show a formula, so a `value` that is one stays code. */
export function formatOf(woven: Weave, type: Type, value?: Expression): Format {
  switch (type.kind) {
    case "int":
      return { kind: "number" };
    case "bool":
      return !value || value.kind === "constant" ? { kind: "yesNo" } : CODE;
    case "text": {
      const isPlain = !value || value.kind === "constant" || plainText(value) !== null;
      return isPlain && !plainText(value)?.includes("\n") ? { kind: "text" } : CODE;
    }
    case "row": {
      const { rows } = itemAt(woven.bundle.tables, type.table);
      const named = (row: number): { name: string; label: string } => ({
        name: itemAt(rows, row).name,
        label: rowLabel(woven, type.table, row),
      });
      return { kind: "row", rows: woven.layers.order(rows).map(named) };
    }
    case "optional":
      return { kind: "optional", item: formatOf(woven, type.inner, value) };
    case "list": {
      const item = formatOf(woven, type.item);
      const isPlain = (!value || value.kind === "list") && (item.kind === "row" || item.kind === "number");
      return isPlain ? { kind: "list", item } : CODE;
    }
    default:
      return CODE;
  }
}

/** A sheet writes its values in a way of its own, so whatever is plain is spelled from the compiled value. */
export function spelling(bundle: Bundle, value: Expression): string {
  const text = plainText(value);
  if (text !== null) return quoted(text);
  if (value.kind === "constant") return String(value.value ?? "none");
  if (value.kind === "row") return itemAt(itemAt(bundle.tables, value.table).rows, value.row).name;
  if (value.kind === "list") return `[${value.items.map((item) => spelling(bundle, item)).join(", ")}]`;
  const { file, start, end } = value.at;
  return itemAt(bundle.sources, file).text.slice(start, end).trim();
}

export function shownAs(bundle: Bundle, value: Expression, format: Format): string {
  if (format.kind === "optional") return shownAs(bundle, value, format.item);
  if (format.kind === "list" && value.kind === "list")
    return value.items.map((item) => spelling(bundle, item)).join(", ") || "none";
  if (format.kind === "yesNo" && value.kind === "constant" && value.value !== null) return value.value ? "yes" : "no";
  return (format.kind === "text" ? plainText(value) : null) ?? spelling(bundle, value);
}

/** Reads what was typed as a sheet's cell would be read, or else as a formula. Throws a `RulesError` if it is neither. */
export function sourceOf(typed: string, format: Format): string {
  const text = tidied(typed).trim();
  switch (format.kind) {
    case "text":
      return quoted(typed);
    case "optional":
      return isNothing(text) ? "none" : sourceOf(typed, format.item);
    case "list": {
      const inside = text.startsWith("[") && text.endsWith("]") ? text.slice(1, -1) : text;
      if (isNothing(inside)) return "[]";
      if (inside.includes("..") || inside.includes("(")) return formula(text);
      const items = inside.split(/[,;|]/).flatMap((item) => item.trim() || []);
      return `[${items.map((item) => sourceOf(item, format.item)).join(", ")}]`;
    }
    case "yesNo": {
      const truth = truthIn(text);
      if (typeof truth !== "boolean") throw fault(truth.message, undefined, truth.hint);
      return String(truth);
    }
    case "number": {
      const damage = damageIn(text);
      const number = damage ?? numberIn(text);
      if (typeof number === "number") return String(number);
      if (!damage && isFormula(text)) return formula(text);
      throw fault(number.message, undefined, number.hint);
    }
    case "row": {
      const named = (of: "name" | "label"): string | undefined =>
        format.rows.find((row) => looseKey(row[of]) === looseKey(text))?.name;
      const name = named("name") ?? named("label");
      if (name !== undefined) return name;
      if (isFormula(text)) return formula(text);
      const names = format.rows.slice(0, MOST_NAMED).map((row) => row.name);
      throw fault(`\`${text}\` isn't one of its values.`, undefined, `Try ${listed(names, "or")}.`);
    }
    case "code":
      return formula(typed.trim());
  }
}

function isNothing(text: string): boolean {
  return ["", "-", "none"].includes(text.toLowerCase());
}

function isFormula(text: string): boolean {
  return parseExpression(text.replace(/^=/, ""), 0).diagnostics.length === 0;
}

/** Only one whole expression gets into the file, and no comment after it. A spreadsheet's `=` is let pass. */
function formula(typed: string): string {
  const text = typed.replace(/^=/, "");
  const { expression, diagnostics } = parseExpression(text, 0);
  const [error] = diagnostics;
  if (error) throw fault(error.message, undefined, error.hint);
  return text.slice(expression.at.start, expression.at.end);
}
