/** What a designer has asked for, and the plan that it comes to under the rules as they are now. */

import type { BotChoice } from "../../../runtime/index";
import { dialFrom, goalsFrom, grouped, LEAST_EFFORT, MOST_EFFORT, RulesError } from "../../../runtime/index";
import { choiceInWords } from "../../../table/engine/choice-words";
import type { GameChoice, HouseOffer, Offer, SettingOffer } from "../../../table/engine/index";
import { overriddenNote, overridingNote, switched } from "../../../table/ui/start/switching";
import { allOf } from "../../../ui/words";
import type { Plan } from "../../worker/balance";

export type Comparing = "houses" | "scenarios" | "setting" | "tuning" | "nothing";

/** All sides share the game's one choice. What is null here has not been chosen, and follows the rules. */
export interface Form {
  readonly comparing: Comparing | null;
  readonly tested: readonly string[] | null;
  readonly rival: string | null;
  readonly setting: string | null;
  readonly values: Values | null;
  /** What to tune: a name and a range on each line. */
  readonly dials: string | null;
  readonly goals: string;
  readonly bots: Readonly<Record<string, BotChoice>>;
  readonly strength: string;
  readonly effort: string;
  /** The wanted precision in points, or `games` for the number of games below. */
  readonly precision: (typeof PRECISIONS)[number]["value"];
  readonly games: string;
  readonly seed: string;
}

/** The values to try, as they were typed. A setting that isn't a number has a list, with one value on each line. */
export type Values = { readonly from: string; readonly to: string; readonly step: string } | { readonly list: string };

export const PRECISIONS = [
  { value: "10", label: "±10 points" },
  { value: "5", label: "±5 points" },
  { value: "3", label: "±3 points" },
  { value: "1", label: "±1 point" },
  { value: "games", label: "Count games" },
] as const;

export const NEW_FORM: Form = {
  comparing: null,
  tested: null,
  rival: null,
  setting: null,
  values: null,
  dials: null,
  goals: "even",
  bots: {},
  strength: "1",
  effort: "1",
  precision: "5",
  games: "400",
  seed: "1",
};

/** Each is compiled, and held by every worker. */
const MOST_VALUES = 40;
const MOST_GAMES = 100_000_000;
const MOST_STRENGTH = 1000;

/** A form with its gaps filled. */
export interface Filled {
  readonly comparing: Comparing;
  readonly possible: readonly Comparing[];
  readonly tested: readonly HouseOffer[];
  readonly rival: Offer["scenarios"][number] | null;
  readonly setting: SettingOffer | null;
  readonly values: Values;
  readonly dials: string;
}

/** `own` names the designer's own house rules, the newest last. */
export function fill(form: Form, offer: Offer, own: readonly string[]): Filled {
  const free = offer.houses.filter(({ neededBy, barred }) => neededBy.length === 0 && barred === null);
  const newest = own.findLast((name) => free.some((house) => house.name === name));
  const rivals = offer.scenarios.filter(({ name }) => name !== offer.scenario);
  const setting =
    offer.settings.find(({ name }) => name === form.setting) ??
    offer.settings.find(({ usual }) => wholeNumber(usual) !== null) ??
    offer.settings[0];
  const available = {
    houses: free.length > 0,
    scenarios: rivals.length > 0,
    setting: !!setting,
    tuning: true,
    nothing: true,
  };
  const possible = (["houses", "scenarios", "setting", "nothing", "tuning"] as const).filter((each) => available[each]);
  const around = valuesAround(setting?.usual ?? "");
  return {
    comparing: possible.find((each) => each === form.comparing) ?? possible[0] ?? "nothing",
    possible,
    tested: free.filter(({ name }) => (form.tested ?? [newest]).includes(name)),
    rival: rivals.find(({ name }) => name === form.rival) ?? rivals[0] ?? null,
    setting: setting ?? null,
    values: (setting?.name === form.setting && form.values) || around,
    dials: form.dials ?? (setting && "from" in around ? `${setting.name} = ${around.from}..${around.to}` : ""),
  };
}

