/** The title, flows, setups, endings, measures, scores and advice. */
import type { Declared, Ending, Measure, Procedure } from "../../../runtime/bundle/bundle";
import type { Expression, Span } from "../../../runtime/bundle/code";
import { itemAt } from "../../../runtime/problem";
import { constant } from "../expressions/build";
import { checkAs, checkValue } from "../expressions/check";
import { contextAt } from "../names/context";
import { headingOf } from "../names/groups";
import { Namespace } from "../names/namespace";
import type { Program } from "../names/program";
import { declared, type NamedSymbol, named, type Placed, type SyntaxOf, symbolFor } from "../names/symbols";
import { checkBlock } from "../statements/block";
import { fit } from "../types/convert";
import { BOOL, fits, INT, PLAYER } from "../types/types";
import { parametersOf, resultOf } from "./rules";

/** The opened file's own, or else the first. With none, the file's name. */
export function titleOf(program: Program): { title: string; doc: string | null } {
  const games = program.placedOf("game").map(({ syntax }) => syntax);
  for (const game of games) {
    const first = games.find(({ at }) => at.file === game.at.file);
    if (first && first !== game) {
      const related = [{ at: first.at, label: "it is first given here" }];
      program.report.error(game.at, "This file gives the game's title twice.", {
        hint: "Take one `game` line out.",
        related,
      });
    }
  }
  const game = games.find(({ at }) => at.file === 0) ?? games[0];
  const fileName = program.sources[0]?.path.replace(/^.*\/|\.rules$/g, "") ?? "";
  return { title: game?.title ?? fileName, doc: game?.doc ?? null };
}

export function translateProcedures(program: Program, kind: "flow" | "setup"): Procedure[] {
  return program.placedOf(kind).map((placed) => {
    const { body, doc, at } = placed.syntax;
    const { statements } = checkBlock(contextAt(program, placed, { kind }), body);
    return { ...declared(placed, doc, headingOf(program, at)), body: statements };
  });
}

function declareIn(
  program: Program,
  names: Namespace<NamedSymbol>,
  placed: Placed<SyntaxOf<"ending" | "measure">>,
): NamedSymbol {
  const symbol = symbolFor(placed.syntax.name, placed, placed.syntax.doc, names.entries.length);
  if (!placed.revises) names.declare(symbol, program.report);
  return symbol;
}

export function translateEndings(program: Program): Ending[] {
  const names = new Namespace<NamedSymbol>();
  return program.placedOf("ending").map((placed) => {
    const context = contextAt(program, placed, { kind: "ending" });
    return {
      ...named(declareIn(program, names, placed)),
      when: checkAs(context, placed.syntax.when, BOOL, "What follows `when`"),
      body: checkBlock(context, placed.syntax.body).statements,
    };
  });
}

export function translateMeasures(program: Program): Measure[] {
  const names = new Namespace<NamedSymbol>();
  return program.placedOf("measure").flatMap((placed) => {
    const context = contextAt(program, placed);
    const value = checkValue(context, placed.syntax.value, INT);
    const measure = named(declareIn(program, names, placed));
    const number = (part: Expression): Expression => fit(context, oneIfTrue(part), INT, "A measure");
    const { type, at } = value;
    if (type.kind !== "map") return { ...measure, value: number(value) };
    // A map is a measure for each row. One that a house rule adds is measured where that house rule is on.
    return itemAt(program.tables, type.table).rows.entries.flatMap((symbol) => {
      const [{ name, group }, row] = [named(symbol), symbol.index];
      if (group !== null && measure.group !== null && group !== measure.group) return [];
      const index: Expression = { kind: "row", table: type.table, row, type: { kind: "row", table: type.table }, at };
      const item = number({ kind: "index", of: value, index, type: type.item, at });
      return { ...measure, name: `${measure.name}[${name}]`, group: measure.group ?? group, value: item };
    });
  });
}

export function rulesDeclaredAs(program: Program, word: "advice" | "guess" | "score"): number[] {
  return program.rules.flatMap((rule) => {
    if (rule.syntax.kind === "turn" || rule.syntax.word !== word) return [];
    program.used.add(rule);
    const takesPlayer = parametersOf(program, rule).every(({ type }) => fits(type, PLAYER));
    if (!takesPlayer || (word !== "guess" && !fits(resultOf(program, rule), INT))) {
      const message = `\`${rule.name}\` must take a player${word === "guess" ? "" : ", and give a number"}.`;
      program.report.error(rule.at, message, "Leave its types out.");
    }
    return [rule.index];
  });
}

export function translatePlayForScore(program: Program): Declared[] {
  return program.placedOf("playForScore").map((placed) => {
    needScores(program, placed.syntax.at, "`play for score`");
    return declared(placed, placed.syntax.doc, placed.syntax.at);
  });
}

export function needScores(program: Program, at: Span, what: string): void {
  const hasScore = program.rules.some(({ syntax }) => syntax.kind !== "turn" && syntax.word === "score");
  if (!hasScore && !program.isDoubtful("score"))
    program.report.error(
      at,
      `${what} needs a \`score\`, and this game has none.`,
      "Declare one: `score coins(side) => side.coins`.",
    );
}

/** The mean of a test is how often it holds. */
function oneIfTrue(test: Expression): Expression {
  const { at } = test;
  return test.type.kind === "bool"
    ? { kind: "if", test, ifTrue: constant(1, at), ifFalse: constant(0, at), type: INT, at }
    : test;
}
