import { stringify } from "csv-stringify/sync";
import { type Mean, summarise } from "../../runtime/index";
import { itemAt } from "../../runtime/problem";
import type { FinishedStudy } from "./plan";

type Cell = readonly [column: string, value: string | number | null];

/** A row for each setup. */
export function csvOf({ plan, results }: FinishedStudy): string {
  const rows = results.totals.map((totals, index) => {
    const { games, ties, losses, unfinished, errors } = totals;
    const { wins, measures, scores, length } = summarise(totals);
    const mean = (name: string, value: Mean | null): Cell[] =>
      (["mean", "low", "high"] as const).map((part) => [`${name} ${part}`, value?.[part] ?? null]);
    const setup: Cell[] = Object.entries(itemAt(plan.sides, index).swept).map(([name, value]) => [
      name,
      typeof value === "number" || typeof value === "string" ? value : JSON.stringify(value),
    ]);
    if (plan.command === "compare") setup.push(["side", index === 0 ? "base" : "variant"]);
    const taken = new Set(setup.map(([name]) => name));
    const counts: Cell[] = [
      ["games", games],
      ...Object.entries(wins).flatMap(([player, { rate, low, high }]): Cell[] => [
        [`${player} wins`, totals.wins[player] ?? 0],
        [`${player} win rate`, rate],
        [`${player} win rate low`, low],
        [`${player} win rate high`, high],
      ]),
      ...Object.entries({ ties, unfinished, errors }),
      ...mean("actions per game", length),
      ...Object.entries(measures).flatMap(([name, value]) => mean(name, value)),
      ...Object.entries(scores).flatMap(([player, value]) => mean(`${player} score`, value)),
      ...(losses > 0 ? [["losses", losses] as const] : []),
    ];
    // A setting may be called `games`, too.
    return new Map([
      ...setup,
      ...counts.map(([name, value]): Cell => [taken.has(name) ? `${name} count` : name, value]),
    ]);
  });
  const columns = [...new Set(rows.flatMap((row) => [...row.keys()]))];
  return stringify([columns, ...rows.map((row) => columns.map((column) => row.get(column)))], {
    escape_formulas: true,
    cast: { number: (value) => ({ value: `${value}`, escape_formulas: false }) },
  });
}
