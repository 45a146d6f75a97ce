import { Beliefs } from "../../runtime/beliefs/beliefs";
import { Witness } from "../../runtime/beliefs/witness";
import { describeGame, describeSelection, simulate } from "../../runtime/index";
import { figure, type Options } from "../benchmark";
import { openShipped } from "../shipped";
import { milliseconds } from "../timing";

export const title = "The share of a `greedy` game that goes to imagined worlds";

const spent = { noting: 0, keeping: 0, asked: 0, lost: 0 };

/** Times the two methods in which that work is done. A ruleset's own `guess` rules are no part of it. */
function instrument(): void {
  const { some } = Beliefs.prototype;
  const { played } = Witness.prototype;
  Beliefs.prototype.some = function (...given) {
    const started = performance.now();
    const worlds = some.apply(this, given);
    spent.keeping += performance.now() - started;
    spent.asked++;
    if (worlds.length === 0) spent.lost++;
    return worlds;
  };
  Witness.prototype.played = function (...given) {
    const started = performance.now();
    const move = played.apply(this, given);
    spent.noting += performance.now() - started;
    return move;
  };
}

export function* rows({ seconds, games }: Options): Generator<string[]> {
  instrument();
  yield ["game", "scenario", "games", "ms a game", "keeping worlds", "noting each move", "decisions with no world"];
  for (const game of games) {
    const { bundle } = openShipped(game);
    for (const { name: scenario } of describeGame(bundle).scenarios) {
      const bots = describeSelection(bundle, { scenario }).players.map(() => "greedy" as const);
      const play = (count: number, seed: number): number =>
        milliseconds(() => simulate(bundle, { scenario }, { games: count, seed, bots }));
      // The first games only warm the code up.
      play(2, 0);
      const count = Math.max(4, Math.round((seconds * 12_000) / play(4, 0)));
      Object.assign(spent, { noting: 0, keeping: 0, asked: 0, lost: 0 });
      const total = play(count, 1);
      const shares = [spent.keeping / total, spent.noting / total, spent.lost / Math.max(1, spent.asked)];
      yield [game, scenario, figure(count), figure(total / count), ...shares.map((share) => `${figure(share * 100)}%`)];
    }
  }
}
