import { describe, expect, test } from "vitest";
import type { Playtest, Viewer } from "../../runtime/index";
import { passes, warns } from "../testing/programs";
import { act, answer, logOf, REFEREE, start } from "../testing/table";

const game = (rest: string, secret = 741) => `players Ann, Bob, Cy
kind Spy { owner: Player; secret rank = ${secret} }
kind Crate { secret loot = ${secret} }
extend kind Player { secret code = 0 }
secret state vault = ${secret}
state spy = spawn Spy(owner: Ann)
state crate = spawn Crate()
setup { Ann.code = ${secret} }
flow { go(Ann); go(Bob) }
turn go(p: Player) by p once
action wait during go {}
${rest}`;

const VIEWERS = ["Ann", "Bob", "Cy", null];

/** Those to whom the game looks different when the secret is different. */
function whoCanTell(play: (secret: number) => Playtest, viewers: Viewer[] = VIEWERS) {
  const [one, other] = [play(741), play(852)];
  expect(one.view(REFEREE)).not.toEqual(other.view(REFEREE));
  return viewers.filter((viewer) => JSON.stringify(one.view(viewer)) !== JSON.stringify(other.view(viewer)));
}

function afterDoing(body: string, rest = "") {
  return (secret: number) => {
    const table = start(game(`action try during go { ${body} }\n${rest}`, secret));
    act(table, "try");
    return table;
  };
}

describe("who sees a secret", () => {
  test.each([
    ["", ["Ann"]],
    ["reveal(spy)", VIEWERS],
    ["reveal(spy, to: Bob)", ["Ann", "Bob"]],
    ["reveal(spy, to: Bob); hide(spy)", ["Ann", "Bob"]],
    ["spy.rank = 0; reveal(spy); hide(spy); spy.rank = vault", ["Ann"]],
    ["spy.rank = 0; reveal(spy, to: Bob); hide(spy); spy.rank = vault", ["Ann"]],
    ["reveal(crate, to: Cy)", ["Ann", "Cy"]],
    ["reveal(Ann, to: Cy)", ["Ann", "Cy"]],
    ["spy.owner = Bob", ["Ann", "Bob"]],
    ["spy.rank += 1; vault -= 1; crate.loot += 1; Ann.code += 1", ["Ann"]],
    ["Bob.code = vault", ["Ann", "Bob"]],
    ["spawn Spy(owner: Cy, rank: vault)", ["Ann", "Cy"]],
    ["remove(spy)", ["Ann"]],
  ])("after `%s`", (body, viewers) => {
    expect(whoCanTell(afterDoing(body))).toEqual(viewers);
  });
  test("with no owner, and as state, nobody", () => {
    const text = JSON.stringify(start(game("setup { spy.rank = 0; Ann.code = 0 }")).view("Ann"), (key, value) =>
      key === "at" ? undefined : value,
    );
    expect(text).not.toContain("741");
  });
  passes(
    "`revealed` says whether all have seen it",
    game(`example "revealed" {
      reveal(spy, to: Bob)
      expect not spy.revealed
      reveal(spy, to: Cy)
      expect spy.revealed
      hide(spy)
      expect not spy.revealed
      reveal(spy)
      expect spy.revealed and not crate.revealed
    }`),
  );
});

