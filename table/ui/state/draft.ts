/** An action in the making. A person may name the action first, or click what it is about and name it later. */
import type { ActionView, Move, OptionView } from "../../../runtime/index";
import type { Branch, Frame } from "../../engine/index";

export interface Draft {
  /** This is null while several actions may still be meant. */
  readonly action: string | null;
  readonly picks: readonly OptionView[];
  readonly branches: readonly Branch[];
}

export type Progress = { readonly draft: Draft } | { readonly move: Move } | { readonly refusal: string | null };

/** An edit may take away what was clicked while the click is on its way. */
const GONE = "the rules no longer offer that";

export interface Stager {
  readonly actions: readonly ActionView[];
  branches(action: string | null, keys: readonly string[]): Promise<readonly Branch[]>;
}

/** Something that can be clicked, or that says why not. */
export interface Target {
  readonly option: OptionView;
  /** The actions that it would lead to. */
  readonly actions: readonly string[];
}

/** The id of the piece, cell or edge. Any other option, such as a card, goes by its key. */
export function idOf({ key, value }: Pick<OptionView, "key" | "value">): string {
  return "id" in value ? value.id : optionId(key);
}

export function optionId(key: string): string {
  return `option ${key}`;
}

export function isOpen({ refusal }: { readonly refusal: string | null }): boolean {
  return refusal === null;
}

/** The targets are keyed by `idOf`. What one action allows is open, whatever the others say. */
export function targetsOf(branches: readonly Branch[]): Map<string, Target> {
  const targets = new Map<string, Target>();
  for (const branch of [...branches.filter(isOpen), ...branches.filter((each) => !isOpen(each))]) {
    for (const offered of [...(branch.options ?? []), ...branch.beyond]) {
      const id = idOf(offered);
      const option = { ...offered, refusal: offered.refusal ?? branch.refusal };
      const known = targets.get(id);
      if (isOpen(option)) targets.set(id, { option, actions: [...(known?.actions ?? []), branch.action] });
      else if (!known) targets.set(id, { option, actions: [] });
    }
  }
  return targets;
}

/** The only action on offer, if it starts with options that can't be clicked on a board or a sheet of their own. */
export function plainStart({ branches: [only, ...others], view }: Frame): Branch | undefined {
  const isPlain = ({ value }: OptionView): boolean =>
    value.kind === "piece"
      ? !view.pieces.some(({ id, isCard, cell }) => id === value.id && (!isCard || cell !== null))
      : !("id" in value);
  return only && others.length === 0 && isOpen(only) && only.options?.every(isPlain) ? only : undefined;
}

export async function withPick(draft: Draft, option: OptionView, stager: Stager): Promise<Progress> {
  const { refusal } = targetsOf(draft.branches).get(idOf(option))?.option ?? { refusal: GONE };
  if (refusal !== null) return { refusal };
  const progress = await narrowed(draft, option, stager);
  // The click on the board was the decision. A lone detail that follows it, such as the one weapon, needs no other.
  const detail = "draft" in progress && "id" in option.value ? loneOption(progress.draft) : undefined;
  const isNext = "draft" in progress && progress.draft.picks.at(-1)?.key === option.key;
  return detail && isNext && !("id" in detail.value) ? narrowed(progress.draft, detail, stager) : progress;
}

/** Picks the thing with this id, for one action or for any. */
export async function withTarget(draft: Draft, id: string, action: string | null, stager: Stager): Promise<Progress> {
  const branches = draft.branches.filter((branch) => action === null || branch.action === action);
  const target = targetsOf(branches).get(id);
  return target ? withPick({ ...draft, action, branches }, target.option, stager) : { refusal: GONE };
}

export async function withName(draft: Draft, action: string, stager: Stager): Promise<Progress> {
  const branch = draft.branches.find((each) => each.action === action);
  return branch && isOpen(branch) ? withAction(branch, stager) : { refusal: branch?.refusal ?? GONE };
}

async function narrowed(draft: Draft, option: OptionView, stager: Stager): Promise<Progress> {
  const picks = [...draft.picks, option];
  const branches = await stager.branches(draft.action, keysOf(picks));
  const [only, ...others] = branches.filter(isOpen);
  if (!only || others.length > 0) return { draft: { action: draft.action, picks, branches } };

  // A first click on a piece or a card may be meant only to take it in hand, so it never plays one action among several.
  const takesInHand = draft.action === null && picks.length === 1 && ["piece", "row"].includes(option.value.kind);
  const staged = stager.actions.filter(({ stages }) => stages.length > 0);
  if (takesInHand && staged.length > 1) return { draft: { action: null, picks, branches } };
  return withAction(only, stager);
}

/** Takes a lone option without asking, except at the last stage: nothing is played unseen. */
async function withAction(branch: Branch, stager: Stager): Promise<Progress> {
  const { action, picks, options } = branch;
  if (options === null) return { move: { kind: "action", action, keys: keysOf(picks) } };
  const draft: Draft = { action, picks, branches: [branch] };
  const stages = stager.actions.find(({ name }) => name === action)?.stages.length ?? 0;
  const [lone, ...others] = options.filter(isOpen);
  return lone && others.length === 0 && picks.length + 1 < stages ? narrowed(draft, lone, stager) : { draft };
}

/** The one thing left to pick, where that is all that stands between a draft and its move. */
function loneOption({ action, branches }: Draft): OptionView | undefined {
  const [lone, ...others] = branches.flatMap(({ options }) => options?.filter(isOpen) ?? []);
  return action !== null && others.length === 0 ? lone : undefined;
}

export function keysOf(picks: readonly OptionView[]): string[] {
  return picks.map(({ key }) => key);
}
