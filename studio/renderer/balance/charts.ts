/** A run's figures, as the data of its plots. The CSV is made from the same rows. */
import {
  courseOf,
  labelOf,
  type Mean,
  type Rate,
  type Results,
  rateOf,
  summarise,
  type Totals,
} from "../../../runtime/index";
import type { Plan } from "../../worker/balance";
import { changeIn, gamesIn } from "./figures";

export interface Row {
  /** A player, an action, a measure. */
  readonly subject: string;
  /** The label of a side. Empty for a difference between the two. */
  readonly side: string;
  readonly value: number;
  /** The 95% interval, where there is one. */
  readonly low: number | null;
  readonly high: number | null;
  /** What a share was counted from. */
  readonly count: number | null;
  readonly outOf: number;
  /** The numbers that a bar of a histogram covers. */
  readonly span?: readonly [from: number, below: number];
}

export interface Chart {
  readonly title: string;
  readonly note: string;
  readonly form: "intervals" | "curves" | "histogram" | "bars" | "grid";
  readonly unit: "share" | "points" | "amount";
  readonly rows: readonly Row[];
}

export const NO_WINS = [
  ["Tied games", "ties"],
  ["Games that all lose", "losses"],
  ["Unfinished games", "unfinished"],
  ["Failed games", "errors"],
] as const;

const MOST_BARS = 40;
const INTERVAL = "with its 95% interval";

export function chartsOf(plan: Plan, results: Results): Chart[] {
  const sides = results.totals.map((totals, index) => ({ totals, side: plan.sides[index]?.label ?? "" }));
  const form = plan.shape === "range" ? "curves" : "intervals";
  const games = gamesIn(results);
  const difference = changeIn(results);
  const paired = results.pairs?.length.count ?? 0;
  const summaries = sides.map(({ totals, side }) => ({ ...summarise(totals), side, finished: totals.length.count }));
  const measures = [...new Set(sides.flatMap(({ totals }) => Object.keys(totals.measures)))];

  const charts: Chart[] = [
    { title: "Wins", note: `Share of all games, ${INTERVAL}.`, form, unit: "share", rows: winRows(sides) },
    {
      title: "Change in wins",
      note: `In points, game against game, ${INTERVAL}. One that crosses 0 shows no difference.`,
      form: "intervals",
      unit: "points",
      rows: Object.entries(difference?.wins ?? {}).map(([player, rate]) => rateRow(player, "", rate, null, games)),
    },
    {
      title: "Length",
      note: `Mean actions in a finished game, ${INTERVAL}.`,
      form,
      unit: "amount",
      rows: [
        ...summaries.flatMap(({ length, side, finished }) => meanRows("Actions", side, length, finished)),
        ...meanRows("Actions", "", difference?.length ?? null, paired),
      ],
    },
    {
      title: "Spread of lengths",
      note: "Share of the finished games, by their number of actions.",
      form: "histogram",
      unit: "share",
      rows: plan.shape === "range" ? [] : lengthRows(sides),
    },
    {
      title: "Scores",
      note: `Mean at the end of a game, ${INTERVAL}.`,
      form,
      unit: "amount",
      rows: [
        ...summaries.flatMap(({ scores, side, finished }) =>
          Object.entries(scores).flatMap(([player, mean]) => meanRows(player, side, mean, finished)),
        ),
        ...Object.entries(difference?.scores ?? {}).flatMap(([player, mean]) => meanRows(player, "", mean, paired)),
      ],
    },
    ...measures.map((name): Chart => {
      const change = difference?.measures[name] ?? null;
      return {
        title: labelOf(name),
        note: `Mean at the end of a game, ${INTERVAL}.`,
        form,
        unit: "amount",
        rows: [
          ...summaries.flatMap((each) =>
            meanRows(labelOf(name), each.side, each.measures[name] ?? null, each.finished),
          ),
          ...meanRows(labelOf(name), "", change, paired),
        ],
      };
    }),
    {
      title: "Actions",
      note: "How often each is taken, of the decisions at which it is on offer.",
      form: plan.shape === "range" ? "grid" : "bars",
      unit: "share",
      rows: actionRows(sides),
    },
    ...(plan.shape === "range" ? [] : courseCharts(sides)),
  ];
  return charts.filter(({ rows }) => rows.length > 0);
}

type Sides = readonly { readonly totals: Totals; readonly side: string }[];

