import { describe } from "vitest";
import { fails, passes, refuses } from "../testing/programs";

const BASE = `players Ann, Bob
kind Unit { owner: Player; life = 5; swift = false; moved = false }
state a = spawn Unit(owner: Ann)
state b = spawn Unit(owner: Bob)
state trail = ""
rule note(what: Text) { trail = "{trail}{what}" }
rule armor(u: Unit): Int => 2
rule hit(target: Unit, points: Int) { target.life -= points; note("h") }
rule shoot(shooter: Unit, target: Unit) { hit(target, 4 - armor(target)) }
flow { repeat { for p in Player { move(p, 7) } } }
turn move(side: Player, round: Int) by side optional
action advance(unit in Unit, steps in 1..3) during move {
  require unit.owner == me else "not yours"
  require unmoved: not unit.moved else "it has moved"
  require short: steps < 3 else "too far"
  unit.moved = true
  note("{steps}")
}
`;

describe("each kind of change", () => {
  passes(
    "to a rule",
    `${BASE}
    example "parameters go by name, in any order, and may be renamed" {
      before hit(points, target as victim) when victim == b { points += 1; victim = a }
      hit(b, 1)
      expect a.life == 3 and b.life == 5
    }
    example "when is tested as each change is reached" {
      before hit(points) when points == 1 { points = 2 }
      before hit(points) when points == 2 { points = 3 }
      before hit(points) when points == 1 { points = 0 }
      after hit(target, points) when target.life == 2 { note("{points}") }
      amend armor when result == 2 => 5
      amend armor when result == 2 => 9
      hit(a, 1)
      expect trail == "h3" and armor(a) == 5
    }
    example "before, instead, amend, amend last, after, wherever they are written" {
      after armor { note("A{result}") }
      amend last armor { note("L"); return min(result, 25) }
      amend armor { note("1"); return result + 1 }
      instead of armor { note("I"); return usual() * 7 }
      amend armor { note("2"); return result * 2 }
      before armor { note("B") }
      expect armor(a) == 25 and trail == "BI12LA25"
    }
    example "cancel with a value skips all that follows" {
      before armor(u) when u == a { cancel with 9 }
      amend last armor => 0
      after armor { note("A") }
      expect armor(a) == 9 and trail == "" and armor(b) == 0 and trail == "A"
    }
    example "return leaves only the change" {
      before hit { if a.life > 0 { return }; note("x") }
      after hit { for n in 1..3 { note("{n}"); return } }
      after hit { note("z") }
      hit(a, 1)
      expect trail == "h1z"
    }
    example "usual may run twice, or not at all, with the parameters that a before assigned" {
      before hit(points) { points = 2 }
      instead of hit(target) { if target == a { usual(); usual() } }
      hit(a, 0); hit(b, 0)
      expect a.life == 1 and b.life == 5
    }
    example "a change may call the rule that it changes" {
      after hit(target, points) when points > 1 { hit(target, points - 1) }
      amend armor(u) when u == b => result + armor(a)
      hit(a, 2)
      expect a.life == 2 and armor(b) == 4
    }
    example "a change may change the example's own rule" {
      rule bonus: Int => 1
      amend bonus => result + 1
      amend armor => result + bonus
      expect armor(a) == 4
    }`,
  );
  passes(
    "to an action",
    `${BASE}
    example "it sees me and the turn's parameters, listed or not" {
      before advance { note("{me}{side}{round}") }
      after advance(round as r, steps) { note("{r}{steps}") }
      play advance(a, 2)
      expect trail == "AnnAnn7272"
    }
    example "instead of keeps the requirements" {
      instead of advance { note("x") }
      expect refused advance(b, 1)
      play advance(a, 1)
      expect trail == "x" and not a.moved
    }
    example "assigned parameters aren't checked again" {
      before advance(unit, steps) { unit = b; steps = 9 }
      play advance(a, 1)
      expect b.moved and trail == "9"
    }
    example "forbid" {
      forbid advance(steps) when steps == 2 and me == Ann and round == 7 because "mud"
      expect refused advance(a, 2)
      play pass
      play advance(b, 2)
      expect b.moved
    }
    example "waive lifts only the requirement of that name" {
      waive unmoved in advance(unit) when unit.swift
      play advance(a, 1)
      expect on_turn == Bob
      a.swift = true
      play pass
      play advance(a, 1)
      expect refused advance(a, 3)
      expect refused advance(b, 1)
    }
    example "waive may ask about a later parameter than its requirement does" {
      waive unmoved in advance(steps) when steps == 1
      play advance(a, 2)
      expect refused advance(a, 2)
      play advance(a, 1)
      expect trail == "21"
    }
    example "waive doesn't lift a forbid" {
      waive short in advance
      forbid advance(unit, steps) when steps == 3 and unit == a because "lame"
      expect refused advance(a, 3)
      play pass
      play advance(b, 3)
    }
    example "pass" {
      forbid pass during move when side == Bob because "Bob must"
      after pass during move { note("p") }
      play pass
      expect refused pass
      expect trail == "p"
    }`,
  );
  passes(
    "to a setting or a cell",
    `setting goal = 10
    setting twice = goal * 2
    table Gun {
      |       | dice: Dice | reach: Int | name: Text |
      | Rifle | d6         | goal       | "rifle"    |
    }
    die Red = [1, 2]
    state left = twice
    house Short "Short" { set goal = 5; set Rifle.dice = 2 of Red; set Gun.Rifle.name = "musket" }
    example "off" { expect left == 20 and Rifle.dice == d6 }
    example "on" with Short { expect left == 10 and Rifle.reach == 5 and Rifle.dice == 2 of Red and "{Rifle}" == "musket" }`,
  );
  passes(
    "`--set` beats `set`",
    `setting goal = 10
    house Short "Short" { set goal = 5 }
    example "on" with Short { expect goal == 7 }`,
    { settings: { goal: "3 + 4" } },
  );
  refuses("`set` takes no `when`", "setting goal = 1\nset goal = 2 when true // here", "when");
  refuses("a parameter that isn't declared", `${BASE}before hit(victim) {} // here`, "target");
  refuses("a requirement that isn't named", `${BASE}waive unmove in advance // here`, "unmoved");
  refuses("a block `amend` must return", `${BASE}amend armor { note("x") } // here`, "return");
  refuses("`cancel` needs a value where there is a result", `${BASE}before armor { cancel } // here`, "cancel with");
  refuses("`cancel` belongs to `before`", `${BASE}after hit { cancel } // here`, "before");
  refuses("only `before` assigns parameters", `${BASE}after hit(points) { points = 1 } // here`);
});

