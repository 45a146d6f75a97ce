import { describeGame, describeSelection } from "../../runtime/index";
import { figure, type Options, ratio } from "../benchmark";
import { gamesPerSecond, type Simulated, simulatedFor } from "../processes";
import { flagsOf, houseChoices, openShipped } from "../shipped";

export const title = "Random games of every shipped scenario";

function actionsPerSecond({ actions, seconds }: Simulated): number {
  return Object.values(actions).reduce((sum, count) => sum + count, 0) / seconds;
}

export function* rows({ seconds, games }: Options): Generator<string[]> {
  yield ["game", "scenario", "house rules", "games/s", "actions/s", "time per action", "peak MB", "failed"];
  for (const game of games) {
    const { bundle } = openShipped(game);
    for (const { name: scenario } of describeGame(bundle).scenarios) {
      const measured = new Map<string, Simulated>();
      for (const [choice, selection] of Object.entries(houseChoices(bundle, scenario))) {
        const { houses } = describeSelection(bundle, selection);
        if (measured.has(houses.join())) continue;
        const run = simulatedFor(seconds, game, flagsOf(selection));
        const [own = run] = measured.set(houses.join(), run).values();
        yield [
          game,
          scenario,
          `${choice} (${houses.length})`,
          figure(gamesPerSecond(run)),
          figure(actionsPerSecond(run)),
          ratio(actionsPerSecond(own) / actionsPerSecond(run)),
          figure(run.megabytes),
          `${run.errors}`,
        ];
      }
    }
  }
}
