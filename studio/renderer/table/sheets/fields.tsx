import { Lock } from "lucide-react";
import { createContext, type ReactNode, use, useState } from "react";
import type { FieldView, Shown } from "../../../../runtime/index";
import { Prose, Tooltip } from "../../controls/index";
import { isBlank, isZero } from "../parts/shown";
import { Value } from "../parts/value";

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

export function Fields({ fields }: { readonly fields: readonly FieldView[] }): ReactNode {
  const showsAll = use(ShowsAllContext);
  const shown = fields.filter(({ value }) => showsAll || !isBlank(value));
  if (shown.length === 0) return null;
  const isFlag = ({ value }: FieldView): boolean => value.kind === "bool";
  return (
    <ul className="fields">
      {[...shown.filter((field) => !isFlag(field)), ...shown.filter(isFlag)].map((field) => (
        <Field key={field.name} field={field} />
      ))}
    </ul>
  );
}

function Field({ field: { label, doc, secret, value } }: { readonly field: FieldView }): ReactNode {
  const changes = useChanges(value.text);
  const docs = [doc, value.kind === "row" ? value.doc : null].filter((text) => text !== null);
  const tip = docs.length > 0 && <Prose text={docs.join(" ")} />;
  const shape = isFigures(value) ? "figures" : value.kind === "bool" && value.value ? "flag" : "pair";
  return (
    <Tooltip content={tip}>
      <li
        key={changes}
        className={`field field-${shape}`}
        data-quiet={isBlank(value) || isZero(value) || undefined}
        data-changed={changes > 0 || undefined}
      >
        <span className="field-label">
          {secret && value.kind !== "hidden" && <Lock size={10} aria-label="secret" />}
          {label}
        </span>
        {isFigures(value) ? (
          <Figures entries={value.entries} />
        ) : (
          shape === "pair" && (
            <span className="field-value">
              <Value value={value} />
            </span>
          )
        )}
      </li>
    </Tooltip>
  );
}

function Figures({ entries }: Pick<Extract<Shown, { kind: "map" }>, "entries">): ReactNode {
  return (
    <span className="field-figures-row">
      {entries.map(({ key, value }) => (
        <span key={key} title={key}>
          <span className="field-label">{key}</span>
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