passes(
  "one change may name several targets",
  `players Ann
  state tired = true
  turn go by Ann
  action run(n in 1..2) during go { log "runs {n}" }
  action jump(height in 1..2) during go { log "jumps {height}" }
  action rest during go { tired = false }
  flow { go }
  forbid run(n), jump(height as n) when tired and n > 1 because "too tired"
  example "a" { expect refused run(2); expect refused jump(2); play jump(1); play rest; play run(2); play jump(2) }`,
);

describe("`within`", () => {
  passes(
    "asks what was never passed along",
    `${BASE}
    example "only while that rule runs" {
      amend armor(u) within shoot(shooter) when shooter != u => result + 1
      shoot(a, b); shoot(a, a)
      expect b.life == 4 and a.life == 3 and armor(b) == 2
    }
    example "sees what a before has assigned" {
      before shoot(shooter) { shooter = b }
      before hit within shoot(shooter) { note("{shooter.owner}") }
      shoot(a, a)
      expect trail == "Bobh"
    }
    example "an action, a turn" {
      after advance(unit) { hit(unit, 1) }
      before hit within advance(steps, me) { note("{me}{steps}") }
      before hit within move(round) { note("{round}") }
      hit(a, 0)
      play advance(a, 2)
      expect trail == "h2Ann27h"
    }
    example "a waiver and a replacement" {
      rule extra_move { move(Ann, 0) }
      waive short in advance within extra_move
      instead of note(what) within extra_move { trail = "<{what}>" }
      extra_move()
      play advance(a, 3)
      expect trail == "<3>"
    }`,
  );
  passes(
    "means the innermost running call",
    `state seen: [Int] = []
    rule look { }
    rule dive(depth: Int) { look(); if depth < 3 { dive(depth + 1) }; look() }
    before look within dive(depth) { seen += depth }
    example "recursion" { dive(1); look(); expect seen == [1, 2, 3, 3, 2, 1] }`,
  );
  passes(
    "reaches a requirement, a selector and an ending",
    `players Ann
    rule bonus: Int => 0
    rule best(n: Int): [Int] => [m in 1..3 where m <= bonus]
    amend bonus within best(n) => n
    amend bonus within storm => 5
    phase storm { go() }
    turn go by Ann once
    action sail during go { require bonus == 5 else "no wind" }
    ending blown when bonus == 5 { win(Ann) }
    flow { go(); storm() }
    example "all" { expect best(2) == [1, 2]; play sail; expect winner == Ann }`,
  );
});

