/** A player who picks among face-down options doesn't know what they picked. In an imagined world it may be any of them. */
import type { Machine } from "../machine/machine";
import { Menu, type Picked } from "../machine/menu";
import { itemAt } from "../problem";
import type { List } from "../values/value";

export interface PossiblePick {
  readonly picked: Picked;
  /** It is the one that was picked in one case out of so many. */
  readonly oneIn: number;
}

/** What an action may really be in the position that the machine holds. Mostly that is just itself. */
export function possiblePicks(machine: Machine, picked: Picked): PossiblePick[] {
  const { knowledge, program, question } = machine;
  const { action } = picked;
  if (question?.kind !== "action" || !program.picks[action]?.some(({ offersSecrets }) => offersSecrets))
    return [{ picked, oneIn: 1 }];
  const menu = new Menu(machine, question);
  const picker = knowledge.bitOf(question.player);
  function complete(values: List, oneIn: number): PossiblePick[] {
    const stage = values.length;
    if (stage === picked.values.length || question?.kind !== "action") return [{ picked: { action, values }, oneIn }];
    const asGiven = [...values, picked.values[stage]];
    if (itemAt(knowledge.ofPicks(question, action, asGiven), stage) & picker) return complete(asGiven, oneIn);
    const options = menu.openOptions(action, values);
    return options.flatMap((option) => complete([...values, option], oneIn * options.length));
  }
  return complete([], 1);
}
