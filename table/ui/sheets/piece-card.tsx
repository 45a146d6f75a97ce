import { ChevronDown, ChevronRight } from "lucide-react";
import { type MouseEvent, memo, type ReactNode, useEffect, useRef, useState } from "react";
import { shallow } from "zustand/shallow";
import type { FieldView, PieceView } from "../../../runtime/index";
import { capitalised } from "../../../runtime/index";
import { nameBeside } from "../../../scene/index";
import { tinted } from "../parts/colours";
import { Icon } from "../parts/icons";
import { Badges, PieceToken, usePlayerColour } from "../parts/token";
import { useTable, useTableState } from "../state/context";
import { lightOf } from "../state/lights";
import { Fields, Zones } from "./fields";
import { type Card, piecesIn } from "./grouping";

interface PieceCardProps {
  readonly card: Card;
  /** A card that folds shows only its name, its badges and its main track, until its piece acts or it is opened. */
  readonly folds: boolean;
  /** The label of a piece that it stands under, and may be called after. */
  readonly under: string | undefined;
}

/** Each move groups the pieces anew, but leaves most of them as they were. */
export const PieceCard = memo(
  Sheet,
  (a, b) =>
    a.folds === b.folds && a.under === b.under && a.card.piece === b.card.piece && shallow(a.card.held, b.card.held),
);

function Sheet({ card: { piece, held }, folds, under }: PieceCardProps): ReactNode {
  const active = useTableState((state) => state.inspected === piece.id || state.lights.actors.has(piece.id));
  const [flipped, setFlipped] = useState<{ readonly active: boolean } | null>(null);
  const open = !folds || active !== (flipped?.active === active);
  const fields = fieldsWorthShowing(
    piece,
    held.map(({ id }) => id),
  );
  const Chevron = open ? ChevronDown : ChevronRight;
  const fold = folds && (
    <button
      type="button"
      className="sheet-fold"
      aria-label={`Sheet of ${piece.label}`}
      aria-expanded={open}
      onClick={(event) => {
        event.stopPropagation();
        setFlipped(flipped?.active === active ? null : { active });
      }}
    >
      <Chevron size={13} aria-hidden />
    </button>
  );
  return (
    <Pickable piece={piece} under={under} className="sheet" active={active} tools={fold}>
      <Fields fields={open ? fields : gistOf(fields)} />
      {open && (
        <div className="zones">
          <Zones fields={fields} holder={piece.owner} tight />
        </div>
      )}
      {open && held.length > 0 && (
        <ul className="sheet-held">
          {held.map((item) => (
            <Pickable key={item.id} piece={item} under={piece.label} className="sheet-item">
              <Fields fields={fieldsWorthShowing(item, [piece.id])} />
              <Zones fields={item.fields} holder={piece.owner} tight />
            </Pickable>
          ))}
        </ul>
      )}
    </Pickable>
  );
}

/** The tracks on its token, or else its first. */
function gistOf(fields: readonly FieldView[]): FieldView[] {
  const tracks = fields.flatMap(({ track, ...field }) => (track ? [{ ...field, track }] : []));
  const onToken = tracks.filter(({ track }) => track.onToken);
  return onToken.length > 0 ? onToken : tracks.slice(0, 1).filter(({ track }) => track.most > 1);
}

/** The sheet of the piece that the pointer is on, over the board. */
export function Peek({ piece }: { readonly piece: PieceView }): ReactNode {
  return (
    <div className="sheet" style={tinted(usePlayerColour(piece.owner))} aria-hidden>
      <header>
        <span className="sheet-name">
          <PieceToken piece={piece} size={24} />
          {capitalised(piece.label)}
        </span>
        <Badges look={piece.look} />
      </header>
      <Fields fields={fieldsWorthShowing(piece, [])} />
    </div>
  );
}

/** Leaves out what is said already: the owner, the name, the place, and the ties to the pieces drawn with it. */
function fieldsWorthShowing(piece: PieceView, drawnWith: readonly string[]): FieldView[] {
  return piece.fields.filter(({ name, value, secret }) => {
    if (name === "owner" && value.kind === "player") return false;
    if (name === "footprint" && piece.cell !== null) return false;
    if (value.kind === "cell" && value.id === piece.cell) return false;
    if ((value.kind === "text" || name === "name") && value.text === piece.label && !secret) return false;
    const ties = piecesIn(value);
    const isHolding = value.kind === "list" || piece.fields.slice(0, 2).some((field) => field.name === name);
    return !(isHolding && ties.length > 0 && ties.every((id) => drawnWith.includes(id)));
  });
}

interface PickableProps {
  readonly piece: PieceView;
  readonly under: string | undefined;
  readonly className: "sheet" | "sheet-item";
  readonly active?: boolean;
  readonly tools?: ReactNode;
  readonly children: ReactNode;
}

function Pickable({ piece, under, className, active = false, tools, children }: PickableProps): ReactNode {
  const { session } = useTable();
  const light = useTableState((state) => lightOf(state.lights, piece.id));
  const answers = useTableState((state) => state.lights.targets.has(piece.id) || state.lights.picked.has(piece.id));
  const refusal = useTableState((state) => state.lights.targets.get(piece.id)?.option.refusal ?? undefined);
  const pointed = useTableState((state) => state.pointed === piece.id);
  const colour = usePlayerColour(piece.owner);
  const element = useRef<HTMLLIElement>(null);
  const inspected = useTableState((state) => state.inspected === piece.id);
  // A sheet that opens for its turn is brought into sight. One that is always open leaves the others where they are.
  const wanted = inspected || (active && Boolean(tools)) || light === "picked";
  useEffect(() => {
    if (wanted) element.current?.scrollIntoView({ block: "nearest" });
  }, [wanted]);

  const onClick = (event: MouseEvent): void => {
    // Gear that has no part in the question leaves the click to its holder.
    if (className === "sheet-item" && !answers) return;
    event.stopPropagation();
    void session.touch(piece.id);
  };
  const hasToken = className === "sheet" && (piece.cell !== null || (piece.look.icon ?? piece.look.art) !== undefined);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the name is a button, and its clicks arrive here.
    <li
      ref={element}
      className={className}
      style={className === "sheet" && piece.owner !== null ? tinted(colour) : undefined}
      data-light={light}
      data-active={active || undefined}
      data-pointed={(pointed && (light !== undefined || piece.cell !== null)) || undefined}
      onClick={onClick}
      onPointerEnter={() => session.point(piece.id)}
      onPointerLeave={() => session.point(null)}
    >
      <header>
        <button
          type="button"
          className="sheet-name"
          disabled={!answers && piece.cell === null}
          aria-pressed={light === "picked"}
          title={refusal}
        >
          {hasToken ? <PieceToken piece={piece} size={22} /> : <Icon name={piece.look.icon} size={13} />}
          {nameBeside(under, piece.label)}
        </button>
        <Badges look={piece.look} />
        {tools}
      </header>
      {children}
    </li>
  );
}
