import { expect, test } from "vitest";
import { compile } from "../../../compiler/index";
import { draftFromEdits } from "../../worker/house-rule";
import { adoptAsCopy, adoptAsHouseRule, startHouseRule } from "./adopting";
import { editedFiles, newFile, Project } from "./project";
import { SHIPPED_GAMES, SHIPPED_TEXTS } from "./shipped";

const [game] = SHIPPED_GAMES;
const original = SHIPPED_TEXTS.get(game.entry);
const compiled = ({ state }) => compile(state.entry, (path) => state.files.get(path)?.text);

test("what is typed while a house rule is being drafted comes along", async () => {
  const project = new Project(newFile(game.entry, original), null, "write");
  project.update(game.entry, { text: `${original}// a` });
  const adopting = adoptAsHouseRule(project, game, async (order) => draftFromEdits(order));
  project.update(game.entry, { text: `${original}// ab` });
  await adopting;
  expect(editedFiles(project.state).map(({ path, text }) => [path, text.includes("// ab")])).toEqual([
    ["my-rules.rules", true],
  ]);
});

test("an edit that can't be a house rule stays where it is", async () => {
  const project = new Project(newFile(game.entry, original), null, "write");
  project.update(game.entry, { text: `${original}state broken = (` });
  expect(await adoptAsHouseRule(project, game, async (order) => draftFromEdits(order))).not.toEqual([]);
  expect(editedFiles(project.state).map(({ path }) => path)).toEqual([game.entry]);
});

test("each further house rule gets a name of its own", async () => {
  const project = new Project(newFile(game.entry, original), null, "write");
  for (const _ of [1, 2]) startHouseRule(project, game);
  expect(compiled(project).diagnostics).toEqual([]);
  expect(
    compiled(project)
      .bundle.groups.slice(-2)
      .map(({ name }) => name),
  ).toEqual(["MyRule", "MyRule2"]);
});

test("a file that used the shipped game uses the copy instead", () => {
  const project = new Project(newFile("mine.rules", `use "${game.name}"\n`), null, "write");
  project.update(game.entry, { text: `${original}// mine` });
  adoptAsCopy(project, game);
  const { sources, diagnostics } = compiled(project);
  expect(diagnostics).toEqual([]);
  expect(sources.filter(({ path }) => path.startsWith("@"))).toEqual([]);
  expect(sources[1].text).toBe(`${original}// mine`);
  expect(project.state.files.get(game.entry).text).toBe(original);
});
