/** The changes that touch each rule, action, setting and row. */
import type { Span } from "../../language/index";
import type { Meaning } from "../checker/names/notes";
import type { Program } from "../checker/names/program";
import type { Changeable, GlobalSymbol, Placed, RowSymbol, SyntaxOf } from "../checker/names/symbols";
import { layerOf } from "../checker/names/visibility";
import type { Analysis } from "./analysis";
import type { Occurrence } from "./name-index";

export type Subject = Changeable | GlobalSymbol | RowSymbol;

export interface ChangeNote {
  /** A label reads like "amend (Dug in)". */
  readonly label: string;
  readonly at: Span;
}

export interface Changed {
  readonly kind: Subject["kind"];
  readonly name: string;
  readonly at: Span;
  /** The changes in the order in which they run, whichever of them are on. An example's own are left out. */
  readonly changes: readonly ChangeNote[];
}

type Change = Placed<SyntaxOf<"change" | "forbid" | "waive" | "set">>;

const ORDER = ["set", "waive", "forbid", "before", "instead of", "amend", "amend last", "after"] as const;

function wordOf({ syntax }: Change): (typeof ORDER)[number] {
  if (syntax.kind !== "change") return syntax.kind;
  return syntax.timing === "instead" ? "instead of" : syntax.timing === "amendLast" ? "amend last" : syntax.timing;
}

export function isSubject(meaning: Meaning): meaning is Subject {
  if (meaning.kind === "row") return meaning.table.columns.entries.length > 0;
  return ["rule", "phase", "turn", "action", "setting"].includes(meaning.kind);
}

function changesInOrder(program: Program): Change[] {
  return program
    .placedOf("change", "forbid", "waive", "set")
    .filter(({ group }) => group?.kind !== "example")
    .sort((a, b) => ORDER.indexOf(wordOf(a)) - ORDER.indexOf(wordOf(b)) || layerOf(a) - layerOf(b));
}

export function changesTo(
  { program, sources }: Analysis,
  { meaning, fellows }: Occurrence,
  all: readonly Change[] = changesInOrder(program),
): ChangeNote[] {
  if (!isSubject(meaning)) return [];
  const uses = new Set(fellows.map(({ at }) => at));
  return all.flatMap((change) => {
    const { syntax, group, section } = change;
    const names = syntax.kind === "set" ? syntax.path : [syntax.target, ...syntax.also].map(({ name }) => name);
    const name = names.find(({ at }) => uses.has(at));
    if (!name) return [];
    const credit = group
      ? group.title || group.name
      : (section ?? sources[name.at.file]?.path.replace(/^.*\/|\.rules$/g, ""));
    return [{ label: `${wordOf(change)} (${credit})`, at: name.at }];
  });
}

/** All that this file declares and a house rule can change. */
export function changeables(analysis: Analysis, file: number): Changed[] {
  const all = changesInOrder(analysis.program);
  return analysis
    .names()
    .inFile(file)
    .flatMap((found) => {
      const { meaning, declares, at } = found;
      if (!declares || !isSubject(meaning) || meaning.group?.kind === "example") return [];
      return [{ kind: meaning.kind, name: meaning.name, at, changes: changesTo(analysis, found, all) }];
    });
}
