import type { ReactNode } from "react";
import type { CellView, PieceView, View } from "../../../../runtime/index";
import { isBlank } from "../parts/shown";
import { anyOf, capitalised } from "../parts/words";
import { useTableState } from "../state/context";
import { CELL } from "./geometry";
import { Tint } from "./layers";
import type { LegendEntry } from "./marks";

interface CaptionProps {
  readonly cell: CellView;
  readonly piece: PieceView | undefined;
  readonly view: View;
}

/** Says what is pointed at, and what a click on it would do or why it would not. */
export function Caption({ cell, piece, view: { waiting } }: CaptionProps): ReactNode {
  const target = useTableState((state) => state.lights.targets.get((piece ?? cell).id));
  const actions = waiting.kind === "action" ? waiting.actions.filter(({ name }) => target?.actions.includes(name)) : [];
  const facts = cell.fields
    .filter(({ value }) => !isBlank(value))
    .map(({ label, value }) => (value.kind === "bool" ? label : `${label} ${value.text}`));
  const refusal = target?.option.refusal;
  return (
    <span>
      <strong>{(piece ?? cell).label}</strong>
      {refusal && <span className="board-refusal"> · {refusal}</span>}
      {actions.length > 0 && (
        <span className="board-offer"> · {capitalised(anyOf(actions.map(({ label }) => label.toLowerCase())))}</span>
      )}
      {[...(piece ? [cell.label] : []), ...facts].map((fact) => ` · ${fact}`).join("")}
    </span>
  );
}

export function Legend({
  name,
  entries,
}: {
  readonly name: string;
  readonly entries: readonly LegendEntry[];
}): ReactNode {
  return (
    <>
      <span>{name}</span>
      {entries.map(({ name: field, label, doc, tint, usual }) => (
        <span key={field} className="board-key" title={doc ?? undefined}>
          {tint !== null && (
            <svg width={14} height={14} viewBox={`0 0 ${CELL} ${CELL}`} aria-hidden>
              <Tint tint={tint} />
            </svg>
          )}
          {tint !== null ? label : usual === null ? `written: ${label}` : `${label}: ${usual} unless written`}
        </span>
      ))}
    </>
  );
}
