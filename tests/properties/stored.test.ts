/** A damaged bundle or playtest is refused with a reason, or else it plays. It never ends in an exception. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { openPlaytest, playtestFileOf, readPlaytest, writePlaytest } from "../../compiler/index";
import { digestOf, Playtest, RulesError, readBundle, writeBundle } from "../../runtime/index";
import { build } from "../testing/programs";
import { randomGame } from "../testing/random-games";
import { filesOf, SMALL_GAMES, sourcesOf } from "../testing/samples";
import { REFEREE } from "../testing/table";
import { damage, edited, edits, harm } from "./testing/damage";
import { always } from "./testing/runs";

function playOn(game: Playtest, moves: number): Playtest {
  for (let move = 0; move < moves && game.deciding !== null; move++) game.playBot();
  game.view(REFEREE);
  return game;
}

const bundles = [...SMALL_GAMES.map((game) => build(filesOf(sourcesOf(game)))), build(randomGame(1))];
const BUNDLES = bundles.map((bundle) => writeBundle({ bundle, selection: {} }));
const PLAYTESTS = bundles.map((bundle) => writePlaytest(playtestFileOf(playOn(Playtest.start(bundle, {}, 1), 12))));
const sample = fc.nat(bundles.length - 1);

function refusalOf(work: () => unknown): string | null {
  try {
    work();
    return null;
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    return error.problems[0].message;
  }
}

always("a bundle whose text was changed is refused", 40, fc.tuple(sample, edits), ([index, changes]) => {
  const { text } = edited(BUNDLES[index], changes);
  const refusal = refusalOf(() => readBundle(text));
  if (refusal === null) expect(JSON.parse(text)).toEqual(JSON.parse(BUNDLES[index]));
  else expect(refusal).toMatch(/damaged|not a Rulewright|newer|empty/);
});

/** The content of a bundle's file, changed, with a checksum that fits. */
function forged(text: string, change: (content) => void) {
  const { checksum: _, ...content } = JSON.parse(text);
  change(content);
  return { ...content, checksum: digestOf(content) };
}

always("a bundle that was changed, and its checksum with it", 120, fc.tuple(sample, harm), ([index, how]) => {
  refusalOf(() => {
    const { bundle, selection } = readBundle(forged(BUNDLES[index], (content) => damage(content, how)));
    playOn(Playtest.start(bundle, selection, 1), 6);
  });
});

test("a forged bundle with `none` where a list belongs is read, and then refused as it runs", () => {
  const text = writeBundle({ bundle: build("players Ann\nstate held = [1]\nstate n = sum(held)"), selection: {} });
  const { bundle } = readBundle(
    forged(text, ({ states: [held] }) => {
      held.value = { kind: "constant", value: null, type: held.type, at: held.value.at };
    }),
  );
  expect(refusalOf(() => Playtest.start(bundle, {}, 1))).toContain("damaged");
});

always("a playtest whose text was changed", 40, fc.tuple(sample, edits), ([index, changes]) => {
  refusalOf(() => playOn(openPlaytest(readPlaytest(edited(PLAYTESTS[index], changes).text)).playtest, 2));
});

always("a playtest with a part that was changed", 80, fc.tuple(sample, harm), ([index, how]) => {
  const data = JSON.parse(PLAYTESTS[index]);
  damage(data, how);
  refusalOf(() => playOn(openPlaytest(readPlaytest(JSON.stringify(data))).playtest, 2));
});
