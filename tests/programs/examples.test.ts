import { describe, expect, test } from "vitest";
import { build, fails, failuresOf, passes, refuses } from "../testing/programs";

const GAME = `players Ann, Bob
enum Range { Near, Far }
kind Unit { owner: Player; life = 2 }
state a = spawn Unit(owner: Ann)
state b = spawn Unit(owner: Bob)
state round = 0
flow { repeat { round += 1; for p in Player { go(p) } } }
turn go(p: Player) by p once optional
turn dodge(u: Unit) by u.owner once optional
action fire(target in Unit) during go {
  require target.owner != me else "it is a friend"
  if roll(d6) >= 5 { target.life -= 1 }
}
action duck(n in 1..3) during dodge { u.life += n }
ending down when b.life == 0 { win(Ann) }
`;

describe("when the game runs", () => {
  passes(
    "the flow starts at the first `play` or `expect refused`",
    `${GAME}
    example "not before" { expect round == 0 and not over }
    example "play" { round = 5; play pass; expect round == 6 and on_turn == Bob; play pass; expect round == 7 }
    example "refused" { expect refused fire(a); expect round == 1 and on_turn == Ann }
    example "a call that opens a turn" { dodge(b); expect on_turn == Bob; play duck(2); expect b.life == 4 }
    example "a turn opened in mid-game gives way to the one before" {
      play pass
      dodge(a)
      expect refused fire(a)
      play duck(1)
      expect on_turn == Bob and round == 1
    }
    example "the flow follows a turn that was opened before it" { dodge(b); play pass; play pass; expect on_turn == Bob }
    example "and has started when it is over" { dodge(b); play pass; expect on_turn == Ann and round == 1 }
    example "loops and variables" { for n in 1..4 { play pass }; let r = round; play pass; expect r == 3 }
    example "a turn that the example opened hands back to it" { dodge(b); play pass; expect round == 0 }
    example "again and again" { for u in Unit { dodge(u); play duck(1) }; expect a.life == 3 and b.life == 3 }
    example "a direct call may end the game" { rule quit { win(Bob) }; quit(); expect over and winner == Bob }
    example "an argument may be a T?" { rolls 5; play fire(first(u in Unit where u.owner == Bob)); expect b.life == 1 }`,
  );
  passes(
    "`rolls` and `picks` at the very top feed the setup",
    `players Ann
    kind Unit { life = roll(d6).total }
    state units = [spawn Unit(), spawn Unit()]
    state leader: Unit? = none
    setup { leader = choose(Ann, "Who leads?", Unit) }
    example "top" { rolls 3; picks Unit[2]; rolls 4, 5; expect leader?.life == 4 and roll(d6) == 5 }
    example "with the example's own changes among them" {
      set goal = 2
      rolls 1, 2
      rule one => 1
      picks Unit[1]
      expect leader?.life == one and goal == 2
    }
    setting goal = 1`,
  );
  passes(
    "what an example changes is for it alone",
    `${GAME}rule armor => 1
    example "one" { amend armor => 5; a.life = 9; spawn Unit(owner: Ann); play pass; expect armor == 5 }
    example "two" { a.life = 9; spawn Unit(owner: Ann); play pass; expect armor == 1 }
    example "three" { expect a.life == 2 and count(Unit) == 2 and round == 0 }`,
  );
  passes(
    "`rolls` go in the order in which the dice are written",
    `die Red = [7, 8]
    example "order" { rolls 6, 7, 1, 8; expect [d.value for d in roll(d6 + Red + d6 + Red).dice] == [6, 7, 1, 8] }
    example "sizes" { rolls 20, 4; expect roll(d20 + d4) == 24 }`,
  );
});

