import { EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import type { Shown } from "../../../runtime/index";
import { isBlank } from "../../../scene/index";
import { colourOf } from "./colours";
import { Dice } from "./dice";
import { Icon } from "./icons";
import { Badges, PlayerName } from "./token";

const MOST_ITEMS = 40;

export function Value({ value }: { readonly value: Shown }): ReactNode {
  switch (value.kind) {
    case "player":
      return <PlayerName player={value.name} />;
    case "row":
      return (
        <>
          <Icon name={value.look.icon} size={14} colour={colourOf(value.look)} />
          {value.text}
          <Badges look={value.look} />
        </>
      );
    case "roll":
      return value.dice.length > 0 ? <Dice dice={value.dice} /> : value.text;
    case "hidden":
      return (
        <span className="value-hidden">
          <EyeOff size={12} aria-hidden />
          hidden
        </span>
      );
    case "list":
      return <Series items={tallied(value.items)} />;
    case "map":
      return (
        <Series
          items={value.entries.filter((entry) => !isBlank(entry.value))}
          nested={value.entries.some((entry) => entry.value.kind === "list")}
        />
      );
    default:
      return value.text;
  }
}

interface SeriesProps {
  readonly items: readonly { readonly key: string | null; readonly value: Shown; readonly copies?: number }[];
  /** Lists inside it have commas of their own. */
  readonly nested?: boolean;
}

/** Copies of a row, and hidden items, that stand together are counted. */
function tallied(values: readonly Shown[]): SeriesProps["items"] {
  const items: { key: null; value: Shown; copies: number }[] = [];
  for (const value of values) {
    const last = items.at(-1);
    if (
      (value.kind === "row" || value.kind === "hidden") &&
      last?.value.kind === value.kind &&
      last.value.text === value.text
    )
      last.copies++;
    else items.push({ key: null, value, copies: 1 });
  }
  return items;
}

function Series({ items, nested = false }: SeriesProps): ReactNode {
  if (items.length === 0) return "none";
  return (
    <span className="value-series" data-nested={nested || undefined}>
      {items.slice(0, MOST_ITEMS).map(({ key, value, copies = 1 }, index) => (
        <span key={String(index)} title={value.kind === "row" ? (value.doc ?? undefined) : undefined}>
          {key !== null && value.kind !== "bool" && <span className="table-muted">{key}: </span>}
          {key !== null && value.kind === "bool" ? key : <Value value={value} />}
          {copies > 1 && <span className="table-muted"> ×{copies}</span>}
        </span>
      ))}
      {items.length > MOST_ITEMS && <span>and {items.length - MOST_ITEMS} more</span>}
    </span>
  );
}
