import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { openProject, shippedGames } from "../../cli/files";
import { project } from "../../cli/testing/call";
import { digestOf, readBundle, writeBundle } from "../../runtime/index";
import { load } from "../../runtime/public";
import { compile } from "../index";

const GAME = `game "Race"
use "parts/dice.rules"
players Ann, Bob
setting goal = 10
extend kind Player { score = 0 }
flow { repeat { for p in Player { go(p) } } }
turn go(p: Player) by p once
action run during go {
  me.score += stride()
  if me.score >= goal { win(me) }
}
scenario Usual "Usual" {}
scenario Long "Long" { set goal = 40 }
house Fast "Fast" { amend stride => result + 1 }
example "A stride is a die" { expect stride() == 6 with chance 1/6 }
`;
const FILES = { "race.rules": GAME, "parts/dice.rules": "rule stride: Int => roll(d6)\n" };
const STUDY = "--games 40 --bots random --jobs 1 --json";

async function built(flags = "", files = {}) {
  const { folder, call } = project({ ...FILES, ...files });
  expect(await call(`build race.rules -o race.json ${flags}`.trim())).toMatchObject({ code: 0, err: "" });
  const results = async (line) => {
    const { wins, actions } = (await call(`simulate ${line} ${STUDY}`)).json();
    expect(actions.run).toBeGreaterThan(40);
    return { wins, actions };
  };
  const mean = async (line) => (await call(`odds ${line} --json`)).json().mean;
  return { folder, call, results, mean, text: readFileSync(join(folder, "race.json"), "utf8") };
}

function forged(text, change) {
  const { checksum: _, ...content } = JSON.parse(text);
  change(content);
  return JSON.stringify({ ...content, checksum: digestOf(content) });
}

