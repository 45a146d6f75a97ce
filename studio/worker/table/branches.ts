import type { ActionView, Playtest } from "../../../runtime/index";
import type { Branch } from "./api";

/** Follows the picks through each action, so that a person may click a piece first and name the action later. */
export function branchesOf(playtest: Playtest, actions: readonly ActionView[], keys: readonly string[]): Branch[] {
  return actions.flatMap((action) => follow(playtest, action, keys) ?? []);
}

function follow(playtest: Playtest, action: ActionView, keys: readonly string[]): Branch | null {
  if (keys.length > action.stages.length) return null;
  let refusal = action.refusal;
  for (const [stage, key] of keys.entries()) {
    if (stage > 0 && refusal !== null) return null;
    const picked = playtest.options(action.name, keys.slice(0, stage)).find((option) => option.key === key);
    if (!picked) return null;
    refusal = picked.refusal ?? refusal;
  }
  const complete = keys.length === action.stages.length;
  return { action: action.name, refusal, options: complete ? null : playtest.options(action.name, keys) };
}
