/** What a person at the table is offered, and what they can take back. */
import { describe, expect, test } from "vitest";
import { Playtest, simulate } from "../../runtime/index";
import { build, expectMarked, faultOf } from "../testing/programs";
import { act, answer, expectDriversAgree, logOf, playOut, REFEREE, start, stateOf } from "../testing/table";

const SKIRMISH = `game "Skirmish"
players Ann, Bob
board Field = square(4, 1)
kind Unit { name: Text; owner: Player; at: Cell; life = 3; ammo = 2 }
setup {
  spawn Unit(name: "Archer", owner: Ann, at: Field[1])
  spawn Unit(name: "Cook", owner: Ann, at: Field[2], ammo: 0)
  spawn Unit(name: "Ogre", owner: Bob, at: Field[3])
}
state round = 0
flow { repeat 6 { round += 1; for p in Player { go(p) } } }
turn go(p: Player) by p once optional
turn reply(victim: Unit) by victim.owner once optional
action fire(shooter in Unit where shooter.owner == me, target in Unit) during go {
  require shooter.ammo > 0 else "{shooter} has no ammo"
  require target.owner != me else "{target} is a friend"
  shooter.ammo -= 1
  reply(target)
  target.life -= max(0, roll(d6) - armor(target))
  if target.life <= 0 { remove(target) }
}
action rally during go { require round > 1 else "it is too early"; for u in Unit where u.owner == me { u.ammo += 1 } }
action brace during reply {
  let friends = [u in Unit where u.owner == me]
  let shares = share(me, "Who is tended?", 2, friends)
  for n in 1..count(friends) { friends[n].life += shares[n] }
  for u in choose_some(me, "Who is disarmed?", Unit, 0..1) { u.ammo = 0 }
}
rule armor(u: Unit): Int => 2
section "Partial cover" { amend armor(u) when u.at.x > 2 => result + 1 }
house Dark "Lights out" { amend armor => result + 1 }
house Luck "Luck" { amend armor(u) => result + (if confirm(u.owner, "Risk it?") then roll(d3) - 2 else random([0, 0, 1])) }
ending routed when count(Unit) < 3 { win(Unit[2].owner) }
measure life => sum(u.life for u in Unit)
measure rounds => round
`;

function shootOgre(game: Playtest) {
  act(game, "fire", "Archer", "Ogre");
  act(game, "pass");
  return game;
}

describe("an action is picked in stages", () => {
  const refusals = (options) => options.map(({ value, refusal }) => [value.text, refusal]);
  test("with a reason for each refusal", () => {
    const game = start(SKIRMISH);
    expect(game.view("Ann").waiting).toMatchObject({
      actions: [
        { name: "fire", stages: ["Shooter", "Target"], refusal: null },
        { name: "rally", refusal: "it is too early" },
        { name: "pass", refusal: null },
      ],
    });
    const shooters = game.options("fire", []);
    expect(refusals(shooters)).toEqual([
      ["Archer", null],
      ["Cook", "Cook has no ammo"],
    ]);
    expect(refusals(game.options("fire", [shooters[0].key]))).toEqual([
      ["Archer", "Archer is a friend"],
      ["Cook", "Cook is a friend"],
      ["Ogre", null],
    ]);
    expect(faultOf(() => act(game, "fire", "Archer", "Cook")).message).toContain("Cook is a friend");
    expect(game.moves).toBe(0);
  });
  test("only what can be completed is on offer", () => {
    const game = start(`${SKIRMISH}forbid fire(target) when target.at.x == 3 and round == 2 because "it hides"`);
    act(game, "pass");
    act(game, "pass");
    expect(game.options("fire", []).map(({ refusal }) => refusal !== null)).toEqual([true, true]);
    expect(game.view("Ann").waiting).toMatchObject({
      actions: [{ name: "fire", refusal: expect.any(String) }, { refusal: null }, { refusal: null }],
    });
  });
  test("a requirement guards the lines and stages below it", () => {
    const game = start(`players Ann
      flow { go() }
      turn go by Ann once
      action pick(a in 0..1, b in 0..1) during go {
        require b != 0 else "zero b"
        require a / b >= 0 and 1 / (a + b) >= 0 else "never"
        require a != 0 else "zero a"
        let part = 6 / a
        require part == 6 else "never"
      }`);
    act(game, "pick", "1", "1");
    expect(game.deciding).toBe(null);
  });
  test("the random bot is even at each stage", () => {
    const bundle = build(`players Ann, Bob
      flow { go() }
      turn go by Ann once
      action few during go { tie() }
      action many(a in 1..3, b in 1..9) during go { require b == 1 and a < 3 or a == 2 else "no"; win(Player[a]) }`);
    const { ties, wins } = simulate(bundle, {}, { games: 4000, seed: 1, bots: ["random"] });
    // Each bound is four standard deviations.
    expect(Math.abs(ties - 2000)).toBeLessThan(127);
    expect(Math.abs(wins.Ann - 1000)).toBeLessThan(110);
  });
});

test("a reaction and its choices come in the middle of a rule", () => {
  const game = start(SKIRMISH);
  act(game, "fire", "Archer", "Ogre");
  expect([game.deciding, logOf(game, "roll")]).toEqual(["Bob", []]);
  expect(game.view("Ann").waiting).toEqual({ kind: "other", player: "Bob" });
  act(game, "brace");
  expect(game.view("Bob").waiting).toMatchObject({ kind: "some", prompt: "Who is disarmed?", sizes: [0, 1] });
  expect(() => answer(game, "Archer", "Cook")).toThrow("not an answer");
  answer(game, "Archer");
  expect(game.view("Bob").waiting).toMatchObject({ kind: "action", turn: "Go" });
  expect(logOf(game, "roll")).toHaveLength(1);
});

