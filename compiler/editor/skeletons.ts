/**
 * The ways to change a rule, each as a house rule to fill in.
 *
 * Invariant: each compiles as it stands, so a designer starts from rules that work. Guarded by shipped.test.ts.
 */

import type { Expression, Span } from "../../language/index";
import { labelOf } from "../../runtime/values/words";
import { requirementNames } from "../checker/declarations/actions";
import { resultOf } from "../checker/declarations/rules";
import type { Program } from "../checker/names/program";
import type { Changeable, GroupSymbol, RowSymbol } from "../checker/names/symbols";
import { isVisible, viewFrom } from "../checker/names/visibility";
import { isSheetPath } from "../sources/paths";
import { flatDice } from "../sources/sheets/cells";
import { numberIn, tidied } from "../sources/sheets/plain-values";
import type { Analysis } from "./analysis";
import { isSubject, type Subject } from "./changes";
import { ownParameters } from "./describe";
import { literal, stop } from "./snippets";

export interface Skeleton {
  /** What it does, in a designer's words. */
  readonly title: string;
  /** The word that the language has for that. */
  readonly word: string;
  /** A whole `house`, as a snippet. */
  readonly snippet: string;
}

type Way = readonly [title: string, word: string, change: string];

/** Offers skeletons for the name at the cursor, or else for the declaration that the cursor is in. */
export function skeletons(analysis: Analysis, file: number, offset: number): { name: string; ways: Skeleton[] } | null {
  const { program } = analysis;
  const named = analysis.names().at(file, offset)?.meaning;
  const subject = named && isSubject(named) ? named : subjectAround(analysis, file, offset);
  if (!subject || subject.group?.kind === "example") return null;

  const label = labelOf(subject.name);
  const stem = `My${label.replace(/(?:^|[^\p{L}\p{N}]+)(.?)/gu, (_, letter: string) => letter.toUpperCase())}`;
  const isTaken = (name: string): boolean =>
    [program.groupNames, program.values, program.rows].some((space) => space.named(name).length > 0);
  let number = 1;
  while (isTaken(number === 1 ? stem : stem + number)) number += 1;
  const title = `${label.charAt(0).toUpperCase()}${label.slice(1)}, my way${number === 1 ? "" : ` ${number}`}`;
  const heading = `house ${stem}${number === 1 ? "" : number} "${stop(9, title)}"`;

  const ways = waysFor(program, subject).map(([does, word, change]) => ({
    title: does,
    word,
    snippet: `${heading}${linksOf(program, subject.group, word, subject)} {\n${change.replace(/^(?=.)/gm, "  ")}\n}`,
  }));
  return { name: subject.name, ways };
}

/** A change to a group's own rule needs that group. One that replaces must beat the house rules that do so too. */
function linksOf(program: Program, group: GroupSymbol | null, word: string, subject: Subject): string {
  const rivals = program.placedOf("change", "set").flatMap(({ syntax, group: home }) => {
    const isRival =
      syntax.kind === "set"
        ? word.startsWith("set") &&
          `set ${syntax.path
            .slice(-2)
            .map(({ text }) => text)
            .join(".")}` === word
        : word === "instead of" && syntax.timing === "instead" && syntax.target.name.text === subject.name;
    return isRival && home?.kind === "house" ? [home.name] : [];
  });
  return (
    (group ? ` needs ${group.name}` : "") + (rivals.length > 0 ? ` overrides ${[...new Set(rivals)].join(", ")}` : "")
  );
}

function subjectAround(analysis: Analysis, file: number, offset: number): Subject | null {
  const holds = ({ at }: { readonly at: Span }): boolean => at.file === file && at.start <= offset && offset <= at.end;
  const syntax = analysis.program.placed.findLast((placed) => holds(placed.syntax))?.syntax;
  if (!syntax) return null;
  const holder = "rows" in syntax ? syntax.rows.find(holds) : "target" in syntax ? syntax.target : syntax;
  const name = holder && "name" in holder ? holder.name : null;
  const meaning = name && analysis.names().at(file, name.at.start)?.meaning;
  return meaning && isSubject(meaning) ? meaning : null;
}

function waysFor(program: Program, subject: Subject): Way[] {
  switch (subject.kind) {
    case "row":
      return waysForRow(program, subject);
    case "setting":
    case "state": {
      const { name, syntax } = subject;
      return syntax.value
        ? [["Give it another value", `set ${name}`, `set ${name} = ${stop(1, copy(program, syntax.value.at))}`]]
        : [];
    }
    default:
      return waysForRule(program, subject);
  }
}

