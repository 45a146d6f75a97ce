import { compile } from "../../compiler/index";
import { type Bundle, describeGame, Match, Playtest, type Selection } from "../../runtime/index";

import { figure, type Options, ratio } from "../benchmark";
import { openShipped } from "../shipped";
import { median, milliseconds } from "../timing";

export const title = "A move, and its news for every seat and an onlooker: early in a game, and late";

const [EARLY, LATE] = [10, 1_000];
/** Moves differ, so each figure is the median of this many. */
const SAMPLE = 60;
const SEEDS = 2;

/** Its position never grows and its moves are all alike, so any difference between early and late is ours. */
const ENDLESS = `players Ann, Bob
extend kind Player { secret plan = 0; steps = 0 }
flow { repeat { for side in Player { go(side) } } }
turn go(side: Player) by side once
action walk during go { me.steps = roll(2d6); me.plan = roll(d6) }`;

interface Cost {
  readonly time: number;
  readonly bytes: number;
}

export function* rows({ games }: Options): Generator<string[]> {
  yield [
    "game",
    "late is move",
    "early, ms",
    "late, ms",
    "time",
    "early, bytes",
    "late, bytes",
    "bytes",
    "whole view, bytes",
  ];
  const { bundle: endless } = compile("endless.rules", () => ENDLESS);
  if (endless) yield row("an endless walk", endless, {});
  for (const game of games) {
    const { bundle } = openShipped(game);
    yield row(game, bundle, { scenario: describeGame(bundle).scenarios[0]?.name });
  }
}

function row(name: string, bundle: Bundle, selection: Selection): string[] {
  // The longest of a few games is played again, once the code is warm.
  const lengths = Array.from({ length: SEEDS }, (_, seed) => costsOf(Playtest.start(bundle, selection, seed)).length);
  const playtest = Playtest.start(bundle, selection, lengths.indexOf(Math.max(...lengths)));
  const costs = costsOf(playtest);
  const late = Math.max(EARLY, costs.length - SAMPLE - 1);
  const compared = (what: keyof Cost): string[] => {
    const [first = 0, second = 0] = [EARLY, late].map((from) =>
      median(costs.slice(from, from + SAMPLE).map((cost) => cost[what])),
    );
    return [figure(first), figure(second), ratio(second / first)];
  };
  const whole = JSON.stringify(playtest.view(playtest.players[0] ?? null)).length;
  return [name, figure(late), ...compared("time"), ...compared("bytes"), figure(whole)];
}

/** For each move, the time until every seat's news is text, and the length of the longest. */
function costsOf(playtest: Playtest): Cost[] {
  const match = new Match(playtest, new Map(playtest.players.map((player) => [player, "random"])));
  const seats = [...playtest.players, null].map((viewer) => match.seat(viewer));
  const costs: Cost[] = [];
  while (playtest.deciding !== null && costs.length <= LATE + SAMPLE) {
    let bytes = 0;
    const time = milliseconds(() => {
      match.playBot();
      bytes = Math.max(...seats.map((seat) => JSON.stringify(seat.news()).length));
    });
    costs.push({ time, bytes });
  }
  return costs;
}
