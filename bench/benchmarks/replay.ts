import { Playtest } from "../../runtime/index";
import { figure, type Options } from "../benchmark";
import { openShipped } from "../shipped";
import { warmMilliseconds } from "../timing";

export const title =
  "An edit in mid-game, after compiling: going on from the position, and replaying up to 500 actions";

const ACTIONS = 500;
const SEEDS = 12;

export function* rows({ seconds, games }: Options): Generator<string[]> {
  yield ["game", "actions", "from now on, ms", "replay, ms"];
  for (const game of games) {
    const { bundle } = openShipped(game);
    let longest = { actions: 0, playtest: Playtest.start(bundle, {}, 0) };
    for (let seed = 1; seed <= SEEDS && longest.actions < ACTIONS; seed++) {
      const playtest = Playtest.start(bundle, {}, seed);
      let actions = 0;
      for (; playtest.deciding !== null && actions < ACTIONS; actions = playtest.record().steps.length - 1)
        playtest.playBot();
      if (actions > longest.actions) longest = { actions, playtest };
    }
    const { actions, playtest } = longest;
    const record = playtest.record();
    playtest.undo();
    const times = [() => playtest.changeRules(bundle), () => Playtest.replay(bundle, record)];
    yield [game, ...[actions, ...times.map((work) => warmMilliseconds(seconds, work))].map(figure)];
  }
}
