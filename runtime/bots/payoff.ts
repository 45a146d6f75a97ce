import { callsForBots, hasScores, playsForScore } from "../link/advice";
import { HEADER } from "../link/layout";
import type { Machine } from "../machine/machine";
import { asNumber } from "../values/value";

/**
 * Gives a way to tell what the machine's game came to for a player: 1 for a win, a half for a tie, and 0 for a loss or a
 * game that never ended. Where the rules `play for score`, it is that score.
 */
export function payoffsIn(machine: Machine): (player: number) => number {
  const { weave } = machine.program;
  if (playsForScore(weave) && hasScores(weave))
    return (player) => (isSetUp(machine) ? asNumber(machine.query("score", [player])) : 0);
  return (player) => {
    if (!machine.isOver || machine.isLost) return 0;
    const winners = machine.word(HEADER.winners);
    return winners === 0 ? 0.5 : (winners >> machine.pieces.seatOf(player)) & 1;
  };
}

/** Gives a way to tell how well a player stands by the rules' own word: by the one that is preferred, or else the other. */
export function standingsIn(
  machine: Machine,
  preferred: "advice" | "score" = "advice",
): ((player: number) => number) | null {
  const { weave } = machine.program;
  const has = { advice: callsForBots(weave, "advice").length > 0, score: hasScores(weave) };
  const routine = ([preferred, "advice", "score"] as const).find((each) => has[each]) ?? null;
  return routine && ((player) => (isSetUp(machine) ? asNumber(machine.query(routine, [player])) : 0));
}

/** Until the setup is through, advice and scores could read a state that has no value yet. */
function isSetUp(machine: Machine): boolean {
  return machine.word(HEADER.statesReady) === machine.layout.states.size;
}
