import {
  type Bundle,
  type Estimate,
  estimateOdds,
  exactOdds,
  inRanges,
  type Odds,
  type Plain,
  TooLargeError,
} from "../../../runtime/index";
import { counted } from "../../../runtime/values/words";
import { compileDice } from "../../index";
import { type Session, WrongCall } from "../session";
import { bar, percent, type Terminal } from "../terminal";

/** Longer fractions would push the bars off the screen. `--json` has them all. */
const LONGEST_FRACTION = 41;

/** An estimate of a wide spread has hundreds of values, each seen a few times, which are shown in ranges. */
const MOST_ESTIMATED_ROWS = 30;

interface OddsFlags {
  readonly played?: boolean;
  readonly effort: number;
  readonly estimate?: boolean;
  readonly samples?: number;
  readonly seed: number;
}

export function oddsCommand(session: Session, file: string | null, text: string, flags: OddsFlags): number {
  const { terminal } = session;
  const selection = file === null ? session.selection : session.selectionIn(file);
  const { scenario, houses } = selection;
  const { played = false, effort, samples, seed } = flags;
  const bundle =
    file === null ? plainDice(session, text, played) : session.load(file, { question: { text, scenario, houses } });
  const index = bundle.questions.length - 1;
  const estimate = (): Estimate => estimateOdds(bundle, index, { selection, played, samples, seed });

  if (flags.estimate) {
    if (session.flags.json) terminal.json({ estimate: estimate() });
    else showEstimate(terminal, estimate());
    return 0;
  }
  try {
    const odds = exactOdds(bundle, index, { selection, played, effort });
    if (session.flags.json) terminal.json({ ...odds, outcomes: odds.outcomes.map(({ value, p }) => ({ value, p })) });
    else show(terminal, odds);
    return 0;
  } catch (error) {
    if (!(error instanceof TooLargeError)) throw error;
    const hint = `Here is an estimate instead. \`--estimate\` goes straight to it, and \`--effort ${effort * 10}\` tries for longer.`;
    const problem = { ...error.problems[0], hint };
    if (session.flags.json) terminal.json({ diagnostics: [session.plain(problem)], estimate: estimate() });
    else {
      terminal.host.err(`${session.render(problem)}\n\n`);
      showEstimate(terminal, estimate());
    }
    // A script that asked for exact odds must not take an estimate for them.
    return 1;
  }
}

function plainDice(session: Session, text: string, played: boolean): Bundle {
  if (text.endsWith(".rules")) throw new WrongCall(`the expression is missing: odds ${text} "roll(2d6)"`);
  if (played || session.changesRules) {
    throw new WrongCall("--played, --scenario, --house, --without and --set need a file: odds FILE EXPRESSION");
  }
  const compilation = compileDice(text);
  const bundle = session.loadLoose(compilation);
  for (const warning of compilation.diagnostics) session.terminal.host.err(`${session.render(warning)}\n\n`);
  return bundle;
}

function textOf(value: Plain): string {
  return value === null ? "none" : Array.isArray(value) ? JSON.stringify(value) : String(value);
}

function choiceNotes({ usual, even }: Odds["choices"]): string[] {
  if (usual) return ["Choices follow `usually`.", ...(even ? ["Those that have none are even."] : [])];
  return even ? ["Choices are even."] : [];
}

function showEstimate(terminal: Terminal, estimate: Estimate): void {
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

function show(terminal: Terminal, { outcomes, mean, unresolved, choices }: Odds): void {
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

/** The two numbers may be far too large for floating point. */
function quotient(fraction: string): number {
  const [top = 0n, bottom = 1n] = fraction.split("/").map(BigInt);
  return Number((top * 10n ** 200n) / bottom) / 1e200;
}
