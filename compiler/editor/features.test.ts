import { describe, expect, test } from "vitest";
import { FUNCTIONS } from "../checker/library/functions";
import { check } from "../index";
import { compile as build } from "../public";
import * as editor from "./index";
import { libraryText } from "./library";
import { at, GAME } from "./testing/cursor";

describe("definition", () => {
  test.each([
    ["rule a(u: Unit) => u.li$0fe", "kind Unit { owner: Player; «life» = 2; weapon = Knife; friend: Unit? }"],
    ["amend armor(tar$0get as t) => t.life", "rule armor(«target»: Unit, bonus: Int = 0): Int => target.life + bonus"],
    ["amend armor(target as t) => t$0.life", "amend armor(target as «t») => t.life"],
    ["action rest during orders { log si$0de }", "turn orders(«side»: Player) by side optional"],
    ["waive f$0it in fire", 'require «fit»: gap >= 0 else "too weak"'],
    ['rule a {\n  let n = 1\n  if n > ) { }\n  log "{n$0}"\n', "let «n» = 1"],
    ["enum Cover { Near }\nrule a => Rifle.reach == Ne$0ar", "enum Range { «Near», Far }"],
    ['use "ga$0me.rules"', "«»players Ann, Bob"],
  ])("%s", (fixture, place) => {
    const { analysis, offset, show } = at(fixture);
    expect(editor.definitions(analysis, 0, offset).map(show)).toEqual([place]);
  });
});

describe("rename", () => {
  function renamed(fixture: string, name: string, others?: Record<string, string>) {
    const { analysis, offset } = at(fixture, others);
    const answer = editor.rename(analysis, 0, offset, name);
    if ("refusal" in answer) return answer.refusal;
    return analysis.sources.map(({ text }, file) =>
      editor.applyEdits(
        text,
        answer.edits.filter((edit) => edit.at.file === file),
      ),
    );
  }

  test("a parameter, with the changes and labels that name it, across files", () => {
    const [mine, game] = renamed(
      "amend armor(target) => tar$0get.life\nrule a(target: Unit) => armor(target: target)",
      "foe",
    );
    expect(mine).toContain("amend armor(foe) => foe.life\nrule a(target: Unit) => armor(foe: target)");
    expect(game).toBe(GAME.replaceAll("target", "foe"));
  });

  test("a change with two targets ties their parameters together", () => {
    const rules = "rule a(n$0: Int) { log n }\nrule b(n: Int) { log n }\nbefore a(n), b(n) { n += 1 }";
    expect(renamed(rules, "m", {})).toEqual([rules.replace("$0", "").replace(/\bn\b/g, "m")]);
  });

  test("writes out a field that was given by its name alone", () => {
    expect(renamed("kind K { li$0fe: Int }\nrule a(life: Int) => spawn K(life)", "hp", {})[0]).toContain("K(hp: life)");
    expect(renamed("kind K { life: Int }\nrule a(li$0fe: Int) => spawn K(life)", "hp", {})[0]).toContain("K(life: hp)");
  });

  test("works beside an error", () => {
    expect(renamed("state n$0 = 1\nrule a => oops +\nrule b => n", "m", {})).toEqual([
      "state m = 1\nrule a => oops +\nrule b => m",
    ]);
  });

  test.each([
    ["rule a(n$0: Int) => n + goal", "goal", "already means"],
    ["rule a(n: Int) => n + go$0al", "n", "already means"],
    ["rule a$0 => 1", "armor", "already means"],
    ["rule a$0 => 1", "d6", "can't be a name"],
    ["rule a$0 => 1", "when", "can't be a name"],
    ["rule a$0 => 1", "two words", "can't be a name"],
    ["rule a => ro$0ll(d6)", "throw", "part of the language"],
    ["rule a(u: Unit) => u.ow$0ner", "side", "something special"],
    ["rule a(u: Unit) => u.li$0fe", "facing", "something special"],
  ])("refuses %s as %s", (fixture, name, reason) => {
    expect(renamed(fixture, name)).toContain(reason);
  });

  test("leaves a shipped game alone", () => {
    expect(renamed("rule a => go$0al", "aim", { "@duel/duel.rules": GAME })).toContain("shipped game");
  });

  test("leaves a bundle alone", () => {
    const { bundle } = build("game.rules", () => GAME);
    expect(renamed("rule a => go$0al", "aim", { "duel.json": bundle })).toContain("belongs to a bundle");
  });
});

