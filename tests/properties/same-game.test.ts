/** How a file is laid out or saved never changes the game in it. */
import fc from "fast-check";
import { expect } from "vitest";
import { compile, openPlaytest, playtestFileOf, readPlaytest, writePlaytest } from "../../compiler/index";
import { decodeText, format, lexemesOf, locate, parse } from "../../language/index";
import { Playtest, simulate } from "../../runtime/index";
import { mergeTotals } from "../../runtime/simulation/totals";
import { build, failuresOf } from "../testing/programs";
import { randomGame } from "../testing/random-games";
import { SHIPPED_GAMES, SMALL_GAMES, sourcesOf } from "../testing/samples";
import { act, stateOf } from "../testing/table";
import { edited, edits } from "./testing/damage";
import { always, itemAt, place } from "./testing/runs";

const withoutPlaces = (tree: unknown) =>
  JSON.stringify(tree, (key, value) => (/^at$|At$|^sources$/.test(key) ? undefined : value));
const commentsOf = (text: string) =>
  lexemesOf(text).flatMap(({ kind, text }) => (kind === "comment" ? text.trimEnd() : []));

const rulesText = fc.oneof(
  fc
    .tuple(fc.constantFrom(...SHIPPED_GAMES, ...SMALL_GAMES), place)
    .map(([game, at]) => itemAt(sourcesOf(game), at).text),
  fc.nat().map(randomGame),
);
const noise = fc.array(fc.tuple(place, fc.constantFrom(" ", "\t ", " // note\n", "\n", "\n\n", "; ", "")), {
  maxLength: 4,
});

always(
  "formatting keeps the meaning and every comment",
  40,
  fc.tuple(rulesText, fc.option(edits, { freq: 2 }), noise),
  ([original, changes, scraps]) => {
    let text = changes ? edited(original, changes.slice(0, 1)).text : original;
    for (const [at, scrap] of scraps) {
      const { 0: gap, index } = itemAt([...text.matchAll(/ +|$/gm)], at);
      text = text.slice(0, index) + scrap + text.slice(index + gap.length);
    }
    const formatted = format(text).text;
    expect(withoutPlaces(parse(formatted, 0))).toBe(withoutPlaces(parse(text, 0)));
    expect(commentsOf(formatted)).toEqual(commentsOf(text));
    expect(format(formatted).text).toBe(formatted);
  },
);

const ACCENTED = `/// Règles – “one”.
game "Épée"
players Zoë, Søren
board Salle
legend Salle { cell "é" => cell.élevé = true }
extend kind Cell { élevé = false }
map Salle """
  é..
  ..é
  """
table Arme {
  |      | portée: Int | name: Text |
  | Épée | 1           | "épée"     |
}
rule dégâts(arme: Arme): Int =>
  arme.portée + count(c in Salle where c.élevé)
example "Dégâts" { expect dégâts(Épée) == 3 and "{Épée}" == "\u00E9p\u00E9e" and Salle[6].élevé }
`;
const WINDOWS: Record<string, number> = { "–": 0x96, "“": 0x93, "”": 0x94 };
const ENCODINGS = {
  "UTF-8": (text: string) => Buffer.from(text),
  "UTF-8 with a mark": (text: string) => Buffer.from(`\uFEFF${text}`),
  "UTF-8, decomposed": (text: string) => Buffer.from(text.normalize("NFD")),
  "UTF-16": (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  "UTF-16, big end first": (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
  "Windows-1252": (text: string) => Buffer.from([...text].map((letter) => WINDOWS[letter] ?? letter.charCodeAt(0))),
};
const saving = fc.record({
  encoding: fc.constantFrom(...Object.keys(ENCODINGS)),
  lineEnds: fc.array(fc.constantFrom("\n", "\r\n", "\r"), { minLength: 1, maxLength: 3 }),
  space: fc.constantFrom(" ", "\t", "\u00A0"),
  lastLineEnd: fc.boolean(),
});

function saved(text: string, { encoding, lineEnds, space, lastLineEnd }): string {
  const spaced = text.replace(/".*"|\/\/.*| /g, (found) => (found === " " ? space : found));
  const ended = (lastLineEnd ? spaced : spaced.trimEnd()).replace(/\n/g, (_, at) => itemAt(lineEnds, at));
  return decodeText(ENCODINGS[encoding](ended)).text;
}

always("a file is the same game however it is saved", 40, saving, (how) => {
  const bundle = build(saved(ACCENTED, how));
  expect(failuresOf(bundle)).toEqual([]);
  const blank = (json: string) => json.replace(/\\t|\u00A0/g, " ");
  expect(blank(withoutPlaces(bundle))).toBe(withoutPlaces(build(ACCENTED)));
});

always("an error stands at the same line and column however its file is saved", 40, saving, (how) => {
  const text = saved(ACCENTED.replace("arme.portée +", "arme.porte +").replace("Épée | 1 ", "Épée | @ "), how);
  const places = compile("game.rules", () => text).diagnostics.map(({ at }) => locate(text, at.start));
  const accents = how.encoding.endsWith("decomposed") ? 2 : 0;
  expect(places).toEqual([
    { line: 13, column: 12 + accents },
    { line: 16, column: 8 },
  ]);
});

const ODD_NAMES = [
  ...Object.getOwnPropertyNames(Object.prototype),
  ..."prototype length then_ M S V L T t this null undefined NaN eval".split(" "),
];
const ROLES = [
  "player",
  "kind",
  "field",
  "table",
  "row",
  "column",
  "state",
  "setting",
  "rule",
  "turn",
  "action",
  "local",
  "measure",
  "house",
  "scenario",
  "die",
];

always(
  "any name is as good as another",
  30,
  fc.shuffledSubarray(ODD_NAMES, { minLength: ROLES.length, maxLength: ROLES.length }),
  (names) => {
    const template = `players $player
    kind $kind { $field = 1 }
    table $table {
      | | $column: Int |
      | $row | 2 |
    }
    state $state = 0
    setting $setting = 3
    die $die = [4]
    rule $rule($local: Int): Int => $local + $setting + $row.$column + (spawn $kind()).$field + roll($die)
    turn $turn by $player once
    action $action($local in 1..2) during $turn { $state += $rule($local) }
    scenario $scenario "" { flow { $turn; win($player) } }
    house $house "" { amend $rule => result * 10 }
    measure $measure => $state`;
    const named = Object.fromEntries(ROLES.map((role, index) => [role, names[index]]));
    const bundle = build(
      template.replace(/\$(\w+)/g, (_, role) => named[role]),
      { settings: { [named.setting]: "13" } },
    );
    const selection = { scenario: named.scenario, houses: [named.house] };

    const totals = mergeTotals(...[0, 1].map((first) => simulate(bundle, selection, { games: 1, seed: 1, first })));
    expect(Object.entries(totals.wins)).toEqual([[named.player, 2]]);
    expect(Object.entries(totals.actions)).toEqual([[named.action, 2]]);
    expect(Object.keys(totals.measures)).toEqual([named.measure]);
    const game = Playtest.start(bundle, selection, 1);
    act(game, named.action, "2");
    const reopened = openPlaytest(readPlaytest(writePlaytest(playtestFileOf(game)))).playtest;
    expect(Object.entries(stateOf(reopened))).toEqual([[named.state, "220"]]);
  },
);
