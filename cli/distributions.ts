/** Odds and estimates, for people. */
import { asTail, type Estimate, inRanges, type Odds, type Plain, sideBySide, type Tail } from "../runtime/index";
import { toNumber } from "../runtime/values/fraction";
import { counted } from "../runtime/values/words";
import { bar, percent, type Terminal } from "./terminal";

/** Longer fractions would push the bars off the screen. `--json` has them all. */
const LONGEST_FRACTION = 41;

/** An estimate of a wide spread has hundreds of values, each seen a few times, which are shown in ranges. */
const MOST_ESTIMATED_ROWS = 30;

function textOf(value: Plain): string {
  return value === null ? "none" : Array.isArray(value) ? JSON.stringify(value) : String(value);
}

function choiceNotes({ usual, even }: Odds["choices"]): string[] {
  if (usual) return ["Choices follow `usually`.", ...(even ? ["Those that have none are even."] : [])];
  return even ? ["Choices are even."] : [];
}

export function showEstimate(terminal: Terminal, estimate: Estimate): void {
  const { samples, seed, mean, choices } = estimate;
  const rows = inRanges(estimate, MOST_ESTIMATED_ROWS);
  const likeliest = rows.reduce((most, { chance }) => Math.max(most, chance), 0);
  terminal.say(`An estimate, not exact: from ${counted(samples, "sample")}, with seed ${seed}.`, "bold");
  terminal.table(
    [
      ["value", "about", "95% interval"],
      ...rows.map(({ value, chance, low, high }) => [
        textOf(value),
        percent(chance),
        `${percent(low)} to ${percent(high)}`,
        bar(chance / likeliest),
      ]),
    ],
    mean ? "rrr" : "lrr",
  );
  const interval = mean?.low == null ? "" : ` (${mean.low.toFixed(2)} to ${mean.high.toFixed(2)})`;
  terminal.print(
    "",
    ...(mean ? [`Mean: about ${mean.mean.toFixed(2)}${interval}`] : []),
    "A rare value may be missing.",
    ...choiceNotes(choices),
  );
}

const HEADINGS: Readonly<Record<Tail, string>> = { exactly: "chance", atLeast: "at least", atMost: "at most" };

/** The fractions and the bars are those of the `tail`, which comes first. */
export function showOdds(terminal: Terminal, { outcomes, mean, unresolved, choices }: Odds, tail: Tail): void {
  const numeric = outcomes.every(({ value }) => typeof value === "number");
  const tails = numeric ? [...new Set<Tail>([tail, "exactly", "atLeast", "atMost"])] : (["exactly"] as const);
  const shown = asTail(outcomes, tail);
  const rough = outcomes.map((outcome) => ({ ...outcome, p: "" }));
  const exact = shown.every(({ p }) => p.length <= LONGEST_FRACTION);
  const columns = tails.map((each) => (each === tail ? shown : asTail(exact ? outcomes : rough, each)));
  const likeliest = shown.reduce((most, { chance }) => Math.max(most, chance), 0);
  const rows = shown.map(({ value, p, chance }, row) => [
    textOf(value),
    ...columns.map((column) => percentOf(column[row])),
    ...(exact ? [p] : []),
    bar(chance / likeliest),
  ]);
  const header = ["value", ...tails.map((each) => HEADINGS[each]), ...(exact ? ["exactly"] : [])];
  terminal.table([header, ...rows], (numeric ? "r" : "l") + "r".repeat(header.length - 1));

  const notes = [
    mean !== null && `Mean: ${describeMean(mean)}`,
    unresolved !== "0/1" && `Unresolved: ${tiny(unresolved)}, cut off in a loop that has no bound.`,
    ...choiceNotes(choices),
    !exact && "The exact fractions are too long to show here; --json has them.",
  ].filter((note) => note !== false);
  if (notes.length > 0) terminal.print("", ...notes);
}

function percentOf(outcome: Odds["outcomes"][number] | undefined): string {
  return percent(outcome?.chance ?? 0);
}

export interface Series {
  readonly title: string;
  /** In an estimate, no outcome has a `p`. */
  readonly outcomes: Odds["outcomes"];
  readonly mean: string | null;
}

export function seriesOf(title: string, answer: Odds | Estimate): Series {
  if (!("samples" in answer)) return { title, outcomes: answer.outcomes, mean: answer.mean && decimal(answer.mean) };
  const outcomes = answer.outcomes.map(({ value, chance }) => ({ value, chance, p: "" }));
  return { title: `${title} (estimate)`, outcomes, mean: answer.mean && `about ${answer.mean.mean.toFixed(2)}` };
}

/** The bars of all the questions are to one scale, and together about twice as wide as those of one. */
export function showTogether(terminal: Terminal, series: readonly Series[], tail: Tail): void {
  const sides = sideBySide(series.map(({ outcomes }) => outcomes)).map((outcomes) => asTail(outcomes, tail));
  const [values = []] = sides;
  const numeric = values.every(({ value }) => typeof value === "number");
  const scale = sides.flat().reduce((most, { chance }) => Math.max(most, chance), 0) * Math.max(1, series.length / 1.6);
  const cell = (outcome: Odds["outcomes"][number] | undefined): string =>
    outcome?.chance ? `${percentOf(outcome).padStart(7)} ${bar(outcome.chance / scale)}` : "";
  terminal.table(
    [
      [numeric && tail !== "exactly" ? HEADINGS[tail] : "value", ...series.map(({ title }) => title)],
      ...values.map(({ value }, row) => [textOf(value), ...sides.map((side) => cell(side[row]))]),
      ...(numeric ? [[], ["mean", ...series.map(({ mean }) => (mean ?? "").padStart(7))]] : []),
    ],
    numeric ? "r" : "l",
  );
}

function decimal(fraction: string): string {
  return String(Number(quotient(fraction).toFixed(4)));
}

function describeMean(mean: string): string {
  if (mean.endsWith("/1")) return mean.slice(0, -2);
  return mean.length <= LONGEST_FRACTION ? `${decimal(mean)} (${mean})` : decimal(mean);
}

function tiny(fraction: string): string {
  return fraction.length <= LONGEST_FRACTION ? fraction : `about ${quotient(fraction).toExponential(1)}`;
}

function quotient(fraction: string): number {
  const [top = 0n, bottom = 1n] = fraction.split("/").map(BigInt);
  return toNumber({ top, bottom });
}
