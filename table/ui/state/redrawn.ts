/** What a person had begun outlasts an edit to the rules, as far as it is still legal. */
import type { Frame } from "../../engine/index";
import { type Draft, isOpen, keysOf, type Stager } from "./draft";

/** Which actions are legal may differ. Any other question must be the very same. */
export function asksTheSame(before: Frame, after: Frame): boolean {
  const question = ({ moves, curtain, divergence, view: { waiting } }: Frame): string =>
    JSON.stringify([moves, curtain, divergence, waiting.kind === "action" ? [waiting.player, waiting.turn] : waiting]);
  return question(before) === question(after);
}

/** Takes the same steps under the new rules, up to the first that leads nowhere. */
export async function redrafted(drafts: readonly Draft[], branchesOf: Stager["branches"]): Promise<Draft[]> {
  const kept: Draft[] = [];
  for (const draft of drafts) {
    const branches = await branchesOf(draft.action, keysOf(draft.picks));
    if (!branches.some((branch) => isOpen(branch) && (draft.action === null || branch.options !== null))) break;
    kept.push({ ...draft, branches });
  }
  return kept;
}
