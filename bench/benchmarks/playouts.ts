import { figure, type Options, ratio } from "../benchmark";
import { gamesPerSecond, peer, simulatedFor } from "../processes";

export const title = "Random playouts, beside other simulators of the same games";

export function* rows({ seconds }: Options): Generator<string[]> {
  const ours = ["tic-tac-toe", "connect-four"].map((game) => ({
    game,
    run: simulatedFor(seconds * 2, `docs/examples/${game}.rules`),
  }));
  const peers = { "hand-written": peer("handwritten.mjs", seconds), "boardgame.io": peer("boardgame-io.cjs", seconds) };
  const share = (rate: number): string => `${(rate * 100).toFixed(1)}%`;

  yield ["game", "simulator", "games/s", "first player wins", "Rulewright"];
  for (const { game, run } of ours) {
    const [firstWins = 0] = Object.values(run.wins);
    yield [game, "Rulewright", figure(gamesPerSecond(run)), share(firstWins / run.games)];
    for (const [name, results] of Object.entries(peers)) {
      const theirs = results?.find((result) => result.game === game);
      if (!theirs) {
        yield [game, name, "", "", `skipped: npm install --no-save ${name}`];
        continue;
      }
      const time = theirs.playoutsPerSec / gamesPerSecond(run);
      const verdict = time >= 1 ? `takes ${ratio(time)} its time` : `is ${ratio(1 / time)} faster`;
      yield [game, name, figure(theirs.playoutsPerSec), share(theirs.firstPlayerWinRate), verdict];
    }
  }
}
