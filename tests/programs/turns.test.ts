import { describe, expect, test } from "vitest";
import { simulate } from "../../runtime/index";
import { build, fails, passes } from "../testing/programs";

/** `note` keeps the order in which things ran. */
const TRAIL = `players Ann, Bob
state trail = ""
rule note(what: Text) { trail = "{trail}{what}" }
`;

describe("a turn", () => {
  passes(
    "goes on until `end turn`, or until nothing is legal",
    `${TRAIL}
    state left = 2
    flow { go(Ann); note("|"); left = 5; go(Bob); note("|") }
    turn go(p: Player) by p
    action step during go { require left > 0 else "tired"; left -= 1; note("s") }
    action stop during go { require me == Bob else "only Bob"; end turn }
    example "both" {
      play step
      expect on_turn == Ann
      play step
      expect on_turn == Bob and trail == "ss|"
      play stop
      expect over and winner == none and on_turn == none and trail == "ss||"
    }`,
  );
  passes(
    "`once` ends after one action, and `pass` alone keeps no turn open",
    `${TRAIL}
    flow { quick(Ann); note("1"); free(Bob); note("2"); free(Ann); note("3"); quick(Bob) }
    turn quick(p: Player) by p once
    turn free(p: Player) by p optional
    action poke during quick { note("p") }
    action prod during free { require p == Ann else "not you"; note("r") }
    example "all" {
      expect refused pass
      expect refused prod
      play poke
      expect trail == "p12" and on_turn == Ann
      play prod
      play prod
      play pass
      expect trail == "p12rr3" and on_turn == Bob
    }`,
  );
  passes(
    "an action sees `me`, the turn's parameters and its own earlier ones",
    `${TRAIL}
    flow { go(Ann, 3) }
    turn go(p: Player, most: Int) by (if p == Ann then Bob else Ann) once
    action pair(a in 1..most, b in a..most where b != 2) during go { note("{me}{p}{a}{b}") }
    example "stages" {
      expect refused pair(3, 1)
      expect refused pair(1, 2)
      expect refused pair(4, 4)
      play pair(2, 3)
      expect trail == "BobAnn23"
    }`,
  );
  passes(
    "an action may serve several turns",
    `${TRAIL}
    flow { day(Ann, 1); night(2, Bob) }
    turn day(p: Player, n: Int) by p once
    turn night(n: Int, p: Player) by p once
    action rest during day, night { note("{p}{n}") }
    example "both" { play rest; play rest; expect trail == "Ann1Bob2" }`,
  );
  passes(
    "`let` lines above a requirement are there below it",
    `${TRAIL}
    flow { go() }
    turn go by Ann once
    action find(n in 1..3) during go {
      let found = first(x in [10, 20] where x == n * 10)
      require found != none else "nothing there"
      let twice = found * 2
      require twice > 20 else "too small"
      note("{twice}")
    }
    example "narrowed" { expect refused find(3); expect refused find(1); play find(2); expect trail == "40" }`,
  );
});

const GAME = `${TRAIL}
flow { round(); note("F"); main(Bob) }
phase round { main(Ann); note("R") }
turn main(p: Player) by p
turn reply(p: Player) by p optional
rule outer { note("("); inner(); note(")") }
rule inner { note("i") }
action act during main { note("["); outer(); note("]") }
action parry during reply { note("y") }
after inner { note("I") }
after outer { note("O") }
after act { note("A") }
after main { note("M") }
after parry { note("Y") }
after reply { note("P") }
after round { note("D") }
`;

