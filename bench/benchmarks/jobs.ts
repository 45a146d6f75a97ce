import { figure, type Options, ratio } from "../benchmark";
import { simulated, simulatedFor } from "../processes";

export const title = "Two threads beside one, on the same games";

export function* rows({ seconds, games }: Options): Generator<string[]> {
  yield ["game", "games", "--jobs 1, s", "--jobs 2, s", "faster by"];
  for (const file of ["docs/examples/connect-four.rules", ...games]) {
    const one = simulatedFor(seconds * 10, file);
    const two = simulated(file, one.games, ["--jobs", "2"]);
    yield [file, figure(one.games), figure(one.seconds), figure(two.seconds), ratio(one.seconds / two.seconds)];
  }
}
