import { type MouseEvent, type ReactNode, useEffect, useRef } from "react";
import type { FieldView, PieceView } from "../../../../runtime/index";
import { Token } from "../parts/token";
import { initials } from "../parts/words";
import { useTable, useTableState } from "../state/context";
import { lightOf } from "../state/lights";
import { Fields } from "./fields";
import { type Card, piecesIn } from "./grouping";

export function PieceCard({ card: { piece, held } }: { readonly card: Card }): ReactNode {
  const heldIds = held.map(({ id }) => id);
  return (
    <Pickable piece={piece} className="sheet">
      <Fields fields={fieldsWorthShowing(piece, heldIds)} />
      {held.length > 0 && (
        <ul className="sheet-held">
          {held.map((item) => (
            <Pickable key={item.id} piece={item} className="sheet-item">
              <Fields fields={fieldsWorthShowing(item, [piece.id])} />
            </Pickable>
          ))}
        </ul>
      )}
    </Pickable>
  );
}

/** Leaves out what the card says already: the owner, the name, and the ties to the pieces drawn with it. */
function fieldsWorthShowing(piece: PieceView, drawnWith: readonly string[]): FieldView[] {
  return piece.fields.filter(({ name, value, secret }) => {
    if (name === "owner" && value.kind === "player") return false;
    if (value.kind === "text" && value.text === piece.label && !secret) return false;
    const ties = piecesIn(value);
    const isHolding = value.kind === "list" || piece.fields.slice(0, 2).some((field) => field.name === name);
    return !(isHolding && ties.length > 0 && ties.every((id) => drawnWith.includes(id)));
  });
}

interface PickableProps {
  readonly piece: PieceView;
  readonly className: "sheet" | "sheet-item";
  readonly children: ReactNode;
}

function Pickable({ piece, className, children }: PickableProps): ReactNode {
  const { session } = useTable();
  const light = useTableState((state) => lightOf(state.lights, piece.id));
  const answers = useTableState((state) => state.lights.targets.has(piece.id) || state.lights.picked.has(piece.id));
  const refusal = useTableState((state) => state.lights.targets.get(piece.id)?.option.refusal ?? undefined);
  const pointed = useTableState((state) => state.pointed === piece.id);
  const element = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (light === "picked") element.current?.scrollIntoView({ block: "nearest" });
  }, [light]);

  const onClick = (event: MouseEvent): void => {
    // Gear that has no part in the question leaves the click to its holder.
    if (className === "sheet-item" && !answers) return;
    event.stopPropagation();
    void session.touch(piece.id);
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the name is a button, and its clicks arrive here.
    <li
      ref={element}
      className={className}
      data-light={light}
      data-pointed={(pointed && (light !== undefined || piece.cell !== null)) || undefined}
      onClick={onClick}
      onPointerEnter={() => session.point(piece.id)}
      onPointerLeave={() => session.point(null)}
    >
      <button
        type="button"
        className="sheet-name"
        disabled={!answers}
        aria-pressed={light === "picked"}
        title={refusal}
      >
        {className === "sheet" && piece.cell !== null && (
          <Token player={piece.owner} text={initials(piece.label)} size={20} />
        )}
        {piece.label}
      </button>
      {children}
    </li>
  );
}
