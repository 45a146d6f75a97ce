import { KEYWORDS, lexemesOf } from "../../../language/index";
import type { Program } from "../../checker/names/program";
import type { Analysis } from "../analysis";
import { type Cursor, cursorAt } from "../cursor";
import { calleeOf, parameterName } from "../signature";
import { AFTER_VALUES, DECLARATIONS, OWN_STATEMENTS, STATEMENTS } from "./forms";
import { completeHeading } from "./headings";
import { type Completion, keywords } from "./items";
import { probe } from "./probe";
import { completeMember, completeValue } from "./values";

export interface Completions {
  /** The word that a completion replaces. */
  readonly start: number;
  readonly end: number;
  /** The best completion comes first. The editor narrows them by what is typed. */
  readonly items: readonly Completion[];
}

const HOLD_DECLARATIONS: readonly (string | null)[] = [null, "section", "house", "scenario"];

/** `text` is the file as it is now. The analysis may be of a moment ago. */
export function complete({ program }: Analysis, text: string, offset: number): Completions {
  const cursor = cursorAt(text, offset);
  const isNumber = /\d/.test(text.slice(cursor.word.start, offset).charAt(0));
  const items = new Map<string, Completion>();
  for (const item of cursor.inProse || isNumber ? [] : candidates(program, cursor)) {
    const known = items.get(item.label);
    // A nearer name hides a further one, but of two rows the one that fits is meant.
    if (!known || (known.category === "row" && item.rank < known.rank)) items.set(item.label, item);
  }
  return { ...cursor.word, items: [...items.values()].sort((a, b) => a.rank - b.rank) };
}

function candidates(program: Program, cursor: Cursor): Completion[] {
  const { line, block, closers, after } = cursor;
  const heading = completeHeading(program, cursor);
  if (heading) return heading;
  if (followsValue(line)) return keywords(AFTER_VALUES);
  const startsLine = closers === "" && /(?:^|[{;] *)$/.test(line) && !/"[^"]*\{ *$/.test(line.replace(/"[^"{]*"/g, ""));
  const goesOn = /(?:=>|[=+*,-]|\b(?:and|or))\s*$/.test(cursor.before.replace(/\/\/.*/g, ""));
  if (startsLine && !goesOn && HOLD_DECLARATIONS.includes(block)) return keywords(DECLARATIONS);

  const slot = probe(program, cursor);
  if (!slot) return [];
  if (slot.receiver) return completeMember(slot.context, slot.receiver, after);
  const isStatement = startsLine && !goesOn && !slot.wanted;
  const statements = isStatement ? [...(OWN_STATEMENTS[slot.context.site.kind] ?? []), ...STATEMENTS] : [];
  return [...keywords(statements, 2), ...labels(program, cursor), ...completeValue(slot, after)];
}

function followsValue(line: string): boolean {
  const last = lexemesOf(line).at(-1);
  if (!last || !line.endsWith(" ")) return false;
  if (last.kind === "name") return !KEYWORDS.includes(last.text);
  return last.kind === "number" || /^(?:[)\]]|true|false|none|".*")$/.test(last.text);
}

/** The names of the parameters or fields that the call hasn't been given yet. */
function labels(program: Program, { call, before }: Cursor): Completion[] {
  if (!call || !/[(,]\s*$/.test(before)) return [];
  const isSpawn = call.lead === "spawn";
  const passed = isSpawn ? 0 : call.labels.filter((label) => label === null).length - 1;
  return (calleeOf(program, call)?.parameters ?? []).slice(passed).flatMap((detail): Completion[] => {
    const name = parameterName(detail);
    const isOptional = detail.includes(" = ");
    if (call.labels.includes(name) || !(isSpawn || isOptional)) return [];
    const rank = isSpawn ? Number(isOptional) - 2 : 4;
    return [{ label: `${name}:`, category: "field", detail, doc: null, snippet: `${name}: `, rank }];
  });
}
