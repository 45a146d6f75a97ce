/** The two dialogs that turn a game into rules for the designer's own file. */
import { type ReactNode, useEffect, useState } from "react";
import { capitalised } from "../../../runtime/index";
import { Button, Checkbox, Dialog } from "../../../ui/controls/index";
import type { Fault, Frame, TableResult } from "../../engine/index";
import { FaultList } from "../parts/notice";
import { including } from "../start/switching";
import { useTable, useTableState } from "../state/context";

interface WritingProps {
  readonly frame: Frame;
}

export function Writing({ frame }: WritingProps): ReactNode {
  const writing = useTableState((state) => state.writing);
  return writing && (writing === "example" ? <SaveAsExample frame={frame} /> : <KeepPieces frame={frame} />);
}

interface RulesDialogProps {
  readonly title: string;
  readonly description: string;
  /** The draft is null while there is nothing to write. */
  readonly draft: TableResult<string> | null;
  readonly children: ReactNode;
}

function RulesDialog({ title, description, draft, children }: RulesDialogProps): ReactNode {
  const { session, write } = useTable();
  const onClose = (): void => session.setWriting(null);
  const add = (): void => {
    if (!draft?.ok) return;
    onClose();
    write?.(draft.value);
  };
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={!draft?.ok} onClick={add}>
        Add to my rules
      </Button>
    </>
  );
  return (
    <Dialog title={title} description={description} onClose={onClose} actions={actions}>
      <div className="table-form">
        {children}
        {draft && (draft.ok ? <Excerpt text={draft.value} /> : <Obstacle faults={draft.faults} />)}
      </div>
    </Dialog>
  );
}

function Excerpt({ text }: { readonly text: string }): ReactNode {
  const covered = useTableState(({ frame }) => frame?.view.hasSecrets && !frame.refereeing && frame.deciding !== null);
  if (covered) return <span className="table-muted">It may tell this game’s secrets, which the editor will show.</span>;
  // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
  return <pre tabIndex={0}>{text.trimEnd()}</pre>;
}

function Obstacle({ faults }: { readonly faults: readonly Fault[] }): ReactNode {
  return (
    <section className="table-obstacle" role="alert">
      <FaultList faults={faults} />
    </section>
  );
}

function SaveAsExample({ frame }: WritingProps): ReactNode {
  const { session } = useTable();
  const [title, setTitle] = useState(`Move ${frame.moves} of a playtest`);
  const [actions, setActions] = useState(1);
  const [draft, setDraft] = useState<TableResult<string> | null>(null);
  useEffect(() => {
    void session.attempt((api) => api.asExample(title, actions)).then(setDraft);
  }, [session, title, actions]);
  return (
    <RulesDialog
      title="Save as example"
      description="The example plays the game so far, and expects what its last actions changed. It fails if a later edit changes that."
      draft={draft}
    >
      <label>
        Title <input className="input" value={title} onChange={(event) => setTitle(event.target.value)} />
      </label>
      <label>
        Actions to check
        <input
          className="input"
          type="number"
          min={1}
          defaultValue={1}
          onChange={(event) => setActions(Math.max(1, Math.floor(event.target.valueAsNumber) || 1))}
        />
      </label>
    </RulesDialog>
  );
}

function KeepPieces({ frame: { view } }: WritingProps): ReactNode {
  const { session } = useTable();
  const [title, setTitle] = useState("Survivors");
  const [ids, setIds] = useState<readonly string[]>([]);
  const [draft, setDraft] = useState<TableResult<string> | null>(null);
  useEffect(() => {
    void session.attempt((api) => api.keep(ids, title)).then(setDraft);
  }, [session, title, ids]);
  const owned = view.players.flatMap(({ name, label }) =>
    view.pieces.flatMap((piece) => (piece.owner === name ? [{ ...piece, note: label }] : [])),
  );
  const pieces = owned.length > 0 ? owned : view.pieces.map((piece) => ({ ...piece, note: "" }));
  const numbers = view.state.flatMap(({ name, label, value }) =>
    value.kind === "number" ? [{ id: name, label, note: value.text }] : [],
  );
  return (
    <RulesDialog
      title="Keep these pieces"
      description="They become a house rule that brings them into another game, with their gear, as they are now."
      draft={ids.length > 0 ? draft : null}
    >
      <label>
        Title <input className="input" value={title} onChange={(event) => setTitle(event.target.value)} />
      </label>
      <Keepable title="Pieces" things={pieces} ids={ids} onChange={setIds} />
      <Keepable title="The game’s numbers" things={numbers} ids={ids} onChange={setIds} />
    </RulesDialog>
  );
}

interface KeepableProps {
  readonly title: string;
  readonly things: readonly { readonly id: string; readonly label: string; readonly note: string }[];
  /** The ids of all that is ticked, in any list. */
  readonly ids: readonly string[];
  readonly onChange: (ids: readonly string[]) => void;
}

function Keepable({ title, things, ids, onChange }: KeepableProps): ReactNode {
  if (things.length === 0) return null;
  const hasAll = things.every(({ id }) => ids.includes(id));
  const tickAll = (): void => onChange(things.reduce((list, { id }) => including(list, id, !hasAll), ids));
  return (
    <fieldset>
      <legend>
        {title}{" "}
        {things.length > 2 && (
          <button type="button" className="table-link" onClick={tickAll}>
            {hasAll ? "Tick none" : "Tick all"}
          </button>
        )}
      </legend>
      <div>
        {things.map(({ id, label, note }) => (
          <Checkbox key={id} checked={ids.includes(id)} onChange={(on) => onChange(including(ids, id, on))}>
            {capitalised(label)} <span className="table-muted">{note}</span>
          </Checkbox>
        ))}
      </div>
    </fieldset>
  );
}
