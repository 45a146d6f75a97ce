/** What a caller passes in beside the files. Each is a source of its own, so that an error can point into it. */
import { type Diagnostic, type Expression, type Name, parseExpression, type Span } from "../../language/index";
import { SETTING_PATH } from "../../runtime/bundle/bundle";
import type { GroupName } from "../checker/names/groups";
import type { Files } from "./load";

export interface Override {
  readonly path: readonly Name[];
  readonly text: string;
  readonly value: Expression;
  /** The syntax errors in the value, which don't count if it turns out to be bare text. */
  readonly diagnostics: readonly Diagnostic[];
  readonly at: Span;
}

export interface TypedQuestion {
  readonly text: string;
  readonly value: Expression;
  readonly scenario: GroupName | null;
  readonly houses: readonly GroupName[];
  readonly rollsEachTerm: boolean;
}

export interface Inputs {
  readonly overrides: readonly Override[];
  readonly question: TypedQuestion | null;
}

export function readOverride(files: Files, name: string, text: string): Override {
  return overrideAt(files.sources.push({ path: SETTING_PATH, text: `${name}=${text}` }) - 1, 0, name, text);
}

/** Reads `name=text`, which stands at that offset of a source. */
export function overrideAt(file: number, offset: number, name: string, text: string): Override {
  let start = offset;
  const path = name.split(".").map((part): Name => {
    const at = { file, start, end: start + part.length };
    start = at.end + 1;
    return { text: part.trim().normalize(), at };
  });
  const { expression, diagnostics } = parseExpression(" ".repeat(start) + text, file);
  return { path, text, value: expression, diagnostics, at: { file, start: offset, end: start + text.length } };
}

export function readQuestion(
  files: Files,
  { text, scenario, houses = [] }: { text: string; scenario?: string; houses?: readonly string[] },
  rollsEachTerm: boolean,
): TypedQuestion {
  const file = files.sources.push({ path: "question", text }) - 1;
  const { expression, diagnostics } = parseExpression(asRollersRead(text), file);
  for (const diagnostic of diagnostics) files.report.add(diagnostic);
  const named = (name: string): GroupName => ({ text: name.normalize(), at: null });
  return {
    text,
    value: expression,
    scenario: scenario === undefined ? null : named(scenario),
    houses: houses.map(named),
    rollsEachTerm,
  };
}

const TEXT = /"(?:[^"\\]|\\.)*"/.source;
/** After dice or a number, brackets can't take an item out of a list. */
const LABEL = /(?<=(?<![\p{L}\p{N}_.])(?:\d+|\d*[dD][\d%F][\w!<>=]*)\)? *)\[[^[\]]*\p{L}[^[\]]*\]/u.source;
const TYPED = new RegExp(`${TEXT}|//|#.*|/\\*.*?\\*/|${LABEL}`, "gu");

/** In a typed question `//` divides, and labels and remarks mean nothing. Every letter keeps its place. */
function asRollersRead(text: string): string {
  return text.replace(TYPED, (found, offset: number) => {
    if (found.startsWith('"')) return found;
    if (found === "//") return "/ ";
    // Brackets around anything but dice and numbers may hold a list.
    const before = text.slice(0, offset).replace(/\[[^[\]]*\]/g, "");
    const mayBeIndex =
      found.startsWith("[") && /\) *$/.test(before) && /(?<![\w!%])(?![dD][\d%F])\p{L}|\.\./u.test(before);
    return mayBeIndex ? found : " ".repeat(found.length);
  });
}
