import { Crosshair, Plus, X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { type Form, LIMITS, type Typed } from "../../../runtime/index";
import { Button, IconButton, Select } from "../../../ui/controls/index";
import { useTable, useTableState } from "../state/context";

const NONE = "(none)";

interface ValueInputProps {
  readonly label: string;
  readonly form: Form;
  readonly value: Typed;
  /** Called once a value is whole, and not for each letter. */
  readonly onChange: (value: Typed) => void;
}

/** Gives null where there is no plain first value, as for a place. */
export function firstValue(form: Form): Typed {
  if (form.kind === "one") return form.options[0]?.key ?? null;
  if (form.kind === "map") return form.keys.map(() => firstValue(form.item));
  return { number: 0, bool: false, text: "", dice: "d6", list: [], place: null, fixed: null }[form.kind];
}

export function ValueInput(props: ValueInputProps): ReactNode {
  const { label, form, value, onChange } = props;
  switch (form.kind) {
    case "number":
    case "text":
    case "dice":
      return <TypedInput key={String(value)} {...props} />;
    case "bool":
      return (
        <input type="checkbox" aria-label={label} checked={value === true} onChange={() => onChange(value !== true)} />
      );
    case "one": {
      const options = form.options.map(({ key, text }) => ({ value: key, label: text }));
      return (
        <Select
          label={label}
          value={typeof value === "string" ? value : NONE}
          options={form.optional || value === null ? [{ value: NONE, label: "none" }, ...options] : options}
          onChange={(key) => onChange(key === NONE ? null : key)}
        />
      );
    }
    case "place":
      return <PlaceInput {...props} />;
    case "list":
    case "map":
      return <ItemsInput {...props} form={form} />;
    case "fixed":
      return <span className="table-muted">{String(value ?? "none")}</span>;
  }
}

function TypedInput({ label, form, value, onChange }: ValueInputProps): ReactNode {
  const given = value === null ? "" : String(value);
  const [text, setText] = useState(given);
  const isNone = text.trim() === "" && form.optional;
  const isValid = form.kind !== "number" || isNone || /^\s*-?\d{1,9}\s*$/.test(text);
  const commit = (): void => {
    if (text !== given && isValid) onChange(isNone ? null : form.kind === "number" ? Number(text) : text);
  };
  return (
    <input
      className="input"
      aria-label={label}
      aria-invalid={!isValid}
      data-short={form.kind !== "text" || undefined}
      inputMode={form.kind === "number" ? "numeric" : "text"}
      maxLength={LIMITS.typedText}
      placeholder={form.optional ? "none" : undefined}
      value={text}
      onChange={(event) => setText(event.target.value)}
      onBlur={commit}
      onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
    />
  );
}

function PlaceInput({ label, form, value, onChange }: ValueInputProps): ReactNode {
  const { session } = useTable();
  const [taker, setTaker] = useState<((cell: string) => void) | null>(null);
  const waits = useTableState((state) => taker !== null && state.placing === taker);
  const view = useTableState((state) => state.frame?.view);
  useEffect(() => () => session.place(null), [session]);
  const name = view?.boards.flatMap(({ cells }) => cells.find(({ id }) => id === value)?.label ?? [])[0];
  const begin = (): void => {
    setTaker(() => onChange);
    session.place(waits ? null : onChange);
  };
  return (
    <span className="referee-item">
      <Button icon={Crosshair} aria-label={`${label}: pick a place`} aria-pressed={waits} onClick={begin}>
        {waits ? "Click the board…" : (name ?? String(value ?? "none"))}
      </Button>
      {form.optional && value !== null && (
        <IconButton icon={X} label={`${label}: none`} onClick={() => onChange(null)} />
      )}
    </span>
  );
}

function ItemsInput({
  label,
  form,
  value,
  onChange,
}: ValueInputProps & { readonly form: Extract<Form, { item: Form }> }): ReactNode {
  const items = typeof value === "object" && value !== null ? value : [];
  const fresh = firstValue(form.item);
  return (
    <span className="referee-items">
      {items.map((item, place) => {
        const key = form.kind === "map" ? form.keys[place] : undefined;
        const name = `${label}, ${key ?? place + 1}`;
        return (
          <span key={String(place)} className="referee-item">
            {key !== undefined && <span className="table-muted">{key}</span>}
            <ValueInput
              label={name}
              form={form.item}
              value={item}
              onChange={(next) => onChange(items.with(place, next))}
            />
            {key === undefined && (
              <IconButton icon={X} label={`Take out ${name}`} onClick={() => onChange(items.toSpliced(place, 1))} />
            )}
          </span>
        );
      })}
      {form.kind === "list" && fresh !== null && (
        <IconButton icon={Plus} label={`Add to ${label}`} onClick={() => onChange([...items, fresh])} />
      )}
    </span>
  );
}
