import { describeGame, Playtest } from "../../runtime/index";
import { figure, type Options } from "../benchmark";
import { openShipped } from "../shipped";
import { median, milliseconds } from "../timing";

export const title = "Listing a player's options: their view, then the first stage of each action, with reasons";

const LEAST_POSITIONS = 100;
const MOST_GAMES = 1000;

function listOptions(playtest: Playtest): void {
  const { waiting } = playtest.view(playtest.deciding);
  if (waiting.kind !== "action") return;
  for (const { name, refusal } of waiting.actions) if (refusal === null) playtest.options(name, []);
}

export function* rows({ seconds, games }: Options): Generator<string[]> {
  yield ["game", "scenario", "positions", "median ms", "99th percentile ms"];
  for (const game of games) {
    const { bundle } = openShipped(game);
    for (const { name: scenario } of describeGame(bundle).scenarios) {
      const times: number[] = [];
      const until = performance.now() + seconds * 1000;
      const wantsMore = (): boolean => times.length < LEAST_POSITIONS || performance.now() < until;
      for (let seed = 1; wantsMore() && seed <= MOST_GAMES; seed++) {
        const playtest = Playtest.start(bundle, { scenario }, seed);
        for (; playtest.deciding !== null && wantsMore(); playtest.playBot())
          times.push(milliseconds(() => listOptions(playtest)));
      }
      const slow = times.toSorted((a, b) => a - b)[Math.floor(times.length * 0.99)] ?? Number.NaN;
      yield [game, scenario, figure(times.length), figure(median(times)), figure(slow)];
    }
  }
}
