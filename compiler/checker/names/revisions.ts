/** Finds what each `replace`, `remove` and `insert` is about. */
import type { Declaration, Span } from "../../../language/index";
import { cited, nameWords, sameWords, wordsOf } from "./citations";
import type { Program } from "./program";
import {
  type ActionSymbol,
  type GroupSymbol,
  type Placed,
  type Revising,
  type RowSymbol,
  type RuleSymbol,
  type SyntaxOf,
  symbolFor,
} from "./symbols";
import { isVisible, viewFrom } from "./visibility";

/** These declarations have no name, and their order matters. A replacement for one is a declaration like any other. */
export const ORDERED = [
  "change",
  "forbid",
  "waive",
  "set",
  "setup",
  "flow",
  "ending",
  "measure",
  "look",
  "legend",
  "map",
] as const;
/** Other code calls these declarations, so a replacement takes over their name. */
export const CALLED = ["rule", "phase", "turn", "action", "board"] as const;

export function isAmong(kinds: readonly Declaration["kind"][], { kind }: Declaration): boolean {
  return kinds.includes(kind);
}

export interface Citable {
  readonly words: readonly string[];
  readonly placed: Placed;
}

export type Cited =
  | { readonly kind: "declaration"; readonly placed: Placed }
  | { readonly kind: "row"; readonly row: RowSymbol }
  | { readonly kind: "requirement"; readonly action: ActionSymbol; readonly at: Span };

export function citables(program: Program): Citable[] {
  return program.placed
    .filter(
      ({ syntax, group, revises }) => !revises && group?.kind !== "example" && isAmong([...ORDERED, ...CALLED], syntax),
    )
    .map((placed) => ({ placed, words: wordsOf(program.text(placed.syntax.at)) }));
}

/** The declarations of that section, and of that scenario or house rule, where either is named. */
export function standingIn(all: readonly Citable[], group: GroupSymbol | null, section: string | null): Citable[] {
  return all.filter(({ placed }) => (!group || placed.group === group) && (!section || placed.section === section));
}

export function requirementsOf(program: Program, { body }: SyntaxOf<"action">): { words: string[]; at: Span }[] {
  return body.statements.flatMap(({ kind, at }) =>
    kind === "require" ? { at, words: wordsOf(program.text(at)) } : [],
  );
}

export function findRevised(program: Program): void {
  const all = program.revisions.length > 0 ? citables(program) : [];
  for (const revision of program.revisions) {
    const found = find(program, revision, all);
    if (!found) continue;
    program.revised.set(revision, found);
    const [successor] = revision.syntax.declarations;
    if (found.kind === "declaration" && successor?.kind === "turn")
      offerPass(program, revision, found.placed, successor);
    if (found.kind === "row" && successor) moveRows(program, revision, found.row, successor);
  }
}