function valuesAround(usual: string): Values {
  const number = wholeNumber(usual);
  if (number === null) return { list: usual === "true" || usual === "false" ? "false\ntrue" : usual };
  const step = Math.max(1, Math.round(Math.abs(number) / 4));
  const from = number < 0 ? number - 2 * step : Math.max(Math.min(number, 1), number - 2 * step);
  return { from: `${from}`, to: `${from + 4 * step}`, step: `${step}` };
}

function wholeNumber(text: string): number | null {
  return /^\s*-?\d{1,10}\s*$/.test(text) ? Number(text) : null;
}

/** Gives the plan for a form, or else a sentence that says what is still wrong with it. */
export function planOf(form: Form, filled: Filled, offer: Offer): Plan | string {
  const precision = form.precision === "games" ? null : Number(form.precision) / 100;
  const [games, seed] = [precision ? MOST_GAMES : wholeNumber(form.games), wholeNumber(form.seed)];
  if (games === null || games < 1 || games > MOST_GAMES)
    return `The number of games must be a whole number from 1 to ${grouped(MOST_GAMES)}.`;
  if (seed === null || seed < 0 || seed >= 2 ** 32) return `The seed must be a whole number from 0 to ${2 ** 32 - 1}.`;
  const strength = searches(form) ? wholeNumber(form.strength) : 1;
  if (strength === null || strength < 1 || strength > MOST_STRENGTH)
    return `The strength must be a whole number from 1 to ${MOST_STRENGTH}.`;
  const effort = learns(form) ? Number(form.effort) : 1;
  if (!(effort >= LEAST_EFFORT && effort <= MOST_EFFORT))
    return `The effort must be a number from ${LEAST_EFFORT} to ${MOST_EFFORT}.`;
  const sides = sidesOf(filled, offer);
  if (typeof sides === "string") return sides;
  const plan = {
    ...sides,
    given: givenIn(sides.sides, offer),
    bots: form.bots,
    strength,
    effort,
    games,
    precision,
    seed,
  };
  if (filled.comparing !== "tuning") return plan;
  const tuning = tuningOf(filled.dials, form.goals);
  return typeof tuning === "string" ? tuning : { ...plan, varied: "Values", tuning };
}

function tuningOf(lines: string, goals: string): NonNullable<Plan["tuning"]> | string {
  try {
    const dials = lines.split("\n").flatMap((line) => {
      const [name = "", range = ""] = line.split("=");
      return line.trim() === "" ? [] : [dialFrom(name.trim().normalize("NFC"), range)];
    });
    const whole = dials.filter((dial) => dial !== null);
    if (whole.length === 0 || whole.length < dials.length)
      return "Type a setting or a cell on each line, with its range: goal = 20..100, or Rifle.range = 4..8.";
    return { dials: whole, goals: goalsFrom(goals) };
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    const { message, hint = "" } = error.problems[0];
    return `${message} ${hint}`.replaceAll("`", "").trim();
  }
}

export function learns({ bots }: Form): boolean {
  return Object.values(bots).includes("trained");
}

export function searches({ bots }: Form): boolean {
  return Object.values(bots).includes("search");
}

/** What differs from the usual game on every side. A result that left it unsaid would mislead once the form has moved on. */
function givenIn(sides: Plan["sides"], offer: Offer): string[] {
  const shared = (key: "houses" | "without"): string[] =>
    offer.setup[key].filter((name) => sides.every(({ choice }) => choice[key].includes(name)));
  const settings = Object.entries(offer.setup.settings).filter(([name, text]) =>
    sides.every(({ choice }) => choice.settings[name] === text),
  );
  const given = { houses: shared("houses"), without: shared("without"), settings: Object.fromEntries(settings) };
  return choiceInWords(offer, { ...given, scenario: null });
}

