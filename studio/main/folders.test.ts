import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "../../tests/e2e/testing/folder";
import { writeIfUnchanged } from "../host/files";
import { DiskFolder } from "./folders";
import { Preferences } from "./preferences";
import { Shelves } from "./shelves";

const bytes = (text) => new TextEncoder().encode(text);

test("reaches rules files in the folder, and the picked file whatever its name", async () => {
  const folder = new DiskFolder(folderWith({ "game.txt": "a", "..parts/b.rules": "b", "other.txt": "c" }), "game.txt");
  expect(await folder.read("game.txt")).toEqual(bytes("a"));
  expect(await folder.read("..parts/b.rules")).toEqual(bytes("b"));
  expect(await folder.read("none/c.rules")).toBeNull();
  await expect(folder.read("other.txt")).rejects.toThrow("isn't a rules file");
});

test("reaches sheets and bundles, but no other JSON", async () => {
  const bundle = '{"format":"rulewright-bundle"}';
  const folder = new DiskFolder(folderWith({ "a.CSV": "a", "b.json": bundle, "keys.json": "{}" }), null);
  expect(await folder.read("a.CSV")).toEqual(bytes("a"));
  expect(await folder.read("b.json")).toEqual(bytes(bundle));
  await expect(folder.read("keys.json")).rejects.toThrow("isn't a bundle");
  await expect(folder.write("tasks.json", bytes("{}"))).rejects.toThrow("isn't a bundle");
});

test.skipIf(process.platform === "win32")("neither a path nor a link leads out of the folder", async () => {
  const root = folderWith({ "game/a.rules": "", "game-two/b.rules": "kept" });
  symlinkSync(join(root, "game-two"), join(root, "game/linked"));
  symlinkSync(join(root, "game-two/b.rules"), join(root, "game/b.rules"));
  const folder = new DiskFolder(join(root, "game"), null);
  for (const path of [
    "../game-two/b.rules",
    join(root, "game-two/b.rules"),
    "b.rules",
    "linked/b.rules",
    "linked/new/c.rules",
  ]) {
    await expect(folder.read(path), path).rejects.toThrow("outside");
    await expect(folder.write(path, bytes("lost")), path).rejects.toThrow("outside");
  }
  expect(readdirSync(join(root, "game-two"))).toEqual(["b.rules"]);
  expect(readFileSync(join(root, "game-two/b.rules"), "utf8")).toBe("kept");
});

test("one file that isn't as expected keeps all from being written", async () => {
  const root = folderWith({ "a.rules": "old", "b.rules": "theirs" });
  const writes = ["a.rules", "b.rules", "gone.rules"].map((path) => ({
    path,
    bytes: bytes("new"),
    expected: bytes("old"),
  }));
  expect(await writeIfUnchanged(new DiskFolder(root, null), writes)).toEqual({
    kind: "conflict",
    conflicts: [
      { path: "b.rules", found: bytes("theirs") },
      { path: "gone.rules", found: null },
    ],
  });
  expect(readFileSync(join(root, "a.rules"), "utf8")).toBe("old");
});

test("writes an empty file into a new folder, and leaves no draft", async () => {
  const root = folderWith();
  const result = await writeIfUnchanged(new DiskFolder(root, null), [
    { path: "a/b.rules", bytes: bytes(""), expected: null },
  ]);
  expect(result).toEqual({ kind: "written" });
  expect(readdirSync(join(root, "a"))).toEqual(["b.rules"]);
});

// Under this limit the system takes the start of a write and refuses the rest, just as a disk that fills up does.
test.runIf(process.platform === "linux")(
  "a write that the system cuts short leaves every kind of file as it was",
  async () => {
    const root = folderWith({ "a.rules": "old", "b.rules": "old" });
    const [shelves, preferences] = [new Shelves(join(root, "kept")), new Preferences(join(root, "studio.json"))];
    await shelves.put("desk", "key", { text: "old", folder: null });
    preferences.addRecent("old");
    await preferences.settled();
    const limit = (size) => execFileSync("prlimit", [`--pid=${process.pid}`, `--fsize=${size}:`]);
    const warn = vi.spyOn(console, "warn").mockImplementation(() => undefined);
    onTestFinished(() => {
      limit("unlimited");
      warn.mockRestore();
    });
    const long = "new ".repeat(1000);
    limit(1000);

    const result = await writeIfUnchanged(new DiskFolder(root, null), [
      { path: "a.rules", bytes: bytes("new"), expected: bytes("old") },
      { path: "b.rules", bytes: bytes(long), expected: bytes("old") },
    ]);
    expect(result).toMatchObject({
      kind: "failed",
      path: "b.rules",
      reason: expect.stringMatching(/larger/),
      written: ["a.rules"],
    });
    await expect(shelves.put("desk", "key", { text: long, folder: null })).rejects.toThrow("EFBIG");
    preferences.addRecent(long);
    await preferences.settled();

    expect(readFileSync(join(root, "b.rules"), "utf8")).toBe("old");
    expect((await shelves.get("desk", "key")).text).toBe("old");
    expect(new Preferences(join(root, "studio.json")).recent).toEqual(["old"]);
    expect(readdirSync(root).sort()).toEqual(["a.rules", "b.rules", "kept", "studio.json"]);
  },
);
