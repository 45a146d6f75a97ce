import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { readText } from "../../cli/files";
import { PACKAGE } from "../../cli/paths/package";
import { figure, type Options, ratio } from "../benchmark";
import { gamesPerSecond, simulated, simulatedFor, trained } from "../processes";

export const title =
  "Trained bots: their mean result beside greedy's own, with greedy in the other seats, and their speed";

const DECK_BUILDER = "docs/examples/deck-builder.rules";

export function* rows({ seconds, games }: Options): Generator<string[]> {
  yield ["game", "seconds to train", "trained", "greedy", "who plays", "games a second, against greedy's"];
  const templates = readdirSync(join(PACKAGE, "templates")).filter((name) => name.endsWith(".rules"));
  const small = [...templates.map((name) => `templates/${name}`), DECK_BUILDER, "docs/examples/three-card-poker.rules"];
  const texts = [
    ...small.map((path) => [basename(path, ".rules"), readText(path, PACKAGE)] as const),
    ...games.map((game) => [game, `use "${game}"\n`] as const),
  ];
  // Bots are kept beside the rules, so each game is copied to a folder that has none.
  const folder = mkdtempSync(join(tmpdir(), "rulewright-"));
  try {
    for (const [name, text] of texts) {
      const file = join(folder, `${name}.rules`);
      writeFileSync(file, text);
      yield [name, ...figuresOf(file, seconds)];
      if (name !== basename(DECK_BUILDER, ".rules")) continue;
      const share = (bot: string): string => {
        const { wins, games } = simulated(file, 400, ["--house", "OnlyMoney", "--bots", bot]);
        return figure((wins.Ann ?? 0) / games);
      };
      yield ["the same, against only money", "", share("trained"), share("greedy"), "", ""];
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function figuresOf(file: string, seconds: number): string[] {
  const training = trained(file);
  const seats = Object.values(training.tournament).filter((seat) => seat.trained !== null);
  const mean = (bot: "trained" | "greedy"): string =>
    figure(seats.reduce((sum, seat) => sum + (seat[bot] ?? 0), 0) / seats.length);
  const speed = (bot: string): number => gamesPerSecond(simulatedFor(seconds, file, ["--bots", bot]));
  const players = [...new Set(seats.map(({ bot }) => bot))].join();
  return [
    figure(training.seconds),
    mean("trained"),
    mean("greedy"),
    players,
    players === "trained" ? ratio(speed("trained") / speed("greedy")) : "",
  ];
}