function waysForRow(program: Program, row: RowSymbol): Way[] {
  const path = program.rows.named(row.name).length > 1 ? `${row.table.name}.${row.name}` : row.name;
  return row.table.columns.entries.flatMap((column): Way[] => {
    if (!isVisible(column, viewFrom(row))) return [];
    const value = column.cells.get(row)?.syntax ?? column.fallback;
    const change = `set ${path}.${column.name} = ${stop(1, value ? cellText(program, value) : "none")}`;
    return [[`Change its ${labelOf(column.name).toLowerCase()}`, `set ${row.name}.${column.name}`, change]];
  });
}

/** A sheet writes its values in its own way: text without quotes, rows by their labels, "yes" for `true`. */
function cellText(program: Program, value: Expression): string {
  if (!isSheetPath(program.sources[value.at.file]?.path ?? "")) return copy(program, value.at);
  switch (value.kind) {
    case "text":
      return JSON.stringify(value.parts.join("")).replaceAll("{", "\\{");
    case "number":
    case "bool":
      return String(value.value);
    case "name":
      return value.name.text;
    case "list":
      return `[${value.items.map((item) => cellText(program, item)).join(", ")}]`;
    default: {
      const amount = numberIn(tidied(program.text(value.at)));
      return typeof amount === "number" && value.kind === "binary" ? flatDice(amount) : program.text(value.at);
    }
  }
}

function waysForRule(program: Program, rule: Changeable): Way[] {
  const names = ownParameters(program, rule).map(({ name }) => name);
  const target = rule.name + (names.length > 0 ? `(${names.join(", ")})` : "");
  const result = rule.kind === "action" ? "nothing" : resultOf(program, rule).kind;
  const ways: Way[] = [];
  if (result !== "nothing" && result !== "never") {
    const start = result === "int" ? "result + 1" : result === "bool" ? "not result" : "result";
    ways.push(["Adjust its result", "amend", `amend ${target} when ${stop(2, "true")} => ${stop(1, start)}`]);
  }
  if (rule.kind === "action") {
    const reason = stop(2, "a house rule forbids it");
    ways.push(["Forbid it at times", "forbid", `forbid ${target} when ${stop(1, "true")} because "${reason}"`]);
    for (const name of requirementNames(rule))
      ways.push([`Lift the requirement “${name}”`, "waive", `waive ${name} in ${target} when ${stop(1, "true")}`]);
  }
  const body = bodyOf(program, rule);
  if (body)
    ways.push([
      "Rewrite it, starting from a copy",
      "instead of",
      `instead of ${target} ${stop(1, "")}${literal(body)}`,
    ]);
  // A rule with a result may be asked where nothing may be logged or changed.
  const deed = result === "nothing" ? stop(1, 'log "A house rule applies."') : stop(1, "// What happens?");
  ways.push(["Do something before it", "before", `before ${target} {\n  ${deed}\n}`]);
  ways.push(["Do something after it", "after", `after ${target} {\n  ${deed}\n}`]);
  return ways;
}

/** An action keeps its requirements, but a change sees neither the `let` names among them nor what they show isn't `none`. */
function bodyOf(program: Program, rule: Changeable): string | null {
  const syntax = rule.kind === "action" ? rule.source : rule.syntax;
  if ("index" in syntax || syntax.kind === "turn") return null;
  const { body, at } = syntax;
  if (body.kind !== "block") return `=> ${copy(program, body.at, at)}`;
  // What `once per` remembers can't be written out.
  if (body.statements.some(({ kind }) => kind === "once")) return null;
  const kept = body.statements.reduceRight((text, line) => {
    if (line.kind !== "require" && line.kind !== "costs") return text;
    const [above, below] = [text.slice(0, line.at.start - body.at.start), text.slice(line.at.end - body.at.start)];
    if (line.kind === "costs")
      return `${above}${program.text(line.from.at)} -= ${program.text(line.amount.at)}${below}`;
    const test = program.text(line.test.at);
    return /\bnone\b/.test(test)
      ? `${above}if not (${test}) { return }${below}`
      : above.trimEnd() + below.replace(/^ *;/, "");
  }, program.text(body.at));
  return outdented(program, kept, at);
}

function copy(program: Program, at: Span, declaration: Span = at): string {
  return outdented(program, program.text(at), declaration);
}

function outdented(program: Program, text: string, { file, start }: Span): string {
  const source = program.sources[file]?.text ?? "";
  const margin = /^[ \t]*/.exec(source.slice(source.lastIndexOf("\n", start) + 1, start))?.[0] ?? "";
  return text.replaceAll("\r\n", "\n").replaceAll(`\n${margin}`, "\n");
}
