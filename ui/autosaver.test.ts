import { expect, onTestFinished, test, vi } from "vitest";
import { Autosaver } from "./autosaver";

function autosaverOn(disk) {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const results = [];
  const write = async () => (disk.isFull ? { ok: false, reason: "full" } : { ok: true });
  return { results, autosaver: new Autosaver(write, (fault) => results.push(fault)) };
}

test("a copy that failed is tried again with no further change, until it is kept", async () => {
  const disk = { isFull: true };
  const { autosaver, results } = autosaverOn(disk);
  autosaver.changed();
  await vi.advanceTimersByTimeAsync(1000);
  disk.isFull = false;
  await vi.advanceTimersByTimeAsync(60_000);
  expect(results).toEqual(["full", null]);
});

test("edits that were given up during a failing write aren't kept later", async () => {
  const { autosaver, results } = autosaverOn({ isFull: true });
  autosaver.changed();
  void autosaver.flush();
  autosaver.cancel();
  await vi.advanceTimersByTimeAsync(60_000);
  expect(results).toEqual(["full"]);
});
