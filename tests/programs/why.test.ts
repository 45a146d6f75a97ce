import { describe, expect, test } from "vitest";
import { Playtest, type Viewer, type Why } from "../../runtime/index";
import { build } from "../testing/programs";
import { act, answer, logOf, REFEREE, start } from "../testing/table";

const game = (body: string, rest = "") => `players Ann, Bob
flow { repeat { go(Ann) } }
turn go(p: Player) by p
action try during go { ${body} }
${rest}`;

/** Of the last line that starts so. */
function why(table: Playtest, opening: string, index = 0, viewer: Viewer = "Ann", path: number[] = []) {
  const { log } = table.view(viewer);
  const { move, text } = log.findLast((line) => line.text.startsWith(opening));
  const copy = log.filter((line) => line.move === move && line.text === text).length - 1;
  return table.why(viewer, { move, text, copy, index }, path);
}

const outline = ({ value, label, working, isSecret, parts }: Why, indent = ""): string[] => [
  `${indent}${[value, label, working && `[${working}]`, isSecret && "(secret)"].filter(Boolean).join(" ")}`,
  ...(parts ?? []).flatMap((part) => outline(part, `${indent}  `)),
];

const sourceOf = (table: Playtest, { at }: Why) => table.bundle.sources[at.file].text.slice(at.start, at.end);
const lineOf = (table: Playtest, { at }: Why) =>
  table.bundle.sources[at.file].text
    .split("\n")
    [table.bundle.sources[at.file].text.slice(0, at.start).split("\n").length - 1].trim();

function tried(body: string, rest = "", houses: string[] = []) {
  const table = start(game(body, rest), { houses });
  act(table, "try");
  return table;
}

function rolling(table: Playtest, ...faces: number[]) {
  table.ownDice = true;
  act(table, "try");
  table.play({ kind: "dice", faces });
  return table;
}

const FIGHT = `table Profile {
  |       | armor: Int |
  | Brute | 1          |
}
kind Unit { profile: Profile; life = 9 }
state brute = spawn Unit(profile: Brute)
setting edge = 1
rule armor(target: Unit): Int => target.profile.armor
rule strike(target: Unit, score: Int) {
  let damage = max(0, score - armor(target))
  target.life -= damage
  log "{target} loses {damage}, and has {target.life} left."
}
house Dug "Dug in" {
  amend armor => result + 1
}
house Idle "Idle" { amend armor => result + 0 }
house Plate "Plate" { set Brute.armor = 3 }
house Bare "Bare" { instead of armor => 0 }
house Aimed "Aimed" { before strike(score) { score += 2 } }`;

