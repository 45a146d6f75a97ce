import { type ReactNode, useMemo } from "react";
import type { BoardView, CellView, View } from "../../../runtime/index";
import { capitalised } from "../../../runtime/index";
import { isBlank, isZero, marksOf, squareOf, tintShapes } from "../../../scene/index";
import { anyOf } from "../../../ui/words";
import { Drawn } from "../parts/drawn";
import { Icon } from "../parts/icons";
import { Badges } from "../parts/token";
import { useTableState } from "../state/context";

interface CaptionProps {
  readonly board: BoardView;
  readonly view: View;
}

/** Says what is pointed at, and what a click on it would do or why it would not. */
export function Caption({ board, view }: CaptionProps): ReactNode {
  const pointed = useTableState((state) => state.pointed);
  const target = useTableState((state) => (pointed === null ? undefined : state.lights.targets.get(pointed)));
  const piece = view.pieces.find(({ id }) => id === pointed);
  const cell = cellOf(view, piece?.cell ?? pointed);
  const label = cell ? (piece ?? cell).label : target?.option.edge?.label;
  const { waiting } = view;
  const actions = waiting.kind === "action" ? waiting.actions.filter(({ name }) => target?.actions.includes(name)) : [];
  const refusal = target?.option.refusal;
  const facts = cell ? [...(piece ? [cell.label] : []), ...factsOf(cell, view)] : [];

  return (
    <div className="board-words" aria-live="polite">
      {label === undefined ? (
        <Legend board={board} />
      ) : (
        <span>
          <strong>{capitalised(label)}</strong>
          {refusal && <span className="board-refusal"> · {refusal}</span>}
          {actions.length > 0 && (
            <span className="board-offer">
              {" "}
              · {capitalised(anyOf(actions.map((action) => action.label.toLowerCase())))}
            </span>
          )}
          {facts.map((fact) => ` · ${fact}`).join("")}
        </span>
      )}
    </div>
  );
}

function cellOf({ boards }: View, id: string | null): CellView | undefined {
  return id === null ? undefined : boards.flatMap(({ cells }) => cells.find((cell) => cell.id === id) ?? [])[0];
}

function factsOf(cell: CellView, view: View): string[] {
  const { areas, links } = view;
  return [
    ...cell.fields
      .filter(({ value }) => !isBlank(value) && !isZero(value) && value.text !== cell.label)
      .map(({ label, value }) => (value.kind === "bool" ? label : `${label} ${value.text}`)),
    ...(cell.look.badges ?? []),
    ...areas.filter((area) => area.cells.includes(cell.id)).map(({ label }) => label),
    ...links.flatMap(({ from, to, look }) => {
      const end = cellOf(view, from === cell.id ? to : to === cell.id ? from : null);
      return end ? [`${look.badges?.join(", ") ?? "leads"} to ${end.label}`] : [];
    }),
  ];
}

function Legend({ board }: { readonly board: BoardView }): ReactNode {
  const { legend } = useMemo(() => marksOf(board), [board]);
  const watcher = useTableState((state) =>
    state.seen.length > 0 ? state.frame?.view.pieces.find(({ id }) => id === state.watcher) : undefined,
  );
  return (
    <>
      <span className="board-named">
        <Icon name={board.look.icon} size={14} />
        {capitalised(board.label)}
      </span>
      <Badges look={board.look} />
      {watcher && (
        <span className="board-key">
          <span className="board-key-seen" /> In sight of {watcher.label}
        </span>
      )}
      {legend.map(({ name, label, doc, tint, usual }) => (
        <span key={name} className="board-key" title={doc ?? undefined}>
          {tint !== null && (
            <svg width={14} height={14} viewBox="-15 -15 30 30" aria-hidden>
              <Drawn shapes={tintShapes(tint, "M-15-15h30v30h-30Z", squareOf(30))} />
            </svg>
          )}
          {tint !== null ? label : usual === null ? `${label}: as written` : `${label}: ${usual} unless written`}
        </span>
      ))}
    </>
  );
}
