/** Answers a question of odds, as it is written and with the chosen scenario, house rules and settings. */
import {
  type Compilation,
  type CompileOptions,
  compile,
  compileDice,
  type Echo,
  echoOf,
  locate,
  questionsIn,
} from "../../compiler/index";
import { lexemesOf } from "../../language/index";
import {
  type Bundle,
  estimateOdds,
  exactOdds,
  type Odds,
  RulesError,
  type Selection,
  TooLargeError,
} from "../../runtime/index";
import { choiceInWords } from "../../table/engine/choice-words";
import type { GameChoice } from "../../table/engine/index";
import { offerFor } from "../../table/engine/offer";
import { selectionOf } from "../../table/engine/selection";
import { type Finding, findingOf } from "./findings";
import { bundleIn, compiledWith, type Rules } from "./rules";

/** In an estimate, no outcome has a `p`. */
export interface Chances extends Odds {
  readonly estimate: {
    readonly samples: number;
    readonly mean: number | null;
    /** The furthest that any outcome's 95% interval reaches from its chance. */
    readonly margin: number;
    /** Why it isn't exact, and what to write. */
    readonly why: string;
  } | null;
}

export interface OddsAnswer {
  readonly kind: "odds";
  readonly plain: Chances;
  /** `words` says what the choice adds to the question. It is null where it adds nothing. */
  readonly chosen: ({ readonly words: string } & ({ readonly chances: Chances } | { readonly fault: string })) | null;
  /** Only a question from the scratch line has this. */
  readonly typed?: Echo & { readonly text: string };
  /** The answers to the further questions in that line. */
  readonly more?: readonly OddsAnswer[];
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
    return estimated(bundle, index, selection, error);
  }
}

function estimated(
  bundle: Bundle,
  index: number,
  selection: Selection | undefined,
  { problems }: TooLargeError,
): Chances {
  const [{ message, hint, at }] = problems;
  const source = at && bundle.sources[at.file];
  const place =
    at && source?.path.endsWith(".rules") ? ` (${source.path}, line ${locate(source.text, at.start).line})` : "";
  const why = `${message.slice(0, -1)}${place}. ${hint}`;
  const { outcomes, samples, mean, choices } = estimateOdds(bundle, index, { selection });
  const margin = outcomes.reduce((most, { chance, low, high }) => Math.max(most, chance - low, high - chance), 0);
  return {
    outcomes: outcomes.map(({ value, chance }) => ({ value, chance, p: "" })),
    mean: null,
    unresolved: "0/1",
    choices,
    estimate: { samples, mean: mean?.mean ?? null, margin, why },
  };
}

/** What the choice adds to one question. */
interface Addition {
  readonly words: string;
  readonly selection: Selection;
  readonly settings: GameChoice["settings"];
}

/** A question keeps the scenario and house rules that it names, since it may use their names. */
function additionTo(rules: Rules, named: Selection, choice: GameChoice): Addition | null {
  const asked = { ...choice, scenario: named.scenario ?? choice.scenario, bots: [] };
  if (choice.scenario === null && [choice.houses, choice.without, Object.keys(choice.settings)].flat().length === 0)
    return null;
  const own = named.houses ?? [];
  const offer = offerFor((settings) => compiledWith(rules, settings), asked);
  const others = (names: readonly string[]): string[] => names.filter((name) => !own.includes(name));
  const added = { ...offer.setup, houses: others(offer.setup.houses), without: others(offer.setup.without) };
  const { groups, defaultScenario } = bundleIn(rules);
  const isElsewhere = offer.scenario !== (named.scenario ?? groups[defaultScenario ?? -1]?.name ?? null);
  const words = choiceInWords(offer, { ...added, scenario: isElsewhere ? offer.scenario : null }).join(", ");
  const selection = selectionOf({ ...added, houses: [...own, ...added.houses] });
  return words === "" ? null : { words, selection, settings: added.settings };
}

