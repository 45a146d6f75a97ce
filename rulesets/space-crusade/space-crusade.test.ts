import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { check, renderDiagnostic } from "../../compiler";
import { describeGame, type Move, Playtest, simulate, type View } from "../../runtime";

const rulesets = join(dirname(fileURLToPath(import.meta.url)), "..");

const TRIALS = `
use "space-crusade"

/// Every specialist and every kind of terrain at arm's length, so that random play meets each house rule.
scenario Brawl "Brawl" {
  legend Deck {
    cell "1" => deploy(Marines, AxeCommander, cell, traits: [ForceBelt, ChameleonSuit, Antitank])
    cell "2" => deploy(Marines, AxeCommander, cell, weapons: [Bolter], traits: [Sniper, UnderLauncher, UnderFlamer, Chainsword])
    cell "3" => deploy(Marines, Marine, cell, traits: [Demolitions, NightVision])
    cell "4" => deploy(Marines, GunCommander, cell, weapons: [HeavyFlamer, Bolter], traits: [Demolitions])
  }
  map Deck with edges """
    +-+-+-+-+-+-+-+-+-+
    |3|. . 1 v . .|. .|
    + + + + + + + + + +
    |. 2~z . . . o=. .|
    + +-+ + +~+ + + + +
    |M .~4 z s . o=. g|
    + + + + + + + + + +
    |L|3 . . . z .|. .|
    +-+-+-+-+-+-+-+-+-+
    """
  set round_limit = 6
  setup {
    for square in Deck where square.x >= 3 { square.dark = true }
    spawn Link(from: Deck.cell(1, 2), to: Deck.cell(9, 1), flights: 1)
    spawn Link(from: Deck.cell(3, 4), to: Deck.cell(9, 4), climb: 3)
  }
}

/// Three hunts that differ only in secrets.
scenario Masked "Masked" extends KillTheDreadnought {
  setup { Aliens.blips = several(7, Ork) + several(7, Genestealer); Marines.hand = [Marksmen, DoubleFire] }
}
scenario OtherBlips "Masked" extends Masked {
  setup { Aliens.blips = several(7, Android) + several(7, Gretchin) }
}
scenario OtherCards "Masked" extends Masked {
  setup { Marines.hand = [DoubleMove, Seal] }
}
`;

const { bundle, diagnostics, sources } = check("trials.rules", (path) => {
  if (path === "trials.rules") return TRIALS;
  const file = join(rulesets, path.slice(1));
  return existsSync(file) ? readFileSync(file, "utf8") : undefined;
});
if (!bundle) throw new Error(diagnostics.map((problem) => renderDiagnostic(problem, sources)).join("\n"));
const houses = describeGame(bundle).houses.map(({ name }) => name);

function play(scenario: string, on: string[], games: number) {
  const totals = simulate(bundle, { scenario, houses: on }, { games, seed: 1 });
  expect(totals.failures.map(({ problem }) => renderDiagnostic(problem, sources))).toEqual([]);
  expect(totals.unfinished).toBe(0);
  return totals;
}

describe("house rules", () => {
  // Genestealers have no guns, so their eyes tell only when armor counts hand to hand.
  const partners: Record<string, string[]> = { GenestealerEyes: ["ArmorInMelee"] };

  test.each(houses)("%s comes into play by itself in random games", (house) => {
    const own = [...bundle.changes, ...bundle.actions].filter(
      ({ group }) => bundle.groups[group ?? -1]?.name === house,
    );
    const runsIn = (games: number) => {
      const idle = play("Brawl", [house, ...(partners[house] ?? [])], games).neverRan.map(({ at }) => at);
      return own.some(({ at }) => !idle.some(({ file, start }) => file === at.file && start === at.start));
    };
    expect(runsIn(4) || runsIn(60)).toBe(true);
  });

  test.each(["Brawl", "KillTheDreadnought", "LandingField", "BringHimHome"])(
    "all of them play together in %s",
    (scenario) => {
      expect(play(scenario, houses, 2).games).toBe(2);
    },
  );

  test("the base game names none of them", () => {
    const base = sources.filter(({ path }) => /^@space-crusade\/[^/]+$/.test(path));
    expect(base.length).toBeGreaterThan(10);
    const code = base.map(({ text }) => text.replace(/\/\/.*/g, "")).join("\n");
    expect(houses.filter((house) => new RegExp(`\\b${house}\\b`).test(code))).toEqual([]);
  });
});

describe("secrets", () => {
  /** The same move in both games: each stage takes the option at the same place in its list. */
  function nextMoves(games: Playtest[], waiting: View["waiting"], below: (n: number) => number): Move[] {
    if (waiting.kind === "share")
      return games.map(() => ({ kind: "share", amounts: waiting.options.map((_, n) => (n ? 0 : waiting.points)) }));
    if (waiting.kind === "one") return games.map(() => ({ kind: "pick", keys: [waiting.options[0].key] }));
    if (waiting.kind !== "action") throw new Error(`Unexpected question: ${waiting.kind}`);
    const open = waiting.actions.filter(
      ({ name, refusal }) => refusal === null && !["play_card", "reveal_blip"].includes(name),
    );
    const eager = open.filter(({ name }) => name !== "pass" && name !== "open_door");
    const { name, stages } = eager.length > 0 && below(5) > 0 ? eager[below(eager.length)] : open[below(open.length)];
    const keys: string[][] = games.map(() => []);
    for (const _ of stages) {
      const lists = games.map((game, n) => game.options(name, keys[n]).filter(({ refusal }) => refusal === null));
      const place = below(lists[0].length);
      for (const [n, list] of lists.entries()) keys[n].push(list[place].key);
    }
    return keys.map((picked) => ({ kind: "action", action: name, keys: picked }));
  }

  function seenBy(game: Playtest, viewer: string) {
    const view = game.view(viewer);
    const actions = view.waiting.kind === "action" ? view.waiting.actions : [];
    return JSON.stringify([view, actions.map(({ name, stages }) => (stages.length > 0 ? game.options(name, []) : []))]);
  }

  test.each([
    ["Marines", "OtherBlips", "Aliens"],
    ["Aliens", "OtherCards", "Marines"],
  ])("the %s see the same in %s, until a blip is turned over", (viewer, other, keeper) => {
    let comparedWithBlips = 0;
    for (let seed = 1; comparedWithBlips < 15 && seed < 10; seed++) {
      const games = ["Masked", other].map((scenario) => Playtest.start(bundle, { scenario }, seed));
      expect(seenBy(games[1], keeper) === seenBy(games[0], keeper)).toBe(false);
      let state = seed;
      const below = (n: number) => {
        state = (state * 48271) % 2147483647;
        return state % n;
      };
      for (let moves = 0; moves < 25 && games[0].deciding !== null; moves++) {
        const { waiting, log } = games[0].view(games[0].deciding);
        if (log.some(({ text }) => text.includes("is revealed as"))) break;
        expect(seenBy(games[1], viewer) === seenBy(games[0], viewer), `seed ${seed}, move ${moves}`).toBe(true);
        if (log.some(({ text }) => text.includes("appears at"))) comparedWithBlips++;
        for (const [n, move] of nextMoves(games, waiting, below).entries()) games[n].play(move);
      }
    }
    expect(comparedWithBlips).toBeGreaterThanOrEqual(15);
  });
});
