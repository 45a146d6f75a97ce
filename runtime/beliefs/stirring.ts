/**
 * A mended world is possible, but mending favours some worlds over others. Stirring evens that out: it makes random
 * changes and keeps each by the rule of Metropolis and Hastings, so that worlds come up as often as they are likely.
 */
import type { Random } from "../machine/random";
import { itemAt } from "../problem";
import { equal, type Value } from "../values/value";
import type { SeatHistory } from "./seat-history";
import { Variation } from "./variation";
import { answersOf, type HiddenAnswer, hasFailed, type World, WorldPlayer } from "./world";

/** A change is made among the latest so many answers. Recent ones matter most, and cost least. */
const REACHES = [12, 48, Number.POSITIVE_INFINITY];
const STIRS = { each: 8, least: 24, most: 160 } as const;

export function stirred(history: SeatHistory, origin: World, start: World, random: Random, work: number): World {
  const player = new WorldPlayer(history);
  let world = start;
  let answers = answersOf(world);
  const stirs = answers.length === 0 ? 0 : Math.min(STIRS.most, STIRS.least + STIRS.each * answers.length);
  for (let stir = 0; stir < stirs && player.work < work; stir++) {
    const reach = itemAt(REACHES, random.below(REACHES.length));
    const among = Math.min(reach, answers.length);
    const places = Array.from({ length: random.below(3) }, () => random.below(among));
    const changes = changesAt(answers, places);
    if (!changes) continue;
    const variation = new Variation(changes, random, true);
    const next = variation.play(player, origin, world, world.moves);
    if (hasFailed(next) || variation.wasForced) continue;
    const nextAnswers = answersOf(next);
    const nextAmong = Math.min(reach, nextAnswers.length);
    const grown = nextAnswers.length - answers.length;
    // A change that couldn't be taken back in the same way would tilt the result.
    const canGoBack = variation.changed === changes.size && places.every((place) => place + grown < nextAmong);
    if (places.length > 0 && !canGoBack) continue;
    const odds = Math.exp(next.evidence - world.evidence + variation.gain) * (among / nextAmong) ** places.length;
    if (random.below(2 ** 30) < odds * 2 ** 30) [world, answers] = [next, nextAnswers];
  }
  return world;
}

/** With no place, every answer is drawn afresh; with one, that answer is; and two exchange their values. */
function changesAt(answers: readonly HiddenAnswer[], places: readonly number[]): Map<HiddenAnswer, Value> | null {
  const [one, other] = places.map((place) => itemAt(answers, place));
  if (!one) return new Map(answers.map((answer) => [answer, undefined]));
  if (!other) return new Map([[one, undefined]]);
  if (equal(one.value, other.value)) return null;
  return new Map([
    [one, other.value],
    [other, one.value],
  ]);
}