/** A question that names no scenario sees the usual one's names, which mean nothing in another. */
function nameOutside(bundle: Bundle, index: number, chosen: string | undefined): string | undefined {
  const { groups, defaultScenario, tables } = bundle;
  const lineage = (group: number | null): number[] =>
    group === null ? [] : [group, ...lineage(groups[group]?.extends ?? null)];
  const played = lineage(chosen === undefined ? defaultScenario : groups.findIndex(({ name }) => name === chosen));
  const left = lineage(defaultScenario).filter((group) => !played.includes(group));
  const { players, dice, kinds, fields, boards, settings, states, rules } = bundle;
  const declared = [players, dice, tables, kinds, fields, boards, settings, states, rules].flat();
  const names = [...declared, ...tables.flatMap(({ rows, columns }) => [...rows, ...columns])]
    .filter(({ group }) => group !== null && left.includes(group))
    .map(({ name }) => name);
  const at = bundle.questions[index]?.value.at;
  const written = (at && bundle.sources[at.file]?.text.slice(at.start, at.end)) ?? "";
  return lexemesOf(written).find(({ text }) => names.includes(text))?.text;
}

function chosenChances(words: string, find: () => Chances): OddsAnswer["chosen"] {
  try {
    return { words, chances: find() };
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    return { words, fault: error.problems[0].message };
  }
}

function orNoAnswer(bundle: Bundle, find: () => OddsAnswer): OddsAnswer | NoAnswer {
  try {
    return find();
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    return { kind: "failed", finding: findingOf(error.problems[0], bundle.sources), log: [] };
  }
}

function bundleOrThrow({ bundle, diagnostics }: Compilation): Bundle {
  const error = diagnostics.find(({ severity }) => severity === "error");
  if (bundle) return bundle;
  throw error ? new RulesError(error) : new Error("The compiler gave neither a bundle nor an error.");
}

export function answerQuestion(rules: Rules, index: number, choice: GameChoice): OddsAnswer | NoAnswer {
  const bundle = bundleIn(rules);
  return orNoAnswer(bundle, () => {
    const plain = chancesOf(bundle, index);
    const { scenario = null, houses = [] } = bundle.questions[index] ?? {};
    const named = {
      scenario: bundle.groups[scenario ?? -1]?.name,
      houses: houses.flatMap((house) => bundle.groups[house]?.name ?? []),
    };
    const added = additionTo(rules, named, choice);
    const stranger = added && scenario === null && nameOutside(bundle, index, added.selection.scenario);
    if (stranger)
      return { kind: "odds", plain, chosen: { words: added.words, fault: `That scenario has no \`${stranger}\`.` } };
    const chosen =
      added &&
      chosenChances(added.words, () =>
        chancesOf(bundleOrThrow(compiledWith(rules, added.settings)), index, added.selection),
      );
    return { kind: "odds", plain, chosen };
  });
}

export function answerScratch(rules: Rules, line: string, choice: GameChoice): OddsAnswer | NoAnswer {
  const answers: OddsAnswer[] = [];
  for (const text of questionsIn(line)) {
    const answer = answerTyped(rules, text, choice);
    if (answer.kind === "failed") return answer;
    answers.push(answer);
  }
  const [first, ...more] = answers;
  return first ? { ...first, more } : { kind: "failed", finding: null, log: [] };
}

/** Any expression: about the game, about the names of the chosen scenario and house rules, or dice as players type them. */
function answerTyped(rules: Rules, text: string, choice: GameChoice): OddsAnswer | NoAnswer {
  const read = (bundle: Bundle, selection?: Selection): Pick<OddsAnswer, "kind" | "plain" | "typed"> => ({
    kind: "odds",
    plain: answerLast(bundle, selection),
    typed: { text, ...echoOf(bundle, bundle.questions.length - 1, selection) },
  });
  const answerLast = (bundle: Bundle, selection?: Selection): Chances =>
    chancesOf(bundle, bundle.questions.length - 1, selection);
  const dice = compileDice(text).bundle;
  if (dice) return orNoAnswer(dice, () => ({ ...read(dice), chosen: null }));

  const asking = (options: CompileOptions): Compilation =>
    compile(rules.entry, (path) => rules.texts.get(path), options);
  const added = additionTo(rules, {}, choice);
  const usual = asking({ question: { text } });
  const chosen = added && asking({ settings: added.settings, question: { text, ...added.selection } });
  const { bundle } = usual;
  if (bundle) {
    return orNoAnswer(bundle, () => ({
      ...read(bundle),
      chosen: chosen && chosenChances(added.words, () => answerLast(bundleOrThrow(chosen), added.selection)),
    }));
  }
  const { bundle: only, diagnostics, sources } = chosen ?? usual;
  if (only) return orNoAnswer(only, () => ({ ...read(only, added?.selection), chosen: null }));
  const error = diagnostics.find(({ severity }) => severity === "error");
  return { kind: "failed", finding: error ? findingOf(error, sources) : null, log: [] };
}
