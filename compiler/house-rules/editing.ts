/** Writes one change into a named house rule of a designer's file, or rewrites it there. All else stays as it was typed. */
import { type Declaration, parse, type Span } from "../../language/index";
import { documented, quoted } from "./difference";
import { type Heading, tidied } from "./house-rule";

export type Tuning = {
  /** The scenario or house rule that declares the thing, or the only one in which the change is to hold. */
  readonly inside?: string;
} & (
  | {
      /** `["goal"]` for a setting, state or die; `["Ship", "hull"]` for a default; `["Weapon", "Bow", "range"]` for a cell. */
      readonly path: readonly string[];
      /** The value as the rules would spell it. Null takes the change out again. */
      readonly value: string | null;
    }
  | {
      readonly table: string;
      readonly row: string;
      /** These cells join those of a row that the house rule adds. Null takes the row out again. */
      readonly cells: Readonly<Record<string, string>> | null;
    }
  | {
      readonly table: string;
      readonly row: string;
      /** Whether a row of the game is removed. */
      readonly removed: boolean;
    }
);

type Block = Extract<Declaration, { declarations: unknown }>;

export function withTuning(text: string, house: Heading, tuning: Tuning): string {
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const spelled = (put: string): string => put.replaceAll("\n", newline);
  const takesOut =
    "path" in tuning ? tuning.value === null : "cells" in tuning ? tuning.cells === null : !tuning.removed;
  const found = membersOf(parse(text, 0).tree).find((each) => each.kind === "house" && each.name.text === house.name);
  if (found?.kind !== "house") {
    const gap = text === "" ? "" : /[\r\n]$/.test(text) ? "\n" : "\n\n";
    const made = text + spelled(`${gap}house ${house.name} ${quoted(house.title)} {\n}\n`);
    const isRead = membersOf(parse(made, 0).tree).some(
      (each) => each.kind === "house" && each.name.text === house.name,
    );
    return takesOut || !isRead ? text : withTuning(made, house, tuning);
  }

  const part = membersOf(found).find(
    (each) => each.kind === "inside" && !each.isSection && each.place.text === tuning.inside,
  );
  const block = part?.kind === "inside" ? part : found;
  const isMissing = tuning.inside !== undefined && block === found;
  const { old, put } = rewritten(text, isMissing ? [] : membersOf(block), tuning);
  if (old && put !== null)
    return (
      text.slice(0, old.start) + spelled(indented(put, marginAt(text, old.start)).trimStart()) + text.slice(old.end)
    );
  if (old)
    return without(
      text,
      part && block.declarations.length === 1 && !text.slice(block.at.start, block.at.end).includes("//")
        ? block.at
        : old,
    );
  if (put === null) return text;

  const margin = marginAt(text, block.at.start);
  const added = indented(isMissing ? `inside ${tuning.inside} {\n${indented(put, "  ")}\n}` : put, `${margin}  `);
  const head = text.slice(0, block.at.end - 1).trimEnd();
  return head + spelled(`\n${added}\n${margin}`) + text.slice(block.at.end - 1);
}

function membersOf({ declarations }: Pick<Block, "declarations">): Declaration[] {
  return declarations.flatMap((each) => (each.kind === "section" ? membersOf(each) : each));
}

/** What is there already, and what is to stand in its place. */
function rewritten(
  text: string,
  members: readonly Declaration[],
  tuning: Tuning,
): { old: Span | null; put: string | null } {
  const source = ({ start, end }: Span): string => text.slice(start, end);
  if ("path" in tuning) {
    const { path, value } = tuning;
    // A cell may be written without its table.
    const old = members.findLast(
      (each) =>
        each.kind === "set" &&
        !each.spot &&
        [path, path.slice(-2)].some((names) => names.join() === each.path.map((name) => name.text).join()),
    );
    if (old?.kind === "set" && value !== null) return { old: old.value.at, put: value };
    return { old: old?.at ?? null, put: value === null ? null : `set ${path.join(".")} = ${value}` };
  }
  const { table, row } = tuning;
  if ("removed" in tuning) {
    const isOld = (each: Declaration): boolean =>
      each.kind === "revision" &&
      each.verb === "remove" &&
      !!each.cited &&
      [row, `${table}.${row}`].includes(source(each.cited));
    return { old: members.find(isOld)?.at ?? null, put: tuning.removed ? `remove ${table}.${row}` : null };
  }

  const extensions = members.flatMap((each) =>
    each.kind === "table" && each.extend && !each.sheet && each.name.text === table ? each : [],
  );
  // Writing a table again moves its comments to its top, so a new row goes to one that has none.
  const old =
    extensions.find(({ rows }) => rows.some(({ name }) => name.text === row)) ??
    extensions.findLast(({ at }) => !/(?<!\/)\/\/(?!\/)/.test(source(at)));
  const headers = new Map(
    old?.columns.map(({ name, type, fallback }) => [
      name.text,
      source({ ...name.at, end: (fallback ?? type ?? name).at.end }),
    ]),
  );
  const rows = new Map(
    old?.rows.map(({ name, doc, cells }) => [
      name.text,
      {
        doc,
        cells: new Map(
          old.columns.map((column, index) => [column.name.text, cells[index] ? source(cells[index].at) : ""]),
        ),
      },
    ]),
  );
  const edited = rows.get(row) ?? { doc: null, cells: new Map<string, string>() };
  for (const [column, value] of Object.entries(tuning.cells ?? {})) {
    if (!headers.has(column)) headers.set(column, column);
    edited.cells.set(column, value);
  }
  if (tuning.cells) rows.set(row, edited);
  else if (!rows.delete(row)) return { old: null, put: null };

  const line = (first: string, cells: readonly string[]): string => `| ${[first, ...cells].join(" | ")} |`;
  const comments = old ? (source(old.at).match(/(?<!\/)\/\/(?!\/)[^\r\n"]*$/gm) ?? []) : [];
  const lines = [
    ...comments,
    line("", [...headers.values()]),
    ...[...rows].map(([name, { doc, cells }]) =>
      documented(
        doc,
        line(
          name,
          [...headers.keys()].map((column) => cells.get(column) ?? ""),
        ),
      ),
    ),
  ];
  const isEmpty = rows.size === 0 && comments.length === 0 && !old?.columns.some(({ type }) => type);
  return {
    old: old?.at ?? null,
    put: isEmpty ? null : tidied(`extend table ${table} {\n${lines.join("\n")}\n}`).trimEnd(),
  };
}

function marginAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
}

function indented(text: string, margin: string): string {
  return text.replace(/^(?=.)/gm, margin);
}

/** Takes its line along, if it has one to itself. */
function without(text: string, { start, end }: Span): string {
  const [before, after] = [text.slice(0, start), text.slice(end)];
  const lineEnd = /^[ \t]*\r?\n/.exec(after)?.[0];
  const bare = before.slice(0, before.lastIndexOf("\n") + 1);
  return lineEnd && before.slice(bare.length).trim() === "" ? bare + after.slice(lineEnd.length) : before + after;
}
