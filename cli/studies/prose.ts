/** The results of `simulate`, `compare` and `sweep`, for people. */

import {
  type Difference,
  differenceOf,
  doubtsAboutBots,
  excludesZero,
  type Mean,
  type Rate,
  type Summary,
  standInsOf,
  summarise,
  type Totals,
  teamsOf,
  verdictOf,
} from "../../runtime/index";
import { itemAt } from "../../runtime/problem";
import { counted, grouped } from "../../runtime/values/words";
import type { Session } from "../session";
import { bar, percent, type Terminal } from "../terminal";
import { showCourse, signed } from "./course";
import { showFailures, showNeverRan } from "./findings";
import { type FinishedStudy, gamesOf, type Side } from "./plan";

const LENGTH = "actions in a game";
const OTHER_ENDS = { ties: "Tie", losses: "All lose", unfinished: "Unfinished", errors: "Failed" } as const;

export function showOutcome(session: Session, outcome: FinishedStudy): void {
  const { terminal } = session;
  const { plan, results, seconds, stopped } = outcome;
  const games = gamesOf(results);
  const first = itemAt(plan.sides, 0);
  if (stopped) terminal.say(`Stopped after ${grouped(games)} of ${counted(plan.games, "game")}.`, "yellow");
  if (games === 0) return;
  const what = { simulate: whereOf(first), compare: " on each side", sweep: `${whereOf(first)} for each value` };
  const bots = new Set(first.bots).size > 1 ? first.bots.join(", ") : first.bots[0];
  terminal.say(
    `${counted(games, "game")}${what[plan.command]}, by ${bots} bots, with seed ${plan.seed}, in ${seconds.toFixed(2)} s.`,
  );
  for (const sentence of standInsOf(first.training?.winners ?? {})) terminal.say(sentence);
  const difference = differenceOf(results);
  for (const sentence of difference ? [] : doubtsAboutBots(results.totals)) terminal.say(sentence, "yellow");
  if (difference) showComparison(terminal, outcome, difference);
  else if (plan.command === "sweep") showSweep(terminal, outcome);
  else showSimulation(terminal, itemAt(results.totals, 0));
  showNeverRan(session, outcome);
  showFailures(session, outcome);
}

function whereOf({ scenario, houses }: Side, lead: string = " of"): string {
  return `${scenario ? `${lead} ${scenario}` : ""}${houses.length > 0 ? ` with ${houses.join(", ")}` : ""}`;
}

function range({ low, high }: Rate): string {
  return `${percent(low, 1)} to ${percent(high, 1)}`;
}

function decimal(value: number | null | undefined): string {
  return value?.toFixed(2) ?? "";
}

/** The ways to end that any of these met, each with the way to look it up. */
function endsOf(all: readonly Totals[]): [string, (summary: Summary) => Rate | undefined][] {
  const players = [...new Set(all.flatMap(({ wins }) => Object.keys(wins)))];
  const others = (["ties", "losses", "unfinished", "errors"] as const).filter((end) =>
    all.some((totals) => totals[end] > 0),
  );
  return [
    ...players.map((name): [string, (summary: Summary) => Rate | undefined] => [`${name} wins`, (s) => s.wins[name]]),
    ...others.map((end): [string, (summary: Summary) => Rate] => [OTHER_ENDS[end], (summary) => summary[end]]),
  ];
}

function meansOf({
  measures,
  scores,
  length,
}: Pick<Summary, "measures" | "scores" | "length">): Map<string, Mean | null> {
  const scored = Object.entries(scores).map(([player, mean]) => [`${player}'s score`, mean] as const);
  return new Map([...scored, ...Object.entries(measures), [LENGTH, length]]);
}

