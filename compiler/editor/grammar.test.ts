import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { KEYWORDS, RESERVED_WORDS } from "../../language/index";

await oniguruma.loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm"));
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => JSON.parse(readFileSync("editors/rules.tmLanguage.json", "utf8")),
}).loadGrammar("source.rules");

function scopesOf(text: string) {
  let state = textmate.INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.map(
      ({ startIndex, endIndex, scopes }) => `${line.slice(startIndex, endIndex).trim()} ${scopes.at(-1)}`,
    );
  });
}

test("the TextMate grammar knows every keyword", () => {
  const missed = [...KEYWORDS, ...RESERVED_WORDS].filter((word) => !/ (keyword|constant)/.test(scopesOf(word)[0]));
  expect(missed).toEqual([]);
});

test("the TextMate grammar colours dice, texts and maps", () => {
  const text = 'map M """\n// if\n"""\nlog "open\nrule hit(turn: Unit) => "{roll(4d6kh3)} for {turn.end}" /// why';
  expect(scopesOf(text)).toEqual(
    expect.arrayContaining([
      "// if string.quoted.triple.rules",
      "hit entity.name.function.rules",
      "(turn: source.rules",
      "4d6kh3 constant.numeric.dice.rules",
      "for string.quoted.double.rules",
      "end variable.other.property.rules",
      "/// why comment.line.documentation.rules",
    ]),
  );
});
