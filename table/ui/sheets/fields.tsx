import { Lock } from "lucide-react";
import { createContext, type ReactNode, use, useState } from "react";
import type { FieldView, Shown } from "../../../runtime/index";
import { isBlank, isZero } from "../../../scene/index";
import { Prose, Tooltip } from "../../../ui/controls/index";
import { Zone } from "../cards/zones";
import { Value } from "../parts/value";
import { Track } from "./track";

/** Whether false, none and empty values are shown too. */
export const ShowsAllContext = createContext(false);

/** A short map of dice or numbers reads best as a row of figures under their names. */
function isFigures(value: Shown): value is Extract<Shown, { kind: "map" }> {
  if (value.kind !== "map" || value.entries.length > 8) return false;
  return value.entries.every(
    (entry) =>
      entry.value.kind === "dice" ||
      entry.value.kind === "number" ||
      (entry.value.text.length < 5 && entry.value.kind === "row"),
  );
}

interface FieldsProps {
  readonly fields: readonly FieldView[];
  /** The player whose they are. */
  readonly holder: string | null;
}

/** Tracks come first, and flags last. */
function rankOf({ track, value }: FieldView): number {
  return track ? 0 : value.kind === "bool" ? 2 : 1;
}

/** Shows the fields that don't hold cards. */
export function Fields({ fields }: Pick<FieldsProps, "fields">): ReactNode {
  const showsAll = use(ShowsAllContext);
  const shown = fields.filter(({ value, cards }) => !cards && (showsAll || !isBlank(value)));
  if (shown.length === 0) return null;
  return (
    <ul className="fields">
      {shown
        .toSorted((a, b) => rankOf(a) - rankOf(b))
        .map((field) => (
          <Field key={field.name} field={field} />
        ))}
    </ul>
  );
}

/** Shows the fields that hold cards. An empty pile keeps its place, unless the pane is `tight`. */
export function Zones({ fields, holder, tight }: FieldsProps & { readonly tight: boolean }): ReactNode {
  const showsAll = use(ShowsAllContext);
  const isShown = ({ cards, pile, value, places, swept }: FieldView): boolean =>
    cards === true && (showsAll || !isBlank(value) || Boolean(places ?? swept) || (pile === true && !tight));
  return fields.filter(isShown).map((field) => <Zone key={field.name} field={field} holder={holder} />);
}

function shapeOf({ value, track }: FieldView): string {
  if (track) return "tracked";
  if (isFigures(value)) return value.entries.every((entry) => entry.value.kind === "dice") ? "dice" : "figures";
  return value.kind === "bool" && value.value ? "flag" : "pair";
}

function Field({ field }: { readonly field: FieldView }): ReactNode {
  const { label, doc, secret, value } = field;
  const changes = useChanges(value.text);
  const docs = [doc, value.kind === "row" ? value.doc : null].filter((text) => text !== null);
  const shape = shapeOf(field);
  return (
    <Tooltip content={docs.length > 0 && <Prose text={docs.join(" ")} />}>
      <li
        key={changes}
        className={`field field-${shape}`}
        data-quiet={isBlank(value) || (isZero(value) && shape !== "tracked") || undefined}
        data-changed={changes > 0 || undefined}
      >
        <span className="field-label">
          {secret && value.kind !== "hidden" && !field.pile && <Lock size={10} aria-label="secret" />}
          {label}
        </span>
        {shape !== "flag" && <FieldValue field={field} />}
      </li>
    </Tooltip>
  );
}

function FieldValue({ field }: { readonly field: FieldView }): ReactNode {
  const { value, track } = field;
  if (isFigures(value)) return <Figures entries={value.entries} />;
  return (
    <>
      {track && value.kind === "number" && <Track track={track} value={value.value} />}
      <span className="field-value">
        <Value value={value} />
        {track && track.least >= 0 && <span className="table-faint">/{track.most}</span>}
      </span>
    </>
  );
}

function Figures({ entries }: Pick<Extract<Shown, { kind: "map" }>, "entries">): ReactNode {
  const starts = new Set(entries.map(({ key }) => key.slice(0, 3)));
  const shortened = (key: string): string =>
    starts.size === entries.length && entries.some((entry) => entry.key.length > 6) ? key.slice(0, 3) : key;
  return (
    <span className="field-figures-row">
      {entries.map(({ key, value }) => (
        <span key={key} title={key}>
          <span className="field-label field-long">{key}</span>
          <span className="field-label field-short">{shortened(key)}</span>
          <span className="field-value">{value.text}</span>
        </span>
      ))}
    </span>
  );
}

/** Counts how often the text has changed, so that each change can flash. */
function useChanges(text: string): number {
  const [seen, setSeen] = useState({ text, changes: 0 });
  if (seen.text !== text) setSeen({ text, changes: seen.changes + 1 });
  return seen.changes;
}