function find(program: Program, revision: Revising, all: readonly Citable[]): Cited | null {
  const { syntax, group, inSection, inAction } = revision;
  const [successor] = syntax.declarations;
  const at = syntax.cited ?? successor?.at;
  if (!at || successor?.kind === "broken") return null;
  if (!group) {
    const hint = "Put it in a `house`, or change the declaration itself.";
    program.report.error(syntax.at, "Only a house rule, a scenario or an example revises the game.", hint);
    return null;
  }
  const words = wordsOf(program.text(at));
  const view = viewFrom(revision);
  const pick = <Candidate extends { readonly words: readonly string[] }>(
    candidates: readonly Candidate[],
    placeOf: (candidate: Candidate) => Span,
    hint: string,
  ): Candidate | null => {
    const found = cited(candidates, words, !syntax.cited);
    if (found.length === 1) return found[0] ?? null;
    const shown = syntax.cited ? program.quote(at, nameWords(words).join(" ")) : nameWords(words).join(" ");
    const near =
      found.length > 0 ? found : candidates.filter((other) => sameWords(nameWords(other.words), nameWords(words)));
    const related = near
      .slice(0, 5)
      .map((other) => ({ at: firstLine(program, placeOf(other)), label: "it could be this one" }));
    program.report.error(
      firstLine(program, at),
      found.length > 0 ? `Several declarations start with \`${shown}\`.` : `Nothing here starts with \`${shown}\`.`,
      {
        hint:
          found.length === 0
            ? hint
            : 'Put this `inside "Its section" { … }`, or give more of its first words, as in `replace OLD with NEW`.',
        related,
      },
    );
    return null;
  };

  if (inAction) {
    const action = program.changeables.find(inAction.text, view);
    program.notes?.mention(inAction, action);
    if (action?.kind !== "action" || action.source.kind !== "action") {
      const message = `There is no scenario, house rule or action called \`${inAction.text}\`.`;
      if (!program.isDoubtful(inAction.text))
        program.report.error(inAction.at, message, "A section's title stands in quotes.");
      return null;
    }
    const found = pick(
      requirementsOf(program, action.source),
      (each) => each.at,
      "Start as one of its `require` lines does. For a `costs` or `once per` line, replace the action.",
    );
    return found && { kind: "requirement", action, at: found.at };
  }
  const row = syntax.cited && findRow(program, revision, words);
  if (row) return { kind: "row", row };

  const earlier = all.filter(({ placed }) => isVisible(placed, view) && placed.group !== group);
  const hint =
    words[0] === "require"
      ? "A requirement is changed `inside its_action { … }`."
      : "Start as the game's line does, as in `action ram` or `Weapon.Bow`. What a scenario declares is changed `inside ThatScenario { … }`.";
  const host = group.kind === "part" ? (group.needs.at(-1) ?? null) : null;
  const found = pick(standingIn(earlier, host, inSection), ({ placed }) => placed.syntax.at, hint);
  return found && { kind: "declaration", placed: found.placed };
}

function findRow(program: Program, revision: Revising, words: readonly string[]): RowSymbol | null {
  const [table, name] =
    words.length === 1 ? [null, words[0]] : words.length === 3 && words[1] === "." ? [words[0], words[2]] : [];
  const [row, other] = program.rows
    .named(name ?? "")
    .filter((each) => isVisible(each, viewFrom(revision)) && (table ?? each.table.name) === each.table.name);
  const { cited: at } = revision.syntax;
  if (!row || other || !at) return null;
  program.notes?.mention({ text: row.name, at: { ...at, start: at.end - row.name.length } }, row);
  if (table) program.notes?.mention({ text: table, at: { ...at, end: at.start + table.length } }, row.table);
  return row;
}

export function firstLine(program: Program, at: Span): Span {
  return { ...at, end: at.start + (/^[^\r\n]*/.exec(program.text(at))?.[0].length ?? 0) };
}

/** A turn that becomes `optional` needs a `pass` of its own. */
function offerPass(program: Program, revision: Revising, { syntax }: Placed, successor: SyntaxOf<"turn">): void {
  const turn: RuleSymbol | undefined = program.rules.find((rule) => rule.syntax === syntax);
  if (!turn || syntax.kind !== "turn" || syntax.optional || !successor.optional) return;
  const symbol = symbolFor({ text: "pass", at: successor.name.at }, revision, null, program.actions.length);
  program.actions.push({ kind: "action", source: turn, ...symbol });
}

/** Rows compare by their index. Those of a house rule that is off are skipped, so they can stand anywhere. */
function moveRows(program: Program, { syntax }: Revising, anchor: RowSymbol, successor: Declaration): void {
  const { entries } = anchor.table.rows;
  const isNew = ({ at }: RowSymbol): boolean =>
    at.file === successor.at.file && at.start >= successor.at.start && at.end <= successor.at.end;
  const moved = entries.filter(isNew);
  if (syntax.verb === "replace" || moved.length === 0) {
    const hint = `Change a cell with \`set\`, or write \`insert extend table ${anchor.table.name} { … } above ${anchor.name}\`.`;
    program.report.error(firstLine(program, syntax.at), "Only new rows of its own table can stand beside a row.", hint);
    return;
  }
  const others = entries.filter((row) => !isNew(row));
  const place = others.indexOf(anchor) + (syntax.verb === "below" ? 1 : 0);
  for (const [index, row] of others.toSpliced(place, 0, ...moved).entries()) {
    entries[index] = row;
    row.index = index;
  }
}
