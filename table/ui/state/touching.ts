import type { OptionView } from "../../../runtime/index";
import type { Frame } from "../../engine/index";
import { idOf, isOpen, targetsOf } from "./draft";
import type { TableState } from "./state";

/** What a click does, in this order. */
interface Meaning {
  /** The place of an option, in a choice of several. */
  readonly ticks?: number;
  readonly cancels?: true;
  /** Null lets go of the piece that was being looked at. */
  readonly inspects?: string | null;
  readonly picks?: OptionView;
}

/** What a click on the piece, cell, edge or card with this id should do. */
export function meaningOf(id: string, frame: Frame, { drafts, lights }: TableState): Meaning {
  const { waiting, pieces } = frame.view;
  const target = lights.targets.get(id);
  if (waiting.kind === "some" && target) return { ticks: waiting.options.findIndex((option) => idOf(option) === id) };
  const draft = drafts.at(-1);
  const wanted = target !== undefined && isOpen(target.option);
  const asked = wanted && draft?.action !== null;
  if (lights.picked.has(id) && !asked) return { cancels: true };
  // Unless a named action asks for it, a click on another piece that can act takes that one in hand instead.
  const starter = draft && !asked ? targetsOf(frame.branches).get(id) : undefined;
  if (starter?.option.value.kind === "piece" && isOpen(starter.option) && (wanted || !target))
    return { cancels: true, picks: starter.option };
  if (wanted) return { picks: target.option };
  const isOnTable = pieces.some((piece) => piece.id === id);
  const saysWhyNot = !lights.idle || !isOnTable;
  return { inspects: isOnTable ? id : null, picks: saysWhyNot ? target?.option : undefined };
}
