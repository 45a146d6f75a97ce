import { expect, test } from "vitest";
import { compile } from "../compile";
import { compileFiles } from "../testing/snippets";

test("a file comes in once, at its place, even in a circle", () => {
  const { bundle } = compileFiles({
    "main.rules": 'state a = 1\nuse "parts/b.rules"\nstate d = 1\nuse "c.rules"',
    "parts/b.rules": 'state b = 1\nuse "../c.rules"\nuse "../main.rules"',
    "c.rules": "state c = 1",
  });
  expect(bundle?.states.map(({ name }) => name)).toEqual(["a", "b", "c", "d"]);
});

test("a shipped game is named, and the opened file's scenario is the default", () => {
  const { bundle } = compileFiles({
    "mine.rules": 'use "chess"\nscenario Mine "" {}',
    "@chess/chess.rules": 'game "Chess"\nuse "more.rules"',
    "@chess/more.rules": 'scenario Theirs "" {}',
  });
  expect(bundle).toMatchObject({ title: "Chess", defaultScenario: 1 });
});

test.each(["../x.rules", "/x.rules", "a/../../x.rules", "C:\\\\x.rules", "@chess/../x.rules", "notes.txt"])(
  "%s is never read",
  (path) => {
    const asked: string[] = [];
    const { diagnostics } = compile("main.rules", (each) => (asked.push(each) === 1 ? `use "${path}"` : undefined));
    expect(diagnostics.map(({ severity }) => severity)).toEqual(["error"]);
    expect(asked.filter((each) => /x\.rules|txt/.test(each))).toEqual([]);
  },
);

test("a missing file is one error, with the near name", () => {
  const { diagnostics } = compileFiles({ "main.rules": 'use "gear"\nstate a = Rifle.dice', "gear.rules": "" });
  expect(diagnostics).toMatchObject([{ fix: { text: '"gear.rules"' } }]);
});

test("a reader that throws gives a diagnostic", () => {
  const { diagnostics } = compile("main.rules", () => {
    throw new Error("no permission");
  });
  expect(diagnostics).toMatchObject([{ message: "The file `main.rules` can't be read: no permission" }]);
});
