import { expose } from "comlink";
import { expect, onTestFinished, test, vi } from "vitest";
import { USUAL_CHOICE } from "../../../table/ui/start/switching";
import { rulesOf } from "../../worker/testing/rules";
import { createTrials } from "../../worker/trials";
import { TrialRunner } from "./trial-runner";

/** The real trials, behind a port in this thread. */
function LocalWorker() {
  const { port1, port2 } = new MessageChannel();
  expose(createTrials(), port2);
  return Object.assign(port1, { terminate: () => port1.close() });
}

const needing = (needed) => rulesOf(`rule needed: Int => ${needed}\nodds "A hit" => roll(d6) >= needed`);

test("answers for earlier rules never pass for current ones, also if the run is stopped at once", async () => {
  vi.stubGlobal("Worker", LocalWorker);
  const runner = new TrialRunner();
  onTestFinished(() => {
    runner.stop();
    vi.unstubAllGlobals();
  });
  const shown = () =>
    [...runner.store.getState().results, runner.scratch.store.getState()].map(({ current, verdict }) =>
      current ? (verdict.plain?.outcomes.at(-1).p ?? verdict.kind) : "outdated",
    );
  runner.start(needing(5), USUAL_CHOICE, "a.rules");
  runner.scratch.ask("roll(d6) < needed");
  await expect.poll(shown, { timeout: 30_000 }).toEqual(["1/3", "2/3"]);

  runner.start(needing(6), USUAL_CHOICE, "a.rules");
  expect(shown()).toEqual(["outdated", "outdated"]);
  runner.stop();
  expect(shown()).toEqual(["stopped", "stopped"]);

  runner.start(needing(6), USUAL_CHOICE, "a.rules");
  await expect.poll(shown, { timeout: 30_000 }).toEqual(["1/6", "5/6"]);
});
