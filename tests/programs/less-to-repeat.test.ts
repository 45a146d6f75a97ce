import { expect, test } from "vitest";
import { compareVersions, draftHouseRule } from "../../compiler/index";
import { build, diagnose, passes, refuses, warns } from "../testing/programs";
import { act, expectDriversAgree, start, stateOf } from "../testing/table";

const GAME = `game "Raid"
players Ann, Bob
enum Gear { Rope, Mine }
kind Ship { energy = 3; stock = [Mine]; heat = 0 resets after round }
kind Crew { owner: Player; ship: Ship; moved = false resets before round }
state rounds = 0 counts round
state pot = 2
state ark = spawn Ship()
state raft = spawn Ship(energy: 0)
state kit = spawn Crew(owner: Ann, ship: ark)
state lou = spawn Crew(owner: Bob, ship: raft)
flow { repeat 3 { round() } }
phase round { for crew in Crew { watch(crew) } }
turn watch(crew: Crew) by crew.owner optional { let ship = crew.ship }
rule is_cool(ship: Ship, most: Int = 1): Bool => ship.heat < most else "it has {ship.heat} heat, and the most is {most}"
action fire during watch {
  require cool: is_cool(ship)
  costs power: 2 from ship.energy
  ship.heat += 1
}
action lay(gear in Gear) during watch {
  costs gear from ship.stock
  costs 1 from pot else "the pot is empty"
}
action board during watch {
  once per round for crew
  crew.ship = if ship == ark then raft else ark
  crew.moved = true
  ship.heat += 5
}
action shout during watch { once per watch }
`;

const withGame = (text: string) => ({ "mine.rules": `use "game.rules"\n${text}`, "game.rules": GAME });

passes(
  "`+=` and `-=` keep what their right side changed",
  `kind Unit { life = 5 }
  state hand = [1, 2]
  state total = 0
  rule bump(unit: Unit): Int { total += 10; unit.life += 10; return 1 }
  rule taken: Int { hand -= 1; return 7 }
  example "x" {
    let unit = spawn Unit()
    total += bump(unit)
    unit.life -= bump(unit)
    hand += taken()
    expect total == 21 and unit.life == 24 and hand == [2, 7]
    total = total + bump(unit)
    expect total == 22
  }`,
);

const ELIMINATION = `players Ann, Bob, Cy
extend kind Player { out = false }
flow { repeat { for p in Player where not p.out { go(p) } } } // here
turn go(side: Player) by side once
action shoot(other in Player) during go { other.out = true }`;

warns(
  "a turn for a player whom an earlier turn can put out",
  ELIMINATION,
  "before the first turn",
  "if p.out { continue }",
);

test("the warning's fix ends it, and a player who can only put themselves out starts none", () => {
  const { fix } = diagnose(ELIMINATION).problems[0] ?? {};
  const fixed = ELIMINATION.slice(0, fix?.at.start) + fix?.text + ELIMINATION.slice(fix?.at.end);
  expect(diagnose(fixed).report).toBe("");
  expect(diagnose(ELIMINATION.replace("other.out = true", "me.out = other == me")).report).toBe("");
});

passes(
  "costs, upkeep, limits and a turn's own names",
  withGame(`example "costs" {
      play fire
      play lay(Mine)
      expect ark.energy == 1 and count(ark.stock) == 0 and pot == 1
      expect refused lay(Mine)
    }
    example "upkeep" {
      play board
      expect rounds == 1 and kit.moved and ark.heat == 5 and raft.heat == 0
      expect refused board
      play pass
      play board
      play pass
      expect rounds == 2 and not kit.moved and ark.heat == 0
      play board
    }
    example "a limit with no piece is the player's" { play shout; expect refused shout; play pass; play shout }`),
);

