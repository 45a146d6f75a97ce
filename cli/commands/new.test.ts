import { expect, test } from "vitest";
import { project } from "../testing/call";

test("new writes a game that checks, passes its examples and plays, and never writes over a file", async () => {
  const { call } = project();
  expect((await call(["new", 'games/tiny_{"duel"}', "--json"])).code).toBe(0);
  expect((await call(["describe", 'games/tiny_{"duel"}.rules', "--json"])).json().title).toBe('Tiny {"duel"}');
  await call("new duel");
  expect((await call("check duel.rules --json")).json()).toEqual({ diagnostics: [] });
  expect((await call("test duel.rules --json")).json()).toMatchObject({ passed: 2, failed: 0 });
  expect((await call("simulate duel.rules --games 40 --bots random --json")).json()).toMatchObject({
    games: 40,
    errors: 0,
    unfinished: 0,
  });
  expect(await call("new duel.rules")).toMatchObject({ code: 1, err: expect.stringContaining("already") });
});
