/** What scripts rely on: exit codes, JSON fields, and never a stack trace. */
import { describe, expect, test } from "vitest";
import { project } from "../../cli/testing/call";
import { sampleText } from "../testing/samples";

const FILES = {
  "pig.rules": sampleText("pig"),
  "slip.rules": "state pot = 0\nrule f => pott",
  "empty.rules": "",
  "binary.rules": new Uint8Array([0, 255, 1]),
  "fails.rules": 'players Ann\nsetup { fail("no") }\nexample "e" { expect true }',
  "rivals.rules": 'use "pig.rules"\nhouse Long "Long" excludes Sprint { set goal = 200 }',
};
const call = (line: string | string[]) => project(FILES).call(line);

describe("a fault in the rules or the input exits 1, with diagnostics", () => {
  const commands = ["check", "describe", "test", "odds", "simulate"];
  const lines = [
    ...["slip.rules", "missing.rules", "binary.rules", "pig.rules --set gaol=5", "pig.rules --set goal=true"].flatMap(
      (file) => commands.map((command) => `${command} ${file}${command === "odds" ? " 1" : ""}`),
    ),
    "simulate pig.rules --house Sprnt",
    "simulate pig.rules --scenario Ambush",
    "simulate rivals.rules --house Long,Sprint",
    "check rivals.rules --house Long,Sprint",
    "odds pig.rules pott",
    "odds fails.rules 1",
    "odds 2d",
    "odds d0",
    "odds 6/(d6-1)",
    "odds 99999999d6",
  ];
  test.each(lines)("%s", async (line) => {
    const [plain, json] = [await call(line), await call(`${line} --json`)];
    expect([plain.code, json.code]).toEqual([1, 1]);
    expect(plain.out + plain.err).toMatch(/error/);
    expect(plain.out + plain.err).not.toMatch(/\n\s+at |undefined|\[\d+m/);
    expect(json.json().diagnostics[0]).toMatchObject({ severity: "error", message: expect.any(String) });
  });
  test("each counted from 1", async () => {
    expect((await call("check slip.rules --json")).json().diagnostics).toMatchObject([
      { file: "slip.rules", line: 2, column: 11, hint: expect.stringContaining("`pot`") },
    ]);
  });
});

test.each([
  "chek pig.rules",
  "check",
  "check pig.rules --loud",
  "odds",
  "simulate pig.rules --games many",
  "simulate pig.rules --games -1",
  "simulate pig.rules --games 1.5",
  "simulate pig.rules --seed x",
  "simulate pig.rules --set goal",
  "simulate pig.rules --bots clever",
])("a wrong call exits 2: %s", async (line) => {
  const { code, out, err } = await call(line);
  expect([code, out]).toEqual([2, ""]);
  expect(err).toMatch(/\w/);
  expect(err).not.toMatch(/\n\s+at /);
});

describe("the JSON of", () => {
  test("describe", async () => {
    expect((await call("describe pig.rules --json")).json()).toMatchObject({
      title: "Pig",
      players: ["Ann", "Bob"],
      scenarios: [],
      houses: ["Sprint", "Mercy"],
      actions: ["throw", "hold"],
      settings: { goal: 100 },
    });
  });
  test("test", async () => {
    const { code, json } = await call("test fails.rules --json");
    expect([code, json()]).toMatchObject([1, { passed: 0, failed: 1, examples: [{ title: "e", ok: false }] }]);
  });
  test("simulate", async () => {
    const line = "simulate pig.rules --games 30 --bots random --house Sprint --set goal=100000 --max-actions 10 --json";
    const totals = (await call(line)).json();
    expect(totals).toMatchObject({ games: 30, wins: { Ann: 0, Bob: 0 }, ties: 0, unfinished: 30, errors: 0 });
    expect([totals.actions.throw + totals.actions.hold, typeof totals.seconds]).toEqual([300, "number"]);
  });
  test.each([
    [["d2-d2"], { "-1": "1/4", 0: "1/2", 1: "1/4" }, "0/1"],
    [["2*d2"], { 2: "1/2", 4: "1/2" }, "3/1"],
    [["0d6"], { 0: "1/1" }, "0/1"],
    [["2D2kh"], { 1: "1/4", 2: "3/4" }, "7/4"],
    [["d3r1"], { 2: "1/2", 3: "1/2" }, "5/2"],
    [["d2ro1"], { 1: "1/4", 2: "3/4" }, "7/4"],
    [["dF"], { "-1": "1/3", 0: "1/3", 1: "1/3" }, "0/1"],
    [["d% > 75"], { false: "3/4", true: "1/4" }, "1/4"],
    [["pig.rules", "goal", "--house", "Sprint"], { 30: "1/1" }, "30/1"],
    [["pig.rules", "first(p in Player where p.score > 0)"], { null: "1/1" }, null],
  ])("odds %s", async (words, chances, mean) => {
    const odds = (await call(["odds", ...words, "--json"])).json();
    expect(Object.fromEntries(odds.outcomes.map(({ value, p }) => [value, p]))).toEqual(chances);
    expect(odds).toMatchObject({ mean, unresolved: "0/1" });
  });
});
