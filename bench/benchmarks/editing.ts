import { check, compile } from "../../compiler/index";
import { type Bundle, describeSelection, Playtest } from "../../runtime/index";
import { grouped } from "../../runtime/values/words";
import { figure, type Options } from "../benchmark";
import { openShipped } from "../shipped";
import { warmMilliseconds } from "../timing";

export const title = "After an edit, from source, warm, in milliseconds";

export function* rows({ seconds, games }: Options): Generator<string[]> {
  yield ["game", "lines", "check one choice", "playable position", "check every choice"];
  for (const game of games) {
    const { entry, read, bundle } = openShipped(game);
    const compiled = (): Bundle => compile(entry, read).bundle ?? bundle;
    const works = [
      () => describeSelection(compiled(), {}),
      () => {
        const playtest = Playtest.start(compiled(), {}, 1);
        return playtest.view(playtest.deciding);
      },
      () => check(entry, read),
    ];
    const lines = bundle.sources.reduce((sum, { text }) => sum + text.split("\n").length, 0);
    yield [game, grouped(lines), ...works.map((work) => figure(warmMilliseconds(seconds * 2, work)))];
  }
}
