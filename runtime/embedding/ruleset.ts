import { z } from "zod/mini";
import { type BundleFile, layeredOn, readBundle } from "../bundle/file";
import { type Build, provideCode } from "../machine/loading";
import { freshSeed } from "../machine/random";
import { exactOdds } from "../odds/exact-odds";
import { selectionNamedBy } from "../odds/outcomes";
import { Playtest } from "../playtest/playtest";
import { readRecord } from "../playtest/record";
import { fault } from "../problem";
import { describeGame } from "../views/describe";
import type { Ruleset, Titled } from "./api";
import { gameOf } from "./game";
import { refusingPlainly, withPlainRefusals } from "./refusals";
import { textsOf, withSettings } from "./settings";

const SAVED_SETTINGS = z.object({ settings: z._default(z.record(z.string(), z.string()), {}) });
const SEEDS = 2 ** 32;

export function load(bundle: string | object): Ruleset {
  return refusingPlainly(() => rulesetOf(readBundle(bundle)));
}

/** What an exported module calls, with its bundle as JSON and the code that it was linked to. */
export function loadLinked(json: string, builds: Readonly<Record<string, Build>>): Ruleset {
  provideCode(builds);
  return rulesetOf(JSON.parse(json));
}

function rulesetOf({ bundle, selection: built }: BundleFile): Ruleset {
  const { title, scenarios, houses } = describeGame(bundle);
  const titled = ({ name, title, doc }: Titled<string>): Titled<string> => ({ name, title, doc });
  return withPlainRefusals<Ruleset>({
    title,
    scenarios: scenarios.map(titled),
    houses: houses.map(titled),

    start({ seed, settings = {}, ...selection } = {}) {
      if (seed !== undefined && (!Number.isInteger(seed) || seed < 0 || seed >= SEEDS))
        throw fault(`A seed is a whole number from 0 to ${SEEDS - 1}.`);
      const texts = textsOf(bundle, settings);
      return gameOf(
        Playtest.start(withSettings(bundle, texts), layeredOn(built, selection), seed ?? freshSeed()),
        texts,
      );
    },

    resume(saved) {
      const data = parsed(saved);
      const record = readRecord(data);
      const settings = SAVED_SETTINGS.safeParse(data).data?.settings;
      if (!settings) throw fault("The settings of this saved game are damaged.");
      const { playtest, stopped, changed } = Playtest.replay(withSettings(bundle, settings), record);
      if (stopped ?? changed) throw fault(`This game was saved on other rules. ${changed ?? stopped}`);
      // A record from the table may ask for real dice, which nobody can roll here.
      playtest.ownDice = false;
      if (playtest.viewWithoutLog(null).waiting.kind === "dice") playtest.play({ kind: "dice", faces: null });
      return gameOf(playtest, settings);
    },

    odds(question, { settings = {}, ...selection } = {}) {
      const index = bundle.questions.findIndex((each) => each.title === question);
      if (index < 0) throw fault(`This game has no \`odds\` called "${question}".`);
      const { outcomes, mean, unresolved } = exactOdds(withSettings(bundle, textsOf(bundle, settings)), index, {
        selection: layeredOn(layeredOn(built, selectionNamedBy(bundle, index)), selection),
      });
      return { outcomes, mean, unresolved };
    },
  });
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
