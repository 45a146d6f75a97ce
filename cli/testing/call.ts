import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import { onTestFinished } from "vitest";
import { StudyWorker } from "../../runtime/index";
import { run } from "../program";

/** A temporary folder with these files, and a way to run the command there. */
export function project(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "rulewright-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }

  async function call(line: string | string[], typed = "") {
    let out = "";
    let err = "";
    const code = await run(typeof line === "string" ? line.split(" ") : line, {
      folder,
      input: () => Readable.from([typed]),
      out: (text) => {
        out += text;
      },
      err: (text) => {
        err += text;
      },
      interactive: false,
      colour: false,
      showsProgress: false,
      // Threads need the built command, which studies/threads.test.ts runs.
      async startPool(study) {
        const worker = new StudyWorker(study);
        return {
          workers: 1,
          play: async (batch) => worker.play(batch),
          scenarioThatReaches: async () => worker.scenarioThatReaches(),
          learn: async (setup, lesson, onProgress) => worker.learn(setup, lesson, onProgress),
          match: async (setup, pairing) => worker.match(setup, pairing),
          close: async () => {},
        };
      },
      onInterrupt: () => () => {},
    });
    return { code, out, err, json: () => JSON.parse(out) };
  }

  return { folder, call };
}
