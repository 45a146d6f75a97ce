import { expect, test } from "vitest";
import { lineUpsOf } from "./tournament";

const won = (mean: number, games = 200) => [{ games, mean, variance: mean * (1 - mean) }];
const training = (learners: number[], greedy: number, { games = 200, search = won(0, 0) } = {}) => ({
  learners: learners.map((mean, index) => ({
    weights: `${index}`,
    againstGreedy: won(mean, games),
    againstPeers: won(mean, games),
  })),
  greedy: won(greedy, games),
  search,
});
const playing = (...trainings) =>
  lineUpsOf(
    trainings,
    trainings.map(() => ["Ann"]),
  ).map(({ teams }) => teams.map(([bot]) => bot.weights ?? bot).join());

test("a learner that another clearly beats gives up its turns", () => {
  expect(playing(training([0.8, 0.3, 0.79, 0.81], 0.5))).toEqual(["0,2,2,3"]);
});

test("a tie goes to the learners, unless it rests on a few games", () => {
  expect(playing(training([0.5, 0.5], 0.5))).toEqual(["0,1"]);
  expect(playing(training([0, 0], 0, { games: 6 }))).toEqual(["greedy,greedy"]);
  expect(playing(training([1, 1], 0, { games: 6 }))).toEqual(["0,1"]);
});

test("search plays only where it is clearly better", () => {
  expect(playing(training([0.5, 0.5], 0.2, { search: won(1, 10) }))).toEqual(["search,search"]);
  expect(playing(training([0.5, 0.5], 0.2, { search: won(0.6, 10) }))).toEqual(["0,1"]);
});

test("both sides of a comparison get the same sort of bot", () => {
  expect(playing(training([0.55, 0.55], 0.5), training([0.1, 0.1], 0.5))).toEqual(["greedy,greedy", "greedy,greedy"]);
});
