import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../testing/call";

const sample = (name: string) => ({ "a.rules": readFileSync(`docs/examples/${name}.rules`, "utf8") });
const places = (...squares: string[]) => squares.map((square) => `place\n${square}\n`).join("");

test("two people play to the end, with a move taken back", async () => {
  const { call, folder } = project(sample("tic-tac-toe"));
  const typed = `${places("3 3")}undo\n${places("1 1", "2 1", "1 2", "2 2", "1 3")}`;
  const { code, out } = await call("play a.rules --save game.json", typed);
  expect([code, out]).toEqual([0, expect.stringContaining("won by Cross")]);
  writeFileSync(join(folder, "a.rules"), "gone");
  expect((await call("replay game.json --json")).json()).toMatchObject({
    winners: ["Cross"],
    stopped: null,
    changed: null,
  });
});

test("a refused action gives its reason, and the end of input ends the game", async () => {
  const { code, out } = await project(sample("pig")).call("play a.rules", "hold\n");
  expect([code, out]).toEqual([0, expect.stringMatching(/Not now: there is nothing to bank.*You left/s)]);
});

test("`why` gives the reasons, or says that there are none", async () => {
  const { call } = project({ ...sample("pig"), "b.rules": sample("tic-tac-toe")["a.rules"] });
  expect((await call("play a.rules", "why\n")).out).toMatch(/> why\n +Hold +there is nothing to bank/);
  expect((await call("play b.rules", "why\n")).out).toContain("> why\nNothing is refused.");
});

test("bots play alone without asking", async () => {
  const { out } = await project(sample("pig")).call("play a.rules --bots random --house Sprint --seed 1");
  expect(out).toContain("The game is over");
});

test("with secrets, a player sees only their own, after a hand-over", async () => {
  const { out } = await project(sample("corridor")).call("play a.rules", "\nsheets\npass\n\n\nsheets\n");
  const [wardens, raiders] = out.split("Hand over to Raiders");
  expect(wardens).not.toMatch(/Profile +Brute/);
  expect(raiders).toMatch(/Profile +Brute/);
});

test("choices of several options and of shares are asked again until they fit", async () => {
  const rules = `game "G"\nplayers A\nflow {
    log "took {sum(choose_some(A, "Which?", [10, 20, 30], 2..2))}"
    log "first share {share(A, "Split", 5, [1, 2])[1]}"\n}`;
  const { out } = await project({ "a.rules": rules }).call("play a.rules", "1\n1 1\n1 3\n4 4\n2 3\n");
  expect(out).toMatch(/took 40.*first share 2/s);
});

test("a seed that we pick is told only after play, and repeats the game", async () => {
  const rules = 'players A\nflow { log "rolled {roll(d1000)} {roll(d1000)}"; confirm(A, "Done?") }';
  const { call } = project({ "a.rules": rules });
  const { out } = await call("play a.rules", "yes\n");
  const [, rolled, seed] = /(rolled \d+ \d+).*Done\?.*Seed ([0-9a-f]{32})\./s.exec(out);
  expect(out.split(seed)).toHaveLength(2);
  expect((await call(`play a.rules --seed ${seed}`, "yes\n")).out).toContain(rolled);
});

test("bids made at once are hidden from the next player, though the game has no secret field", async () => {
  const rules =
    'players Ann, Bob\nflow { let bids = [choose(p, "Bid?", [70, 80]) for p in Player]; log "{sum(bids)}" }';
  const { out } = await project({ "a.rules": rules }).call("play a.rules", "\n1\n\n\n");
  expect(out.split("Hand over to Bob")[1]).not.toContain("Ann: 70");
});
