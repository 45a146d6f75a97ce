import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "./testing/call";

const pig = readFileSync("docs/examples/pig.rules", "utf8");

test("check places each error in its file, as the user would name it", async () => {
  const { call } = project({ "g/a.rules": `\uFEFFuse "b.rules"\n${pig}`, "g/b.rules": "\r\nrule f => true && true" });
  const { code, json } = await call("check g/a.rules --json");
  expect(code).toBe(1);
  expect(json().diagnostics).toContainEqual(
    expect.objectContaining({ severity: "error", file: join("g", "b.rules"), line: 2, column: 16 }),
  );
});

test("warnings alone exit 0", async () => {
  const { code, out } = await project({ "a.rules": `${pig}\nrule idle => 1` }).call("check a.rules");
  expect([code, out]).toEqual([0, expect.stringContaining("0 errors, 1 warning.")]);
});

test("`use` doesn't leave the folder, by a path or by a link", async () => {
  const { call, folder } = project({
    "outside.rules": pig,
    "g/path.rules": 'use "../outside.rules"',
    "g/linked.rules": 'use "link.rules"',
  });
  symlinkSync(join(folder, "outside.rules"), join(folder, "g/link.rules"));
  expect((await call("check outside.rules")).code).toBe(0);
  expect((await call("check g/path.rules")).code).toBe(1);
  expect((await call("check g/linked.rules")).code).toBe(1);
});

test("a shipped game opens by its name, also from a house-rule file", async () => {
  const { call } = project({ "mine.rules": 'use "spacers"' });
  for (const file of ["spacers", "mine.rules"]) {
    expect((await call(`describe ${file} --json`)).json().title).toBe("Spacers");
  }
});

test("test counts the examples, and fails if one does", async () => {
  const { call } = project({ "a.rules": `${pig}\nexample "Wrong" { expect pot == 1 }` });
  const { code, json } = await call("test a.rules --json");
  expect([code, json().passed, json().failed, json().examples.at(-1)]).toEqual([
    1,
    4,
    1,
    { title: "Wrong", ok: false },
  ]);
  expect((await call("test a.rules")).out).toContain("expect pot == 1");
});

test("odds takes dice, a leading minus, and a game's own expressions", async () => {
  const { call } = project({ "a.rules": pig });
  expect((await call("odds 3d6 --json")).json()).toMatchObject({ mean: "21/2", unresolved: "0/1" });
  expect((await call("odds -d2 --json")).json().outcomes).toEqual([
    { value: -2, p: "1/2" },
    { value: -1, p: "1/2" },
  ]);
  expect((await call("odds a.rules goal --house Sprint --json")).json().outcomes).toEqual([{ value: 30, p: "1/1" }]);
  expect((await call("odds a.rules goal --set goal=7 --json")).json().mean).toBe("7/1");
  expect((await call("odds d6!")).out).toContain("Unresolved");
  expect((await call("odds d66")).err).toContain("10*d6 + d6");
});

test("odds answers a game's own questions, by title or all at once", async () => {
  const rules = `setting bonus = 0
    house Luck "Luck" { set bonus = 1 }
    odds "A plain die" => roll(d6) + bonus
    odds "Broken" => 1 / (roll(d2) - 1)
    odds "A lucky die" with Luck => roll(d6) + bonus`;
  const { call } = project({ "a.rules": rules });
  const mean = async (...words) => (await call(["odds", "a.rules", ...words, "--json"])).json().mean;
  expect([await mean("A plain die"), await mean("A lucky die")]).toEqual(["7/2", "9/2"]);
  expect([await mean("A plain die", "--house", "Luck"), await mean("A lucky die", "--without", "Luck")]).toEqual([
    "9/2",
    "7/2",
  ]);
  expect((await call(["odds", "a.rules", "bonsu"])).err).toMatch(/bonsu.*`bonus`/s);
  const { code, json } = await call("odds a.rules --all --json");
  expect([code, json().questions]).toMatchObject([
    1,
    [{ title: "A plain die", mean: "7/2" }, { diagnostics: [{ line: 4 }] }, { title: "A lucky die", mean: "9/2" }],
  ]);
});