function rateRow(subject: string, side: string, { rate, low, high }: Rate, count: number | null, outOf: number): Row {
  return { subject, side, value: rate, low, high, count, outOf };
}

function meanRows(subject: string, side: string, mean: Mean | null, outOf: number): Row[] {
  return mean ? [{ subject, side, value: mean.mean, low: mean.low, high: mean.high, count: null, outOf }] : [];
}

/** Games that nobody won have a row only if some side had any. */
function winRows(sides: Sides): Row[] {
  const shown = NO_WINS.filter(([, key]) => sides.some(({ totals }) => totals[key] > 0));
  return sides.flatMap(({ totals, side }) =>
    [...Object.entries(totals.wins), ...shown.map(([label, key]) => [label, totals[key]] as const)].map(
      ([subject, count]) => rateRow(subject, side, rateOf(count, totals.games), count, totals.games),
    ),
  );
}

function lengthRows(sides: Sides): Row[] {
  const ends = sides.flatMap(({ totals: { shortest, longest } }) =>
    [shortest?.actions ?? [], longest?.actions ?? []].flat(),
  );
  if (ends.length === 0) return [];
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const bars = Math.min(MOST_BARS, Math.max(20, Math.sqrt(sides[0]?.totals.games ?? 0)));
  const rough = (most - least + 1) / bars;
  const power = 10 ** Math.max(0, Math.floor(Math.log10(rough)));
  const width = power * ([1, 2, 5].find((each) => each * power >= rough) ?? 10);
  const first = Math.floor(least / width);
  return sides.flatMap(({ totals: { lengths, length }, side }) => {
    const counts: number[] = new Array(Math.floor(most / width) - first + 1).fill(0);
    for (const [actions, games] of Object.entries(lengths)) {
      const bar = Math.floor(Number(actions) / width) - first;
      counts[bar] = (counts[bar] ?? 0) + games;
    }
    return (length.count === 0 ? [] : counts).map((count, bar): Row => {
      const from = (first + bar) * width;
      const subject = width === 1 ? `${from} actions` : `${from} to ${from + width - 1} actions`;
      return { ...shareRow(subject, side, count, length.count), span: [from, from + width] };
    });
  });
}

/** These rows have no interval: the decisions of one game depend on each other, so the usual one would be too narrow. */
function shareRow(subject: string, side: string, count: number, outOf: number): Row {
  return { subject, side, value: count / outOf, low: null, high: null, count, outOf };
}

function actionRows(sides: Sides): Row[] {
  return sides.flatMap(({ totals: { actions, offered }, side }) =>
    Object.entries(offered).flatMap(([name, times]) =>
      times === 0 ? [] : [shareRow(labelOf(name), side, actions[name] ?? 0, times)],
    ),
  );
}

/** How early the winner is known, and for each thing that rows are picked for, how often each is and how its takers fare. */
function courseCharts(sides: Sides): Chart[] {
  const courses = sides.map(({ totals, side }) => ({ ...courseOf(totals), side }));
  const picks = courses.flatMap(({ picks, side }) => picks.map((pick) => ({ ...pick, side })));
  const chart = (title: string, note: string, rows: Row[]): Chart => ({
    title,
    note,
    form: "intervals",
    unit: "share",
    rows,
  });
  return [
    chart(
      "The leader wins",
      `How often whoever leads by score, or else by advice, goes on to win, ${INTERVAL}.`,
      courses.flatMap(({ leads, side }) =>
        leads.map((lead) =>
          rateRow(`After ${lead.at * 100}%`, side, lead, Math.round(lead.rate * lead.games), lead.games),
        ),
      ),
    ),
    ...[...new Set(picks.map(({ purpose }) => purpose))].flatMap((purpose) => {
      const own = picks.filter((pick) => pick.purpose === purpose);
      const label = labelOf(purpose.replace(/\((.*)\)/, " $1"));
      return [
        chart(
          `${label}: picks`,
          `How often each is taken when it is on offer, ${INTERVAL}.`,
          own.map(({ row, side, rate, taken, offered }) => rateRow(labelOf(row), side, rate, taken, offered)),
        ),
        chart(
          `${label}: its takers’ wins`,
          `How often those who took it won, ${INTERVAL}. Being ahead may be what let them take it.`,
          own.flatMap(({ row, side, takers }) =>
            takers ? rateRow(labelOf(row), side, takers, Math.round(takers.rate * takers.count), takers.count) : [],
          ),
        ),
      ];
    }),
  ];
}
