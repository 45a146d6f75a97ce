import { diffArrays } from "diff";
import type { Statement } from "../../language/index";
import { cited, wordsOf } from "../checker/names/citations";
import type { Program } from "../checker/names/program";
import { requirementsOf } from "../checker/names/revisions";
import type { Placed, SyntaxOf } from "../checker/names/symbols";
import { citationsOf } from "./citing";
import { type Clause, clause, meaning, type Versions, written } from "./difference";

type Action = SyntaxOf<"action">;

/** The clauses for an action whose `require` lines were changed or taken out. Null if anything else differs. */
export function changedRequirements({ old, next }: Versions, placed: Placed<Action>, after: Action): Clause[] | null {
  const before = placed.syntax;
  const head = (program: Program, { at, body }: Action): string =>
    meaning(program, { at: { ...at, end: body.at.start } });
  if (head(old, before) !== head(next, after)) return null;

  const [olds, nexts] = [[...before.body.statements], [...after.body.statements]];
  const edits: { was: Statement; now?: Statement }[] = [];
  let open: typeof edits = [];
  for (const { added, removed, count } of diffArrays(
    olds.map((each) => meaning(old, each)),
    nexts.map((each) => meaning(next, each)),
  )) {
    const [gone, come] = [added ? [] : olds.splice(0, count), removed ? [] : nexts.splice(0, count)];
    if (added) {
      if (come.length > open.length) return null;
      for (const [index, edit] of open.entries()) edit.now = come[index];
    }
    open = removed ? gone.map((was) => ({ was })) : [];
    edits.push(...open);
  }
  if (!edits.every(({ was, now }) => was.kind === "require" && (now?.kind ?? "require") === "require")) return null;
  // A test against `none` lets the lines below it take the value for granted, and they were compiled so.
  if (edits.some(({ was }) => wordsOf(old.text(was.at)).includes("none"))) return null;

  const candidates = requirementsOf(old, before);
  const clauses = edits.flatMap(({ was, now }) => {
    const finds = (text: string, own: boolean): boolean => {
      const [found, other] = cited(candidates, wordsOf(text), own);
      return found?.at === was.at && !other;
    };
    const citation = citationsOf(written(old, was.at)).find((text) => finds(text, false));
    const successor = now && written(next, now.at);
    if (!citation) return [];
    const text = !successor
      ? `remove ${citation}`
      : finds(successor, true)
        ? `replace ${successor}`
        : `replace ${citation}\nwith ${successor}`;
    return clause(placed, text, before.name.text);
  });
  return clauses.length === edits.length ? clauses : null;
}