describe("an example fails", () => {
  const cases = [
    ["expect a.life + 1 == b.life", "3", "2"],
    ["expect round == 0 and [Near] has Far", "[Near]", "Far"],
    ["expect not (a.life == 2)", "2"],
    ["play fire(a); expect true", "it is a friend"],
    ["play duck(1); expect true", "not part of the turn"],
    ["play fire(first(u in Unit where u.life > 9)); expect true", "none"],
    ["expect refused fire(b)", "legal"],
    ["rolls 7; play fire(b); expect true", "7"],
    ["rolls 1, 2; play fire(b); expect true", "unused"],
    ["picks Far; expect true", "unused"],
    ['picks 3; expect choose(Ann, "Which?", 1..2) == 3', "Which?"],
    ['picks true; expect choose(Ann, "Which?", 1..2) == 1', "Which?"],
    ["picks 1; expect random([Near, Far]) == Far", "1"],
    ["expect roll(d6) == 1", "rolls"],
    ['expect confirm(Ann, "Sure?")', "picks"],
    ["b.life = 1; rolls 6; play fire(b); play pass; expect over", "over"],
    ["expect b.life == 1 after fire(b) with chance 1/2", "1/3"],
    ["expect true after fire(a) with chance 1/1", "it is a friend"],
    ["rule f: Bool { if roll(d2) == 1 { tie() }; return true }; expect f with chance 1/2", "end"],
  ];
  for (const [body, ...phrases] of cases) fails(body, `${GAME}example "e" { ${body} } // here`, ...phrases);
  test("inside a rule, and says how far it had come", () => {
    const [report] = failuresOf(build(`${GAME}example "e" {\nrolls 1\nplay fire(b)\nplay fire(a)\nexpect over }`));
    expect(report).toMatch(/needs the face of a d6[\s\S]*this far\n.*play fire\(a\)/);
  });
  refuses("and one with no `expect` is an error", `${GAME}example "e" { play pass } // here`, "expect");
});

passes(
  "`with chance`",
  `${GAME}
  example "leaves the state and the script as they were" {
    rolls 6
    expect b.life == 1 after fire(b) with chance 2/6
    expect b.life == 2 and round == 0
    play fire(b)
    expect winner == none after fire(a) with chance 1/1
    expect a.life == 1 after fire(a) with chance 1/3
    expect a.life == 2 and on_turn == Bob
  }
  example "may end the game" { b.life = 1; expect winner == Ann after fire(b) with chance 1/3; expect not over }
  example "stops where a player next picks an action" { expect on_turn == Bob after pass with chance 1/1 }
  example "sees the example's variables" {
    for need in 1..1 { let target = b; expect target.life == need after fire(target) with chance 1/3 }
  }
  example "numbers of any size" { expect roll(30d6) == 30 with chance 1/221073919720733357899776 }
  example "never" { expect roll(d6) == 7 with chance 0/1 }
  example "follows usually, or else is even" {
    expect choose(Ann, "?", 1..3, usually: 2) == 2 with chance 1/1
    expect choose_or_none(Ann, "?", 1..3) == none with chance 1/4
    expect count(choose_some(Ann, "?", 1..4, 1..2)) == 2 with chance 6/10
    expect share(Ann, "?", 2, Range) == [1, 1] with chance 1/3
    expect random([1, 1, 2]) == 1 with chance 2/3
  }
  example "a turn that opens is played evenly, stage by stage" {
    rule dodged: Int { dodge(b); return b.life }
    expect dodged == 2 with chance 1/2
    expect dodged == 3 with chance 1/6
  }
  example "a turn that opens in the action is played too" {
    before fire(target) { dodge(target) }
    expect b.life == 1 after fire(b) with chance 1/6
  }
  example "from a turn of the setup into the flow" {
    setup { dodge(a); dodge(b) }
    expect round == 0 and on_turn == Bob after pass with chance 1/1
    play pass
    expect round == 1 and on_turn == Ann after pass with chance 1/1
  }
  example "several steps" {
    rule volley: Int { repeat 2 { if roll(d6) >= 5 { b.life -= 1 } }; return b.life }
    expect volley == 0 with chance 1/9
  }`,
);