describe("a bundle", () => {
  test("has the same bytes in any folder, with any line endings, and when built from itself", async () => {
    const first = await built();
    const second = await built("", { "race.rules": `\uFEFF${GAME.replaceAll("\n", "\r\n")}` });
    expect(second.text).toBe(first.text);
    await first.call(["build", join(first.folder, "race.json"), "-o", "again.json"]);
    expect(readFileSync(join(first.folder, "again.json"), "utf8")).toBe(first.text);
    expect(first.text).not.toContain(first.folder);
  });

  test("stands in for its source in every command", async () => {
    const { folder, call, results, mean } = await built();
    const fromSource = [await results("race.rules --house Fast"), await results("race.rules --set goal=25")];
    for (const path of Object.keys(FILES)) rmSync(join(folder, path));
    expect([await results("race.json --house Fast"), await results("race.json --set goal=25")]).toEqual(fromSource);
    expect(await mean("race.json stride()")).toBe("7/2");
    expect((await call("test race.json --json")).json()).toMatchObject({ passed: 1, failed: 0 });
    for (const line of [
      "check race.json",
      "describe race.json",
      "rulebook race.json",
      `compare race.json --house Fast ${STUDY}`,
      `sweep race.json --set goal=5,6 ${STUDY}`,
      "play race.json --bots random --save game.playtest",
      "replay game.playtest --rules race.json",
    ])
      expect(await call(line), line).toMatchObject({ code: 0, err: "" });
  });

  test("keeps the choice that it was built with, until a flag says otherwise", async () => {
    const { call, results, mean } = await built("--scenario Long --house Fast");
    expect(await results("race.json")).toEqual(await results("race.rules --scenario Long --house Fast"));
    expect(await mean("race.json goal+stride()")).toBe("89/2");
    expect(await mean("race.json goal+stride() --without Fast --scenario Usual")).toBe("27/2");
    const { base } = (await call(`compare race.json --house Fast ${STUDY}`)).json();
    expect(base).toMatchObject(await results("race.rules --scenario Long"));

    const set = await built("--set goal=7");
    expect([await set.mean("race.json goal"), await set.mean("race.json goal --set goal=8")]).toEqual(["7/1", "8/1"]);
  });

  test("can be used by a house-rule file, whose own bundle and playtest then stand alone", async () => {
    const mine = 'use "race.json"\nuse "parts/dice.rules"\n';
    const { folder, call, mean } = await built("", { "mine.rules": mine });
    // The bundle has a file of this name too.
    writeFileSync(join(folder, "parts/dice.rules"), 'house Twice "Twice" { amend stride => result * 2 }');
    expect(await mean("mine.rules stride() --house Twice")).toBe("7/1");
    await call("build mine.rules -o mine.json");
    await call("play mine.rules --house Twice --bots random --save mine.playtest");
    rmSync(join(folder, "race.json"));
    expect(await mean("mine.json stride() --house Twice,Fast")).toBe("9/1");
    expect((await call("replay mine.playtest")).code).toBe(0);
  });

  test("carries its sheets, and needs no game to play", async () => {
    const { folder, call } = project({
      "gear.rules": 'table Gun(range: Int) from "data/guns.csv"',
      "data/guns.csv": "Name,Range\r\nRifle,12\r\n",
      "mine.rules": 'use "gear.json"',
    });
    expect((await call("build gear.rules")).err).toBe("");
    rmSync(join(folder, "data"), { recursive: true });
    for (const file of ["gear.json", "mine.rules"])
      expect((await call(`odds ${file} Rifle.range --json`)).json().mean).toBe("12/1");
  });

  test("has its own copy of a shipped game that it uses", async () => {
    const { folder, call } = project({ "a.rules": 'use "coriolis"\n', "b.rules": 'use "a.json"\n' });
    await call("build a.rules");
    await call("build b.rules");
    const { sources } = JSON.parse(readFileSync(join(folder, "b.json"), "utf8"));
    expect(sources.map(({ path }) => path)).toContain("a.json/@coriolis/coriolis.rules");
  });

  test.each(shippedGames())("of %s is read back as it was compiled", (game) => {
    const { entry, read } = openProject(game, ".");
    const { bundle } = compile(entry, read);
    expect(digestOf(readBundle(writeBundle({ bundle, selection: {} })).bundle)).toBe(
      digestOf(JSON.parse(JSON.stringify(bundle))),
    );
  });

  test("still opens after a formatter has spaced it and sorted its keys", async () => {
    const sorted = (_, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
    expect(load(JSON.stringify(JSON.parse((await built()).text), sorted, 2)).title).toBe("Race");
  });
});

describe("a bundle is refused with the reason", () => {
  test.each([
    ["cut short", (text) => text.slice(0, text.length / 2), /cut short/],
    ["cut very short", (text) => text.slice(0, 14), /cut short/],
    ["empty", () => "", /empty/],
    ["of another kind", () => '{"name": "app"}', /not a Rulewright bundle/],
    ["no object", () => "null", /not a Rulewright bundle/],
    ["a playtest", () => '{"format": "rulewright-playtest", "version": 1}', /a playtest, not a bundle/],
    ["newer", (text) => text.replace('"version":2', '"version":3'), /newer Rulewright/],
    ["changed in one digit", (text) => text.replace('"value":40', '"value":41'), /changed since it was built/],
    ["lacking a part", (text) => forged(text, (bundle) => delete bundle.rules[0].at), /`rules.0.at` is missing/],
    ["circular", (text) => forged(text, (bundle) => Object.assign(bundle.kinds[0], { extends: 0 })), /extends itself/],
    ["too deep", (text) => text.replace('"doc"', `"x":${"[".repeat(20_000)}${"]".repeat(20_000)},"doc"`), /too deeply/],
  ])("when it is %s", async (_, spoil, reason) => {
    const { text } = await built();
    const { call } = project({ "bad.json": spoil(text), "mine.rules": 'use "bad.json"' });
    for (const file of ["bad.json", "mine.rules"]) {
      const { code, json } = await call(`describe ${file} --json`);
      expect([code, json().diagnostics[0].message]).toEqual([1, expect.stringMatching(reason)]);
    }
    expect(() => load(spoil(text))).toThrow(reason);
  });

  test("when its parts have the right shapes but the wrong types", async () => {
    const bundle = forged((await built()).text, ({ rules }) => {
      const { body } = rules.find(({ name }) => name === "stride");
      body[0].value.operands[0].operands[0] = {
        kind: "constant",
        type: { kind: "dice" },
        at: body[0].at,
        value: "six",
      };
    });
    const { code, out, err } = await project({ "bad.json": bundle }).call("play bad.json --bots random");
    expect([code, out + err]).toEqual([1, expect.stringContaining("damaged")]);
    expect(() => load(bundle).start().playBot()).toThrow(expect.objectContaining({ name: "RulesError" }));
  });

  test("or plays, whichever of its values is forged, and none becomes code", async () => {
    const { text } = await built();
    const places = (value, path) =>
      Object.entries(value ?? {}).flatMap(([key, inner]) =>
        key === "at" || key === "examples"
          ? []
          : [[...path, key], ...(typeof inner === "object" ? places(inner, [...path, key]) : [])],
      );
    const outcomes = new Set();
    for (const path of places(JSON.parse(text), [])) {
      const bundle = forged(text, (content) => {
        const [holder, key] = [path.slice(0, -1).reduce((part, step) => part[step], content), path.at(-1)];
        const code = `"'\`*/\n+(globalThis.forged=1)+//`;
        holder[key] = typeof holder[key] === "number" ? holder[key] + 1 : Array.isArray(holder[key]) ? [] : code;
      });
      try {
        load(bundle)
          .start({ seed: 1, houses: ["Fast"] })
          .playBot("random");
        outcomes.add("plays");
      } catch (error) {
        outcomes.add(error.name);
      }
    }
    expect([...outcomes].sort()).toEqual(["RulesError", "plays"]);
    expect(globalThis.forged).toBeUndefined();
  });
});

describe("build", () => {
  test("writes nothing for a wrong call, faulty rules or an unknown house rule", async () => {
    const { folder, call } = project({ ...FILES, "broken.rules": "rule x => y" });
    expect((await call("build race.rules -o race.rules")).code).toBe(2);
    expect((await call("build race.rules --format module -o out.json")).code).toBe(2);
    expect((await call("build broken.rules -o out.json")).code).toBe(1);
    expect((await call("build race.rules --house Fsat -o out.json")).err).toContain("Did you mean `Fast`?");
    expect(existsSync(join(folder, "out.json"))).toBe(false);
    expect(readFileSync(join(folder, "race.rules"), "utf8")).toBe(GAME);
  });
});