function showSimulation(terminal: Terminal, totals: Totals): void {
  const { games, actions, shortest, longest } = totals;
  const summary = summarise(totals);
  terminal.heading("Results, with 95% intervals");
  terminal.table(
    endsOf([totals]).flatMap(([label, find]) => {
      const end = find(summary);
      return end
        ? [[label, grouped(Math.round(end.rate * games)), percent(end.rate, 1), range(end), bar(end.rate)]]
        : [];
    }),
    "lrrr",
  );
  if (shortest && longest) {
    terminal.heading("Means of the finished games");
    terminal.table(
      [...meansOf(summary)].map(([name, mean]) => [
        name,
        decimal(mean?.mean),
        mean?.low == null ? "" : `${decimal(mean.low)} to ${decimal(mean.high)}`,
      ]),
      "lrr",
    );
    if (shortest.actions < longest.actions)
      terminal.say(
        `  The shortest is game ${shortest.game + 1}, with ${counted(shortest.actions, "action")}, and the longest is game ${longest.game + 1}, with ${grouped(longest.actions)}.`,
      );
  }
  const taken = Object.entries(actions).sort(([, a], [, b]) => b - a);
  if (taken.length > 0) terminal.heading("Actions, in all and in each game");
  terminal.table(
    taken.map(([name, times]) => [name, grouped(times), decimal(times / games)]),
    "lrr",
  );
  showCourse(terminal, totals);
}

function showComparison(terminal: Terminal, { plan, results }: FinishedStudy, difference: Difference): void {
  const summaries = results.totals.map(summarise);
  terminal.table(
    plan.sides.map((side, index) => {
      const settings = Object.entries(side.settings).map(([name, value]) => `, ${name}=${value}`);
      return [index === 0 ? "Base:" : "Variant:", `${side.file}${whereOf(side, ",")}${settings.join("")}`];
    }),
  );
  terminal.heading(verdictOf(results, difference).join("\n"));
  for (const sentence of teamsOf(results)) terminal.say(sentence);

  const changes = new Map(Object.entries(difference.wins).map(([player, change]) => [`${player} wins`, change]));
  const rates = endsOf(results.totals).map(([label, find]) => {
    const change = changes.get(label);
    const points = (share: number): string => signed(share * 100, 1);
    return [
      label,
      ...summaries.map(find).map((end) => (end ? `${percent(end.rate, 1)} (${range(end)})` : "")),
      ...(change ? changeCells(change, points(change.rate), points) : []),
    ];
  });
  const means = [...meansOf(difference)].map(([name, change]) => [
    name,
    ...summaries.map((summary) => decimal(meansOf(summary).get(name)?.mean)),
    ...(change ? changeCells(change, signed(change.mean, 2), (value) => signed(value, 2)) : []),
  ]);
  terminal.print("");
  terminal.table([["", "base", "variant", "change", "95% interval"], ...rates, ...means], "lrrrr");
}

function changeCells(change: Rate | Mean, middle: string, write: (value: number) => string): string[] {
  if (change.low === null) return [middle];
  return [middle, `${write(change.low)} to ${write(change.high)}`, excludesZero(change) ? "" : "no change shown"];
}

function showSweep(terminal: Terminal, { plan, results }: FinishedStudy): void {
  const swept = Object.keys(itemAt(plan.sides, 0).swept);
  const ends = endsOf(results.totals);
  const summaries = results.totals.map(summarise);
  const measures = [...new Set(summaries.flatMap((summary) => [...meansOf(summary).keys()]))];
  const rows = summaries.map((summary, index) => [
    ...swept.map((name) => itemAt(plan.sides, index).settings[name] ?? ""),
    ...ends.map(([, find]) => find(summary)).map((end) => (end ? `${percent(end.rate, 1)} (${range(end)})` : "")),
    ...measures
      .map((name) => meansOf(summary).get(name))
      .map((mean) => decimal(mean?.mean) + (mean?.high == null ? "" : ` ±${decimal(mean.high - mean.mean)}`)),
  ]);
  const header = [...swept, ...ends.map(([label]) => label), ...measures];
  terminal.heading("Results, with 95% intervals");
  terminal.table([header, ...rows], "r".repeat(header.length));
}
