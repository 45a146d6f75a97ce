import { type ReactNode, useState } from "react";
import type { Shown } from "../../../runtime/index";
import { Card, useCardIds } from "./hand";

/** Of a pile that nobody holds, so many are laid out until the rest are asked for. */
const FIRST_SHOWN = 6;
const MOST_SHOWN = 200;

interface PileProps {
  readonly items: readonly Shown[];
  readonly holder: string | null;
}

/** Top first. Items that the viewer doesn't know lie together face down, with their number. */
export function Pile({ items, holder }: PileProps): ReactNode {
  const idOf = useCardIds(holder);
  const [isSpread, setSpread] = useState(false);
  const runs = runsOf(items);
  const shown = runs.slice(0, isSpread ? MOST_SHOWN : holder === null ? FIRST_SHOWN : 5 * FIRST_SHOWN);
  const rest = runs.slice(shown.length).reduce((sum, { copies }) => sum + copies, 0);
  return (
    <span className="hand">
      {shown.map(({ item, place, copies }) =>
        item.kind === "hidden" ? (
          <span
            key={place}
            className="card card-back"
            role="img"
            aria-label={`${copies} face down`}
            data-stacked={copies > 1 || undefined}
          >
            {copies}
          </span>
        ) : (
          <Card key={`${item.text} ${place}`} card={item} id={idOf(item)} />
        ),
      )}
      {(rest > 0 || isSpread) && (
        <button type="button" className="table-link" onClick={() => setSpread(!isSpread)}>
          {isSpread ? "Fewer" : `and ${rest} more`}
        </button>
      )}
    </span>
  );
}

function runsOf(items: readonly Shown[]): { item: Shown; place: number; copies: number }[] {
  const runs: ReturnType<typeof runsOf> = [];
  for (const [place, item] of items.entries()) {
    const last = runs.at(-1);
    if (item.kind === "hidden" && last?.item.kind === "hidden") last.copies++;
    else runs.push({ item, place, copies: 1 });
  }
  return runs;
}