describe("choices", () => {
  passes(
    "of each form",
    `${GAME}
    state deck = [1, 2, 2, 3]
    extend kind Player { hand = [4, 5] }
    example "choose" { picks Far, b; expect choose(Bob, "?", Range) == Far and choose(Ann, "?", Unit) == b }
    example "confirm" { picks false; expect not confirm(Ann, "?", usually: true) }
    example "none is one more option" {
      picks none, 1
      expect choose_or_none(Ann, "?", [1]) == none and choose_or_none(Ann, "?", [1]) == 1
      expect choose_or_none(Ann, "?", 2..1) == none
    }
    example "some" {
      picks [2, 2], [], [Near, Far]
      expect choose_some(Ann, "?", deck, 1..3) == [2, 2] and not exists(choose_some(Ann, "?", deck, 0..1))
      expect choose_some(Ann, "?", Range, 1..5) == [Near, Far]
    }
    example "share" { picks [0, 3]; expect share(Ann, "?", 3, Unit) == [0, 3] }
    example "a selector is a last argument" { picks 4; expect choose(Ann, "?", n * 2 for n in 1..3 where n > 1) == 4 }
    example "and may have usually behind it" { expect choose(Ann, "?", n in 1..3 where n > 1, usually: 3) == 3 with chance 1/1 }
    example "draw takes the item out" {
      var mine = [7, 8]
      picks 2, 5, 7
      expect draw(deck) + draw(Ann.hand) + draw(mine) == 14 and deck == [1, 2, 3] and Ann.hand == [4] and mine == [8]
    }
    example "a lone option uses no pick" {
      var one = [5]
      expect choose(Ann, "?", [Far]) == Far and random([4]) == 4 and draw(one) == 5
      expect choose_some(Ann, "?", Range, 2..2) == Range and share(Ann, "?", 3, [a]) == [3] and share(Ann, "?", 0, Unit) == [0, 0]
    }
    example "a rolled die is picked by its face" {
      rolls 5, 1, 1, 6, 4, 3
      picks 1, [1, 6]
      let r = roll(3d6)
      let again = reroll(r, choose(Ann, "?", r.dice))
      expect again == 12 and reroll(again, choose_some(Ann, "?", again.dice, 0..3)) == 12
    }`,
  );
  fails(
    "a `usually` that isn't on offer is an error",
    `${GAME}example "e" { expect choose(Ann, "?", 1..3, usually: 4) == 4 with chance 1/1 } // here`,
    "usually",
  );
});

describe("`expect logged`", () => {
  const HURT = `${GAME}
    rule hurt(u: Unit, points: Int) { u.life -= points; if points > 0 { log "{u} loses {points} life." } }
  `;

  passes(
    "looks through the sentences that the rules have logged so far",
    `${HURT}
    example "a part will do" { hurt(a, 1); hurt(b, 0); expect logged "loses 1"; expect logged "{a} loses 1 life." }
    example "not before it is written" { expect not logged "loses"; hurt(a, 0); expect not logged "loses" }
    example "rolls and actions are not the rules' sentences" { rolls 5; play fire(b); expect not logged "5" }
    example "what only might happen leaves no trace" {
      after fire(target) { hurt(target, 1) }
      expect b.life == 1 after fire(b) with chance 2/3
      expect not logged "loses"
    }
    example "it is still a name" { let logged = false; expect not logged }`,
  );
  fails(
    "a missing sentence is shown beside the last one",
    `${HURT} example "e" { hurt(a, 1); expect logged "loses 2" } // here`,
    'have not logged "loses 2"',
    "loses 1 life.",
  );
  fails(
    "or an empty log is named",
    `${HURT} example "e" { hurt(a, 0); expect logged "loses" } // here`,
    "No `log` has run",
  );
  fails(
    "an unwanted sentence is shown whole",
    `${HURT} example "e" { hurt(a, 1); expect not logged "loses" } // here`,
    "loses 1 life.",
  );
  refuses("it stands only in an example", `${GAME} setup { expect logged "a" } // here`, "only stands in the body");
});
