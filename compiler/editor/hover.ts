import type { Span } from "../../language/index";
import type { Meaning } from "../checker/names/notes";
import type { Program } from "../checker/names/program";
import { describeGroup } from "../checker/names/visibility";
import { typeName } from "../checker/types/describe";
import { counted } from "../messages/wording";
import type { Analysis } from "./analysis";
import { changesTo } from "./changes";
import { docOf, headingOf } from "./describe";
import { whoSees } from "./who-sees";

export interface Hover {
  readonly at: Span;
  readonly code: string;
  /** Plain text, with code in `backticks`. Rule text comes from strangers: see `asMarkdown`. */
  readonly paragraphs: readonly string[];
}

const MOST_LISTED = 12;
const BY_CHANCE = ["roll", "reroll", "random", "draw"];

export function hover(analysis: Analysis, file: number, offset: number): Hover | null {
  const { program } = analysis;
  const found = analysis.names().at(file, offset);
  if (!found) return null;
  const { meaning, at } = found;
  const members = shortened(membersOf(program, meaning)).map((line) => `\n  ${line}`);
  const changes = changesTo(analysis, found).map(({ label }) => label);
  const group = "group" in meaning && meaning.group;
  const paragraphs = [
    docOf(meaning),
    meaning.kind === "library" && BY_CHANCE.includes(meaning.name) && analysis.bundle && whoSees(analysis.bundle, at),
    group && `Part of ${describeGroup(group)}.`,
    changes.length > 0 && `${counted(changes.length, "change")}, in order: ${shortened(changes).join("; ")}.`,
  ];
  return {
    at,
    code: headingOf(program, meaning) + members.join(""),
    paragraphs: paragraphs.filter((each) => typeof each === "string"),
  };
}

function shortened(lines: readonly string[]): readonly string[] {
  return lines.length > MOST_LISTED + 1
    ? [...lines.slice(0, MOST_LISTED), `… ${lines.length - MOST_LISTED} more`]
    : lines;
}

function membersOf(program: Program, meaning: Meaning): string[] {
  switch (meaning.kind) {
    case "kind":
      return meaning.fields.entries.map(({ name, type }) => (type ? `${name}: ${typeName(program, type)}` : name));
    case "table":
      return meaning.rows.entries.map(({ name }) => name);
    case "row":
      return meaning.table.columns.entries.flatMap(({ name, cells, fallback }) => {
        const value = cells.get(meaning)?.syntax ?? fallback;
        return value ? [`${name} = ${program.quote(value.at)}`] : [];
      });
    default:
      return [];
  }
}
