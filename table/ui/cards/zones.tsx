/** Piles, hands, markets and places for workers. */
import "./cards.css";
import { type ReactNode, useState } from "react";
import type { FieldView, LookView, PlaceView, Shown, SpreadView } from "../../../runtime/index";
import { Prose, Tooltip } from "../../../ui/controls/index";
import { Token, usePlayerLabel } from "../parts/token";
import { Value } from "../parts/value";
import { useTableState } from "../state/context";
import { Back, Card, Glimpse } from "./card";
import { idOfCard, offerOf } from "./offers";

/** An open pile of more cards than this lies as a stack, unless a look says otherwise. */
const LONGEST_ROW = 10;
/** In a longer row, cards of one name lie together, with their number. */
const MOST_APART = 14;
const MOST_SHOWN = 200;
const MOST_BACKS = 12;

interface ZoneProps {
  readonly field: FieldView;
  /** The player whose it is. */
  readonly holder: string | null;
}

export function Zone({ field, holder }: ZoneProps): ReactNode {
  const { name, value, places, layout, secret, pile, swept, back } = field;
  const [isSpread, setSpread] = useState(false);
  const items = value.kind === "list" ? value.items : value.kind === "none" ? [] : [value];
  const isStack = layout === "stack" || (layout === undefined && pile && !secret && items.length > LONGEST_ROW);
  // A stack opens by itself while the action in hand picks from inside it.
  const isAsked = useTableState(
    (state) =>
      Boolean(isStack) &&
      state.lights.named &&
      state.frame?.view.waiting.kind === "action" &&
      items
        .slice(1)
        .some((card) => card.kind !== "hidden" && offerOf(state, card, { source: name, holder, copy: 0 }).action),
  );
  if (places)
    return (
      places.length > 0 && <Places {...field} places={places} source={holder === null ? null : name} holder={holder} />
    );
  const isClosed = isStack && !isSpread && !isAsked;
  const hasMore = isStack && items.slice(1).some(({ kind }) => kind !== "hidden");
  const count = value.kind === "list" ? items.length : undefined;
  return (
    <>
      <Frame
        {...field}
        holder={holder}
        count={count}
        form={isClosed ? "stack" : "row"}
        tool={
          hasMore && (
            <button type="button" className="table-link" aria-expanded={isSpread} onClick={() => setSpread(!isSpread)}>
              {isSpread ? "Stack" : "Spread"}
            </button>
          )
        }
      >
        {value.kind === "hidden" ? (
          <li>
            <Value value={value} />
          </li>
        ) : items.length === 0 ? (
          <li className="slot slot-empty" aria-label="Empty" />
        ) : (
          <Slots runs={isClosed ? topOf(items) : runsOf(items)} source={name} holder={holder} back={back} />
        )}
      </Frame>
      {swept && (
        <Frame
          name={`last ${name}`}
          label={`Last ${field.label.toLowerCase()}`}
          doc={null}
          holder={holder}
          form="swept"
        >
          {numbered(swept).map(({ card, key }) => (
            <li key={key} className="slot" data-card={idOfCard(card)}>
              <Glimpse card={card} />
            </li>
          ))}
        </Frame>
      )}
    </>
  );
}

interface FrameProps extends Pick<FieldView, "name" | "label" | "doc"> {
  readonly holder: string | null;
  readonly form: "stack" | "row" | "swept" | "places";
  readonly count?: number;
  readonly tool?: ReactNode;
  readonly children: ReactNode;
}

function Frame({ name, label, doc, holder, form, count, tool, children }: FrameProps): ReactNode {
  const whose = usePlayerLabel();
  return (
    <div className="zone" data-form={form} data-zone={`${holder} ${name}`} data-count={count}>
      <div className="zone-head">
        <Tooltip content={doc && <Prose text={doc} />}>
          <span>{label}</span>
        </Tooltip>
        {count !== undefined && <b>{count}</b>}
        {tool}
      </div>
      <ul className="zone-cards" aria-label={holder === null ? label : `${whose(holder)}’s ${label.toLowerCase()}`}>
        {children}
      </ul>
    </div>
  );
}

