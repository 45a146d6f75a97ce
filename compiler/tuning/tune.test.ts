import { expect, test } from "vitest";
import { exactOdds } from "../../runtime/index";
import { check, compile } from "../index";
import { editsFromPaste, tunablesOf, tuned } from "./index";

const GAME = `players Ann, Bob
/// How many points win.
setting goal = 10
setting sudden = false
setting motto = "Onward"
die Red = [0, 0, 1]
enum Reach { Near, VeryFar }
table Weapon {
  |        | name: Text   | damage: Int | dice: Dice = d6 | reach: Reach | crit: Int? = none | tags: [Reach] = [] |
  | Bow    | "short bow"  | 1           |                 | VeryFar      | 2                 | [Near]             |
  | Hammer | "war hammer" | 3           | 2d6             | Near         |                   |                    |
}
table Armor(value: Int, heavy: Bool) from "armor.csv"
kind Ship { hull = 6 within 0..9 }
state pot = 1
state ship = spawn Ship()
scenario Plain "Plain" { }
scenario Long "Long" { set goal = 20; setting fog = 1 }
house Short "Short" { set goal = 3 }
`;
const FILES = { "game.rules": GAME, "armor.csv": "name,value,heavy\nChain mail,2,yes\n" };

function tuning(selection = {}) {
  let text = 'use "game.rules"\n';
  const reader = (path) => (path === "mine.rules" ? text : FILES[path]);
  const groups = () => tunablesOf(compile("mine.rules", reader).bundle, selection, "Tuning");
  const values = () =>
    groups().flatMap((group) =>
      group.kind === "form" ? group.entries.map(({ value }) => value) : group.rows.flatMap(({ cells }) => cells),
    );
  const value = (path) => values().find((each) => each.path.join(".") === path);
  const table = (name) => groups().find((group) => group.name === name);
  function apply(edits) {
    text = tuned(text, { name: "Tuning", title: "My tuning" }, edits);
    expect(check("mine.rules", reader).diagnostics.filter(({ at }) => at.file === 0)).toEqual([]);
  }
  return {
    groups,
    value,
    table,
    apply,
    text: () => text,
    type: (path, typed) => apply([{ kind: "value", value: value(path), typed }]),
    paste: (pasted, rows = [], columns = []) =>
      apply(editsFromPaste({ table: table("Weapon"), text: pasted, rows, columns })),
    /** The outcomes of an expression in a game with the house rule on. */
    played(question, { scenario, houses = [] } = selection) {
      const chosen = { scenario, houses: [...houses, "Tuning"] };
      const { bundle, diagnostics } = compile("mine.rules", reader, { question: { text: question, ...chosen } });
      expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
      return exactOdds(bundle, bundle.questions.length - 1).outcomes.map((outcome) => outcome.value);
    },
  };
}

test("every setting, table, die and default is listed, with its rule text and as a designer would type it", () => {
  const { groups, table } = tuning();
  expect(groups().map(({ title }) => title)).toEqual([
    "Settings",
    "Weapon",
    "Armor",
    "Dice",
    "Ship: defaults",
    "Starting values",
  ]);
  expect(groups()[0].entries[0]).toMatchObject({ doc: "How many points win.", value: { text: "10", usual: null } });
  const texts = (name) => table(name).rows.map(({ label, cells }) => [label, ...cells.map(({ text }) => text)]);
  expect(texts("Weapon")[0]).toEqual(["Short bow", "short bow", "1", "d6", "VeryFar", "2", "Near"]);
  expect(texts("Armor")[0]).toEqual(expect.arrayContaining(["Chain mail", "2", "yes"]));
});

