import { figure, type Options, ratio } from "../benchmark";
import { simulated, simulatedFor } from "../processes";

export const title = "Ten times the games";

export function* rows({ seconds, games }: Options): Generator<string[]> {
  yield ["game", "games", "s", "peak MB", "time for ten times", "memory for ten times"];
  for (const file of ["docs/examples/connect-four.rules", ...games]) {
    const few = simulatedFor(seconds * 2, file);
    const many = simulated(file, few.games * 10);
    const growth = [many.seconds / few.seconds, many.megabytes / few.megabytes];
    yield [file, ...[few.games, few.seconds, few.megabytes].map(figure), ...growth.map(ratio)];
  }
}
