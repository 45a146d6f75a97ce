/**
 * Turns edits to a shipped file into the changes of a house rule.
 *
 * Invariant: no typed text is dropped. It works on lines, since the edited text may be half typed, and whatever has no
 * form as a change is kept in a comment. Guarded by house-rule.test.ts.
 */
import { diffArrays } from "diff";
import { type Declaration, locate, parse, type Span } from "../../language/index";

export interface Draft {
  /** Declarations and comments for the body of a `house`, not indented. */
  readonly changes: readonly string[];
}

/** Lines `from` up to, but without, `to` became `added`. Lines count from 0. */
interface Hunk {
  readonly from: number;
  readonly to: number;
  readonly added: readonly string[];
}

/** A declaration or table row, with the way to say an edit of its lines as a change. */
interface Unit {
  readonly from: number;
  readonly to: number;
  readonly convert: (edited: string) => string | null;
}

export function draftChanges(original: string, edited: string): Draft {
  const lines = original.split("\n");
  const units = parse(original, 0).tree.declarations.flatMap((declaration) => unitsOf(declaration, original));
  const groups = new Map<Unit | Hunk, Hunk[]>();
  for (const hunk of hunksOf(lines, edited.split("\n"))) {
    const owner = units.find((unit) => holds(unit, hunk)) ?? hunk;
    groups.set(owner, [...(groups.get(owner) ?? []), hunk]);
  }
  const changes = [...groups].map(([owner, hunks]) => {
    const text = applied(lines, owner, hunks);
    const change = "convert" in owner ? owner.convert(text) : newDeclarations(owner, text);
    return change === null ? hunks.map((hunk) => asComment(lines, hunk)).join("\n") : outdent(change, text);
  });
  return { changes: changes.filter((change) => change.trim() !== "") };
}

function hunksOf(before: string[], after: string[]): Hunk[] {
  const hunks: Hunk[] = [];
  let line = 0;
  for (const { added, removed, value } of diffArrays(before, after)) {
    const from = line;
    if (!added) line += value.length;
    if (!added && !removed) continue;
    const last = hunks.at(-1)?.to === from ? hunks.pop() : undefined;
    hunks.push({ from: last?.from ?? from, to: line, added: [...(last?.added ?? []), ...(added ? value : [])] });
  }
  // Neighbouring lines that were each edited may belong to different declarations.
  return hunks.flatMap((hunk) =>
    hunk.added.length === hunk.to - hunk.from
      ? hunk.added.map((text, index) => ({ from: hunk.from + index, to: hunk.from + index + 1, added: [text] }))
      : [hunk],
  );
}

function holds(unit: Unit, { from, to }: Hunk): boolean {
  return from === to ? unit.from < from && from < unit.to : unit.from <= from && to <= unit.to;
}

function applied(lines: readonly string[], range: Unit | Hunk, hunks: readonly Hunk[]): string {
  const result = lines.slice(range.from, range.to);
  for (const { from, to, added } of hunks.toReversed()) result.splice(from - range.from, to - from, ...added);
  return result.join("\n");
}

function unitsOf(declaration: Declaration, source: string): Unit[] {
  const lineStart = (offset: number): number => source.slice(0, offset).lastIndexOf("\n") + 1;
  const unit = (name: Span, end: number, convert: Unit["convert"]): Unit => ({
    from: locate(source, name.start).line - 1,
    to: locate(source, end - 1).line,
    convert,
  });
  /** For a declaration that can be changed as long as its text up to `cut` stays as it was. */
  const from = (name: Span, cut: number, write: (rest: string) => string): Unit[] => {
    const head = source.slice(lineStart(name.start), cut);
    return [unit(name, declaration.at.end, (text) => (text.startsWith(head) ? write(text.slice(head.length)) : null))];
  };

  switch (declaration.kind) {
    case "section":
      return declaration.declarations.flatMap((inner) => unitsOf(inner, source));
    case "setting": {
      const { name, value } = declaration;
      return from(name.at, source.lastIndexOf("=", value.at.start), (rest) => `set ${name.text} ${rest}`);
    }
    case "rule":
    case "phase": {
      const { name, body } = declaration;
      const cut = body.kind === "block" ? body.at.start : source.lastIndexOf("=>", body.at.start);
      return from(name.at, cut, (rest) => insteadOf(declaration, rest));
    }
    case "action": {
      // An action keeps its requirements, but a change doesn't see the `let` names among them.
      const { name, body } = declaration;
      const checks = body.statements.slice(0, body.statements.findLastIndex(({ kind }) => kind === "require") + 1);
      const lets = checks
        .filter(({ kind }) => kind === "let")
        .map(({ at }) => source.slice(lineStart(at.start), at.end));
      const opening = ["{", ...lets].join("\n");
      return from(name.at, checks.at(-1)?.at.end ?? body.at.start + 1, (rest) =>
        insteadOf(declaration, opening + rest),
      );
    }
    case "table":
      return declaration.rows.map(({ name }) => {
        const row = source.slice(lineStart(name.at.start)).split("\n", 1).join("");
        return unit(name.at, name.at.end, (text) => setCells(declaration, row, text));
      });
    default:
      return [unit(declaration.at, declaration.at.end, () => null)];
  }
}

function insteadOf(rule: Extract<Declaration, { kind: "rule" | "phase" | "action" }>, body: string): string {
  const words = new Set(body.match(/[\p{L}\p{N}_]+/gu));
  const wanted = rule.parameters.map(({ name }) => name.text).filter((name) => words.has(name));
  return `instead of ${rule.name.text}${wanted.length > 0 ? `(${wanted.join(", ")})` : ""} ${body}`;
}

function setCells(table: Extract<Declaration, { kind: "table" }>, original: string, edited: string): string | null {
  const cellsOf = (row: string): string[] => row.split("|").map((cell) => cell.trim());
  const before = cellsOf(original);
  const after = cellsOf(edited);
  if (before.length !== after.length) return null;
  const sets: string[] = [];
  for (const [index, cell] of after.entries()) {
    if (cell === before[index]) continue;
    const column = table.columns[index - 2];
    if (!column || cell === "") return null;
    sets.push(`set ${table.name.text}.${before[1]}.${column.name.text} = ${cell}`);
  }
  return sets.join("\n");
}

function newDeclarations({ from, to }: Hunk, text: string): string | null {
  return from === to && parse(`house H "H" {\n${text}\n}`, 0).diagnostics.length === 0 ? text.trim() : null;
}

function asComment(lines: readonly string[], { from, to, added }: Hunk): string {
  const quote = (label: string, texts: readonly string[]): string[] =>
    texts.filter((text) => text.trim() !== "").map((text) => `//   ${label} ${text.trim()}`);
  const quoted = [...quote("was:", lines.slice(from, to)), ...quote("now:", added)];
  return quoted.length === 0 ? "" : ["// This edit has to be written as a change by hand:", ...quoted].join("\n");
}

/** Takes the indentation of the original's first line off the lines that follow. */
function outdent(change: string, original: string): string {
  const margin = /^\n*([ \t]*)/.exec(original)?.[1] ?? "";
  return change.replaceAll(`\n${margin}`, "\n");
}
