import { type Bundle, exactOdds, type Odds } from "../../../runtime/index";
import { compileDice } from "../../index";
import { type Session, WrongCall } from "../session";
import { bar, percent, type Terminal } from "../terminal";

/** Longer fractions would push the bars off the screen. `--json` has them all. */
const LONGEST_FRACTION = 41;

export function oddsCommand(session: Session, file: string | null, text: string, played: boolean): number {
  const { terminal, flags, selection } = session;
  const { scenario, houses } = selection;
  const bundle =
    file === null ? plainDice(session, text, played) : session.load(file, { question: { text, scenario, houses } });
  const odds = exactOdds(bundle, bundle.questions.length - 1, { selection, played });
  if (flags.json) {
    const { outcomes, mean, unresolved, choices } = odds;
    terminal.json({ outcomes: outcomes.map(({ value, p }) => ({ value, p })), mean, unresolved, choices });
  } else show(terminal, odds);
  if (/(?<![\p{L}_])d66(?!\d)/iu.test(text)) {
    terminal.host.err("note: `d66` is one die with 66 sides. For two d6 read as tens and ones, write `10*d6 + d6`.\n");
  }
  return 0;
}

function plainDice(session: Session, text: string, played: boolean): Bundle {
  const { scenario, house, without, set } = session.flags;
  if (text.endsWith(".rules")) throw new WrongCall(`the expression is missing: odds ${text} "roll(2d6)"`);
  if (played || scenario !== undefined || house || without || set) {
    throw new WrongCall("--played, --scenario, --house, --without and --set need a file: odds FILE EXPRESSION");
  }
  return session.loadLoose(compileDice(text));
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
    value === null ? "none" : Array.isArray(value) ? JSON.stringify(value) : String(value),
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
    choices.usual && "Choices follow `usually`.",
    choices.even && (choices.usual ? "Those that have none are even." : "Choices are even."),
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
