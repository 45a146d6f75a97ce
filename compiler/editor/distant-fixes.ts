/** Edits at some other place than the error's that may mend it. They are guesses, which `fixFor` tries. */
import { type Diagnostic, lexemesOf, type Span } from "../../language/index";
import type { Program } from "../checker/names/program";
import type { GroupSymbol, Placed } from "../checker/names/symbols";
import type { Analysis, Edit } from "./analysis";
import { ownParameters } from "./describe";

export function* distantFixes(analysis: Analysis, { at, related = [] }: Diagnostic): Generator<Edit | null> {
  if (!at) return;
  const { program } = analysis;
  const around = program.placed.filter(({ syntax }) => holds(syntax.at, at));
  yield listParameter(program, around.at(-1), program.text(at));
  for (const other of related) {
    const owner = program.placed.findLast(({ syntax }) => holds(syntax.at, other.at))?.group;
    if (owner) yield linkGroup(program, around, owner);
  }
  yield makeVariable(analysis, at);
}

function holds(outer: Span, inner: Span): boolean {
  return outer.file === inner.file && outer.start <= inner.start && inner.end <= outer.end;
}

function insert({ file }: Span, offset: number, text: string): Edit {
  return { at: { file, start: offset, end: offset }, text };
}

/** A `let` that is assigned to becomes a `var`. */
function makeVariable(analysis: Analysis, { file, start }: Span): Edit | null {
  const name = analysis
    .names()
    .at(file, start)
    ?.fellows.find(({ declares }) => declares)?.at;
  const word = name?.file === file && lexemesOf(analysis.program.text({ file, start: 0, end: name.start })).at(-1);
  return word && word.text === "let" ? { at: { file, start: word.start, end: word.end }, text: "var" } : null;
}

/** A change that uses a parameter of its rule comes to list it. */
function listParameter(program: Program, placed: Placed | undefined, name: string): Edit | null {
  const syntax = placed?.syntax;
  if (!syntax || !("target" in syntax)) return null;
  const target = [syntax.target, "within" in syntax ? syntax.within : null].find((each) => {
    const rule = each && program.changeables.named(each.name.text)[0];
    return rule && ownParameters(program, rule).some((local) => local.name === name);
  });
  if (!target || target.parameters.some((listed) => listed.name.text === name)) return null;
  const last = target.parameters.at(-1);
  if (last) return insert(target.at, (last.alias ?? last.name).at.end, `, ${name}`);
  return { at: { ...target.at, start: target.name.at.end }, text: `(${name})` };
}

/** The example, question, scenario or house rule around an error comes to name the group that has what it lacks. */
function linkGroup(program: Program, around: readonly Placed[], owner: GroupSymbol): Edit | null {
  const staged = around.find(({ syntax }) => syntax.kind === "example" || syntax.kind === "odds")?.syntax;
  const group = around.at(-1)?.group;
  const at = staged?.at ?? group?.at;
  if (!at) return null;
  const lexemes = lexemesOf(program.sources[at.file]?.text ?? "").filter(({ start }) => start >= at.start);
  const heading = lexemes.slice(
    0,
    lexemes.findIndex(({ text }) => text === "{" || text === "=>"),
  );
  const isScenario = owner.kind === "scenario";
  const word = staged ? (isScenario ? "in" : "with") : isScenario && group?.kind === "scenario" ? "extends" : "needs";
  const first = heading[heading.findIndex(({ text }) => text === word) + 1 || heading.length];
  if (first) return word === "in" || word === "extends" ? null : insert(at, first.start, `${owner.name}, `);
  const before = word === "with" ? heading.at(-1) : heading.find(({ kind }) => kind === "text");
  return before ? insert(at, before.end, ` ${word} ${owner.name}`) : null;
}
