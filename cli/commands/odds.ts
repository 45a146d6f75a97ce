import { compileDice, echoOf, questionsIn } from "../../compiler/index";
import {
  asTail,
  type Bundle,
  type Estimate,
  estimateOdds,
  exactOdds,
  layeredOn,
  type Odds,
  RulesError,
  type Selection,
  type Tail,
  TooLargeError,
} from "../../runtime/index";
import { selectionNamedBy } from "../../runtime/odds/outcomes";
import { seriesOf, showEstimate, showOdds, showTogether } from "../distributions";
import { type Session, WrongCall } from "../session";

export const MOST_EFFORT = 1000;

interface OddsFlags {
  readonly all?: boolean;
  readonly atLeast?: boolean;
  readonly atMost?: boolean;
  readonly played?: boolean;
  readonly effort: number;
  readonly estimate?: boolean;
  readonly samples?: number;
  readonly seed: number;
}

interface Question {
  readonly bundle: Bundle;
  readonly index: number;
  readonly selection: Selection;
  readonly isTyped: boolean;
}

/** `json` is what `--json` prints. Without that flag, the answer has been shown. */
interface OddsReport {
  readonly code: number;
  readonly json: object;
}

export function oddsCommand(session: Session, first: string, second: string | undefined, flags: OddsFlags): number {
  if (flags.all && second !== undefined) throw new WrongCall("give an expression or --all, and not both.");
  if (flags.atLeast && flags.atMost) throw new WrongCall("give --at-least or --at-most, and not both.");
  const { code, json } = flags.all ? answerAll(session, first, flags) : answerLine(session, first, second, flags);
  if (session.flags.json) session.terminal.json(json);
  return code;
}

function answerLine(session: Session, first: string, second: string | undefined, flags: OddsFlags): OddsReport {
  const ask = (text: string): Question =>
    second === undefined ? plainDice(session, text, flags) : inGame(session, first, text);
  const line = (second ?? first).trim();
  const texts = questionsIn(line);
  const isTitle = (): boolean =>
    second !== undefined && session.load(first).questions.some(({ title }) => title === line);
  if (texts.length < 2 || isTitle()) return answer(session, ask(texts.length < 2 ? (texts[0] ?? line) : line), flags);

  const answers = texts.map((title) => {
    const question = ask(title);
    const read = echoed(session, question);
    const found = solved(session, question, flags);
    return { ...found, series: seriesOf(title, found.odds), json: { title, ...found.json, ...read } };
  });
  if (!session.flags.json) {
    session.terminal.print("");
    showTogether(
      session.terminal,
      answers.map(({ series }) => series),
      tailOf(flags),
    );
  }
  return { code: Math.max(...answers.map(({ code }) => code)), json: { questions: answers.map(({ json }) => json) } };
}

function plainDice(session: Session, text: string, { played }: OddsFlags): Question {
  if (text.endsWith(".rules"))
    throw new WrongCall(`the expression is missing: odds ${text} "roll(2d6)". For the file's own \`odds\`, add --all.`);
  if (played || session.changesRules)
    throw new WrongCall("--played, --scenario, --house, --without and --set need a file: odds FILE EXPRESSION");
  const compilation = compileDice(text);
  const bundle = session.loadLoose(compilation);
  for (const warning of compilation.diagnostics) session.terminal.host.err(`${session.render(warning)}\n\n`);
  return { bundle, index: bundle.questions.length - 1, selection: {}, isTyped: true };
}

/** An expression, or failing that the title of one of the game's `odds`. */
function inGame(session: Session, file: string, text: string): Question {
  const selection = session.selectionIn(file);
  try {
    const bundle = session.load(file, { question: { text, scenario: selection.scenario, houses: selection.houses } });
    return { bundle, index: bundle.questions.length - 1, selection, isTyped: true };
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    const { sources } = session;
    const bundle = session.load(file);
    const index = bundle.questions.findIndex(({ title }) => title === text);
    if (index >= 0) return declared(session, file, bundle, index);
    session.sources = sources;
    throw error;
  }
}

