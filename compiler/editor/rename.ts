/** Invariant: a rename changes what no name means. It is tried first, and refused if it would. */

import { lexemesOf, type Span } from "../../language/index";
import type { Placed, SyntaxOf } from "../checker/names/symbols";
import { bundleAround, isSheetPath, isShippedPath } from "../sources/paths";
import { type Analysis, analyse, applyEdits, type Edit } from "./analysis";
import type { Occurrence } from "./name-index";

export interface Refusal {
  readonly refusal: string;
}

/** The table and the log find these fields and columns by their names. */
const KNOWN_MEMBERS: readonly string[] = ["name", "owner", "at", "footprint", "facing"];

function refuseMember(name: string, { meaning }: Occurrence): Refusal | null {
  const isKnown =
    meaning.kind === "field" ? KNOWN_MEMBERS.includes(name) : meaning.kind === "column" && name === "name";
  return isKnown ? { refusal: `A ${meaning.kind} called “${name}” means something special to the game.` } : null;
}

/** A column is declared among the rules, but its sheet's header names it too. */
function isInSheet({ program, sources }: Analysis, { at }: Occurrence): boolean {
  const heads = ({ syntax }: Placed<SyntaxOf<"table">>): boolean =>
    Boolean(syntax.sheet) && syntax.columns.some(({ name }) => name.at === at);
  return isSheetPath(sources[at.file]?.path ?? "") || program.placedOf("table").some(heads);
}

/** The name at the cursor, if it can be renamed. */
export function renameTarget(analysis: Analysis, file: number, offset: number): { at: Span } | Refusal {
  const found = analysis.names().at(file, offset);
  if (!found) return { refusal: "Put the cursor on a name to rename it." };
  const name = analysis.program.text(found.at);
  if (!found.fellows.some(({ declares }) => declares)) return { refusal: `“${name}” is part of the language.` };
  if (found.fellows.some(({ at }) => isShippedPath(analysis.sources[at.file]?.path ?? "")))
    return { refusal: `“${name}” belongs to a shipped game. Make a copy of the game to rename it.` };
  if (found.fellows.some(({ at }) => bundleAround(analysis.sources[at.file]?.path ?? "") !== ""))
    return { refusal: `“${name}” belongs to a bundle. Rename it in the rules that the bundle was built from.` };
  if (found.fellows.some((fellow) => isInSheet(analysis, fellow)))
    return { refusal: `“${name}” stands in a spreadsheet, so it has to be renamed there first.` };
  return refuseMember(name, found) ?? { at: found.at };
}

export function rename(analysis: Analysis, file: number, offset: number, name: string): { edits: Edit[] } | Refusal {
  const target = renameTarget(analysis, file, offset);
  if ("refusal" in target) return target;
  const [word] = lexemesOf(name);
  if (word?.kind !== "name" || word.text !== name)
    return { refusal: `“${name}” can't be a name. Use letters, digits and _, and no reserved word or die.` };

  const { occurrences } = analysis.names();
  const fellows = analysis.names().at(file, offset)?.fellows ?? [];
  const special = fellows[0] && refuseMember(name, fellows[0]);
  if (special) return special;
  const shorthands = new Set(occurrences.filter(({ isShorthand }) => isShorthand).map(({ at }) => at));
  const edits = fellows.map(({ at, isShorthand }): Edit => {
    const old = analysis.program.text(at);
    return { at, text: isShorthand ? `${name}: ${old}` : shorthands.has(at) ? `${old}: ${name}` : name };
  });

  const texts = new Map(
    analysis.sources.map(({ path, text }, index) => [
      path,
      applyEdits(
        text,
        edits.filter(({ at }) => at.file === index),
      ),
    ]),
  );
  const after = analyse(analysis.sources[0]?.path ?? "", (path) => texts.get(path) ?? analysis.read(path));
  if (
    errorsIn(after) > errorsIn(analysis) ||
    (errorsIn(after) === errorsIn(analysis) && shapeOf(after) !== shapeOf(analysis))
  )
    return { refusal: `“${name}” already means something else where this name is used.` };
  return { edits };
}

function errorsIn({ diagnostics }: Analysis): number {
  return diagnostics.filter(({ severity }) => severity === "error").length;
}

/** Which written names are the same as which, whatever they are called. */
function shapeOf(analysis: Analysis): string {
  const numbers = new Map<object, number>();
  return analysis
    .names()
    .occurrences.map(({ fellows }) => {
      if (!numbers.has(fellows)) numbers.set(fellows, numbers.size);
      return numbers.get(fellows);
    })
    .join();
}
