import { describeSelection, simulate, type Totals } from "../../../runtime/index";
import { seat } from "../options";
import type { Session } from "../session";
import { bar, counted, percent } from "../terminal";

interface SimulateFlags {
  readonly games: number;
  readonly seed: number;
  readonly maxActions: number;
  readonly bots?: readonly string[];
}

export function simulateCommand(session: Session, file: string, flags: SimulateFlags): number {
  const { terminal, selection } = session;
  const { games, seed, maxActions, bots = ["random"] } = flags;
  const bundle = session.load(file);
  const { scenario, houses, players } = describeSelection(bundle, selection);
  seat(bots, players, ["random"]);
  const totals = simulate(bundle, selection, { games, seed, maxActions, clock: () => performance.now() });
  if (session.flags.json) terminal.json(plainTotals(session, totals));
  else {
    const where = `${scenario ? ` of ${scenario}` : ""}${houses.length > 0 ? ` with ${houses.join(", ")}` : ""}`;
    const time = (totals.milliseconds / 1000).toFixed(2);
    terminal.say(`${counted(games, "game")}${where}, by random bots, with seed ${seed}, in ${time} s.`);
    show(session, totals);
  }
  return totals.errors > 0 ? 1 : 0;
}

function plainTotals(session: Session, totals: Totals): object {
  const { games, wins, ties, unfinished, errors, actions, failures } = totals;
  const measures = Object.entries(totals.measures).map(([name, { sum, count }]) => [
    name,
    { mean: count > 0 ? sum / count : null },
  ]);
  const diagnostics = failures.map(({ game, problem }) => ({ ...session.plain(problem), game: game + 1 }));
  return {
    ...{ games, wins, ties, unfinished, errors, actions },
    measures: Object.fromEntries(measures),
    seconds: totals.milliseconds / 1000,
    ...(errors > 0 && { diagnostics }),
  };
}

function show(session: Session, { games, wins, ties, unfinished, errors, actions, measures, failures }: Totals): void {
  const { terminal } = session;
  const number = (count: number): string => count.toLocaleString("en");
  const results = [
    ...Object.entries(wins).map(([player, count]) => [`${player} wins`, count] as const),
    ...Object.entries({ Tie: ties, Unfinished: unfinished, Failed: errors }).filter(([, count]) => count > 0),
  ];
  terminal.heading("Results");
  terminal.table(
    results.map(([label, count]) => [label, number(count), percent(count / games, 1), bar(count / games)]),
    "lrr",
  );
  const means = Object.entries(measures).filter(([, { count }]) => count > 0);
  if (means.length > 0) terminal.heading("Measures, as means of the finished games");
  terminal.table(
    means.map(([name, { sum, count }]) => [name, (sum / count).toFixed(2)]),
    "lr",
  );
  const taken = Object.entries(actions).sort(([, a], [, b]) => b - a);
  if (taken.length > 0) terminal.heading("Actions, in all and in each game");
  terminal.table(
    taken.map(([name, count]) => [name, number(count), (count / games).toFixed(2)]),
    "lrr",
  );
  const shown = new Set<string>();
  for (const { game, problem } of failures) {
    const text = session.render(problem);
    if (shown.has(text)) continue;
    shown.add(text);
    terminal.heading(`Game ${game + 1} failed`);
    terminal.print(text);
  }
}
