/** Answers a question of odds, as it is written and with the house rules that are on. */
import { type Compilation, compile, compileDice, type ReadSource } from "../../compiler/index";
import {
  type Bundle,
  estimateOdds,
  exactOdds,
  type Odds,
  RulesError,
  type Selection,
  TooLargeError,
} from "../../runtime/index";
import type { Rules } from "./engine";
import { type Finding, findingOf } from "./findings";
import { type HouseSwitch, houseSwitches, inPlay, type Ticks } from "./ticks";

/** In an estimate, no outcome has a `p`. */
export interface Chances extends Odds {
  readonly estimate: {
    readonly samples: number;
    readonly mean: number | null;
    /** The furthest that any outcome's 95% interval reaches from its chance. */
    readonly margin: number;
  } | null;
}

export interface OddsAnswer {
  readonly kind: "odds";
  readonly plain: Chances;
  /** Null where no house rule is on that the question doesn't name itself. */
  readonly housed:
    | ({ readonly titles: readonly string[] } & ({ readonly chances: Chances } | { readonly fault: string }))
    | null;
}

export interface NoAnswer {
  readonly kind: "failed";
  readonly finding: Finding | null;
  readonly log: readonly [];
}

function chancesOf(bundle: Bundle, index: number, selection?: Selection): Chances {
  try {
    return { ...exactOdds(bundle, index, { selection }), estimate: null };
  } catch (error) {
    if (!(error instanceof TooLargeError)) throw error;
  }
  const { outcomes, samples, mean, choices } = estimateOdds(bundle, index, { selection });
  const margin = outcomes.reduce((most, { chance, low, high }) => Math.max(most, chance - low, high - chance), 0);
  return {
    outcomes: outcomes.map(({ value, chance }) => ({ value, chance, p: "" })),
    mean: null,
    unresolved: "0/1",
    choices,
    estimate: { samples, mean: mean?.mean ?? null, margin },
  };
}

export function answer(bundle: Bundle, index: number, switches: readonly HouseSwitch[]): OddsAnswer | NoAnswer {
  const { scenario = null, houses = [] } = bundle.questions[index] ?? {};
  const named = houses.flatMap((house) => bundle.groups[house]?.name ?? []);
  const added = inPlay(switches).filter(({ name }) => !named.includes(name));
  const titles = added.map(({ title }) => title);
  let plain: Chances | undefined;
  try {
    plain = chancesOf(bundle, index);
    const selection = {
      scenario: bundle.groups[scenario ?? bundle.defaultScenario ?? -1]?.name,
      houses: [...named, ...added.map(({ name }) => name)],
    };
    return {
      kind: "odds",
      plain,
      housed: added.length > 0 ? { titles, chances: chancesOf(bundle, index, selection) } : null,
    };
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    const [problem] = error.problems;
    if (plain) return { kind: "odds", plain, housed: { titles, fault: problem.message } };
    return { kind: "failed", finding: findingOf(problem, bundle.sources), log: [] };
  }
}

/** Any expression: about the game, about a house rule's own names, or dice as players type them. */
export function answerScratch({ entry, texts }: Rules, text: string, ticks: Ticks): OddsAnswer | NoAnswer {
  const dice = compileDice(text).bundle;
  if (dice) return answer(dice, 0, []);
  const read: ReadSource = (path) => texts.get(path);
  const inGame = (houses: string[]): Compilation => compile(entry, read, { question: { text, houses } });
  const plain = inGame([]);
  const game = plain.bundle ?? compile(entry, read).bundle;
  const switches = game ? houseSwitches(game, ticks) : [];
  const houses = inPlay(switches).map(({ name }) => name);
  const { bundle, diagnostics, sources } = plain.bundle || houses.length === 0 ? plain : inGame(houses);
  if (bundle) return answer(bundle, bundle.questions.length - 1, switches);
  const error = diagnostics.find(({ severity }) => severity === "error");
  // A hint for the command line means nothing here.
  const hint = error?.hint?.includes("`--house") ? "Tick that house rule." : error?.hint;
  return { kind: "failed", finding: error ? findingOf({ ...error, hint }, sources) : null, log: [] };
}