describe("clashes", () => {
  const RULE = "rule armor(n: Int): Int => 0\nsetting goal = 1\n";
  refuses(
    "two that always hold clash before play",
    `${RULE}section "Mud" { instead of armor => 1 }\nsection "Rain" { instead of armor => 2 } // here`,
    "Mud",
    "Rain",
  );
  refuses("so do two `set`s", `${RULE}set goal = 2\nset goal = 3 // here`, "goal");
  refuses("and two flows", "flow { }\nflow { tie() } // here", "flow");
  fails(
    "others clash at the moment when they hold together",
    `${RULE}section "Mud" { instead of armor(n) when n > 1 => 1 }
    section "Rain" { instead of armor(n) when n < 3 => 2 } // here
    example "apart" { expect armor(1) == 2 and armor(3) == 1 }
    example "together" { expect armor(2) == 1 }`,
    "Mud",
    "Rain",
  );
  fails(
    "one that always holds clashes with a peer that sometimes does",
    `${RULE}instead of armor => 1
    instead of armor(n) when n == 2 => 2 // here
    example "apart" { expect armor(1) == 1 }
    example "together" { expect armor(2) == 2 }`,
    "armor",
  );
  passes(
    "those that give the same constant don't clash",
    `${RULE}enum Size { Big, Small }
    rule size: Size? => Small
    rule pool: Dice => d4
    instead of armor => 4
    instead of armor { return 2 + 2 }
    instead of armor(n) when n > 0 => 8 / 2
    set goal = -3
    set goal = -3
    instead of size => Big
    instead of size => Size.Big
    instead of pool => 2d6
    instead of pool => 2 of d6
    rule ring { fail("rung") }
    instead of ring {}
    instead of ring {}
    example "silent" { ring(); expect goal < 0 }
    example "same" { expect armor(1) == 4 and goal == -3 and size == Big and pool == 2d6 }`,
  );
  for (const [one, other] of [
    ["2d6", "2d6 + 1"],
    ["Red", "Blue"],
    ["2 of d6kh1", "2d6kh1"],
    ["goal of d6", "goal of d8"],
  ]) {
    refuses(
      `${one} is not ${other}`,
      `${RULE}die Red = [1]; die Blue = [2]; setting pool = d4; set pool = ${one}\nset pool = ${other} // here`,
    );
  }
  fails(
    "the same words are not the same constant",
    `${RULE}instead of armor(n) when n > 0 => roll(d6)
    instead of armor(n) when n > 0 => roll(d6) // here
    example "together" { rolls 1; expect armor(2) == 1 }`,
    "armor",
  );
});

passes(
  "a choice inside an amend inside a reaction",
  `${BASE}
  turn reply(p: Player, mover: Unit) by p once optional
  action snap(shooter in Unit where shooter.owner == me) during reply { shoot(shooter, mover) }
  after advance(unit) { reply(Bob, unit); note("!") }
  amend armor(u) within snap(shooter) {
    if confirm(u.owner, "Duck from {shooter}?", usually: true) { return result + roll(d2) }
    return result
  }
  example "played" {
    play advance(a, 1)
    picks true
    rolls 1
    play snap(b)
    expect a.life == 4 and trail == "1h!" and on_turn == Bob
  }
  example "by chance: snap or pass, and then the die" {
    expect a.life == 4 after advance(a, 1) with chance 1/4
    play advance(a, 1)
    expect a.life == 5 after snap(b) with chance 1/2
  }`,
);
