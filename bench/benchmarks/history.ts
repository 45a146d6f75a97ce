import { describeGame, Playtest } from "../../runtime/index";
import { figure, type Options } from "../benchmark";
import { heldBytes } from "../memory";
import { openShipped } from "../shipped";

export const title = "What a playtest keeps for undo";

const MOST_MOVES = 1_000;

export function* rows({ games }: Options): Generator<string[]> {
  yield ["game", "scenario", "moves", "KB a move"];
  for (const game of games) {
    const { bundle } = openShipped(game);
    const scenario = describeGame(bundle).scenarios[0]?.name;
    // The first game only has the code compiled, which takes memory too.
    playOn(Playtest.start(bundle, { scenario }, 1));
    const playtest = Playtest.start(bundle, { scenario }, 1);
    const before = heldBytes();
    playOn(playtest);
    const grown = heldBytes() - before;
    yield [game, scenario ?? "", figure(playtest.moves), figure(grown / 1024 / playtest.moves)];
  }
}

function playOn(playtest: Playtest): void {
  while (playtest.deciding !== null && playtest.moves < MOST_MOVES) playtest.playBot();
}
