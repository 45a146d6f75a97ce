/** An example, in the game's own words, of how a move comes to end differently under two sets of rules. */
import { evenAnswer, validAnswer } from "../machine/choices";
import type { LogLine } from "../machine/log-line";
import type { Picked } from "../machine/menu";
import { Random } from "../machine/random";
import type { Moment } from "./move-runner";

const TRIES = 6;
const MOST_CHOICES = 50;

/** A position, and a move that is legal in it. */
export type Start = readonly [Moment, Picked];

/** What is said just before and after the two logs part, with the same dice. It is empty if they didn't in a few tries. */
export function storyOf(without: Start, withIt: Start): string[] {
  for (let seed = 0; seed < TRIES; seed++) {
    const [before, after] = [logOf(without, seed), logOf(withIt, seed)];
    const said = (log: readonly LogLine[]): string[] => log.flatMap(({ kind, text }) => (kind === "say" ? text : []));
    const [old, fresh] = [said(before), said(after)];
    const parting = fresh.findIndex((text, index) => text !== old[index]);
    if (parting >= 0) return fresh.slice(Math.max(0, parting - 1), parting + 1);
  }
  return [];
}

function logOf([start, picked]: Start, seed: number): LogLine[] {
  const { runner } = start;
  const random = new Random().seed(seed, 0, 0);
  const from = { ...start, streams: start.streams.map((_, stream) => new Random().seed(seed, 1, stream).state) };
  runner.restore(from);
  const moments = [runner.answer(from, picked)];
  for (const moment of moments) {
    const { question } = runner.restore(moment);
    if (!question || !("prompt" in question) || moments.length > MOST_CHOICES) break;
    const value =
      question.usually === undefined ? evenAnswer(question, random) : validAnswer(question, question.usually);
    moments.push(runner.answer(moment, { value }));
  }
  return moments.flatMap(({ log }) => log.flatMap(({ line, isRepeat }) => (isRepeat ? [] : line)));
}
