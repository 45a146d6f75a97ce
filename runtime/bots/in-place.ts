import { NO_ACTION } from "../emit/program";
import type { Autoplay } from "../machine/autoplay";
import type { ChoiceQuestion } from "../machine/choices";
import type { Answerers, Machine } from "../machine/machine";
import type { Answer } from "../machine/menu";
import type { ActionQuestion } from "../machine/position";
import type { Chance } from "../machine/random";

/** Lets bots that try no moves play a whole game without a pause. */
export function answeringInPlace(
  machine: Machine,
  autoplay: Autoplay,
  chance: Chance,
  decide: (question: ActionQuestion | ChoiceQuestion) => Answer | null,
): Answerers {
  return {
    chance,
    chooser(choice, lone) {
      if (lone !== undefined) return lone;
      autoplay.countChoice();
      const answer = decide(choice);
      return answer && "value" in answer ? answer.value : undefined;
    },
    actor(question) {
      const answer = decide(question);
      if (!answer || "value" in answer) return NO_ACTION;
      for (let stage = 0; stage < answer.values.length; stage++) machine.picked[stage] = answer.values[stage];
      return answer.action;
    },
  };
}
