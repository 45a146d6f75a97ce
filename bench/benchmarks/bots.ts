import { describeSelection } from "../../runtime/index";
import { figure, type Options } from "../benchmark";
import { type Simulated, simulated, simulatedFor } from "../processes";
import { openShipped } from "../shipped";

export const title = "Bots: how long they think, and how often the first player wins";

const CONNECT_FOUR = "docs/examples/connect-four.rules";

function row(game: string, bots: string, { games, seconds, actions, wins }: Simulated): string[] {
  const taken = Object.values(actions).reduce((sum, times) => sum + times, 0);
  const won = Object.values(wins)[0] ?? 0;
  return [
    game,
    bots,
    ...[games, (seconds * 1000) / games, (seconds * 1000) / taken].map(figure),
    `${figure((won * 100) / games)}%`,
  ];
}

export function* rows({ seconds, games }: Options): Generator<string[]> {
  yield ["game", "bots", "games", "ms a game", "ms an action, of either side", "first player wins"];
  for (const bots of ["search,random", "random,search"])
    yield row("connect-four", bots, simulated(CONNECT_FOUR, 100, ["--bots", bots]));
  for (const game of games) {
    yield row(game, "greedy", simulatedFor(seconds * 3, game, ["--bots", "greedy"]));
    const seats = describeSelection(openShipped(game).bundle, {}).players.map((_, seat) =>
      seat === 0 ? "search" : "greedy",
    );
    yield row(game, seats.join(), simulated(game, 2, ["--bots", seats.join()]));
  }
}
