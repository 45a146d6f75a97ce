import { analyse, complete, highlights, type ReadSource } from "../../compiler/index";
import { format } from "../../language/index";
import { grouped } from "../../runtime/values/words";
import { figure, type Options } from "../benchmark";
import { openShipped } from "../shipped";
import { median, milliseconds, warmMilliseconds } from "../timing";

export const title = "Typing at the end of a game's longest file, warm, in milliseconds";

export function* rows({ seconds, games }: Options): Generator<string[]> {
  yield ["game", "lines", "errors, with a slip", "errors, with none", "then colours", "completion", "format"];
  for (const game of games) {
    const { entry, read, bundle } = openShipped(game);
    const longest = bundle.sources.reduce((most, source) => (source.text.length > most.text.length ? source : most));
    const file = bundle.sources.indexOf(longest);
    let keystrokes = 0;
    // Each run has a new text, so that the file is parsed again.
    const typing = (line: string): ReadSource => {
      const text = `${longest.text}\n${line} // ${keystrokes++}`;
      return (path) => (path === longest.path ? text : read(path));
    };
    const analysis = analyse(entry, read);
    const halfTyped = `${longest.text}\nrule typed(p: Player) {\n  if p != `;
    const fresh = Array.from({ length: 5 }, () => analyse(entry, read));
    const times = [
      warmMilliseconds(seconds * 4, () => analyse(entry, typing("rule typed => Playr"))),
      warmMilliseconds(seconds * 4, () => analyse(entry, typing("rule typed => Player"))),
      median(fresh.map((each) => milliseconds(() => highlights(each, file)))),
      warmMilliseconds(seconds, () => complete(analysis, halfTyped, halfTyped.length)),
      warmMilliseconds(seconds, () => format(longest.text)),
    ];
    const lines = bundle.sources.reduce((sum, { text }) => sum + text.split("\n").length, 0);
    yield [game, grouped(lines), ...times.map(figure)];
  }
}