describe("a number's story", () => {
  const fight = (...houses: string[]) =>
    rolling(start(game("strike(brute, roll(2d6) + edge)", FIGHT), { houses }), 2, 4);

  test("goes through lets, sums, parameters, house rules, dice and tables", () => {
    expect(outline(why(fight("Dug", "Idle"), "Brute loses"))).toEqual([
      "5 Damage [max(0, 7 − 2)]",
      "  7 Score [6 + 1]",
      "    6 Rolled 2d6 [2 + 4]",
      "    1 Edge [a setting]",
      "  2 Armor (Brute) [1, +1 Dug in = 2]",
      "    1 Armor of Brute [in the table Profile]",
      "    +1 Dug in [1 + 1]",
    ]);
  });

  test("has the line of each step", () => {
    const table = fight("Dug");
    const damage = why(table, "Brute loses");
    const [score, armor] = damage.parts;
    expect(
      [damage, score, score.parts[0], score.parts[1], armor.parts[0]].map((step) => sourceOf(table, step)),
    ).toEqual(["max(0, score - armor(target))", "roll(2d6) + edge", "roll(2d6)", "1", "1"]);
    expect([score.parts[1], armor, ...armor.parts].map((step) => lineOf(table, step))).toEqual([
      "setting edge = 1",
      "rule armor(target: Unit): Int => target.profile.armor",
      "| Brute | 1          |",
      "amend armor => result + 1",
    ]);
  });

  test.each([
    [
      "Plate",
      [1],
      ["3 Armor (Brute)", "  3 Armor of Brute [in the table Profile, set by Plate]", "    1 Without that change"],
    ],
    ["Bare", [1], ["0 Armor (Brute) [0 by Bare]", "  0 Bare, in place of the rule [written in the rules]"]],
    [
      "Aimed",
      [0],
      [
        "9 Score [7, +2 Aimed = 9]",
        "  7 Score [6 + 1]",
        "    6 Rolled 2d6 [2 + 4]",
        "    1 Edge [a setting]",
        "  +2 Aimed",
      ],
    ],
  ])("names the house rule %s", (house, path, expected) => {
    expect(outline(why(fight(house), "Brute loses", 0, "Ann", path))).toEqual(expected);
  });

  test("of a field goes back over earlier moves, and over the referee's", () => {
    const table = rolling(fight(), 1, 1);
    expect(why(table, "Brute loses", 1)).toMatchObject({ value: "1", label: "Brute, life", working: "9, −6, −2 = 1" });
    table.correct({ kind: "set", piece: "Unit#1", field: "life", value: 20 });
    const life = why(rolling(table, 1, 2), "Brute loses", 1);
    expect([life.working, life.parts[0].working]).toEqual(["20, −3 = 17", "set by the referee"]);
  });

  test("is that of the game as it now stands, after an undo", () => {
    const table = rolling(fight(), 1, 1);
    why(table, "Brute loses", 1);
    table.undo();
    expect(why(rolling(table, 1, 2), "Brute loses", 1).working).toBe("9, −6, −3 = 0");
  });

  test("is told by the rules that it was played on, also from a saved game", () => {
    const table = fight();
    table.changeRules(build(game("strike(brute, roll(2d6) * 2)", FIGHT)));
    rolling(table, 1, 1);
    const { playtest } = Playtest.open(table.rules(), JSON.parse(JSON.stringify(table.record())));
    for (const each of [table, playtest]) {
      expect(why(each, "Brute loses 3").parts[0].working).toBe("2 × 2");
      expect(why(each, "Brute loses 3", 1).parts[0]).toMatchObject({ value: "3", working: "as it stood" });
      expect(why(each, "Brute loses 6").parts[0].working).toBe("6 + 1");
    }
  });

  test("of a roll has its dice, and how many there were", () => {
    const table = rolling(start(game("let extra = 2\nlet r = roll((1 + extra) of d6 + 1) + 0")), 6, 1, 2);
    const roll = why(table, "Rolled");
    expect([roll.value, roll.working, roll.dice.map(({ face }) => face)]).toEqual(["10", "6 + 1 + 2 + 1", [6, 1, 2]]);
    expect(outline(roll).at(-1).trim()).toBe("2 Extra [written in the rules]");
  });

  test.each([
    ['log "Is 12 enough?"', "", ["12 Written in the sentence"]],
    ['log "Is {(1 + 2) * (4 - 6)}"', "", ["-6 (1 + 2) * (4 - 6) [(1 + 2) × (4 − 6)]"]],
    ['let n = 7 / 2\nlog "Is {n}"', "", ["3 N [7 ÷ 2, rounded down]"]],
    [
      'var n = 1\nrepeat 5 { n += 2 }\nlog "Is {n}"',
      "",
      ["11 N [1, +10 = 11]", "  1 N [written in the rules]", "  +10 Added [2 at a time]"],
    ],
    ['let n = count(k in 1..9 where k % 4 == 0)\nlog "Is {n}"', "", ["2 N [4 and 8]"]],
    [
      'let all_of = [k * 3 for k in 1..2]\nlog "Is {all_of[2]}"',
      "",
      ["6 k * 3 [2 × 3]", "  2 K [counted by this loop]"],
    ],
    ['log "Is {coins(2 + 3)}"', 'rule coins(n: Int): Text => "{n} coins"', ["5 N [2 + 3]"]],
    ['let cost = 2 + 2\nrequire cost > 0 else "no"\nlog "Is {cost}"', "", ["4 Cost [2 + 2]"]],
    [
      'heat += 9\nlog "Is {heat}"',
      "state heat = 1 within 0..5",
      ["5 Heat [1, +9 = 10, kept within its bounds]", "  1 Heat [written in the rules]", "  +9 Added"],
    ],
    [
      'let n = if big then 5 else 1\nlog "Is {n}"',
      "setting big = true",
      ["5 N [written in the rules]", "  yes big [a setting]"],
    ],
    [
      'log "Is {f}"',
      'rule f: Int => 2 + 1\nsection "Twice" { instead of f => usual() * 2 }',
      ["6 F [6 by Twice]", "  6 Twice, in place of the rule [3 × 2]", "    3 2 + 1 [2 + 1]"],
    ],
  ])("of `%s`", (body, rest, expected) => {
    expect(outline(why(tried(body, rest), "Is"))).toEqual(expected);
  });

  test("of one entry of a map, which is all that the log tells of", () => {
    const table = tried(
      "used[Wood] += 2; used[Ore] += 1; used[Wood] += 3",
      "enum Good { Wood, Ore }\nstate used: [Good: Int] = 0",
    );
    expect(logOf(table, "update")).toEqual(["Used, Wood: 0 → 2", "Used, Ore: 0 → 1", "Used, Wood: 2 → 5"]);
    expect([0, 1].map((index) => why(table, "Used, Wood", index).working)).toEqual(["0, +2 = 2", "2, +3 = 5"]);
  });

  test("of a pick or an answer says whose it was", () => {
    const table = start(
      game("", 'action bet(stake in 1..3) during go { log "Is {stake} and {choose(Bob, "More?", [7, 8])}" }'),
    );
    act(table, "bet", "2");
    answer(table, "8");
    expect([0, 1].flatMap((index) => outline(why(table, "Is", index)))).toEqual([
      "2 Stake [picked by Ann]",
      "8 Chosen by Bob",
    ]);
  });

  test("gives up on a move that does too much, and follows the next", () => {
    const table = tried('var n = 0\nrepeat heavy { n += 1 }\nheavy = 2\nlog "Is {n}"', "state heavy = 200000");
    act(table, "try");
    expect(why(table, "Is 200000").label).toContain("too much");
    expect(why(table, "Is 2").working).toBe("0, +2 = 2");
  });
});

