/** Odds and estimates, for people. */
import { type Estimate, inRanges, type Odds, type Plain } from "../runtime/index";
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

export function showOdds(terminal: Terminal, { outcomes, mean, unresolved, choices }: Odds): void {
  const numeric = outcomes.every(({ value }) => typeof value === "number");
  const exact = outcomes.every(({ p }) => p.length <= LONGEST_FRACTION);
  const likeliest = outcomes.reduce((most, { chance }) => Math.max(most, chance), 0);
  const atLeast: number[] = [];
  let tail = 0;
  for (const { chance } of outcomes.toReversed()) {
    tail += chance;
    atLeast.push(tail);
  }
  atLeast.reverse();
  const rows = outcomes.map(({ value, p, chance }, index) => [
    textOf(value),
    percent(chance),
    ...(numeric ? [percent(index === 0 ? 1 : (atLeast[index] ?? 0))] : []),
    ...(exact ? [p] : []),
    bar(chance / likeliest),
  ]);
  const header = ["value", "chance", ...(numeric ? ["at least"] : []), ...(exact ? ["exactly"] : [])];
  terminal.table([header, ...rows], (numeric ? "r" : "l") + "r".repeat(header.length - 1));

  const notes = [
    mean !== null && `Mean: ${describeMean(mean)}`,
    unresolved !== "0/1" && `Unresolved: ${tiny(unresolved)}, cut off in a loop that has no bound.`,
    ...choiceNotes(choices),
    !exact && "The exact fractions are too long to show here; --json has them.",
  ].filter((note) => note !== false);
  if (notes.length > 0) terminal.print("", ...notes);
}

function describeMean(mean: string): string {
  if (mean.endsWith("/1")) return mean.slice(0, -2);
  const decimal = String(Number(quotient(mean).toFixed(4)));
  return mean.length <= LONGEST_FRACTION ? `${decimal} (${mean})` : decimal;
}

function tiny(fraction: string): string {
  return fraction.length <= LONGEST_FRACTION ? fraction : `about ${quotient(fraction).toExponential(1)}`;
}

function quotient(fraction: string): number {
  const [top = 0n, bottom = 1n] = fraction.split("/").map(BigInt);
  return toNumber({ top, bottom });
}
