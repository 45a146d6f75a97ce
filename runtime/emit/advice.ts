/** `advice` gives the sum of the advice for a player, and `guess` runs every guess. */
import type { Span } from "../bundle/code";
import { ADVISED, callsForBots } from "../link/advice";
import { operands, value } from "./expressions";
import type { Output } from "./output";
import { Writer } from "./writer";

export function generateAdvice(out: Output, at: Span): void {
  const advice = new Writer(out, "advice", at);
  advice.parameter(ADVISED);
  advice.leave(["0", ...operands(advice, callsForBots(out.weave, "advice"))].join("+"));
  advice.finish();

  const guess = new Writer(out, "guess", at);
  guess.parameter(ADVISED);
  for (const call of callsForBots(out.weave, "guesses")) guess.do(value(guess, call));
  guess.finish();
}
