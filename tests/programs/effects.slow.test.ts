import { expect, test } from "vitest";
import { compile } from "../../compiler/index";
import { EffectSearch } from "../../runtime/index";

const DUEL = `players Ann, Bob
setting poison = 1
extend kind Player { life = 20; stung = false }
die Sting = [0, 1]
table Weapon {
  |       | needs: Int | damage: Int |
  | Sling | 3          | 1           |
  | Lance | 5          | 2           |
}
rule harm(weapon: Weapon): Int => weapon.damage
flow { repeat { for p in Player { go(p); if p.stung { log "{p} swells up."; p.life -= poison; log "That costs {poison}."; p.stung = false } } } }
turn go(p: Player) by p once
action rest during go { }
action taunt during go { me.stung = roll(Sting).total == 1 }
action strike(weapon in Weapon, foe in Player where foe != me) during go {
  require fit: weapon == Sling or me.life > 15 else "too weak"
  if roll(d6) >= weapon.needs { foe.life -= harm(weapon) }
}
ending dead when any(p.life <= 0 for p in Player) { tie() }
`;

function searched(changes: string) {
  const { bundle, diagnostics } = compile("a.rules", () => `${DUEL}house H "H" { ${changes} }`);
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  const search = new EffectSearch(bundle, {}, { houses: ["H"] });
  const starts = search.starts();
  for (const _ of search.search());
  const instances = (action: string) => search.actions.get(action).instances;
  return { ...search, starts, instances };
}

/** The chance of losing each amount, without the house rule and with it, in sixths. */
function losses({ odds }) {
  const { now, outcomes } = odds.find(({ label }) => label.endsWith("life"));
  const sixths = (chance) => Math.round(chance * 6e6) / 1e6;
  return Object.fromEntries(outcomes.map((each) => [now - each.text, [sixths(each.without), sixths(each.with)]]));
}

test.each([
  ["set Lance.damage = 5", { 0: [4, 4], 2: [2, 0], 5: [0, 2] }],
  ["set Lance.needs = 2", { 0: [4, 1], 2: [2, 5] }],
  ["amend harm(weapon) when weapon == Lance => result + 1", { 0: [4, 4], 2: [2, 0], 3: [0, 2] }],
])("%s touches the strike alone, and moves its exact odds with that weapon alone", (change, expected) => {
  const { touched, instances, actions } = searched(change);
  expect(touched).toEqual({ actions: ["strike"], between: false });
  expect(instances("strike").length).toBeGreaterThan(0);
  for (const instance of instances("strike")) {
    expect(instance).toMatchObject({ move: expect.stringContaining("strike, Lance"), tries: null });
    expect(losses(instance)).toEqual(expected);
  }
  expect(actions.get("strike").differing).toBeLessThan(actions.get("strike").compared);
});

test("a die's faces touch the action that rolls it", () => {
  const { touched, instances } = searched("set Sting = [0, 1, 1]");
  expect(touched.actions).toEqual(["taunt"]);
  expect(losses(instances("taunt")[0])).toEqual({ 0: [3, 2], 1: [3, 4] });
});

test("what happens between actions is shown with the action that leads to it", () => {
  const { touched, instances } = searched("set poison = 4");
  expect(touched).toEqual({ actions: [], between: true });
  expect(losses(instances("taunt")[0])).toEqual({ 0: [3, 3], 1: [3, 0], 4: [0, 3] });
  expect(instances("taunt")[0].story).toEqual([expect.stringContaining("swells up"), "That costs 4."]);
});

test.each([
  ['forbid strike(weapon) when weapon == Lance because "lances are out"', { isWith: true, reason: "lances are out" }],
  ["waive fit in strike", { isWith: false, reason: "too weak" }],
])("%s shows a move that only one side allows", (change, refused) => {
  expect(searched(change).instances("strike")).toMatchObject([{ refused }]);
});

test("an action too large to follow gets an estimate, which is marked as one", () => {
  const [instance] = searched("instead of rest { me.life += if roll(200d100kh100).total > 0 then 1 else 0 }").instances(
    "rest",
  );
  expect([instance.tries, losses(instance)]).toEqual([400, { 0: [6, 0], "-1": [0, 6] }]);
});

test("a change to the setup touches no action, and shows at the start", () => {
  const { touched, starts, games } = searched("set Player.life = 30");
  expect([touched, games]).toEqual([{ actions: [], between: false }, 0]);
  expect(starts.map(({ players }) => players[0].fields[0].value.text)).toEqual(["20", "30"]);
});
