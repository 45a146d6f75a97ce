/** Unusual programs that a reader of the reference may still write. */
import { describe } from "vitest";
import { passes } from "../testing/programs";

const GAME = `players Ann, Bob
enum Range { Near, Far }
kind Unit { owner: Player; life = 2; friend: Unit? }
state a = spawn Unit(owner: Ann)
state b = spawn Unit(owner: Bob)
flow { repeat { for p in Player { go(p) } } }
turn go(p: Player) by p once optional
`;

function mixture(title: string, declarations: string, example: string) {
  passes(title, `${GAME}${declarations}\nexample "e" { ${example} }`);
}

describe("a roll is a number", () => {
  mixture(
    "in comparisons, lists, ranges and places",
    "",
    `rolls 3, 3; let r = roll(d6); let s = roll(d6)
    expect r == s and max(r, s) == 3 and sum([r, s]) == 6 and r..4 == [3, 4] and [7, 8, 9][r] == 9 and -r == -3`,
  );
  mixture("in a state that is added to", "state luck = roll(d6)", "rolls 3, 2; luck += roll(d6); expect luck == 5");
  mixture(
    "in a result that is amended",
    "rule harm => roll(d6); amend harm => result + 1",
    "rolls 3; expect harm == 4",
  );
  mixture("before `of`", "", "rolls 2, 1, 4; expect roll(roll(d6) of d6) == 5");
});

describe("a type that is left out comes from later lines", () => {
  mixture("for an empty list", "state held = []", "held += a; expect held == [a]");
  mixture("for `none`", "", "var best = none; for u in Unit { best = u }; expect best == b");
});

describe("a lone value fills a map", () => {
  mixture("of lists", "state m: [Range: [Int]] = []", "m[Near] += 3; expect m[Near] == [3] and not exists(m[Far])");
  mixture("of maps", "state m: [Range: [Range: Int]] = 0", "m[Near][Far] = 2; expect m[Near][Far] - m[Far][Far] == 2");
  mixture("of `T?`", "state m: [Range: Unit?] = none", "m[Near] = a; expect m[Near]?.life == 2 and m[Far] == none");
});

mixture("a field of any expression is a place", "", "a.friend = b; (a.friend ?? a).life = 5; expect b.life == 5");
mixture(
  "`match` on dice, texts, players and rows",
  `rule size(d: Dice) => match d { d4 => 1; _ => 0 }
  rule word(t: Text) => match t { "a" => 10; _ => 0 }
  rule seat(p: Player) => match p { Ann => 0; Bob => 100 }
  rule span(r: Range) => match r { Near..Far => 1000 }`,
  'expect size(d4) + word("a") + seat(Bob) + span(Far) == 1111',
);
mixture(
  "a cell that reads another follows a `set`",
  "table Size {\n| | n: Int |\n| Small | 1 |\n| Big | Small.n + 1 |\n}",
  "set Small.n = 5; expect Big.n == 6",
);
mixture(
  "a board's size is a setting, and a cell's default reads its place",
  "setting side = 3; board Hill = square(side, side); extend kind Cell { height = x + y }",
  "set side = 4; expect count(Hill) == 16 and Hill[16].height == 8",
);
mixture(
  "an action's parameters are of any type",
  'action rest(n in [1, 1, 7], u in [a, none], t in ["x"], d in [d6], xs in [[1], [2]]) during go { a.life = n + xs[1] }',
  'play rest(7, none, "x", d6, [2]); expect a.life == 9',
);
mixture(
  "a `let` above a requirement follows what a `before` assigned",
  `action mend(u in Unit) during go { let life = u.life; require life > 0 else "no"; u.life = life + 10 }
  before mend(u) { u = b; b.life = 5 }`,
  "play mend(a); expect b.life == 15",
);
mixture(
  "an action opens its own turn again",
  "action hurry during go { a.life -= 1 }; after hurry when a.life == 1 { go(me) }",
  "play hurry; expect on_turn == Ann; play hurry; expect on_turn == Bob",
);
mixture(
  "`with chance` sees a removed piece and a roll of the example's",
  "",
  "rolls 1, 2; let r = roll(2d6); remove(a); expect reroll(r, r.dice[1]) + a.life == 10 with chance 1/6",
);
