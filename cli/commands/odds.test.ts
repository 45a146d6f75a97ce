import { expect, test } from "vitest";
import { project } from "../testing/call";

test("odds read as at least and at most", async () => {
  const { call } = project();
  const tail = async (flag: string, name: string) =>
    (await call(`odds 2d2 --json --${flag}`)).json().outcomes.map((outcome: Record<string, string>) => outcome[name]);
  expect(await tail("at-least", "atLeast")).toEqual(["1/1", "3/4", "1/4"]);
  expect(await tail("at-most", "atMost")).toEqual(["1/4", "3/4", "1/1"]);
  expect((await call("odds 2d2")).out).toMatch(/3 +50.00% +75.00% +75.00% +1\/2/);
  expect((await call("odds d6! --at-least")).out).toMatch(/\n +7 +16.67% /);
});

test("several questions share one chart, over the values of them all", async () => {
  const { call } = project();
  const { code, out } = await call("odds 2d2;d2 --at-least");
  expect(code).toBe(0);
  expect(out).toMatch(
    /at least +2d2 +d2\n +1 +100.00% █+\S* +100.00%.*\n +2 +100.00% █+\S* +50.00%.*\n +3 +75.00% \S+\n/,
  );
  expect((await call("odds d2;d4 --json")).json().questions).toMatchObject([
    { title: "d2", mean: "3/2" },
    { title: "d4", mean: "5/2" },
  ]);
});