test("test gives one line to the passing examples of a shipped game that the rules use", async () => {
  const { out } = await project({ "a.rules": 'use "coriolis"\nexample "Mine" { expect true }' }).call("test a.rules");
  expect(out).toMatch(/^ok +Mine\nok +\d+ examples of the shipped game\n\n\d+ passed, 0 failed/);
});

test("a question that is too large says so, and gives an estimate that can't pass for exact", async () => {
  const { call } = project();
  const { code, json } = await call("odds 1000d1000 --samples 400 --json");
  expect([code, Object.keys(json()), json().estimate.samples]).toEqual([1, ["diagnostics", "estimate", "read"], 400]);
  expect([json().estimate.mean.low < 500_500, json().estimate.mean.high > 500_500]).toEqual([true, true]);
  expect(await call("odds d6 --estimate")).toMatchObject({ code: 0, out: expect.stringContaining("not exact") });
});

test("simulate repeats itself for a seed, with any --jobs", async () => {
  const { call } = project({ "a.rules": pig });
  const totals = async (flags: string) => ({ ...(await call(`simulate a.rules --json ${flags}`)).json(), seconds: 0 });
  const first = await totals("--games 40 --seed 3");
  expect(first.wins.Ann + first.wins.Bob).toBe(40);
  expect(await totals("--games 40 --seed 3 --jobs 2 --bots greedy,greedy")).toEqual(first);
  expect(await totals("--games 40 --seed 4")).not.toEqual(first);
  expect(await totals("--games 5 --max-actions 2")).toMatchObject({ unfinished: 5, wins: { Ann: 0, Bob: 0 } });
});

test("simulate shows the line at which games fail", async () => {
  const { call } = project({ "a.rules": 'game "G"\nplayers A\nflow { fail("broken") }' });
  const { code, out } = await call("simulate a.rules --games 3");
  expect([code, out]).toEqual([1, expect.stringContaining("a.rules:3:")]);
});

test.each([
  ["check none.rules", "no file"],
  ["check binary.rules", "not plain text"],
  ["odds 2d", "dice"],
  ["simulate a.rules --house Mercyy", "`Mercy`"],
  ["simulate a.rules --set gaol=3", "`goal`"],
  ["odds a.rules pot --scenario Nope", "Nope"],
])("`%s` is a fault in the input", async (line, words) => {
  const { code, json } = await project({ "a.rules": pig, "binary.rules": Uint8Array.of(80, 75, 3, 4, 0, 0) }).call(
    `${line} --json`,
  );
  expect([code, JSON.stringify(json().diagnostics)]).toEqual([1, expect.stringContaining(words)]);
});

test.each([
  "dance",
  "check",
  "odds a.rules",
  "odds d6 --played",
  "simulate a.rules --games many",
  "simulate a.rules --bots clever",
  "simulate a.rules --bots random,random,random",
  "simulate a.rules --set goal",
  "replay game.playtest --house Mercy",
])("`%s` is a wrong call", async (line) => {
  expect(await project({ "a.rules": pig }).call(line)).toMatchObject({
    code: 2,
    out: "",
    err: expect.stringMatching(/error/),
  });
});

test.each(["build mine.rules -o", "rulebook mine.rules -o", "play mine.rules --save", "play pig.json --save"])(
  "`%s` writes over no rules, sheet or bundle in use",
  async (line) => {
    const { call, folder } = project({ "pig.rules": pig, "mine.rules": 'use "pig.json"', "a.csv": "a", "B.TSV": "b" });
    await call("build pig.rules");
    for (const file of ["mine.rules", "pig.rules", "./pig.json", "a.csv", "B.TSV"]) {
      const before = readFileSync(join(folder, file), "utf8");
      expect([(await call(`${line} ${file}`)).code, readFileSync(join(folder, file), "utf8")]).toEqual([2, before]);
    }
    expect((await call(`${line} new/folder/out`)).code).toBe(0);
  },
);
