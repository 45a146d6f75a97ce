import { readdirSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE } from "../../cli/paths/package";
import {
  type Bot,
  type Bundle,
  DEFAULT_MAX_ACTIONS,
  describeSelection,
  furtherTraining,
  type LineUp,
  lineUpsOf,
  type Selection,
  StudyWorker,
  train,
} from "../../runtime/index";
import { itemAt } from "../../runtime/problem";
import { GameRunner, linkForBots } from "../../runtime/simulation/game-runner";
import { figure, type Options, ratio } from "../benchmark";
import { openShipped } from "../shipped";

export const title = "Trained bots: their wins with greedy in the other seats, beside greedy's own, and their speed";

interface Trial {
  readonly name: string;
  readonly bundle: Bundle;
  /** The rules that the bots learn from. */
  readonly learned: Bundle;
  readonly effort: number;
  readonly games: number;
  /** House rules that script the other seats, so that only the first is tried. */
  readonly script?: Selection;
}

export async function* rows({ games }: Options): AsyncGenerator<string[]> {
  yield ["game", "CPU seconds to train", "who plays", "games", "their wins", "greedy's", "games a second, to greedy's"];
  const unadvised = (name: string, file: string, more: Partial<Trial> = {}): Trial => {
    const { bundle } = openShipped(file);
    const withoutUsually: Bundle = JSON.parse(JSON.stringify(bundle, (key, part) => (key === "usually" ? null : part)));
    return { name, bundle, learned: { ...withoutUsually, advice: [] }, effort: 1, games: 600, ...more };
  };
  const script = { houses: ["OnlyMoney"] };
  yield await rowOf(unadvised("deck-builder, against only money", "docs/examples/deck-builder.rules", { script }));
  for (const file of readdirSync(join(PACKAGE, "templates")).filter((name) => name.endsWith(".rules")))
    yield await rowOf(unadvised(`${file}, with no advice`, `templates/${file}`));
  if (games.includes("coriolis"))
    yield await rowOf(unadvised("coriolis, with no advice", "coriolis", { effort: 4, games: 400 }));
  for (const name of games) {
    const { bundle } = openShipped(name);
    yield await rowOf({ name, bundle, learned: bundle, effort: 1, games: 80 });
  }
}

async function rowOf({ name, bundle, learned, effort, games, script }: Trial): Promise<string[]> {
  const started = cpuSeconds();
  const { teams, winners } = await lineUpOf(learned, effort);
  const seconds = cpuSeconds() - started;
  const deciders = Object.values(winners).flatMap(({ bot, trained }, seat) => (trained === null ? [] : { bot, seat }));
  const seats = script ? [0] : deciders.map(({ seat }) => seat);
  const runner = new GameRunner(linkForBots(bundle, script ?? {}, false), false, DEFAULT_MAX_ACTIONS);
  const { pieces } = runner.machine;

  /** Each game tries the next seat, and each round of seats the next team. */
  function play(count: number, botFor: (own: Bot, isTried: boolean) => Bot): { wins: string; each: number } {
    const before = cpuSeconds();
    let wins = 0;
    for (let game = 0; game < count; game++) {
      const tried = itemAt(seats, game % seats.length);
      const team = itemAt(teams, Math.floor(game / seats.length) % teams.length);
      runner.play(
        1,
        game,
        team.map((own, seat) => botFor(own, seat === tried)),
      );
      if (pieces.winners.includes(itemAt(pieces.players, tried))) wins++;
    }
    return { wins: `${figure((100 * wins) / count)}%`, each: (cpuSeconds() - before) / count };
  }
  const { wins } = play(games, (own, isTried) => (isTried ? own : "greedy"));
  const [greedy, alone] = [play(games, () => "greedy"), play(games, (own) => own)];
  const who = [...new Set(deciders.map(({ bot }) => bot))].join();
  return [name, figure(seconds), who, `${games}`, wins, greedy.wins, ratio(greedy.each / alone.each)];
}

async function lineUpOf(bundle: Bundle, effort: number): Promise<LineUp> {
  const setups = [{ bundle, selection: {} }];
  const worker = new StudyWorker({ setups, paired: false, seed: 1, maxActions: DEFAULT_MAX_ACTIONS });
  const trainings = await train(
    furtherTraining(setups, [], effort, 1),
    {
      workers: 1,
      learn: async (setup, lesson, onProgress) => worker.learn(setup, lesson, onProgress),
      match: async (setup, pairing) => worker.match(setup, pairing),
    },
    () => {},
  );
  return itemAt(lineUpsOf(trainings, [describeSelection(bundle, {}).players]), 0);
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}
