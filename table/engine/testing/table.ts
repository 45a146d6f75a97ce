import { readFileSync } from "node:fs";
import { compile } from "../../../compiler/index";
import { FrameReader } from "../frames";
import { createTableApi, type Setup, type TableApi, type TableResult } from "../index";
import { SafetyCopy } from "../saved-game";
import { compilerTools } from "../tools";

export function sample(name: string): string {
  return readFileSync(new URL(`../../../docs/examples/${name}.rules`, import.meta.url), "utf8");
}

/** A table on one file, whose text a test may edit. Its `api` gives whole frames, and answers the question at hand. */
export function tableOn(text: string, beside: Record<string, string> = {}) {
  const file = { text };
  const read = (path: string) => (path === "game.rules" ? file.text : beside[path]);
  const worker = createTableApi(
    (settings) => compile("game.rules", read, { settings }),
    compilerTools(() => ({ entry: "game.rules", read })),
  );
  const [frames, copy] = [new FrameReader(), new SafetyCopy()];
  let question = 0;
  const whole =
    (call) =>
    (...given) => {
      const outcome = call(...given);
      if (!outcome.value?.seat) return outcome;
      question = outcome.value.seat.question;
      return { ok: true, value: frames.read(outcome.value) };
    };
  const api = Object.fromEntries(Object.entries(worker).map(([name, call]) => [name, whole(call)]));
  api.play = whole((move) => worker.play(question, move));
  function saved() {
    copy.take(must(worker.unsaved()));
    return structuredClone(copy.game());
  }
  return { api: { ...api, saved }, worker, file };
}

export function setup(change: Partial<Setup> = {}): Setup {
  return { scenario: null, houses: [], without: [], settings: {}, bots: [], seed: 1, ...change };
}

export function must<T>(outcome: TableResult<T>): T {
  if (!outcome.ok) throw new Error(outcome.faults.map(({ message }) => message).join("\n"));
  return outcome.value;
}

/** Wraps a table as the page sees it: every call is late, and everything is copied. */
export function remote(api: TableApi) {
  const late =
    (call) =>
    async (...given) =>
      structuredClone(call(...structuredClone(given)));
  return Object.fromEntries(Object.entries(api).map(([name, call]) => [name, late(call)]));
}

/** A game with no dice, in which each turn adds one or two to a total. */
export const COUNTING = `game "Counting"
players Ann, Bob
setting goal = 10
state total = 0
flow { repeat { for player in Player { step(player) } } }
turn step(player: Player) by player once
action one during step { total += 1 }
action two during step { total += 2 }
action split during step {
  total += 5
  total = total / (total - total)
}
ending reached when total >= goal { tie() }
measure sum_reached => total
`;
