/** An action in the making. A person may name the action first, or click what it is about and name it later. */
import type { ActionView, Move, OptionView } from "../../../../runtime/index";
import type { Branch } from "../../../worker/table/index";

export interface Draft {
  /** Null while several actions may still be meant. */
  readonly action: string | null;
  readonly picks: readonly OptionView[];
  readonly branches: readonly Branch[];
}

export type Progress = { readonly draft: Draft } | { readonly move: Move };

export interface Stager {
  readonly actions: readonly ActionView[];
  branches(action: string | null, keys: readonly string[]): Promise<readonly Branch[]>;
}

/** A piece or a cell that can be clicked, or that says why not. */
export interface Target {
  readonly option: OptionView;
  /** The actions that it would lead to. */
  readonly actions: readonly string[];
}

export function idOf({ value }: OptionView): string | null {
  return value.kind === "piece" || value.kind === "cell" ? value.id : null;
}

export function isOpen({ refusal }: { readonly refusal: string | null }): boolean {
  return refusal === null;
}

/** By the id of the piece or cell. What one action allows is open, whatever the others say. */
export function targetsOf(branches: readonly Branch[]): Map<string, Target> {
  const targets = new Map<string, Target>();
  for (const branch of [...branches.filter(isOpen), ...branches.filter((each) => !isOpen(each))]) {
    for (const offered of branch.options ?? []) {
      const id = idOf(offered);
      if (id === null) continue;
      const option = { ...offered, refusal: offered.refusal ?? branch.refusal };
      const known = targets.get(id);
      if (isOpen(option)) targets.set(id, { option, actions: [...(known?.actions ?? []), branch.action] });
      else if (!known) targets.set(id, { option, actions: [] });
    }
  }
  return targets;
}

export function withAction(draft: Draft, branch: Branch, stager: Stager): Promise<Progress> {
  return settle(branch, draft.picks, stager);
}

export async function withPick(draft: Draft, option: OptionView, stager: Stager): Promise<Progress> {
  const picks = [...draft.picks, option];
  const branches = await stager.branches(draft.action, keysOf(picks));
  const [only, ...others] = branches.filter(isOpen);
  if (!only || others.length > 0) return { draft: { action: draft.action, picks, branches } };

  // A first click on a piece may be meant only to take it in hand, so it never plays one action among several.
  const takesInHand = draft.action === null && picks.length === 1 && option.value.kind === "piece";
  const staged = stager.actions.filter(({ stages }) => stages.length > 0);
  if (takesInHand && staged.length > 1) return { draft: { action: null, picks, branches } };
  return settle(only, picks, stager);
}

/** Takes a lone option without asking, except at the last stage: nothing is played unseen. */
async function settle(branch: Branch, picks: readonly OptionView[], stager: Stager): Promise<Progress> {
  const { action, options } = branch;
  if (options === null) return { move: { kind: "action", action, keys: keysOf(picks) } };
  const draft: Draft = { action, picks, branches: [branch] };
  const stages = stager.actions.find(({ name }) => name === action)?.stages.length ?? 0;
  const [lone, ...others] = options.filter(isOpen);
  return lone && others.length === 0 && picks.length + 1 < stages ? withPick(draft, lone, stager) : { draft };
}

function keysOf(picks: readonly OptionView[]): string[] {
  return picks.map(({ key }) => key);
}
