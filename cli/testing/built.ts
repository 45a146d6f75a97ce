import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { afterAll, beforeAll } from "vitest";

/** Builds the command for the tests of one file, which need a real process. Gives its path. */
export function builtCommand(): string {
  mkdirSync("dist", { recursive: true });
  const outDir = mkdtempSync("dist/test-");
  beforeAll(async () => void (await build({ configFile: "vite.cli.config.ts", build: { outDir } })), 60_000);
  afterAll(() => rmSync(outDir, { recursive: true }));
  return join(outDir, "rulewright.js");
}
