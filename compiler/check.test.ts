import { expect, test } from "vitest";
import { runExamples } from "../runtime/index";
import { sampleText } from "../tests/testing/samples";
import { check } from "./check";

test.each(["pig", "tic-tac-toe", "corridor"])("%s is clean, and its examples pass", (name) => {
  const text = sampleText(name);
  const { bundle, diagnostics } = check("game.rules", () => text);
  expect(diagnostics).toEqual([]);
  const problems = [...(bundle ? runExamples(bundle) : [])].map(({ problem }) => problem);
  expect(problems).toEqual(text.match(/^example/gm)?.map(() => null));
});

test("what linking finds stands among the compiler's own diagnostics, in line order", () => {
  const text = "setting idle = 1\nmeasure luck => roll(d6)\nsetting spare = 1";
  const { bundle, diagnostics } = check("game.rules", () => text);
  expect(diagnostics.map(({ severity }) => severity)).toEqual(["warning", "error", "warning"]);
  expect(bundle).toBeNull();
});
