import { describe } from "vitest";
import { truths } from "../../tests/testing/programs";
import { accepts, refuses, warns } from "../testing/snippets";

describe("a habit from elsewhere gets the way to write it", () => {
  refuses(
    ["rule f(xs: [Int]) => «AVERAGE»(xs)", "`sum(xs) / count(xs)`"],
    ["rule f => «COUNTIF»(Unit, 1)", "`count(item in Unit where"],
    ["rule f => «IF»(true, 1, 2)", "`if test then a else b`"],
    ["rule f => «round»(7 / 2)", "rounds down"],
    ["rule f => «MAX»(1, 2)", "Did you mean `max`"],
    ["rule rounds => 1; rule f => «round»()", "Did you mean `rounds`"],
    ["rule f => «next»(Ann)", "`starting_with(Player, p)[2]`"],
    ["state deck = [1]; rule f { shuffle(«deck») }", "pile deck"],
    ["state hand = [1]; rule f { hand.«remove»(1) }", "`hand -= item`"],
    ["state hand = [1]; rule f { hand.«append»(1) }", "`hand += item`"],
    ["rule f => any(Unit.«life» > 0)", "`[item.life for item in Unit]`"],
    ["rule f => «current_player»", "`on_turn`"],
    ["rule f => «null»", "`none`"],
    ["rule f => random(1, «6»)", "`random(1..6)`"],
    ["rule f => sum(1, «2», 3)", "`a + b + c`"],
    ["rule f => Unit[«1..2»]", "`[Unit[n] for n in 1..2]`"],
    ["rule f => count(u in Unit where «ready»)", "`u.ready`"],
    ["rule f(a: Unit, b: Unit) => «life»", "`b.life` or `a.life`"],
    ['enum Site { TownHall }; rule f: Site => «"Town hall"»', "`TownHall`"],
    ["rule f: Unit => «first(Unit)»", "`best`"],
    ["state leader = first(Player); rule f: Player => «leader»", "`best`"],
  );
  warns(["rule f => max(hero.life, 1,«000»)", "thousands"], ["rule f => Unit[«-1»]", "`Unit[count(Unit)]`"]);
  accepts("rule f => [1,100,0, 007]");
});

truths(
  "the ways that the hints give do what was wanted",
  "players Ann, Bob, Cy\nsetting xs = [4, 2, 4, 5]",
  `xs[count(xs)] == 5 and sum(xs) / count(xs) == 3
  [xs[n] for n in 1..count(xs) sorted by n descending] == [5, 4, 2, 4]
  [n in 1..6 where xs has n] == [2, 4, 5]
  first(n in 1..count(xs) where xs[n] == 2) == 2
  [(a + 4 / 2) / 4 for a in 5..7] == [1, 2, 2] and [(a + 3 / 2) / 3 for a in 4..5] == [1, 2]
  starting_with(Player, Cy)[2] == Ann`,
);