describe("hover", () => {
  test.each([
    ['setup { log "{ro$0ll(d6)}" }', "by everyone."],
    ["secret state code = ro$0ll(d6).total", "those who see `code`"],
    ["secret state code = 1; setup { if code > 0 { ro$0ll(d6) } }", "what decides it"],
    ["secret state code = luck; rule luck: Int => ro$0ll(d6)", "except where the rule that calls this"],
    ["secret state code = ro$0ll(d6, seen_by: [Ann]).total", "`seen_by` names"],
  ])("says who sees the roll in `%s`", (fixture, words) => {
    const { analysis, offset } = at(fixture);
    expect(editor.hover(analysis, 0, offset).paragraphs.at(-1)).toContain(words);
  });

  const hoverAt = (fixture: string) => {
    const { analysis, offset } = at(fixture);
    const { code, paragraphs } = editor.hover(analysis, 0, offset);
    return [code, ...paragraphs];
  };
  test("shows the heading, the rule text and the changes", () => {
    expect(hoverAt('house Dug "Dug in" { amend ar$0mor => result + 1 }')).toEqual([
      "rule armor(target: Unit, bonus: Int = 0): Int",
      "What a hit must beat.",
      "1 change, in order: amend (Dug in).",
    ]);
    expect(hoverAt("rule a => Ri$0fle")).toEqual(["Weapon.Rifle\n  dice = 2d6\n  reach = Far", "Needs both hands."]);
    expect(hoverAt("rule a => ha$0nd")).toEqual(["state hand: [Weapon] = []"]);
    expect(hoverAt("rule a => roll(d6).cou$0nt(6)")[0]).toBe("count(faces: [Int]): Int");
  });
  test("rule text stays text", () => {
    expect(editor.asMarkdown("![a](b) <i> `x.y`")).toBe("\\!\\[a\\]\\(b\\) \\<i\\> `x.y`");
  });
  test.each([...FUNCTIONS])(
    "the library's %s has its text, with the parameters that it takes",
    (name, { parameters }) => {
      const { heading, doc } = libraryText(name, false);
      expect(doc).not.toBeNull();
      for (const label of parameters.filter((each) => each.endsWith("?")))
        expect(heading).toContain(`${label.slice(0, -1)}:`);
    },
  );
});

test.each([
  ["rule a(u: Unit) => armor($0", "target: Unit"],
  ["rule a(u: Unit) => armor(u, max(1, 2) + $0", "bonus: Int = 0"],
  ["rule a(u: Unit) => armor(bonus: 1, $0)", "target: Unit"],
  ["rule a => spawn Unit(weapon: $0", "weapon: Weapon = …"],
  ['rule a => choose(Ann, "One, or two?", [1, $0', "list: [T]"],
  ["rule a => max(1, 2, $0", "values…"],
  ['rule a { log "{abs($0)}" }', "number: Int"],
  ["rule a => abs(1) + $0", undefined],
])("signature help: %s", (fixture, parameter) => {
  const { analysis, text, offset } = at(fixture);
  const help = editor.signatureHelp(analysis, text, offset);
  expect(help?.parameters[help.active]).toBe(parameter);
});

test("highlights by meaning, also a name that could be a keyword", () => {
  const { analysis, text } = at('rule a(turn: Unit) =>\r\n  "{turn.life + goal} {Far}"$0');
  const found = editor.highlights(analysis, 0);
  expect(found.map(({ start, end, category }) => `${text.slice(start, end)} ${category}`)).toEqual([
    "a rule",
    "turn variable",
    "Unit type",
    "turn variable",
    "life field",
    "goal setting",
    "Far row",
  ]);
  const places = editor.encodeHighlights(text, found).filter((_, index) => index % 5 < 2);
  expect(places).toEqual([1, 5, 0, 2, 0, 6, 1, 4, 0, 5, 0, 7, 0, 7]);
});

test("outline and folds, with an error in the file", () => {
  const text = '// One\n// Two\nsection "Firing" {\n  rule a => )\n  kind K {\n    life = 1\n  }\n  amend a => 2\n}';
  const sketch = (items) =>
    items.map(({ label, children }) => (children.length > 0 ? [label, sketch(children)] : label));
  expect(sketch(editor.outline(text))).toEqual([["Firing", ["a", ["K", ["life"]], "amend a"]]]);
  expect(editor.folds(text).map(({ first, last }) => [first, last])).toEqual([
    [1, 2],
    [3, 8],
    [5, 6],
  ]);
});