test("the number in a name is none to ask about, even inside another text", () => {
  const rules = 'kind Scout { life = 4 }\nrule report(s: Scout): Text => "{s} has {s.life}"';
  const [{ text, figures }] = tried('log "{report(spawn Scout())} after 2d6, {[10, 1]}, R2 and {d8}."', rules)
    .view("Ann")
    .log.filter(({ kind }) => kind === "say");
  expect(figures.map(([from, to]) => text.slice(from, to))).toEqual(["4", "10", "1", "d8"]);
});

describe("no story tells a secret", () => {
  const RULES = `kind Spy { owner: Player; secret rank: Int }
secret state vault = 0
state spy = spawn Spy(owner: Ann, rank: 0)
state a = 5
state b = 5
state shown = 5
rule tell(n: Int) { log "Is {n}" }
rule five(n: Int): Int => 5 + n * 0
rule either: Int { if spy.rank > 1 { return a }\n return b }
rule plain: Int => a
rule is_high(n: Int): Bool => n < spy.rank
section "Odd" { amend five when spy.rank > 1 => result }
rule swapped: Int => a
section "Swap" { instead of swapped when is_high(1) => b }
rule handed(n: Int) { log "Is {n}" }
section "Hand" { before handed(n) when is_high(1) { n = b } }`;

  /** Every story that a viewer can open, to any depth. */
  function allStories(table: Playtest, viewer: Viewer) {
    const { log } = table.view(viewer);
    return log.flatMap(({ move, text, figures = [] }, place) =>
      figures.map((_, index) => {
        const copy = log.slice(0, place).filter((line) => line.move === move && line.text === text).length;
        const whole = (path: number[]) => {
          const step = table.why(viewer, { move, text, copy, index }, path);
          return { ...step, parts: step.parts.map((_, part) => whole([...path, part])) };
        };
        return whole([]);
      }),
    );
  }

  function expectHidden(one: Playtest, other: Playtest) {
    expect(one.view("Bob").log).toEqual(other.view("Bob").log);
    expect(allStories(one, "Bob")).toEqual(allStories(other, "Bob"));
    expect(why(one, "Is", 0, REFEREE)).not.toEqual(why(other, "Is", 0, REFEREE));
  }

  test.each([
    'log "Is {spy.rank * 0 + 5}"',
    'log "Is {min(vault + 9, 5)}"',
    "tell(five(spy.rank))",
    "tell(if spy.rank > 1 then a else b)",
    "if spy.rank > 1 { tell(a) } else { tell(b) }",
    'var n = a\nif spy.rank > 1 { n = b }\nlog "Is {n}"',
    'let high = spy.rank > 1\nvar n = a\nif high { n = b }\nlog "Is {n}"',
    'var ns = [a]\nif spy.rank > 1 { ns[1] = b }\nlog "Is {ns[1]}"',
    'log "Is {[a, b][spy.rank]}"',
    'shown = 4 + vault - vault\nlog "Is {shown}"',
    'log "Is {count(n in 1..3 where n == spy.rank)}"',
    'log "Is {count(n in 1..3 where is_high(n) != is_high(n - 1))}"',
    'for n in 1..2 where n == spy.rank { log "Is {n * 0}" }',
    "handed(a)",
    'log "Is {[either][1]}"',
  ])("in `%s`", (body) => {
    const [one, other] = [1, 2].map((secret) => {
      const table = start(game(body, RULES));
      table.correct({ kind: "set", piece: null, field: "vault", value: secret });
      table.correct({ kind: "set", piece: "Spy#1", field: "rank", value: secret });
      act(table, "try");
      return table;
    });
    expectHidden(one, other);
  });

  test.each([
    'let n = choose(Ann, "Which?", [1, 2]); Ann.kept = n; tell(n * 0)',
    'let n = choose(Ann, "Which?", [1, 2]); Ann.kept = n; if n > 1 { tell(a) } else { tell(b) }',
  ])("nor an answer that is kept, in `%s`", (body) => {
    const [one, other] = ["1", "2"].map((given) => {
      const table = tried(body, `${RULES}; extend kind Player { secret kept = 0 }`);
      answer(table, given);
      return table;
    });
    expectHidden(one, other);
    expect(why(one, "Is", 0, "Ann").isSecret).toBe(false);
  });

  test("nor a roll or a pick that went into one", () => {
    const [one, other] = [1, 2].map((seed) => {
      const plant =
        'action plant(n in 1..2) during go { spy.rank = n\nlet r = roll(d1000).total\nvault = r\nlog "Is {n * 0 + r * 0}" }';
      const table = start(game("", `${RULES}\n${plant}`), {}, seed);
      act(table, "plant", `${seed}`);
      return table;
    });
    expectHidden(one, other);
  });

  test("but its owner follows it, and so does anyone once the rules have told it", () => {
    const table = tried('let n = spy.rank\nlog "Early {n + 1}"', RULES);
    expect([why(table, "Early", 0, "Ann").working, why(table, "Early", 0, "Bob").isSecret]).toEqual(["0 + 1", true]);
    const told = tried('let n = spy.rank\nlog "It is {n}"\nlog "Late {n + 1}"', RULES);
    expect(why(told, "Late", 0, "Bob")).toMatchObject({ working: "0 + 1", parts: [{ value: "0", isSecret: true }] });
  });

  test("and nobody can ask about a line that they can't read", () => {
    const table = tried("spy.rank += 3", RULES);
    const figure = { move: 1, text: "Spy 1, rank: 0 → 3", copy: 0, index: 1 };
    expect([table.why("Ann", figure).working, table.why("Bob", figure)]).toEqual(["0, +3 = 3", null]);
  });
});

