import { compileDice, echoOf } from "../../compiler/index";
import {
  type Bundle,
  type Estimate,
  estimateOdds,
  exactOdds,
  layeredOn,
  RulesError,
  type Selection,
  TooLargeError,
} from "../../runtime/index";
import { selectionNamedBy } from "../../runtime/odds/outcomes";
import { showEstimate, showOdds } from "../distributions";
import { type Session, WrongCall } from "../session";

export const MOST_EFFORT = 1000;

interface OddsFlags {
  readonly all?: boolean;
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
interface Answer {
  readonly code: number;
  readonly json: object;
}

export function oddsCommand(session: Session, first: string, second: string | undefined, flags: OddsFlags): number {
  if (flags.all && second !== undefined) throw new WrongCall("give an expression or --all, and not both.");
  const { code, json } = flags.all
    ? answerAll(session, first, flags)
    : answer(
        session,
        second === undefined ? plainDice(session, first.trim(), flags) : inGame(session, first, second.trim()),
        flags,
      );
  if (session.flags.json) session.terminal.json(json);
  return code;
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
function answerAll(session: Session, file: string, flags: OddsFlags): Answer {
  const { terminal } = session;
  const bundle = session.load(file);
  const answers = bundle.questions.map(({ title }, index): Answer => {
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

function answer(session: Session, question: Question, flags: OddsFlags): Answer {
  if (!question.isTyped) return solved(session, question, flags);
  const read = echoOf(question.bundle, question.index, question.selection);
  if (!session.flags.json) session.terminal.print(`Read as: ${read.words}.`, ...read.notes, "");
  const { code, json } = solved(session, question, flags);
  return { code, json: { ...json, read } };
}

function solved(session: Session, { bundle, index, selection }: Question, flags: OddsFlags): Answer {
  const { terminal } = session;
  const { played, effort, samples, seed } = flags;
  const isShown = !session.flags.json;
  session.warnOfOverridden(bundle, selection);
  function estimated(): Estimate {
    const estimate = estimateOdds(bundle, index, { selection, played, samples, seed });
    if (isShown) showEstimate(terminal, estimate);
    return estimate;
  }

  if (flags.estimate) return { code: 0, json: { estimate: estimated() } };
  try {
    const odds = exactOdds(bundle, index, { selection, played, effort });
    if (isShown) showOdds(terminal, odds);
    return { code: 0, json: { ...odds, outcomes: odds.outcomes.map(({ value, p }) => ({ value, p })) } };
  } catch (error) {
    if (!(error instanceof TooLargeError)) throw error;
    const harder =
      effort < MOST_EFFORT ? `, and \`--effort ${Math.min(effort * 10, MOST_EFFORT)}\` tries for longer` : "";
    const hint = `Here is an estimate instead. \`--estimate\` goes straight to it${harder}.`;
    const problem = { ...error.problems[0], hint };
    if (isShown) terminal.host.err(`${session.render(problem)}\n\n`);
    // A script that asked for exact odds must not take an estimate for them.
    return { code: 1, json: { diagnostics: [session.plain(problem)], estimate: estimated() } };
  }
}