test("the random bot doesn't follow `usually`", () => {
  const bundle = build('players Ann, Bob\nflow { win(choose(Ann, "Who?", Player, usually: Ann)) }');
  expect(simulate(bundle, {}, { games: 40, seed: 1, bots: ["random"] }).wins.Bob).toBeGreaterThan(0);
});

describe("the log", () => {
  test("explains each number, at its line", () => {
    const { log } = shootOgre(start(SKIRMISH, { houses: ["Dark"] })).view("Bob");
    const texts = log.map(({ text }) => text);
    expect(texts).toContain("Armor (Ogre): 2, +1 Partial cover, +1 Lights out = 4");
    expect(texts).toContain("Archer, ammo: 2 → 1");
    const roll = log.find(({ kind }) => kind === "roll");
    expect(SKIRMISH.slice(roll.at.start, roll.at.end)).toBe("roll(d6)");
  });
  test("says nothing of what was only tried for a menu", () => {
    const game = start(`${SKIRMISH}rule bulk(u: Unit): Int => u.life
      amend bulk => result + 1
      forbid fire(target) when bulk(target) > 9 because "too tough"`);
    game.options("fire", []);
    act(game, "pass");
    expect(logOf(game, "value")).toEqual([]);
  });
});

describe("seeded dice", () => {
  const bundle = build(SKIRMISH);
  const story = (seed: number) => playOut(Playtest.start(bundle, { houses: ["Luck"] }, seed)).record().steps;
  test("give the same game for the same seed only", () => {
    expect(story(5)).toEqual(story(5));
    expect(story(5)).not.toEqual(story(6));
  });
  test("give the same game whether it is traced, paused or run in place", () => {
    expectDriversAgree(bundle, {}, 15);
    expectDriversAgree(bundle, { houses: ["Dark", "Luck"] }, 15);
  });
});

test("undo and redo go through every moment, and the dice come out the same", () => {
  const game = start(SKIRMISH, { houses: ["Luck"] }, 3);
  const views = [game.view(REFEREE)];
  while (game.deciding !== null) {
    game.playBot();
    views.push(game.view(REFEREE));
  }
  expect(views.length).toBeGreaterThan(5);
  for (const view of views.toReversed()) {
    expect(game.view(REFEREE)).toEqual(view);
    game.undo();
  }
  expect(game.canUndo).toBe(false);
  game.redo();
  expect(game.view(REFEREE)).toEqual(views[1]);
  expect(playOut(game).view(REFEREE)).toEqual(views.at(-1));
});

describe("replay", () => {
  const played = shootOgre(start(SKIRMISH, {}, 2));
  const replay = (rules: string) => Playtest.replay(build(rules), played.record());
  test("from any moment, goes on as the game did", () => {
    const bundle = build(SKIRMISH);
    const game = Playtest.start(bundle, { houses: ["Luck"] }, 4);
    while (game.deciding !== null) {
      expect(Playtest.replay(bundle, game.record()).playtest.view(REFEREE)).toEqual(game.view(REFEREE));
      game.playBot();
    }
  });
  test("finds its pieces again when others come before them", () => {
    const { playtest, stopped } = replay(`${SKIRMISH}state dog = spawn Unit(name: "Dog", owner: Bob, at: Field[4])`);
    expect([stopped, logOf(playtest, "action")]).toEqual([null, logOf(played, "action")]);
  });
  test("keeps the dice that it has, and rolls those that are missing", () => {
    const faces = (game: Playtest) => game.view(REFEREE).log.flatMap(({ dice }) => dice?.map(({ face }) => face) ?? []);
    const { playtest, stopped, changed } = replay(SKIRMISH.replace("roll(d6)", "roll(2d6)"));
    expect([stopped, faces(playtest).length, faces(playtest)[0]]).toEqual([null, 2, faces(played)[0]]);
    expect(changed).toContain("move 2");
  });
  test("stops at the first answer that no longer fits", () => {
    const { playtest, stopped } = replay(`${SKIRMISH}forbid pass during reply because "the ogre never flinches"`);
    expect(stopped).toMatch(/move 2.*never flinches/);
    expect(playtest.moves).toBe(1);
  });
});

describe("a rule that fails changes nothing", () => {
  const RULES = `players Ann
    kind Box { items = [1] }
    state n = 0
    state box = spawn Box()
    flow { go() }
    turn go by Ann
    action fine during go { n += roll(d1000) }
    action broken during go {
      n = roll(d1000); box.items += n; spawn Box(); remove(box); log "half done"
      if confirm(me, "Go on?") { n = 5; spawn Box(); n = n / (n - 5) } // here
    }
    action doomed during go { n = roll(d1000); box.items += n; spawn Box(); remove(box); fail("doom") }`;
  test("not even the dice to come", () => {
    const [game, untouched] = [start(RULES), start(RULES)];
    expect(faultOf(() => act(game, "doomed")).message).toContain("doom");
    expect(game.view(REFEREE)).toEqual(untouched.view(REFEREE));
    for (const each of [game, untouched]) act(each, "fine");
    expect([stateOf(game), game.record()]).toEqual([stateOf(untouched), untouched.record()]);
  });
  test("and after a choice, it can be answered again", () => {
    const game = start(RULES);
    act(game, "broken");
    const waiting = game.view(REFEREE);
    expectMarked(
      faultOf(() => answer(game, "yes")),
      build(RULES).sources,
      ["zero"],
    );
    expect(game.view(REFEREE)).toEqual(waiting);
    answer(game, "no");
    expect(game.view("Ann").waiting.kind).toBe("action");
  });
  test("a simulation counts it, and goes on", () => {
    expect(simulate(build(RULES), {}, { games: 20, seed: 1 })).toMatchObject({ games: 20, errors: 20 });
  });
});
