import { expect, test } from "vitest";
import { newFile, Project, storedFile } from "../project/project";
import { SHIPPED_GAMES } from "../project/shipped";
import { deskText, readDesk } from "./desk-format";

const withoutIds = ({ files, ...rest }) => ({
  ...rest,
  files: Object.fromEntries([...files].map(([path, { id: _, ...file }]) => [path, file])),
});

test("edited, emptied, foreign, new and shipped files all come back, with their tabs", () => {
  const [{ entry: shipped }] = SHIPPED_GAMES;
  const project = new Project(storedFile("main.rules", new TextEncoder().encode("\uFEFFa\r\n🎲\r\n")), null, "write");
  project.put(storedFile("parts/old.rules", Uint8Array.of(0x63, 0xe9, 0x80)), newFile("parts/new.rules", ""));
  project.update("main.rules", { text: "" });
  project.update("parts/new.rules", { text: "typed" });
  project.update(shipped, { text: "changed" });
  for (const path of ["parts/new.rules", shipped, "parts/new.rules"]) project.open(path);
  project.close("main.rules");
  project.setView("tune");
  project.store.setState({ choice: { scenario: "Long", houses: ["A"], without: ["B"], settings: { goal: "50" } } });

  const recovered = readDesk("key", deskText(project.state, false), null);
  expect(withoutIds(recovered.project.state)).toEqual(withoutIds(project.state));
});

test("the first version opens, and a damaged or later one doesn't", () => {
  const files = [{ path: "a.rules", stored: "old\r\n", text: "new\n" }];
  const desk = {
    version: 1,
    entry: "a.rules",
    tabs: ["a.rules"],
    active: "a.rules",
    view: "write",
    suspect: true,
    files,
  };
  const { project, suspect } = readDesk("key", JSON.stringify(desk), null);
  expect(project.state.files.get("a.rules")).toMatchObject({ text: "new\n", baseline: "old\n" });
  expect(suspect).toBe(true);
  expect(readDesk("key", JSON.stringify({ ...desk, version: 3 }), null)).toBeNull();
  expect(readDesk("key", "{", null)).toBeNull();
});
