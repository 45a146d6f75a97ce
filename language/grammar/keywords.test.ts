import { expect, test } from "vitest";
import { KEYWORDS, parse, RESERVED_WORDS } from "../index";
import { declarations, statements } from "../testing/sketch";

test.each(KEYWORDS)("`%s` stays usable as a name", (word) => {
  const body = `let a = 1\n${word} = 3\n${word} += ${word}\n${word}[1] = 2\n${word}.${word} -= 1\n${word}(a, 2)`;
  const kinds = ["let", "assign", "assign", "assign", "assign", "expression"];
  expect(statements(body)).toEqual(kinds);
  expect(statements(`expect a\n${body}`, 'example "x"')).toEqual(["expect", ...kinds]);
  expect(statements(`for ${word} in ${word} where ${word} { ${word}(a) }`)).toEqual(["for"]);
  const [kind, rule, amend, turn] = declarations(
    `kind K { ${word} = 1; secret ${word}: Int }\nrule ${word}(${word}: Int) => ${word}\n` +
      `amend ${word}(${word} as ${word}) => ${word}\nturn ${word} by ${word} once`,
  );
  expect(kind.fields.map((field) => field.secret)).toEqual([false, true]);
  expect([rule.name.text, amend.target.name.text, amend.timing, turn.once]).toEqual([word, word, "amend", true]);
});

test.each(RESERVED_WORDS)("`%s` is no name", (word) => {
  const messages = parse(`state ${word} = 1`, 0).diagnostics.map(({ message }) => message);
  expect(messages).toEqual([expect.stringContaining("reserved")]);
});

test.each([
  ["expect (a + b) == 3", "expect"],
  ["expect(a == 3)", "expect"],
  ["expect refused", "expect"],
  ["expect refused fire(a)", "expectRefused"],
  ["expect logged", "expect"],
  ["expect not logged", "expect"],
  ['expect logged("a")', "expect"],
  ['expect logged == "a"', "expect"],
  ['expect logged "a"', "expectLogged"],
  ['expect not logged "a"', "expectLogged"],
  ["expect a\n after fire(a)\n with chance 5/99999999999999999999", "expectChance"],
  ["picks [a, b], c", "picks"],
  ["rolls -1, 0", "rolls"],
  ["play pass", "play"],
  ["play(x)", "expression"],
  ['require (a or b) and c\n else "no"', "require"],
  ["cancel with 0", "cancel"],
  ["end turn", "endTurn"],
  ["if a { b() }\nelse if c { d() }\nelse { e() }", "if"],
  ['match a { 1, 2 => log "x", 3..4 => { b = 1 }; _ => return }', "match"],
])("%j is one statement", (text, kind) => expect(statements(text, 'example "x"')).toEqual([kind]));
