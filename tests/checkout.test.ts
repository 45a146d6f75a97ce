import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "./e2e/testing/folder";

test.runIf(existsSync(".git"))("a checkout with core.autocrlf=true has the same bytes as any other", () => {
  const folder = folderWith();
  const files = [".ci/run", "cli/main.ts", "templates/race.rules", "docs/studio.png"];
  execFileSync("git", ["-c", "core.autocrlf=true", "checkout-index", `--prefix=${folder}/`, ...files]);
  for (const file of files)
    expect(readFileSync(join(folder, file)).equals(execFileSync("git", ["show", `:${file}`])), file).toBe(true);
});

test("we ask for the same versions of Node as the tool that builds us", () => {
  const nodeFor = (manifest: string) => JSON.parse(readFileSync(manifest, "utf8")).engines.node;
  expect(nodeFor("package.json")).toBe(nodeFor("node_modules/vite/package.json"));
});
