import { expect, test } from "vitest";
import { compile } from "../../../compiler/index";
import { writeBundle } from "../../../runtime/index";
import { Language } from "../../worker/language";
import { deskText } from "../recovery/desk-format";
import { newFile, ownFiles, Project, textsOf } from "./project";
import { unpack } from "./unpacking";

const built = (files) =>
  writeBundle({ bundle: compile(Object.keys(files)[0], (path) => files[path]).bundle, selection: {} });
const BASE = built({
  "base.rules": 'use "tiny"\r\nuse "parts/dice.rules"\r\n',
  "parts/dice.rules": "// Dice\r\nrule needed: Int => edge + 4",
  "@tiny/tiny.rules": "setting edge = 1",
});
const MINE = 'use "base.json"\nhouse Easy { amend needed => result - edge }\nodds "A" => needed';

test("the files of a used bundle can be gone to, and are neither changed, saved nor kept", () => {
  const project = new Project(newFile("mine.rules", MINE), null, "write");
  project.put(newFile("base.json", BASE));
  const language = new Language();
  const load = () => language.load({ entry: "mine.rules", texts: textsOf(project.state) });
  project.putPacked(load().packed);
  expect(load().packed.size).toBe(0);

  const [{ path, start, end }] = language.definitions("mine.rules", MINE.indexOf("needed"));
  expect([path, project.state.files.get(path).text.slice(start, end)]).toEqual([
    "base.json/parts/dice.rules",
    "needed",
  ]);
  expect(language.definitions("mine.rules", MINE.indexOf("base"))[0].path).toBe("base.json/base.rules");

  project.rewrite((_, text) => `${text} `);
  expect(project.state.files.get(path).text).toMatch(/4$/);
  expect(ownFiles(project.state).map((file) => file.path)).toEqual(["mine.rules", "base.json"]);
  expect(JSON.parse(deskText(project.state, false)).files.filter((file) => file.path === path)).toEqual([]);
});

test("a bundle that was built on another opens as plain files, which compile", () => {
  const { state } = unpack(newFile("mine.json", built({ "mine.rules": MINE, "base.json": BASE })));
  const { diagnostics, sources } = compile(state.entry, (path) => state.files.get(path)?.text);
  expect(diagnostics).toEqual([]);
  const paths = ["mine.rules", "base-bundle/base.rules", "base-bundle/tiny/tiny.rules", "base-bundle/parts/dice.rules"];
  expect([sources, ownFiles(state)].map((files) => files.map(({ path }) => path))).toEqual([paths, paths]);
});
