/** `replace`, `remove` and `insert`. They are translated last, since they point into the bundle's lists. */
import type { Declaration } from "../../../language/index";
import { type Bundle, type Declared, LISTS, type List, type Revision } from "../../../runtime/bundle/bundle";
import type { Expression, Local, Span } from "../../../runtime/bundle/code";
import { nameWords, wordsOf } from "../names/citations";
import type { Context } from "../names/context";
import type { Program } from "../names/program";
import { CALLED, type Cited, firstLine, isAmong } from "../names/revisions";
import {
  type ActionSymbol,
  declared,
  type GroupSymbol,
  type Placed,
  type Revising,
  type RuleSymbol,
  symbolFor,
} from "../names/symbols";
import { layerOf, viewFrom } from "../names/visibility";
import { BOOL, sameType } from "../types/types";
import { headingOfAction, translateAction } from "./actions";
import { shapeOf, translateBoard } from "./boards";
import { checkRequirement } from "./requirements";
import { parametersOf, resultOf, translateRule } from "./rules";

type Lists = Pick<Bundle, List>;
type Heading = Declared & { readonly subject: string };

export function translateRevisions(program: Program, lists: Lists): Revision[] {
  return [...program.revised].flatMap(([revision, old]) => translate(program, lists, revision, old));
}

function translate(program: Program, lists: Lists, revision: Revising, old: Cited): Revision[] {
  const { verb, doc, at, declarations } = revision.syntax;
  const [successor] = declarations;
  const heading = (subject: string): Heading => ({ ...declared(revision, doc, firstLine(program, at)), subject });
  const nameOf = (span: Span): string =>
    nameWords(wordsOf(program.text(span)))
      .join(" ")
      .replaceAll(" . ", ".");
  const refuse = (message: string, hint: string): [] => {
    program.report.error(firstLine(program, at), message, hint);
    return [];
  };

  if (old.kind === "row") {
    const { table, index, name } = old.row;
    return successor ? [] : [{ ...heading(name), kind: "row", index: table.index, row: index }];
  }
  if (old.kind === "requirement") {
    const check = program.requirements.get(old.at);
    if (successor && (verb !== "replace" || successor.kind !== "require"))
      return refuse("Only a requirement can take the place of a requirement.", "Add one with `forbid`.");
    if (!check) return [];
    const context = { ...check.context, group: revision.group, view: viewFrom(revision) };
    const by = successor?.kind === "require" ? checkRequirement(context, successor.statement) : null;
    return [{ ...heading(old.action.name), kind: "requirement", index: old.action.index, check: check.index, by }];
  }

  const { syntax } = old.placed;
  const subject = nameOf(syntax.at);
  if (verb === "replace" && successor && isAmong(CALLED, syntax)) {
    const found = standIn(program, revision, syntax, successor, heading(subject));
    return typeof found === "string" ? refuse(`This can't take the place of \`${subject}\`.`, found) : found;
  }
  const isUncalled = syntax.kind === "rule" && syntax.word !== undefined;
  if (isAmong(["rule", "phase", "turn", "board"], syntax) && !(isUncalled && verb === "remove"))
    return refuse(
      `Other rules may need \`${subject}\`, so it stays where it is.`,
      "Give it another body with `replace`.",
    );
  const isSet = syntax.kind === "set";
  const list = LISTS.find((name) => name !== "upkeeps" && indexesIn(lists[name], syntax.at).length > 0);
  const olds = list ? indexesIn(lists[list], syntax.at) : [];
  const by = list && successor ? indexesIn(lists[list], successor.at) : [];
  if (program.hasErrors) return [];
  if (!list || (successor && by.length === 0)) {
    const hint = isSet
      ? "Write another `set`."
      : "Take the old one out with `remove`, and write the new one by itself.";
    return refuse(`This isn't of the same sort as \`${subject}\`.`, hint);
  }
  if (verb === "above" || verb === "below") {
    const index = (verb === "above" ? olds[0] : olds.at(-1)) ?? 0;
    return [{ ...heading(subject), kind: "insert", list, index, by, above: verb === "above" }];
  }
  return olds.map((index, place) => ({ ...heading(subject), kind: "replace", list, index, by: place === 0 ? by : [] }));
}

/** What one written declaration became: `forbid fire, move` is two changes. */
function indexesIn(list: readonly Declared[], { file, start, end }: Span): number[] {
  return list.flatMap(({ at }, index) => (at.file === file && at.start >= start && at.start < end ? index : []));
}

const SAME_PARAMETERS =
  "Other rules call it, so it keeps its name, its parameters and their types, and the type of its result.";

