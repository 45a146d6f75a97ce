/**
 * Writes what was typed into forms and grids as a house rule.
 *
 * Invariant: only that house rule's text changes, and the file stays the only record of it. Guarded by tune.test.ts.
 */
import { lexemesOf, parse } from "../../language/index";
import { fault, RulesError } from "../../runtime/problem";
import { applyEdits } from "../editor/analysis";
import { type Tuning, withTuning } from "../house-rules/editing";
import type { Heading } from "../house-rules/house-rule";
import { rowNameOf } from "../sources/sheets/labels";
import { sourceOf } from "./spelling";
import type { Tunable, TunableRow, TunableTable } from "./tunables";

export type TuneEdit =
  /** Null, a blank or the usual value puts the value back. */
  | { readonly kind: "value"; readonly value: Tunable; readonly typed: string | null }
  /** A new row starts as a copy of the table's last, but for the cells that are given by their columns' names. */
  | {
      readonly kind: "add";
      readonly table: TunableTable;
      readonly label: string;
      readonly cells: Readonly<Record<string, string>>;
    }
  /** A row that is in the table leaves it, and one that was taken out comes back. */
  | { readonly kind: "toggle"; readonly table: string; readonly row: TunableRow };

/** Throws a `RulesError` that names the cell, if what was typed can't be read. */
export function tuned(text: string, house: Heading, edits: readonly TuneEdit[]): string {
  return edits.reduce((before, edit) => {
    const tuning = tuningFor(edit);
    const after = tuning ? withTuning(before, house, tuning) : before;
    const sets = edit.kind === "value" && tuning && "path" in tuning && tuning.value !== null;
    return sets ? overriding(after, house.name, edit.value.rivals) : after;
  }, text);
}

function tuningFor(edit: TuneEdit): Tuning | null {
  if (edit.kind === "add") return newRow(edit);
  if (edit.kind === "toggle") {
    const { table, row } = edit;
    const place = { table, row: row.name, inside: row.inside ?? undefined };
    return row.status === "added" ? { ...place, cells: null } : { ...place, removed: row.status === "usual" };
  }
  const { value, typed } = edit;
  const { path, format, isAdded } = value;
  if (value.isFixed) throw fault(`${value.label}: the bundle was built with this set, and no house rule beats that.`);
  const inside = value.inside ?? undefined;
  const isBlank = typed === null || (typed.trim() === "" && format.kind !== "text");
  const source = isBlank ? null : naming(value.label, () => sourceOf(typed, format));
  const [table = "", row = "", column = ""] = path;
  if (isAdded && value.usual === null)
    return source === null ? null : { table, row, cells: { [column]: source }, inside };
  const isUsual = value.usual === null ? source === value.source : [typed, typed?.trim()].includes(value.usual);
  return { path, value: isUsual ? null : source, inside };
}

function newRow({ table, label, cells }: Extract<TuneEdit, { kind: "add" }>): Tuning {
  const row = rowNameOf(label, table.name);
  if (row === null) throw fault("A row needs a name with a letter or a digit in it.");
  if (table.rows.some(({ name }) => name === row)) throw fault(`${table.title} already has a row called \`${row}\`.`);
  const typed = new Map(Object.entries(cells).filter(([, text]) => text.trim() !== ""));
  const last = table.rows.findLast(({ status, inside }) => status !== "removed" && inside === table.inside);
  const sources = table.columns.flatMap(({ name, label: heading, format }, index) => {
    const text = typed.get(name) ?? (name === "name" && format.kind === "text" ? label : undefined);
    const source =
      text === undefined
        ? (last ?? table.rows.at(-1))?.cells[index]?.source
        : naming(`${label}: ${heading.toLowerCase()}`, () => sourceOf(text, format));
    return source === undefined ? [] : [[name, source] as const];
  });
  return { table: table.name, row, cells: Object.fromEntries(sources), inside: table.inside ?? undefined };
}

function naming(label: string, read: () => string): string {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    const [{ message, hint }] = error.problems;
    throw fault(`${label}: ${message}`, undefined, hint);
  }
}

/** What was typed must hold, also beside another house rule that sets the same thing. */
function overriding(text: string, house: string, rivals: readonly string[]): string {
  const found = parse(text, 0).tree.declarations.find((each) => each.kind === "house" && each.name.text === house);
  if (found?.kind !== "house") return text;
  const missing = rivals.filter((rival) => !found.overrides.some((name) => name.text === rival)).join(", ");
  if (missing === "") return text;
  const lexemes = lexemesOf(text).filter(({ start }) => start >= found.at.start);
  const last = found.overrides.at(-1)?.at ?? lexemes[lexemes.findIndex((each) => each.text === "{") - 1];
  const end = last?.end ?? found.name.at.end;
  const added = found.overrides.length > 0 ? `, ${missing}` : ` overrides ${missing}`;
  return applyEdits(text, [{ at: { file: 0, start: end, end }, text: added }]);
}
