import { expect, test } from "vitest";
import { compile } from "../../compiler/index";
import { COUNTING, setup } from "../../table/engine/testing/table";
import { createBalancePlayer } from "./balance";
import { DOCUMENTS } from "./documents";
import { createEngine } from "./engine";
import { Language } from "./language";
import { bundleIn } from "./rules";
import { rulesOf } from "./testing/rules";
import { createTrials } from "./trials";

const TEXT = `${COUNTING}house Short "Short" { set goal = 3 }\nodds "Goal" => goal\n`;

test("every worker takes the bundle that it is given, and reads no file", () => {
  const rules = { ...rulesOf(TEXT), texts: new Map() };
  const choice = setup({ houses: ["Short"] });

  const engine = createEngine();
  expect(engine.check(rules, true)).toEqual([]);
  expect(engine.table.start(choice).value.houses).toEqual(["Short"]);

  const trials = createTrials();
  trials.queue(trials.load(rules, choice));
  expect(trials.next()).toMatchObject({ plain: { mean: "10/1" }, chosen: { chances: { mean: "3/1" } } });
  expect(trials.audit(rules)).toEqual([]);

  expect(JSON.stringify(DOCUMENTS.rulebook({ rules, choice, wording: false }, "handout").value)).toContain("Short");
  const plan = { shape: "single", sides: [{ label: "", choice }], bots: {}, strength: 1, seed: 1 };
  expect(createBalancePlayer().prepare(rules, plan).ok).toBe(true);
});

test("the bundle and the warnings are those that the compiler gives, also after completing a name", () => {
  const leaky = `${COUNTING}secret state plan = 3\naction blab during step { log "{plan}" }\n`;
  const language = new Language();
  const { findings } = language.load({ entry: "a.rules", texts: new Map([["a.rules", leaky]]) });
  language.complete(`${leaky}rule more => nobody + go`, leaky.length + 24);
  const built = language.build();
  const compiled = compile("a.rules", () => leaky);
  expect(bundleIn(built)).toEqual(JSON.parse(JSON.stringify(compiled.bundle)));
  const messages = (list) => list.map(({ message }) => message).sort();
  expect(built.warnings).toHaveLength(1);
  expect(messages([...findings, ...built.warnings])).toEqual(messages(compiled.diagnostics));
});

test("the opened file's house rules are read from the tree, whatever its texts and comments say", () => {
  const text = `use "b.rules"\nsection "Mine" { house A "A" { } }\nrule motto => """\nhouse Not\ngame "Not"\n"""`;
  expect(rulesOf(text, { "b.rules": TEXT })).toMatchObject({ ownHouses: ["A"], isGame: false });
  expect(rulesOf(TEXT)).toMatchObject({ ownHouses: ["Short"], isGame: true });
});