function sidesOf(filled: Filled, offer: Offer): Pick<Plan, "shape" | "question" | "varied" | "sides"> | string {
  const { comparing, tested, rival, setting } = filled;
  const { houses, without, settings } = offer.setup;
  const base: GameChoice = { scenario: offer.scenario, houses, without, settings };
  const scenario = offer.scenarios.find(({ name }) => name === offer.scenario);
  const title = scenario ? scenario.title || scenario.name : offer.title;
  const within = scenario ? `, in ${title}` : "";
  if (comparing === "houses") {
    if (tested.length === 0) return "Pick a house rule to try.";
    const side = (on: boolean): GameChoice => tested.reduce((choice, house) => switched(choice, house, on), base);
    const titles = allOf(tested.map(({ title, name }) => `“${title || name}”`));
    return {
      shape: "pair",
      question: `With ${titles}, against without${within}`,
      varied: tested.length === 1 ? "House rule" : "House rules",
      sides: [
        { label: "Off", choice: side(false) },
        { label: "On", choice: side(true) },
      ],
    };
  }
  if (comparing === "scenarios" && rival) {
    const other = rival.title && rival.title !== title ? rival.title : rival.name;
    return {
      shape: "pair",
      question: `${other}, against ${title}`,
      varied: "Scenario",
      sides: [
        { label: title, choice: base },
        { label: other, choice: { ...base, scenario: rival.name } },
      ],
    };
  }
  if (comparing === "setting" && setting) {
    const values = valuesIn(filled.values);
    if (typeof values === "string") return values;
    return {
      shape: "range",
      question: `${setting.label} from ${values[0]} to ${values.at(-1)}${within}`,
      varied: setting.label,
      sides: values.map((label) => ({ label, choice: { ...base, settings: { ...settings, [setting.name]: label } } })),
    };
  }
  return { shape: "single", question: title, varied: "Game", sides: [{ label: title, choice: base }] };
}

function valuesIn(values: Values): string[] | string {
  const tooMany = `That is more than ${MOST_VALUES} values.`;
  if ("list" in values) {
    const lines = [...new Set(values.list.split("\n").flatMap((line) => line.trim() || []))];
    if (lines.length < 2) return "Type at least two values, one on each line.";
    return lines.length > MOST_VALUES ? tooMany : lines;
  }
  const [from, to, step] = [wholeNumber(values.from), wholeNumber(values.to), wholeNumber(values.step)];
  if (from === null || to === null || step === null || step < 1)
    return "From, to and step must be whole numbers, and the step at least 1.";
  const length = Math.floor((to - from) / step) + 1;
  if (length < 2) return "The range must hold at least two values, with the smaller first.";
  if (length > MOST_VALUES) return `${tooMany} Use a larger step.`;
  return Array.from({ length }, (_, index) => `${from + index * step}`);
}

/** Why the second side can't be played with all that the first has. `other` is the offer for that side. */
export function obstacleOnOtherSide({ comparing }: Filled, offer: Offer, other: Offer): string | null {
  if (comparing !== "scenarios") return null;
  const lost = other.houses.find(({ name, barred }) => barred !== null && offer.setup.houses.includes(name));
  return lost ? `Switch off “${lost.title || lost.name}” to compare these. ${lost.barred}` : null;
}

/** Where what is compared and what all sides share set the same thing, only one of them counts. */
export function overridesIn({ comparing, tested, setting }: Filled, other: Offer): string[] {
  const isTested = ({ name }: HouseOffer): boolean => tested.some((house) => house.name === name);
  const ranged = other.settings.filter(({ name }) => name === setting?.name);
  if (comparing === "setting") return ranged.flatMap((each) => overridingNote(each) ?? []);
  if (comparing !== "houses") return [];
  return other.houses.filter(isTested).flatMap((house) => overriddenNote(house) ?? []);
}