function declared(session: Session, file: string, bundle: Bundle, index: number): Question {
  const selection = session.selectionIn(file, layeredOn(selectionNamedBy(bundle, index), session.selection));
  return { bundle, index, selection, isTyped: false };
}

/** A question that fails doesn't hold up the others. */
function answerAll(session: Session, file: string, flags: OddsFlags): OddsReport {
  const { terminal } = session;
  const bundle = session.load(file);
  const answers = bundle.questions.map(({ title }, index): OddsReport => {
    if (!session.flags.json) terminal.heading(title);
    try {
      const { code, json } = answer(session, declared(session, file, bundle, index), flags);
      return { code, json: { title, ...json } };
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      if (!session.flags.json) session.fail(error.problems);
      return { code: 1, json: { title, diagnostics: error.problems.map((problem) => session.plain(problem)) } };
    }
  });
  if (answers.length === 0 && !session.flags.json) terminal.say("These rules have no `odds`.");
  return {
    code: Math.max(0, ...answers.map(({ code }) => code)),
    json: { questions: answers.map(({ json }) => json) },
  };
}

function tailOf({ atLeast, atMost }: OddsFlags): Tail {
  return atLeast ? "atLeast" : atMost ? "atMost" : "exactly";
}

function answer(session: Session, question: Question, flags: OddsFlags): OddsReport {
  const { terminal } = session;
  const read = echoed(session, question);
  if (question.isTyped && !session.flags.json) terminal.print("");
  const { code, json, odds } = solved(session, question, flags);
  const tail = tailOf(flags);
  if (session.flags.json) return { code, json: { ...json, ...read } };
  if (!("samples" in odds)) showOdds(terminal, odds, tail);
  else if (tail === "exactly") showEstimate(terminal, odds);
  else showTogether(terminal, [seriesOf("chance", odds)], tail);
  return { code, json };
}

/** Says a typed question back, and gives that for the JSON. */
function echoed(session: Session, { bundle, index, selection, isTyped }: Question): object {
  if (!isTyped) return {};
  const read = echoOf(bundle, index, selection);
  for (const line of session.flags.json ? [] : [`Read as: ${read.words}.`, ...read.notes]) session.terminal.say(line);
  return { read };
}

function solved(
  session: Session,
  { bundle, index, selection }: Question,
  flags: OddsFlags,
): OddsReport & { readonly odds: Odds | Estimate } {
  const { played, effort, samples, seed } = flags;
  session.warnOfOverridden(bundle, selection);
  function estimated(code: number, json: object): OddsReport & { readonly odds: Estimate } {
    const estimate = estimateOdds(bundle, index, { selection, played, samples, seed });
    return { code, json: { ...json, estimate }, odds: estimate };
  }

  if (flags.estimate) return estimated(0, {});
  try {
    const odds = exactOdds(bundle, index, { selection, played, effort });
    const tail = tailOf(flags);
    const tails = asTail(odds.outcomes, tail);
    const outcomes = odds.outcomes.map(({ value, p }, row) => ({
      value,
      p,
      ...(tails !== odds.outcomes && { [tail]: tails[row]?.p }),
    }));
    return { code: 0, json: { ...odds, outcomes }, odds };
  } catch (error) {
    if (!(error instanceof TooLargeError)) throw error;
    const [found] = error.problems;
    const harder =
      effort < MOST_EFFORT ? `, and \`--effort ${Math.min(effort * 10, MOST_EFFORT)}\` tries for longer` : "";
    const problem = {
      ...found,
      hint: `${found.hint} Here is an estimate instead. \`--estimate\` goes straight to it${harder}.`,
    };
    if (!session.flags.json) session.terminal.host.err(`${session.render(problem)}\n\n`);
    // A script that asked for exact odds must not take an estimate for them.
    return estimated(1, { diagnostics: [session.plain(problem)] });
  }
}