describe("an action's heading is an order", () => {
  const PIECES = `board Yard = square(3, 3)
enum Card { Feint }
kind Scout { owner: Player }
state ours = spawn Scout(owner: Ann)
state theirs = spawn Scout(owner: Bob)`;
  test.each([
    ["move(scout in [ours], to in [Yard.cell(2, 2)])", "Ours, move to (2, 2)"],
    ["walk(scout in [ours], square in [Yard.cell(2, 2)])", "Ours, walk to (2, 2)"],
    [
      "throw(scout in [ours], card in Card, target in [theirs])",
      "Ours, throw with Feint as the card, targeting Theirs",
    ],
    ["play_card(card in Card)", "play card Feint"],
    ["greet(other in [theirs])", "greet Theirs"],
    ["raise_stakes(amount in [2], loudly in [true], twice in [false])", "raise stakes with amount 2 and loudly"],
  ])("%s", (action, heading) => {
    const table = start(game("", `${PIECES}\naction ${action} during go { }`));
    const name = action.split("(")[0];
    const keys: string[] = [];
    for (const _ of action.match(/ in /g)) keys.push(table.options(name, keys)[0].key);
    table.play({ kind: "action", action: name, keys });
    expect(logOf(table, "action")).toEqual([`Ann: ${heading}`]);
  });
});

test("a roll that rules have handed on still shows its sum, modifier and all", () => {
  const rules = "rule throw: Roll => roll(2d6 + 5)\nrule check: Roll => throw()";
  for (const shown of ["check()", "check().total"]) {
    const table = rolling(start(game(`log "Scores {${shown}}."`, rules)), 6, 2);
    expect(why(table, "Scores")).toMatchObject({ value: "13", working: "6 + 2 + 5" });
  }
});

describe("the numbers in a question", () => {
  function asked(rest: string) {
    const table = tried('let bid = choose(Ann, "The pot is {pot + 2}. Your bid?", 1..3)', rest);
    table.play({ kind: "pick", keys: ["3"] });
    return table;
  }

  test("open as those of a sentence do, and so does the answer", () => {
    const table = asked("state pot = 5");
    expect(why(table, "The pot is 7. Your bid? Ann: 3")).toMatchObject({ value: "7", working: "5 + 2" });
    expect(why(table, "The pot", 1)).toMatchObject({ value: "3", label: "Chosen by Ann" });
  });

  test("keep the secrets that they came from", () => {
    const table = asked("secret state pot = 5");
    expect(why(table, "The pot")).toMatchObject({ isSecret: true, working: null, parts: [] });
    expect(why(table, "The pot", 0, REFEREE).working).toBe("5 + 2");
  });
});