describe("`end turn`, `cancel` and `win`", () => {
  passes(
    "with `after`",
    `${GAME}
    example "none of them" { play act; expect trail == "[(iI)O]A" }
    example "end turn abandons the rules in between" {
      instead of inner { end turn }
      play act
      expect trail == "[(AMRDF" and on_turn == Bob
    }
    example "end turn in a before of the action" {
      before act { end turn }
      play act
      expect trail == "AMRDF"
    }
    example "end turn in an after of a rule" {
      after inner { end turn }
      play act
      expect trail == "[(iIAMRDF"
    }
    example "end turn in an after of the action" {
      after act { note("B"); end turn }
      play act
      expect trail == "[(iI)O]ABMRDF"
    }
    example "end turn in the usual body" {
      instead of act { note("<"); usual(); note(">") }
      instead of inner { end turn }
      play act
      expect trail == "<[(AMRDF"
    }
    example "cancel skips later befores, the body and the afters" {
      before inner { note("1"); cancel }
      before inner { note("2") }
      play act
      expect trail == "[(1)O]A"
    }
    example "a cancelled turn never opens" {
      before main(p) when p == Ann { cancel }
      expect refused parry
      expect trail == "RDF" and on_turn == Bob
    }
    example "a cancelled phase" {
      before round { cancel }
      expect refused parry
      expect trail == "F"
    }
    example "a replaced turn" {
      instead of main(p) when p == Ann { note("x") }
      expect refused parry
      expect trail == "xMRDF"
    }
    example "a turn handed to the other player" {
      before main(p) { p = Bob }
      expect refused parry
      expect trail == "" and on_turn == Bob
    }
    example "a turn played twice" {
      instead of main(p) when p == Ann { usual(); note("+"); usual() }
      instead of act { end turn }
      play act
      expect on_turn == Ann
      play act
      expect trail == "A+AMRDF"
    }
    example "win runs nothing more" {
      instead of inner { win(Bob) }
      play act
      expect trail == "[(" and winner == Bob and over
    }
    example "win in an after" {
      after inner { tie() }
      play act
      expect trail == "[(iI" and winner == none and over
      expect refused act
    }
    example "the first of several winners" {
      instead of inner { win(Bob, Ann) }
      play act
      expect winner == Bob
    }`,
  );
  passes(
    "in a reaction",
    `${GAME}
    before inner { reply(Bob); note("b") }
    example "the rule waits" {
      play act
      expect trail == "[(" and on_turn == Bob
      expect refused act
      play parry
      play pass
      expect trail == "[(yYPbiI)O]A" and on_turn == Ann
    }
    example "end turn ends the innermost turn" {
      instead of parry { end turn }
      play act
      play parry
      expect trail == "[(YPbiI)O]A" and on_turn == Ann
    }
    example "end turn after the reaction ends the outer turn" {
      instead of outer { reply(Bob); end turn }
      play act
      play pass
      expect trail == "[PAMRDF"
    }
    example "a reaction to a reaction" {
      after parry when me == Bob { reply(Ann); note("n") }
      play act
      play parry
      expect on_turn == Ann
      play parry
      play pass
      expect on_turn == Bob and trail == "[(yYyYPn"
    }
    example "a win in a reaction" {
      instead of parry { win(me) }
      play act
      play parry
      expect trail == "[(" and winner == Bob
    }
    example "within reaches into a reaction" {
      before parry within outer { note("w") }
      before parry within main(p as opener) { note("{opener}") }
      play act
      play parry
      expect trail == "[(wAnnyY"
    }
    example "a requirement within a rule" {
      forbid parry within outer because "too quick"
      play act
      expect trail == "[(PbiI)O]A"
    }
    example "pass can be forbidden" {
      forbid pass during reply when trail == "[(" because "parry first"
      play act
      expect refused pass
      play parry
      play pass
      expect on_turn == Ann
    }`,
  );
  passes(
    "`within` ends with the call, however that ends",
    `${TRAIL}
    flow { repeat { go(); probe() } }
    turn go by Ann once
    rule probe { note(".") }
    before probe within risky { note("!") }
    rule risky(n: Int) { probe(); if n == 1 { end turn }; if n == 2 { return }; probe() }
    before risky(n) when n == 3 { probe(); cancel }
    after risky(n) when n == 4 { probe() }
    action try(n in 1..4) during go { risky(n) }
    example "end turn" { play try(1); expect trail == "!.." }
    example "return" { play try(2); expect trail == "!.." }
    example "cancel" { play try(3); expect trail == "!.." }
    example "its own changes" { play try(4); expect trail == "!.!.!.." }`,
  );
  passes(
    "a cancelled action counts as taken",
    `${TRAIL}
    flow { go(Ann); go(Bob) }
    turn go(p: Player) by p once
    action act during go { note("a") }
    before act { cancel }
    after act { note("A") }
    example "once" { play act; expect trail == "" and on_turn == Bob }`,
  );
  fails(
    "`end turn` with no turn open is an error",
    `players Ann
    turn go by Ann
    action act during go { stop() }
    rule stop { end turn } // here
    flow { stop(); go() }
    example "stray" { play act; expect over }`,
    "turn",
  );
});

describe("endings", () => {
  passes(
    "are tried after each action, turn and phase, once its `after` changes have run",
    `${GAME}
    ending watch when true { note("e") }
    example "order" {
      instead of act { end turn }
      play act
      expect trail == "AeMeRDeF"
    }
    example "after a reaction" {
      instead of act { reply(Bob); note("b") }
      play act
      play parry
      expect trail == "yYe"
    }`,
  );
  passes(
    "are tried in order, and not in the middle of an action",
    `${TRAIL}
    state n = 0
    flow { go() }
    turn go by Ann
    action spike during go { n = 9; note("s"); n = 0 }
    action raise during go { n = 9 }
    ending one when n > 5 { win(Bob) }
    ending two when n > 1 { win(Ann) }
    example "order" { play spike; expect not over; play raise; expect winner == Bob }
    example "an after takes it back" { after raise { n = 2 }; play raise; expect winner == Ann }
    example "after a cancelled action" { before spike { n = 2; cancel }; play spike; expect winner == Ann }`,
  );
  passes(
    "can end the game in the middle of the rule that opened a reaction",
    `${GAME}
    before inner { reply(Bob); note("b") }
    ending parried when trail == "[(yY" { win(Bob) }
    example "reaction" { play act; play parry; expect winner == Bob and trail == "[(yY" }`,
  );
  passes(
    "may open a turn",
    `${TRAIL}
    state down = false
    flow { go(); note("F") }
    turn go by Ann once
    turn last_word by Bob once
    action hit during go { down = true }
    action curse during last_word { note("c") }
    ending fallen when down { down = false; last_word(); win(Ann) }
    example "last word" { play hit; expect on_turn == Bob; play curse; expect winner == Ann and trail == "c" }`,
  );
});

passes(
  "setup may open turns, before the flow",
  `${TRAIL}
  setup { deploy(Ann); deploy(Bob); note("S") }
  flow { note("F"); deploy(Ann) }
  turn deploy(p: Player) by p once
  action place during deploy { note("{me}") }
  example "order" { play place; play place; expect trail == "AnnBobSF" and on_turn == Ann }`,
);

test("a loop around a turn with nothing legal in it says whose turn that is", () => {
  const bundle = build(`players Ann, Bob
    state free = 1
    turn placing(p: Player) by p once
    action place during placing { require free > 0 else "all is taken"; free -= 1 }
    flow { placing(Ann); repeat { placing(Bob) } }`);
  const [failure] = simulate(bundle, {}, { games: 1, seed: 1 }).failures;
  expect(failure.problem.hint).toContain("`placing` keeps ending at once, because Bob has no legal action in it.");
});