/** The revisions that put `next` in the place of `old`, or else why it doesn't fit there. */
function standIn(
  program: Program,
  revision: Revising,
  old: Declaration,
  next: Declaration,
  heading: Heading,
): Revision[] | string {
  if (
    next.kind !== old.kind ||
    !("name" in next) ||
    !next.name ||
    !("name" in old) ||
    next.name.text !== old.name?.text
  )
    return SAME_PARAMETERS;
  const symbolAt = (index: number, doc: string | null): ReturnType<typeof symbolFor> =>
    symbolFor(next.name ?? { text: "", at: next.at }, revision, heading.doc ?? doc, index);

  const board = program.boards.find(({ syntax }) => syntax === old);
  if (board && next.kind === "board") {
    program.notes?.mention(next.name, board);
    const symbol = { ...board, ...symbolAt(board.index, board.doc), syntax: next };
    if (shapeOf(symbol) !== shapeOf(board)) return "A board can change its size, but not its shape.";
    return [{ ...heading, kind: "board", index: board.index, sizes: translateBoard(program, symbol).sizes }];
  }

  const action = program.actions.find(({ source }) => source === old);
  if (action && next.kind === "action") {
    program.notes?.mention(next.name, action);
    const symbol: ActionSymbol = { kind: "action", source: next, ...symbolAt(action.index, action.doc) };
    const seen = (each: ActionSymbol): Local[] => {
      const { context, parameters } = headingOfAction(program, each);
      return [...context, ...parameters.map(({ item }) => item)];
    };
    const by = translateAction(program, symbol);
    if (!sameLocals(seen(action), seen(symbol)))
      return `${SAME_PARAMETERS} Or \`remove\` it, and add one with another name.`;
    return [{ ...heading, kind: "action", index: action.index, by }];
  }

  const rule = program.rules.find(({ syntax }) => syntax === old);
  if (!rule || (next.kind !== "rule" && next.kind !== "phase" && next.kind !== "turn")) return SAME_PARAMETERS;
  program.notes?.mention(next.name, rule);
  const symbol: RuleSymbol = { kind: next.kind, syntax: next, ...symbolAt(rule.index, rule.doc) };
  const result = resultOf(program, rule);
  if (next.kind !== "turn" && !next.result && result.kind !== "never") symbol.result = result;
  const by = translateRule(program, symbol);
  const keepsDefaults = rule.syntax.parameters.every(
    ({ fallback }, index) => !fallback || next.parameters[index]?.fallback,
  );
  const fits = sameLocals(parametersOf(program, rule), by.parameters) && sameType(resultOf(program, symbol), result);
  if (!fits || !keepsDefaults) return SAME_PARAMETERS;
  const pass = program.actions.find(({ source, group }) => source === rule && group === rule.group);
  const lostPass: Revision[] =
    pass && by.kind === "turn" && !by.optional
      ? [{ ...heading, kind: "replace", list: "actions", index: pass.index, by: [] }]
      : [];
  return [{ ...heading, kind: "rule", index: rule.index, by }, ...lostPass];
}

function sameLocals(old: readonly Local[], next: readonly Local[]): boolean {
  return (
    old.length === next.length &&
    old.every(({ name, type }, index) => next[index]?.name === name && sameType(next[index].type, type))
  );
}

/**
 * Some parts of a rule, such as a parameter's default, are copied into each use. There the value depends on which
 * replacement of the rule is on. `translate` gives null for a replacement in which that part is the same.
 */
export function revisedValue(
  context: Context,
  rule: RuleSymbol,
  usual: Expression,
  translate: (context: Context, replacement: RuleSymbol["syntax"]) => Expression | null,
): Expression {
  const { type, at } = usual;
  const replacements = replacementsOf(context.program, rule).map(({ syntax, ...home }) => ({
    group: home.group,
    value: translate({ ...context, group: home.group, view: viewFrom(home) }, syntax),
  }));
  if (replacements.every(({ value }) => value === null)) return usual;
  return replacements
    .toSorted((a, b) => layerOf(a) - layerOf(b) || a.group.overrides.length - b.group.overrides.length)
    .reduce((ifFalse: Expression, { group, value }): Expression => {
      const test: Expression = { kind: "isOn", group: group.index, type: BOOL, at };
      return { kind: "if", test, ifTrue: value ?? usual, ifFalse, type, at };
    }, usual);
}

type Replacement = Placed<RuleSymbol["syntax"]> & { readonly group: GroupSymbol };

export function replacementsOf(program: Program, rule: RuleSymbol): Replacement[] {
  return [...program.revised].flatMap(([{ syntax, group, section, game }, old]) => {
    const [next] = syntax.declarations;
    const isRule = next?.kind === "rule" || next?.kind === "phase" || next?.kind === "turn";
    return group && isRule && old.kind === "declaration" && old.placed.syntax === rule.syntax
      ? { syntax: next, group, section, game }
      : [];
  });
}
