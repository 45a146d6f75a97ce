import "./referee.css";
import { Plus, Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { Correction, FormField, Typed } from "../../../runtime/index";
import { capitalised } from "../../../runtime/index";
import { Button, Select } from "../../../ui/controls/index";
import type { Frame, KindForm } from "../../engine/index";
import { useTable, useTableState } from "../state/context";
import { firstValue, ValueInput } from "./value-input";

const GAME = "(game)";

/** The referee's desk, in the place of the question. Each correction counts as a move, and can be undone. */
export function Corrections({ frame }: { readonly frame: Frame }): ReactNode {
  const { session } = useTable();
  const [adding, setAdding] = useState(false);
  const obstacle = obstacleTo(frame);
  return (
    <section className="ask referee" aria-label="Corrections">
      <header className="ask-head">
        <h3>{adding ? "Add a piece" : "Referee"}</h3>
        <Button variant="quiet" icon={adding ? undefined : Plus} onClick={() => setAdding(!adding)}>
          {adding ? "Back" : "Add a piece"}
        </Button>
        <Button onClick={() => session.setCorrecting(false)}>Done</Button>
      </header>
      {obstacle !== null && <p className="ask-refusal">{obstacle}</p>}
      {adding ? <NewPiece frame={frame} /> : <Subject frame={frame} />}
    </section>
  );
}

function obstacleTo({ view: { waiting } }: Frame): string | null {
  if (waiting.kind === "action") return null;
  return waiting.kind === "over"
    ? "The game is over. Undo a move to correct it."
    : "Corrections wait until this question is answered.";
}

interface RowsProps {
  readonly fields: readonly FormField[];
  readonly onChange: (name: string, value: Typed) => void;
}

function Rows({ fields, onChange }: RowsProps): ReactNode {
  return (
    <div className="referee-fields">
      {fields.map(({ name, label, form, value }) => (
        <div key={name}>
          <span className="table-muted">{label}</span>
          <ValueInput label={label} form={form} value={value} onChange={(next) => onChange(name, next)} />
        </div>
      ))}
    </div>
  );
}

function Subject({ frame }: { readonly frame: Frame }): ReactNode {
  const { session } = useTable();
  const inspected = useTableState((state) => state.inspected);
  const [form, setForm] = useState<{ readonly of: string | null; readonly fields: readonly FormField[] } | null>(null);
  // A value that was refused goes back to what it is.
  const refused = useTableState((state) => state.faults.length);
  const { players, pieces, boards } = frame.view;
  const subjects = [
    ...players.map(({ name, label }) => ({ value: name, label })),
    ...pieces.map(({ id, label }) => ({ value: id, label: capitalised(label) })),
    ...boards
      .flatMap(({ cells }) => cells.filter(({ id }) => id === inspected))
      .map(({ id, label }) => ({ value: id, label })),
  ];
  const subject = subjects.some(({ value }) => value === inspected) ? inspected : null;
  useEffect(() => {
    void session.query((api) => api.form(subject)).then((fields) => setForm(fields && { of: subject, fields }));
  }, [session, subject, frame]);

  const correct = (correction: Correction): void => void session.change((api) => api.correct(correction));
  return (
    <div className="ask-body">
      <div className="referee-item">
        <Select
          label="What to correct"
          value={subject ?? GAME}
          options={[{ value: GAME, label: "The game’s state" }, ...subjects]}
          onChange={(id) => session.inspect(id === GAME ? null : id)}
        />
        {subject !== null && pieces.some(({ id }) => id === subject) && (
          <Button variant="danger" icon={Trash2} onClick={() => correct({ kind: "remove", piece: subject })}>
            Remove
          </Button>
        )}
      </div>
      {subject === null && <p className="ask-hint">Or click any piece or place.</p>}
      {form?.of === subject && (
        <Rows
          key={`${subject} ${refused}`}
          fields={form.fields}
          onChange={(field, value) => correct({ kind: "set", piece: subject, field, value })}
        />
      )}
    </div>
  );
}

function NewPiece({ frame }: { readonly frame: Frame }): ReactNode {
  const { session } = useTable();
  const [kinds, setKinds] = useState<readonly KindForm[]>([]);
  const [chosen, setChosen] = useState<string | null>(null);
  const [given, setGiven] = useState<ReadonlyMap<string, Typed>>(new Map());
  useEffect(() => {
    void session.query((api) => api.kinds()).then((found) => setKinds(found ?? []));
  }, [session, frame]);
  const inspected = useTableState((state) => state.inspected);
  const { pieces } = frame.view;
  const [model] = useState(pieces.find(({ id }) => id === inspected) ?? pieces[0]);
  const kind = kinds.find(({ name }) => name === (chosen ?? model?.kind)) ?? kinds.at(-1);
  if (!kind) return <p className="ask-body ask-hint">These rules have no kind of piece.</p>;

  const fields = kind.fields
    .filter(({ isNeeded, name }) => isNeeded || name === "at")
    .map((field) => ({
      ...field,
      value: given.get(field.name) ?? (field.form.optional ? null : firstValue(field.form)),
    }));
  const filled = fields.filter(({ value, isNeeded }) => isNeeded || value !== null);
  const correction: Correction = {
    kind: "spawn",
    of: kind.name,
    fields: filled.map(({ name, value }) => ({ name, value })),
  };
  return (
    <div className="ask-body">
      <div className="referee-item">
        <Select
          label="Kind"
          value={kind.name}
          options={kinds.map(({ name, label }) => ({ value: name, label }))}
          onChange={(name) => {
            setChosen(name);
            setGiven(new Map());
          }}
        />
        <Button
          variant="primary"
          disabled={filled.some(({ value, form }) => value === null && !form.optional)}
          onClick={() => void session.change((api) => api.correct(correction))}
        >
          Add
        </Button>
      </div>
      <Rows
        key={kind.name}
        fields={fields}
        onChange={(name, value) => setGiven((known) => new Map(known).set(name, value))}
      />
      <p className="ask-hint">Its other fields start as the rules say, and can be corrected next.</p>
    </div>
  );
}
