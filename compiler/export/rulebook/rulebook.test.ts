import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { compile, rulebookOf, rulebookPage } from "../../index";
import { textOf } from "./markup";

const DUEL = `/// Two fighters, one hall.
game "Duel"
players Ann, Bob
/// Blows and what stops them.
section "Fighting" {
  die Blow = [0, 0, 3]
  table Arm {
    |       | damage: Int | icon: Text | lore: Text |
    /// Slow.
    | Axe   | 2           | "axe"      | "old"      |
  }
  /// What it takes to fall.
  setting toughness = 4
  /// Hit the other fighter.
  action strike(target in Fighter where target.owner != me) during bout {
    require not target.hidden else "{target} is hiding"
    target.wounds += roll(Blow) + Axe.damage - armor(target)
    log "{target} has {target.wounds} wounds."
    if confirm(me, "Hide?", usually: is_wise()) { target.hidden = false }
  }
  rule armor(target: Fighter): Int => 1
}
board Hall = square(3, 2)
kind Fighter { name: Text; owner: Player; at: Cell; wounds = 0; hidden = false }
state red = spawn Fighter(name: "Red", owner: Ann, at: Hall.cell(1, 1))
state blue = spawn Fighter(name: "Blue", owner: Bob, at: Hall.cell(3, 2))
turn bout(p: Player) by p once
flow { repeat { for p in Player { bout(p) } } }
ending down when blue.wounds >= toughness { win(Ann) }

rule is_wise(): Bool => true
rule picture(): Text => Axe.icon
rule staging() { red.wounds = 1 }
rule chances(): Int => roll(d6).total
look Fighter { icon: picture() }
state tally = 0
after strike { tally += 1 }
advice keenness(side) => tally
odds "Luck" => chances()

/// Mail stops one more point.
house Mail "Chain mail" {
  amend armor => result + 1
  set toughness = 6
}
house Sharp "Sharp axes" { set Axe.damage = 5 }

example "D-1 A strike wounds" {
  staging()
  rolls 0
  picks false
  play strike(blue)
  expect blue.wounds == 1
}
`;

function book(source, houses = [], form = "full", settings = {}) {
  const { bundle, diagnostics } = compile("game.rules", () => source, { settings });
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  const rulebook = rulebookOf(bundle, { houses }, form);
  return { ...rulebook, text: textOf(rulebook.body), page: rulebookPage(rulebook) };
}

test("has the sections with their text, dice, tables, settings, refusals and a map", () => {
  const { contents, text, page } = book(DUEL);
  expect(contents.map(({ title }) => title)).toEqual(["The board", "Fighting", "The rules", "Exact wording"]);
  for (const part of ["Two fighters, one hall.", "Blows and what stops them.", "Blow Die0 0 3", "Toughness: 4."])
    expect(text).toContain(part);
  expect(text).toContain("ArmDamageLoreAxe2oldSlow.");
  expect(text).toContain("Not if: target is hiding.");
  expect(text).toContain("Ann: R\u00a0Red");
  expect(page).toContain('aria-label="A map of Hall"');
});

test("leaves out what only examples, odds, looks and advice reach, and house rules that are off", () => {
  expect(book(DUEL).text).not.toMatch(/wise|tally|keen|picture|staging|chances|icon|mail|sharp/i);
});

test("every link leads to a place in the book", () => {
  for (const form of ["full", "brief", "handout"]) {
    const { page } = book(DUEL, ["Mail", "Sharp"], form);
    const links = [...page.matchAll(/href="#(.*?)"/g)].map(([, id]) => id);
    expect(links.length).toBeGreaterThan(0);
    expect(links.filter((id) => !page.includes(`id="${id}"`))).toEqual([]);
  }
});

test("marks a house rule on the rule, the setting and the cell that it changes", () => {
  const { text } = book(DUEL, ["Mail", "Sharp"], "brief");
  expect(text).toContain("Armor.1.House rule: Chain mailAdd 1 to this.");
  expect(text).toContain("Toughness: 6 (usually 4). House rule: Chain mail");
  expect(text).toContain("Axe5 House rule: Sharp axes");
  expect(book(DUEL, ["Mail"], "brief", { toughness: "9" }).text).toContain("Toughness: 9 (usually 4). Your setting");
});

test("a handout has the house rules alone", () => {
  const { contents, text } = book(DUEL, ["Mail", "Sharp"], "handout");
  expect(contents.map(({ title }) => title)).toEqual(["Chain mail", "Sharp axes"]);
  expect(text).toContain("Mail stops one more point.Toughness: 6 (usually 4).");
  expect(text).toContain("Axe, damage: 5 (usually 2).");
  expect(text).not.toContain("Hit the other fighter");
});

test("an example is told from its first action, and only while the chosen rules leave it true", () => {
  expect(book(DUEL).text).toMatch(/Example A strike wounds.*Rolled Blow: 0\. Blue has 1 wounds\./);
  expect(book(DUEL, ["Mail"]).text).not.toContain("A strike wounds");
});

test.each([
  ["(a + b) * 2 - (a - b)", "(a + b) × 2 − (a − b)"],
  ["if not (a < b or a == 3) then 1 else 0", "1 if a is at least b and a is not 3; otherwise 0"],
  ["if a > 0 or b > 0 and a > b then 1 else 0", "1 if a is more than 0 or (b is more than 0 and a is more than b)"],
  ["if not any(n > a for n in 1..b) then 1 else 0", "1 if (for no n in 1 to b, n is more than a)"],
  ["roll(4d6kh3 - 1).total", "a roll of (4d6 (keep the highest 3) − 1)"],
  ["max(0, a / b)", "the greatest of 0 and a ÷ b (rounded down)"],
])("says %s in words", (expression, words) => {
  const { text } = book(
    `players Ann\nstate n0 = 0\nflow { n0 = f(1, 2) }\nrule f(a: Int, b: Int): Int => ${expression}`,
  );
  expect(text.toLowerCase()).toContain(words);
});

test("whatever a ruleset says stays text", () => {
  const sly = "</script></title></style><b>&";
  const source = DUEL.replace(/"(Duel|Fighting|Red|old|Chain mail|D-1 A strike wounds)"/g, `"${sly}"`).replace(
    /\/\/\/ .*/g,
    `/// ${sly} \`<img src="x">\``,
  );
  for (const houses of [[], ["Mail"]]) {
    const { page, title } = book(source, houses);
    expect(title).toBe(sly);
    expect(page).toContain("<title>&#60;/script&#62;&#60;/title&#62;&#60;/style&#62;&#60;b&#62;&#38;</title>");
    expect(page.match(/<\/?script|<img|<\/title|<\/style/g)).toEqual(["</title", "</style"]);
  }
});

test("a shipped game's book has no hole in it", () => {
  const read = (path) => readFileSync(new URL(`../../../rulesets/${path.slice(1)}`, import.meta.url), "utf8");
  const text = textOf(rulebookOf(compile("@coriolis/coriolis.rules", read).bundle, {}).body);
  expect(text).toContain("Example ");
  expect(text).not.toMatch(/undefined|NaN|\[object|\$\d/);
});

test("an example that wins another scenario is left out", () => {
  const source = (scenario) => `${DUEL}scenario Long "Long" { }
scenario Short "Short" { set toughness = 1 }
example "A heavy strike wins" in ${scenario} { rolls 3; picks false; play strike(blue); expect over }`;
  expect(book(source("Long")).text).toContain("A heavy strike wins");
  expect(book(source("Short")).text).not.toContain("A heavy strike wins");
});
