import type { ReactNode } from "react";
import type { LookView, Shown } from "../../../runtime/index";
import { capitalised } from "../../../runtime/index";
import { Tooltip } from "../../../ui/controls/index";
import { colourOf, tinted } from "../parts/colours";
import { Icon } from "../parts/icons";
import { tipFor } from "../parts/tip";
import { useTable, useTableState } from "../state/context";
import { optionId } from "../state/draft";
import { lightOf } from "../state/lights";

const MOST_CARDS = 30;

interface HandProps {
  readonly cards: readonly Shown[];
  /** The player who holds them, if one does. Another's card of the same name is not the one on offer. */
  readonly holder: string | null;
}

export function Hand({ cards, holder }: HandProps): ReactNode {
  const idOf = useCardIds(holder);
  return (
    <span className="hand">
      {cards.slice(0, MOST_CARDS).map((card, place) => (
        <Card key={`${card.text} ${String(place)}`} card={card} id={idOf(card)} />
      ))}
      {cards.length > MOST_CARDS && <span className="table-faint">and {cards.length - MOST_CARDS} more</span>}
    </span>
  );
}

/** Gives the id by which a card is picked, or null where it isn't the deciding player's to pick. */
export function useCardIds(holder: string | null): (card: Shown) => string | null {
  const playable = useTableState((state) => holder === null || holder === state.frame?.deciding);
  return (card) => (playable ? idOfCard(card) : null);
}

function idOfCard(card: Shown): string {
  return "id" in card ? card.id : optionId(card.kind === "row" ? card.name : card.text);
}

export function Card({ card, id }: { readonly card: Shown; readonly id: string | null }): ReactNode {
  const { session } = useTable();
  const light = useTableState((state) => (id === null ? undefined : lightOf(state.lights, id)));
  const refusal = useTableState((state) => state.lights.targets.get(id ?? "")?.option.refusal);
  const look: LookView = ("look" in card && card.look) || {};
  const doc = card.kind === "row" ? card.doc : null;
  return (
    <Tooltip content={tipFor(doc, refusal)}>
      <button
        type="button"
        className="card"
        style={tinted(colourOf(look))}
        data-light={light}
        aria-disabled={light === undefined}
        data-refused={Boolean(refusal) || undefined}
        onClick={(event) => {
          event.stopPropagation();
          if (id !== null) void session.touch(id);
        }}
      >
        <span className="card-face">
          <Icon name={look.icon} size={30} />
        </span>
        {capitalised(card.text)}
      </button>
    </Tooltip>
  );
}
