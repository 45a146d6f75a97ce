import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { folderWith } from "../../tests/e2e/testing/folder";
import { download } from "./electron";

test("a download that brings nothing is given up, in silence", async () => {
  const folder = folderWith({
    "install.cjs": "setTimeout(() => require('fs').writeFileSync(__dirname + '/done', ''), 30000)",
  });
  const onProgress = vi.fn();
  await download(join(folder, "install.cjs"), 300, onProgress);
  expect(existsSync(join(folder, "done"))).toBe(false);
  expect(onProgress).not.toHaveBeenCalled();
});

test("a download that keeps arriving may outlast the patience", async () => {
  const folder = folderWith({
    "install.cjs": `const fs = require("fs");
      const timer = setInterval(() => fs.appendFileSync(require("os").tmpdir() + "/zip", "x"), 50);
      setTimeout(() => { clearInterval(timer); fs.writeFileSync(__dirname + "/done", ""); }, 4000);`,
  });
  const onProgress = vi.fn();
  await download(join(folder, "install.cjs"), 3000, onProgress);
  expect(existsSync(join(folder, "done"))).toBe(true);
  expect(onProgress).toHaveBeenCalled();
});
