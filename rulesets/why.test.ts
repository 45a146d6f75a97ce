/** Every number in the log of every shipped game has a story, and that story arrives at it. */
import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { compile } from "../compiler/index";
import { link } from "../runtime/emit/link";
import { describeGame, Playtest } from "../runtime/index";
import { switchesOf } from "../runtime/link/selection";

const MOVES = 100;
const REFEREE = { referee: true } as const;

/** The value of a working that is plain arithmetic, and null for any other. */
function worth(working: string | null): number | null {
  const sum =
    working
      ?.replace(/ = \S+$/, "")
      .replaceAll("−", "-")
      .replaceAll("×", "*") ?? "";
  if (!/^(?:[-+*(), \d]|min|max)+$/.test(sum) || !/[-+*(]/.test(sum)) return null;
  return new Function("min", "max", `return ${working.includes(" = ") ? sum.replaceAll(",", "") : sum}`)(
    Math.min,
    Math.max,
  );
}

test.each([
  ["space-crusade", 1],
  ["coriolis", 2],
  ["sapience", 1],
  ["battlestations", 2],
  ["spacers", 1],
])("%s, in scenario %i", (game, scenario) => {
  const { bundle } = compile(`${game}.rules`, (path) => {
    const file = new URL(`${game}/${path}`, import.meta.url);
    return existsSync(file) ? readFileSync(file, "utf8") : undefined;
  });
  const selection = { scenario: describeGame(bundle).scenarios[scenario].name };
  const [plain, twin] = [false, true].map((explained) =>
    link(
      bundle,
      switchesOf(bundle, selection),
      { pauses: true, traced: true, lasting: true, explained },
      { game: true },
    ),
  );
  const frames = ({ points }) => points.map(({ routine, call, labels }) => `${routine} ${call} ${labels}`);
  expect([frames(twin), twin.sites.length]).toEqual([frames(plain), plain.sites.length]);

  const table = Playtest.start(bundle, selection, 1);
  while (table.deciding !== null && table.moves < MOVES) table.playBot();
  const { log } = table.view(REFEREE);
  let sums = 0;
  function check(step) {
    expect(step.label).not.toMatch(/^$|too much/);
    expect(step.isSecret).toBe(false);
    const value = /^[-−]?\d+$/.test(step.value) && step.label !== "Taken off" && !step.by ? worth(step.working) : null;
    if (value !== null) expect(value + 0, step.working).toBe(Number(step.value.replace("−", "-")));
    sums += Number(value !== null);
    step.parts?.forEach(check);
  }
  for (const [place, { move, text, figures = [] }] of log.entries()) {
    const copy =
      figures.length && log.slice(0, place).filter((line) => line.move === move && line.text === text).length;
    for (const index of figures.keys()) check(table.why(REFEREE, { move, text, copy, index }));
  }
  expect(sums).toBeGreaterThan(20);
});
