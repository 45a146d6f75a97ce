import { expect, test } from "vitest";
import { filesOf, SHIPPED_GAMES, sourcesOf } from "../../tests/testing/samples";
import { compile } from "../index";
import { tunablesOf, tuned } from "./index";

const HOUSE = { name: "Tuning", title: "My tuning" };
const valuesIn = (group) =>
  group.kind === "form" ? group.entries.map(({ value }) => value) : group.rows.flatMap(({ cells }) => cells);

test.each(SHIPPED_GAMES)("in %s, what is shown can be typed, and a number can be changed", (game) => {
  const files = filesOf(sourcesOf(game));
  const heading = `use "${game}"\n`;
  function listed(text) {
    const { bundle, diagnostics } = compile("mine.rules", (path) => (path === "mine.rules" ? text : files[path]));
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    expect(errors.map(({ message, at }) => `${message} ${text.slice(at.start - 40, at.end)}`)).toEqual([]);
    return tunablesOf(bundle, {}, HOUSE.name);
  }
  const groups = listed(heading);
  for (const value of groups.flatMap(valuesIn).filter((each) => each !== null)) {
    const retyped = tuned(heading, HOUSE, [{ kind: "value", value, typed: value.text }]);
    expect(retyped, value.path.join(".")).toBe(heading);
  }

  const numbers = groups.flatMap((group) => {
    const own = valuesIn(group).filter((value) => value?.format.kind === "number" && /^\d+$/.test(value.text));
    return own.filter((_, index) => index === 0 || index === own.length - 1);
  });
  const edits = numbers.map((value) => ({ kind: "value", value, typed: `${Number(value.text) + 1}` }));
  const after = listed(tuned(heading, HOUSE, edits)).flatMap(valuesIn);
  expect(after.flatMap((value) => (value?.usual ? [[value.path, value.text, value.usual]] : []))).toEqual(
    edits.map(({ value, typed }) => [value.path, typed, value.text]),
  );
});
