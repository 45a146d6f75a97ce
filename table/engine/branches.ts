import type { ActionView, OptionView, Seat } from "../../runtime/index";
import type { Branch } from "./api";

/** The options of the stage that follows these picks. */
export type Stages = (action: ActionView, picks: readonly OptionView[]) => readonly OptionView[];

/** The stages remember their answers, since each move of the pointer asks again. So they hold for one position. */
export function stagesOf(seat: Seat): Stages {
  const known = new Map<string, readonly OptionView[]>();
  return ({ name }, picks) => {
    const keys = picks.map(({ key }) => key);
    const asked = JSON.stringify([name, keys]);
    const options = known.get(asked) ?? seat.options(name, keys);
    known.set(asked, options);
    return options;
  };
}

/** Follows the picks through each action, so that a person may click a piece first and name the action later. */
export function branchesOf(stages: Stages, actions: readonly ActionView[], keys: readonly string[]): Branch[] {
  return actions.flatMap((action) => follow(stages, action, keys) ?? []);
}

function follow(stages: Stages, action: ActionView, keys: readonly string[]): Branch | null {
  let branch = branchAt(stages, action, [], action.refusal);
  for (const key of keys) {
    const { picks, options, beyond, refusal } = branch;
    if (picks.length > 0 && refusal !== null) return null;
    const direct = options?.find((option) => option.key === key);
    const picked = direct ?? beyond.find((option) => option.key === key);
    if (!picked) return null;
    const passed = direct ? [] : (options ?? []).filter((option) => option.refusal === null);
    branch = branchAt(stages, action, [...picks, ...passed, picked], picked.refusal ?? refusal);
  }
  return branch;
}

function branchAt(stages: Stages, action: ActionView, picks: readonly OptionView[], refusal: string | null): Branch {
  const left = action.stages.length - picks.length;
  const options = left > 0 ? stages(action, picks) : null;
  const [lone, ...others] = options?.filter((option) => option.refusal === null) ?? [];
  const passable = lone && others.length === 0 && left > 1 && picks.length > 0 && refusal === null;
  const beyond = passable ? stages(action, [...picks, lone]).filter(({ value }) => value.kind === "piece") : [];
  return { action: action.name, refusal, picks, options, beyond };
}
