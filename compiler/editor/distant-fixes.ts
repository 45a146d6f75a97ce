/** Fixes that edit some other place than the error's, which only an index of names can find. */
import type { Diagnostic, Span } from "../../language/index";
import type { Program } from "../checker/names/program";
import type { Placed } from "../checker/names/symbols";
import type { Analysis, Edit } from "./analysis";
import { ownParameters } from "./describe";

export function withFix(analysis: Analysis, diagnostic: Diagnostic): Diagnostic {
  const { at, hint = "", fix: known, severity } = diagnostic;
  if (!at || known || severity !== "error") return diagnostic;
  const { program } = analysis;
  const around = program.placed.filter(
    ({ syntax }) => syntax.at.file === at.file && syntax.at.start <= at.start && at.end <= syntax.at.end,
  );
  const [, word, group] = /^Add `(needs|extends|with|in) (\S+)` after the title/.exec(hint) ?? [];
  const fix = hint.startsWith("Declare it with `var ")
    ? makeVariable(analysis, at)
    : word && group
      ? linkGroup(program, around[0], word, group)
      : listParameter(program, around.at(-1), program.text(at), hint);
  return fix ? { ...diagnostic, fix } : diagnostic;
}

function insert({ file }: Span, offset: number, text: string): Edit {
  return { at: { file, start: offset, end: offset }, text };
}

function makeVariable(analysis: Analysis, { file, start }: Span): Edit | null {
  const name = analysis
    .names()
    .at(file, start)
    ?.fellows.find(({ declares }) => declares)?.at;
  const word = name && /let\s+$/.exec(analysis.program.text({ ...name, start: 0, end: name.start }));
  return word ? { at: { file, start: word.index, end: word.index + "let".length }, text: "var" } : null;
}

function listParameter(program: Program, placed: Placed | undefined, name: string, hint: string): Edit | null {
  const syntax = placed?.syntax;
  if (!syntax || !("target" in syntax) || !hint.startsWith("A change lists the parameters")) return null;
  const target = [syntax.target, "within" in syntax ? syntax.within : null].find((each) => {
    const rule = each && program.changeables.named(each.name.text)[0];
    return rule && ownParameters(program, rule).some((local) => local.name === name);
  });
  if (!target) return null;
  const last = target.parameters.at(-1);
  if (last) return insert(target.at, (last.alias ?? last.name).at.end, `, ${name}`);
  return { at: { ...target.at, start: target.name.at.end }, text: `(${name})` };
}

function linkGroup(program: Program, placed: Placed | undefined, word: string, group: string): Edit | null {
  const from = word === "in" || word === "with" ? placed?.syntax.at : placed?.group?.at;
  const rest = from && program.sources[from.file]?.text.slice(from.start);
  const [, title, clauses = ""] = /^([^"\n]*"(?:[^"\\\n]|\\.)*")([^{=\n]*)/.exec(rest ?? "") ?? [];
  if (!from || !title) return null;
  const end = from.start + title.length;
  const same = new RegExp(` ${word} +`).exec(clauses);
  if (same)
    return word === "in" || word === "extends" ? null : insert(from, end + same.index + same[0].length, `${group}, `);
  return insert(from, word === "with" ? end + clauses.trimEnd().length : end, ` ${word} ${group}`);
}
