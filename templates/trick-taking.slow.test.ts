import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Beliefs } from "../runtime/beliefs/beliefs";
import { MoveRunner } from "../runtime/playtest/move-runner";
import { Sight } from "../runtime/views/sight";
import { build } from "../tests/testing/programs";

const bundle = build(readFileSync(join(import.meta.dirname, "trick-taking.rules"), "utf8"));
const suitOf = (card) => card.split(" ").at(-1);

function handsIn(machine, position) {
  machine.load(position);
  const sight = new Sight(machine, { referee: true });
  const handOf = (player) => sight.fields(player).find(({ name }) => name === "hand").value.items;
  return machine.pieces.players.map((player) => handOf(player).map(({ text }) => text));
}

test.each([1, 2, 3])("every imagined world is one that the cards allow, with seed %i", (seed) => {
  const runner = new MoveRunner(bundle, {}, { seed, game: 0, ownDice: false, replaying: false });
  const { machine } = runner.seats;
  const { players } = machine.pieces;
  const minds = players.map((player) => new Beliefs(machine, player, 3, seed));
  let [played, voids, differing] = [[], [], 0];
  for (let moment = runner.open(); moment.played.position.question; ) {
    const truth = handsIn(machine, moment.played.position);
    if (truth.flat().length === 15) [played, voids] = [[], players.map(() => new Set())];
    for (const [seat, mind] of minds.entries()) {
      const worlds = mind.some(moment.played);
      expect(worlds.length).toBeGreaterThanOrEqual(3);
      for (const hands of worlds.map((world) => handsIn(machine, world))) {
        expect(hands[seat]).toEqual(truth[seat]);
        expect(hands.map(({ length }) => length)).toEqual(truth.map(({ length }) => length));
        expect(new Set([...hands.flat(), ...played]).size).toBe(15);
        expect(hands.flatMap((hand, other) => hand.filter((card) => voids[other].has(suitOf(card))))).toEqual([]);
        if (`${hands}` !== `${truth}`) differing++;
      }
    }
    const seat = players.indexOf(moment.played.position.question.player);
    runner.restore(moment);
    moment = runner.answer(moment, runner.seats.answer("random", moment.played, 1));
    const after = handsIn(machine, moment.played.position);
    const card = after.flat().length === 15 ? undefined : truth[seat].find((each) => !after[seat].includes(each));
    if (!card) continue;
    const led = suitOf(played[played.length - (played.length % 3)] ?? card);
    if (suitOf(card) !== led) voids[seat].add(led);
    played.push(card);
  }
  expect(differing).toBeGreaterThan(200);
});
