import fs, { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "../tests/e2e/testing/folder";
import { writeWhole } from "./write";

function refuseRenames(times: number, code: string) {
  const rename = vi.spyOn(fs, "rename");
  onTestFinished(() => rename.mockRestore());
  for (let left = times; left > 0; left--)
    rename.mockImplementationOnce((_from, _to, done) =>
      done(Object.assign(new Error(code), { code, syscall: "rename" })),
    );
}

test.each(["EPERM", "EACCES", "EBUSY"])("a rename that is briefly refused with %s is tried again", async (code) => {
  const folder = folderWith({ "a.rules": "old" });
  refuseRenames(2, code);
  await writeWhole(join(folder, "a.rules"), "new");
  expect([readdirSync(folder), readFileSync(join(folder, "a.rules"), "utf8")]).toEqual([["a.rules"], "new"]);
});

test("any other failure leaves the old file, and no draft", async () => {
  const folder = folderWith({ "a.rules": "old" });
  refuseRenames(1, "EIO");
  await expect(writeWhole(join(folder, "a.rules"), "new")).rejects.toMatchObject({ code: "EIO" });
  expect([readdirSync(folder), readFileSync(join(folder, "a.rules"), "utf8")]).toEqual([["a.rules"], "old"]);
});

test.skipIf(process.platform === "win32")("a link stays a link, and the file keeps its permissions", async () => {
  const folder = folderWith({ "a.rules": "a longer old text" });
  const [file, link] = [join(folder, "a.rules"), join(folder, "link.rules")];
  chmodSync(file, 0o640);
  symlinkSync(file, link);
  await writeWhole(link, "new");
  expect([lstatSync(link).isSymbolicLink(), statSync(file).mode & 0o777]).toEqual([true, 0o640]);
  expect(readFileSync(file, "utf8")).toBe("new");
});
