/**
 * A lost game outweighs all advice, so where ending the turn may lose it, any idle action looks better. Here such an
 * action is weighed by what it comes to once the turn has been ended after all.
 */
import type { Action } from "../bundle/bundle";
import { itemAt } from "../problem";
import { type Lookahead, type Prospect, type Trial, WON } from "./lookahead";

/** A mean this low has a lost game among its tries. */
const MAY_LOSE = -WON / 1024;

/** The prospects as they are; or, where the best only puts off a loss, weighed anew and with ending the turn first. */
export function withoutStalling(
  lookahead: Lookahead,
  trial: Trial,
  prospects: readonly Prospect[],
  best: Prospect,
): readonly Prospect[] {
  const { actions } = lookahead.machine.program.weave.bundle;
  const exit = prospects.find(({ answer }) => "action" in answer && onlyEndsTurn(itemAt(actions, answer.action)));
  if (!exit || exit.worth > MAY_LOSE || !("action" in exit.answer)) return prospects;
  lookahead.begin(itemAt(trial.samples, 0));
  const present = lookahead.worth(trial.player);
  const isIdle = ({ certainIn, worth }: Prospect): boolean => certainIn !== null && worth <= present;
  if (!isIdle(best)) return prospects;
  const ending = exit.answer;
  const others = prospects.filter((prospect) => prospect !== exit);
  return [exit, ...others.map((other) => (isIdle(other) ? lookahead.weigh(other.answer, trial, ending) : other))];
}

function onlyEndsTurn({ parameters, body }: Action): boolean {
  const deeds = body.filter(({ kind }) => kind !== "log");
  return parameters.length === 0 && deeds.length === 1 && deeds[0]?.kind === "endTurn";
}