/** Cards that lie on one another. `copy` counts the earlier runs of the same card. */
interface Run {
  readonly card: Shown;
  readonly key: string;
  readonly copy: number;
  copies: number;
}

function numbered(items: readonly Shown[]): Run[] {
  const counts = new Map<string, number>();
  return items.map((card) => {
    const copy = counts.get(idOfCard(card)) ?? 0;
    counts.set(idOfCard(card), copy + 1);
    return { card, key: `${idOfCard(card)} ${copy}`, copy, copies: 1 };
  });
}

function topOf(items: readonly Shown[]): Run[] {
  return numbered(items.slice(0, 1)).map((run) => ({ ...run, copies: items.length }));
}

/** Many backs lie together where they are next to each other, and in a long row so do all the copies of a card. */
function runsOf(items: readonly Shown[]): Run[] {
  const backs = items.filter(({ kind }) => kind === "hidden").length;
  const runs: Run[] = [];
  const firsts = new Map<string, Run>();
  for (const run of numbered(items)) {
    const last = runs.at(-1);
    const joined =
      run.card.kind === "hidden"
        ? backs > MOST_BACKS && last?.card.kind === "hidden" && last
        : items.length - backs > MOST_APART && firsts.get(idOfCard(run.card));
    if (joined) joined.copies++;
    else firsts.set(idOfCard(run.card), runs[runs.push(run) - 1] ?? run);
  }
  return runs;
}

interface SlotsProps {
  readonly runs: readonly Run[];
  readonly source: string;
  readonly holder: string | null;
  readonly back: LookView | undefined;
}

function Slots({ runs, source, holder, back }: SlotsProps): ReactNode {
  const rest = runs.slice(MOST_SHOWN).reduce((sum, { copies }) => sum + copies, 0);
  return (
    <>
      {runs.slice(0, MOST_SHOWN).map(({ card, key, copy, copies }) => (
        <li
          key={key}
          className="slot"
          data-card={card.kind === "hidden" ? "" : idOfCard(card)}
          data-stacked={copies > 1 || undefined}
        >
          {card.kind === "hidden" ? (
            <span className="card card-back" role="img" aria-label={`${copies} face down`}>
              <Back look={back} />
            </span>
          ) : (
            <Card card={card} source={source} holder={holder} copy={copy} />
          )}
          {copies > 1 && (
            <span className="slot-count" aria-hidden={card.kind === "hidden"}>
              {copies}
            </span>
          )}
        </li>
      ))}
      {rest > 0 && <li className="table-faint">and {rest} more</li>}
    </>
  );
}

interface PlacesProps extends SpreadView {
  readonly source?: string | null;
  readonly holder?: string | null;
}

export function Places({ places, source = null, holder = null, ...named }: PlacesProps): ReactNode {
  return (
    <Frame {...named} holder={holder} form="places">
      {places.slice(0, MOST_SHOWN).map(({ card, stock, workers }) => (
        <li
          key={idOfCard(card)}
          className="slot"
          data-card={idOfCard(card)}
          data-stock={stock ?? undefined}
          data-stacked={(stock ?? 0) > 1 || undefined}
        >
          <Card card={card} source={source} holder={holder} copy={0} />
          {stock !== null && (
            <span className="slot-count">
              {stock}
              <span className="visually-hidden"> left</span>
            </span>
          )}
          {workers && <Workers workers={workers} />}
        </li>
      ))}
    </Frame>
  );
}

function Workers({ workers }: { readonly workers: NonNullable<PlaceView["workers"]> }): ReactNode {
  const labelOf = usePlayerLabel();
  return (
    <span
      className="slot-workers"
      role="img"
      aria-label={workers.length > 0 ? `Workers: ${workers.map(labelOf).join(", ")}` : "No workers"}
    >
      {workers.map((player, place) => (
        <Token key={`${player} ${String(place)}`} player={player} text={[...labelOf(player)][0]} size={32} />
      ))}
    </span>
  );
}