test.each([
  ["goal", " +12 ", "goal", [12]],
  ["goal", "=3 * 4 // twelve", "goal", [12]],
  ["sudden", "Yes", "sudden", [true]],
  ["motto", 'Say "{no}" | never', "motto", ['Say "{no}" | never']],
  ["Red", "4; 4, 7", "roll(Red).total", [4, 7]],
  ["Weapon.Bow.damage", "5", "Bow.damage", [5]],
  ["Weapon.Bow.dice", "1d2 + 1", "roll(Bow.dice).total", [2, 3]],
  ["Weapon.Hammer.reach", "very far", "Hammer.reach", ["VeryFar"]],
  ["Weapon.Bow.crit", "-", "Bow.crit ?? 99", [99]],
  ["Weapon.Hammer.tags", "near, Very far", "Hammer.tags", [["Near", "VeryFar"]]],
  ["Armor.ChainMail.heavy", "no", "ChainMail.heavy", [false]],
  ["Ship.hull", "8", "ship.hull", [8]],
  ["pot", "4", "pot", [4]],
])("%s typed as %j is played so, and can be put back", (path, typed, question, expected) => {
  const { value, type, played, text } = tuning();
  const before = value(path).text;
  type(path, typed);
  expect(played(question)).toEqual(expected);
  expect(value(path).usual).toBe(before);
  type(path, before);
  expect(value(path)).toMatchObject({ text: before, usual: null });
  expect(text()).not.toContain("set ");
});

test.each([
  ["goal", "2.5", "not a whole number"],
  ["goal", "1 }\nhouse Other {", "not a number"],
  ["sudden", "maybe", "neither true nor false"],
  ["Weapon.Bow.reach", "quite far", "isn't one of its values"],
  ["Weapon.Bow.dice", "2d6 +", "Bow: dice: "],
])("%s typed as %j is refused", (path, typed, message) => {
  expect(() => tuning().type(path, typed)).toThrow(message);
});

test("a second edit rewrites the first, and holds beside another house rule that sets the same", () => {
  const { type, played, text } = tuning({ houses: ["Short"] });
  type("goal", "5");
  type("goal", "6");
  expect(text()).toBe('use "game.rules"\n\nhouse Tuning "My tuning" overrides Short {\n  set goal = 6\n}\n');
  expect(played("goal")).toEqual([6]);
});

test("what a scenario declares or sets is changed in that scenario alone", () => {
  const { type, played, value } = tuning({ scenario: "Long" });
  type("goal", "30");
  type("goal", "31");
  type("fog", "2");
  expect([played("goal + fog"), played("goal", { scenario: "Plain" }), value("goal").usual]).toEqual([
    [33],
    [10],
    "20",
  ]);
});

test("a row is added as a copy of the last, is edited, and is taken out again", () => {
  const { apply, table, type, played, text } = tuning();
  apply([{ kind: "add", table: table("Weapon"), label: "Pole axe", cells: {} }]);
  type("Weapon.PoleAxe.damage", "4");
  expect(played('"{PoleAxe.name} {PoleAxe.damage} {PoleAxe.dice} {count(Weapon)}"')).toEqual(["Pole axe 4 2d6 3"]);
  for (const row of [2, 0]) apply([{ kind: "toggle", table: "Weapon", row: table("Weapon").rows[row] }]);
  expect([played("count(Weapon)"), table("Weapon").rows.map(({ status }) => status)]).toEqual([
    [1],
    ["removed", "usual"],
  ]);
  apply([{ kind: "toggle", table: "Weapon", row: table("Weapon").rows[0] }]);
  expect(text()).not.toContain("Weapon");
});

test.each([
  ["where it is pasted", "7\td8\r\n9\t\r\n", ["Bow", "Hammer"], ["damage", "dice", "reach"], [7, 9]],
  ["by headings and names", "Weapon\tCrit\tDamage\nWar hammer\t1\t9\nSling\t\t2\n", ["Bow"], ["name"], [1, 9, 2]],
  ["by headings alone", "Damage\n4\n5", ["Bow", "Hammer"], ["crit"], [4, 5]],
  ["as new rows", "Sling\t2\nPike\t6", [], [], [1, 3, 2, 6]],
])("a paste lands %s", (_, text, rows, columns, damages) => {
  const { paste, played } = tuning();
  paste(text, rows, columns);
  expect(played("[weapon.damage for weapon in Weapon]")).toEqual([damages]);
});

test.each([
  ["1\n2\n3", "room for 2"],
  ["1\t2", "room for 1"],
  ["Name\tDamage\tPrice\nBow\t1\t2", "no column called “Price”"],
  ["Name\tDamage\nPike\t1\npike\t2", "twice"],
  ["1\n1-Jun", "Hammer: damage"],
  ['"1\n2', "never closed"],
])("the paste %j is refused whole", (text, message) => {
  const { paste, text: file } = tuning();
  expect(() => paste(text, ["Bow", "Hammer"], ["damage"])).toThrow(message);
  expect(file()).toBe('use "game.rules"\n');
});
