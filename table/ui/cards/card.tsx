import { memo, type ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { deltaOf, type LookView, type Shown } from "../../../runtime/index";
import { backScene, faceInWords, faceScene, titleOf } from "../../../scene/index";
import { clickAt, startDrag } from "../parts/dragging";
import { Picture } from "../parts/drawn";
import { useTable, useTableState } from "../state/context";
import { idOfCard, type Lying, offerOf } from "./offers";
import { useZoom } from "./zoom";

export const Card = memo(function Card({ card, ...lying }: Lying & { readonly card: Shown }): ReactNode {
  const { session } = useTable();
  const { light, refusal, action, tick } = useTableState(useShallow((state) => offerOf(state, card, lying)));
  const zoom = useZoom(card, refusal);
  const id = idOfCard(card);
  const pick = async (): Promise<void> => {
    if (tick !== undefined) session.tick(tick);
    else if (action !== undefined) await session.pickFor(action, id);
    else if (refusal !== undefined) await session.refuse(refusal);
    else if (light !== undefined || "id" in card) await session.touch(id);
  };
  return (
    <>
      <button
        type="button"
        className="card"
        aria-label={titleOf(card)}
        aria-description={[refusal, faceInWords(card)].filter(Boolean).join(" · ") || undefined}
        aria-disabled={light === undefined}
        data-light={light}
        data-refused={refusal !== undefined || undefined}
        {...zoom.handlers}
        onPointerEnter={(event) => {
          zoom.handlers.onPointerEnter?.(event);
          if (light !== undefined) session.point(id);
        }}
        onPointerLeave={(event) => {
          zoom.handlers.onPointerLeave?.(event);
          session.point(null);
        }}
        onPointerDown={(event) => {
          zoom.handlers.onPointerDown?.(event);
          if (light === undefined || tick !== undefined) return;
          const [element, home] = [event.currentTarget, event.currentTarget.closest(".zone")];
          let lifted = Promise.resolve(light === "picked");
          startDrag(event, {
            ghostOf: element,
            begin: () => {
              if (light !== "picked") lifted = session.lift(id, action);
            },
            drop: async (point) => {
              if (home?.contains(document.elementFromPoint(point.clientX, point.clientY))) return;
              if (await lifted) clickAt(point);
              else await pick();
            },
          });
        }}
        onClick={(event) => {
          event.stopPropagation();
          if (!zoom.wasHeld()) void pick();
        }}
      >
        <Face card={card} />
      </button>
      {zoom.large}
    </>
  );
});

/** A card that is only to be looked at. */
export function Glimpse({ card }: { readonly card: Shown }): ReactNode {
  const zoom = useZoom(card);
  return (
    <span className="card" role="img" aria-label={titleOf(card)} {...zoom.handlers}>
      <Face card={card} />
      {zoom.large}
    </span>
  );
}

/** When a card leaves a hand, those after it come as new objects. They look the same, and are not set again. */
export const Face = memo(
  function Face({ card }: { readonly card: Shown }): ReactNode {
    return <Picture className="card-face" scene={faceScene(card)} />;
  },
  (before, after) => deltaOf(before.card, after.card) === null,
);

export const Back = memo(function Back({ look }: { readonly look: LookView | undefined }): ReactNode {
  return <Picture className="card-face" scene={backScene(look ?? {})} />;
});