describe("the log tells no secret", () => {
  const RULES = `rule power(s: Spy): Int => s.rank
    rule twice(n: Int): Int => n * 2
    rule store(n: Int) { vault = n }
    phase plot(n: Int) { vault = n }
    turn scheme(n: Int) by Ann once
    action mull during scheme { vault = twice(n) }
    section "Drill" { amend power => result + 1; amend twice => result + 1; before store(n) { n += 1 } }`;
  test.each([
    "vault = power(spy)",
    "vault = twice(spy.rank)",
    "store(spy.rank)",
    "plot(spy.rank)",
    "let n = vault; vault = 0; vault = twice(twice(n))",
    "vault = roll(d6 + vault)",
    "vault = random([vault, vault + 1])",
    "var deck = [vault, vault + 1]; vault = draw(deck)",
    "for n in [spy.rank] { store(twice(n)) }",
    "scheme(spy.rank)",
  ])("after `%s`", (body) => {
    expect(whoCanTell(afterDoing(body, RULES), ["Bob", null])).toEqual([]);
  });
  test("that a reaction was given", () => {
    const play = (secret: number) => {
      const table = afterDoing("scheme(spy.rank)", RULES)(secret);
      act(table, "mull");
      return table;
    };
    expect(whoCanTell(play, ["Bob", null])).toEqual([]);
  });
  test.each(["spy.rank = roll(d1000)", "let n = roll(d1000); spy.rank = n", "me.code = random(1..1000)"])(
    "that chance made, in `%s`",
    (body) => {
      const play = (seed: number) => {
        const table = start(game(`action try during go { ${body} }\n${RULES}`), {}, seed);
        act(table, "try");
        return table;
      };
      expect(whoCanTell(play, ["Bob", null])).toEqual([]);
    },
  );
  test.each([
    "secret state answer = roll(d1000)",
    "kind Mine { secret power = roll(d1000).total }; setup { spawn Mine() }",
    "extend kind Player { secret luck = if true then random(1..1000) else 0 }",
    "secret state deck = 1..1000; setup { Ann.code = draw(deck) }",
    "extend kind Player { secret hand: [Int] = [] }; setup { repeat 2 { Ann.hand += random(1..1000) } }",
    'kind Blip { secret name: Text; secret at: Cell }; board Map = square(30, 30); setup { spawn Blip(name: "{roll(d1000)}", at: random(Map)) }',
  ])("that the setup made, in `%s`", (rules) => {
    expect(whoCanTell((seed) => start(game(rules), {}, seed), [null])).toEqual([]);
  });
  test("nor which card was dealt to whom", () => {
    const DEAL = `secret state deck = [1, 2, 3]
      action deal during go { for p in Player { let card = draw(deck); spawn Spy(owner: p, rank: card) } }`;
    const views = [1, 2, 3, 4, 5, 6].map((seed) => {
      const table = start(game(DEAL), {}, seed);
      act(table, "deal");
      return [REFEREE, null].map((viewer) => JSON.stringify(table.view(viewer)));
    });
    expect(new Set(views.map(([all]) => all)).size).toBeGreaterThan(1);
    expect(new Set(views.map(([, seen]) => seen)).size).toBe(1);
  });
  test("that an action's parameter made", () => {
    const play = (secret: number) => {
      const table = start(game("action plant(n in [741, 852]) during go { me.code = n }", 0));
      act(table, "plant", `${secret}`);
      return table;
    };
    expect(whoCanTell(play)).toEqual(["Ann"]);
  });
});

describe("a roll in the log", () => {
  function after(body, seed = 1) {
    const table = start(
      `players Ann, Bob; secret state vault = 0; flow { go() }; turn go by Ann
      rule fresh: Int => roll(d1000); rule twice(n: Int): Int => n * 2
      rule store(n: Int) { vault = n }; before store(n) { n += 1 }
      action try during go { ${body} }`,
      {},
      seed,
    );
    act(table, "try");
    return table;
  }
  const rolls = (table) => table.view("Bob").log.filter(({ kind }) => kind === "roll");

  test.each([
    "vault = fresh()",
    "store(roll(d1000))",
    "vault = twice(roll(d1000))",
    "let n = fresh(); vault = n; twice(n)",
    'let n = roll(d1000); if confirm(Bob, "?") { vault = n }',
  ])("doesn't tell what a secret roll gave in `%s`", (body) => {
    expect(after(body, 1).view("Bob")).toEqual(after(body, 2).view("Bob"));
  });

  test.each(["false", "true"])("hides a roll that might have gone into a secret (kept: %s)", (key) => {
    const table = after('let n = roll(d1000); if confirm(Ann, "Keep?") { vault = n }');
    table.play({ kind: "pick", keys: [key] });
    expect(rolls(table)).toEqual([]);
  });

  test("gives a roll's total only where the rules can read it", () => {
    expect(rolls(after("let r = roll(3d6); twice(r.count(6))"))[0].text).not.toContain("making");
    expect(rolls(after("let r = roll(3d6); twice(r)"))[0].text).toContain("making");
  });
});

describe("the answer to a choice", () => {
  const BIDS = `rule twice(n: Int): Int => n * 2
    action bid during go {
      let first_bid = twice(choose(Ann, "Bid?", [741, 852]))
      let second_bid = choose(Bob, "Bid?", [1, 2])
      log "Bids: {first_bid} and {second_bid}"
    }`;
  const play = (secret: number) => {
    const table = start(game(BIDS, 0));
    act(table, "bid");
    answer(table, `${secret}`);
    return table;
  };
  test("is private to the chooser", () => {
    expect(whoCanTell(play)).toEqual(["Ann"]);
    expect(play(741).view("Ann").waiting).toEqual({ kind: "other", player: "Bob" });
  });
  test("until the rules tell it", () => {
    const table = play(741);
    answer(table, "2");
    expect(logOf(table, "say", null)).toEqual(["Bids: 1482 and 2"]);
  });
});

describe("the checker warns", () => {
  warns("of a secret in a log line", game('rule f { log "{spy.rank + 1}" } // here'), "rank");
  warns("of one in another player's prompt", game('rule f { confirm(Bob, "{Ann.code}?") } // here'), "code");
  warns("of one that went through a change", game('rule n => 1; amend n => vault\nrule f { log "{n}" } // here'));
});