passes(
  "house rules reach all of them",
  withGame(`house Free { waive power in fire; waive once in board }
    house Careful { forbid shout when ship.energy > 0 because "{ship} is listening" }
    house Slow { replace Ship.heat = 0 }
    house Refill { set pot = 2 resets before watch }
    house Mine { state ship = 4; action count_it during watch { pot = ship } }
    example "a waived cost is still paid" with Free { ark.energy = 1; play fire; play board; play board; expect ark.energy == -1 }
    example "a change reads the turn's names" with Careful { expect refused shout; play pass; play shout }
    example "no reset" with Slow { play fire; play pass; play pass; expect rounds == 2 and ark.heat == 1 }
    example "a new reset" with Refill { play lay(Mine); play pass; expect pot == 2 }
    example "the user's name wins" with Mine { play count_it; expect pot == 4 }
    example "a replaced phase that runs the usual keeps its upkeep" { instead of round { usual() }; play pass; expect rounds == 1 }`),
);

test("a refusal gives the rule's own reason, or says what is short", () => {
  const game = start(withGame(""));
  act(game, "board");
  expect(() => act(game, "fire")).toThrow("it takes 2 energy, and Raft has 0");
  expect(() => act(game, "board")).toThrow("this round");
  act(game, "pass");
  act(game, "board");
  expect(() => act(game, "fire")).toThrow("it has 5 heat, and the most is 1");
  expect(JSON.stringify(stateOf(game))).not.toContain("users");
  expectDriversAgree(build(withGame("")), {}, 5);
});

passes(
  "two names go through a share, a map and a list",
  `players Ann
  enum Post { Helm, Guns, Scope }
  example "x" {
    picks [2, 0, 1]
    var told = ""
    for post, points in share(Ann, "Power?", 3, Post) where points > 0 sorted by points { told += "{post}{points} " }
    let power: [Post: Int] = [Guns: 4, _: 0]
    for post, points in power { told += "{points}" }
    for post, place in [Scope, Helm] { told += " {place}{post}" }
    expect told == "Scope1 Helm2 040 1Scope 2Helm"
  }`,
);

passes(
  "the new words are still names",
  `state costs = [1]
  state per = 2
  rule counts(resets: Int): Int => resets
  example "x" { costs += per; costs[1] = counts(3); expect costs == [3, 2] }`,
);

for (const [title, text, phrase] of [
  ["a rule with no reason", "rule ok: Bool => true\naction a during watch { require ok() }", "a reason are missing"],
  ["a reason on a number", 'rule n: Int => 1 else "no"', "gives a `Bool`"],
  ["a cost from a truth", "action a during watch { costs 1 from crew.moved }", "a number or a list"],
  ["two costs from one place", "action a during watch { costs 1 from pot; costs 1 from pot }", "twice"],
  ["a cost in a rule", "rule r { costs 1 from pot }", "top of an action"],
  ["a period that is an action", "state n = 0 resets before fire", "is an action"],
  ["a text that counts", 'state n = "" counts round', "can't count"],
  ["a statement in a turn", "turn t by Ann { pot = 1 }", "Only `let`"],
] as const)
  refuses(title, withGame(`${text} // here`), phrase);

test.each([
  ["heat = 0 resets after round", "heat = -1"],
  ["state pot = 2", "state pot = 2 resets after round"],
  ["costs power: 2", "costs power: 3"],
  ["once per watch", "once per round"],
  ["let ship = crew.ship", "let ship = ark"],
  ["{ watch(crew) }", "{ pot += 1; watch(crew) }"],
  ["the most is", "the limit is"],
])("an edit from `%s` to `%s` becomes a house rule that plays the same", (from, to) => {
  const edited = GAME.replace(from, to);
  const version = (text: string) => ({ entry: "game.rules", read: () => text });
  const files: Record<string, string> = withGame("");
  const compared = compareVersions(version(GAME), version(edited));
  const draft = draftHouseRule(
    compared.differences,
    { name: "H", title: "H" },
    { entry: "mine.rules", read: (path) => files[path] },
  );
  if (draft.kind !== "written") throw new Error(JSON.stringify(draft));
  const story = (game: ReturnType<typeof start>) =>
    ["fire", "shout", "pass", "board", "pass", "shout"].map((action) => {
      act(game, action);
      const { waiting } = game.view(game.deciding);
      return JSON.stringify([waiting, stateOf(game)], (key, value) => (key === "at" ? undefined : value));
    });
  expect(story(start(withGame(draft.text), { houses: ["H"] }))).toEqual(story(start(edited)));
});