test("lists a rule's changes in the order in which they run", () => {
  const { analysis } = at(`house H "House" { amend armor => result + 1; before armor { } }
after armor { }
section "Cap" { amend last armor => min(result, 9) }
scenario S "Siege" { amend armor => result * 2 }
section "Cover" { amend armor => result + 2 }
example "e" { instead of armor => 0; expect true }$0`);
  const { changes } = editor.changeables(analysis, 1).find(({ name }) => name === "armor");
  expect(changes.map(({ label }) => label)).toEqual([
    "before (House)",
    "amend (Cover)",
    "amend (Siege)",
    "amend (House)",
    "amend last (Cap)",
    "after (mine)",
  ]);
});

describe("changing a rule", () => {
  function waysAt(word: string, mine = "") {
    const { analysis, text } = at(`${mine}$0`);
    const { ways } = editor.skeletons(analysis, 1, GAME.indexOf(word));
    for (const { snippet } of ways) {
      const files = { "mine.rules": `${text}\n${editor.plainText(snippet)}`, "game.rules": GAME };
      const { diagnostics } = check("mine.rules", (path) => files[path]);
      expect(diagnostics.filter(({ message }) => !message.startsWith("Nothing uses"))).toEqual([]);
    }
    return Object.fromEntries(ways.map(({ word, snippet }) => [word, editor.plainText(snippet)]));
  }
  test("a rule with a result, from anywhere inside it", () => {
    expect(waysAt("+ bonus").amend).toBe(
      'house MyArmor "Armor, my way" {\n  amend armor(target, bonus) when true => result + 1\n}',
    );
  });
  test("an action's copy leaves out its requirements", () => {
    const ways = waysAt("fire");
    expect(Object.keys(ways)).toEqual(["forbid", "waive", "instead of", "before", "after"]);
    expect(ways["instead of"]).toContain("{\n    let gap = shooter.life - victim.life\n    victim.life -=");
  });
  test("a setting that another house rule sets, and a row", () => {
    expect(waysAt("goal", 'house MyGoal "Long" { set goal = 9 }')["set goal"]).toBe(
      'house MyGoal2 "Goal, my way 2" overrides MyGoal {\n  set goal = 3\n}',
    );
    expect(waysAt("2d6")["set Rifle.dice"]).toContain("set Rifle.dice = 2d6");
  });
});

describe("maps", () => {
  const BOARD = `board Floor
extend kind Edge { wall = false }
extend kind Cell { rubble = false }
legend Floor {
  /// A wall.
  edge "|", "-" => edge.wall = true
  cell "%" => cell.rubble = true
}
`;
  test("painting rewrites the symbol that it is on", () => {
    const { analysis, text } = at(`${BOARD}map Floor with edges """\n  +-+-+\n  |. ?|\n  +-+-+\n  """$0`, {});
    const [picture] = editor.pictures(analysis, 0);
    const [wall, rubble] = picture.brushes;
    expect([picture.width, picture.height, wall.meaning, rubble.meaning]).toEqual([
      2,
      1,
      "A wall.",
      "cell.rubble = true",
    ]);
    const strokes = [
      ["left", 2, wall],
      ["cell", 1, rubble],
      ["cell", 2, null],
      ["left", 1, null],
      ["top", 1, wall],
    ];
    const edits = strokes.map(([of, x, brush]) => {
      const patch = picture.patches.find((each) => each.of === of && each.x === x && each.y === 1);
      const start = picture.at.start + patch.offset;
      return { at: { file: 0, start, end: start + 1 }, text: editor.paintedSymbol(picture, patch, brush) };
    });
    expect(editor.applyEdits(text, edits)).toContain("\n  +-+-+\n  .%|.|\n  +-+-+\n");
  });
  test("a plan for lay_out has a picture, and other long text has none", () => {
    const { analysis } = at(
      `${BOARD}state deck = lay_out(Floor, """\n  .%.\n  """)\nstate tale = """\n  Once\n  """$0`,
      {},
    );
    expect(editor.pictures(analysis, 0).map(({ width }) => width)).toEqual([3]);
  });
});
