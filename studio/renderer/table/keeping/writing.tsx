/** The two dialogs that turn a game into rules for the designer's own file. */
import { type ReactNode, useEffect, useState } from "react";
import type { Fault, Frame, Outcome } from "../../../worker/table/index";
import { Button, Checkbox, Dialog } from "../../controls/index";
import { FaultList } from "../parts/notice";
import { useTable, useTableState } from "../state/context";

interface WritingProps {
  readonly frame: Frame;
  readonly onWrite: (rules: string) => void;
  readonly onClose: () => void;
}

interface RulesDialogProps extends Omit<WritingProps, "frame"> {
  readonly title: string;
  readonly description: string;
  /** Null while there is nothing to write. */
  readonly draft: Outcome<string> | null;
  readonly children: ReactNode;
}

function RulesDialog({ title, description, draft, onWrite, onClose, children }: RulesDialogProps): ReactNode {
  const write = (): void => {
    if (!draft?.ok) return;
    onClose();
    onWrite(draft.value);
  };
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={!draft?.ok} onClick={write}>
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

/** Its end is what matters: the last moves, and what is expected of them. */
function Excerpt({ text }: { readonly text: string }): ReactNode {
  const covered = useTableState(({ frame }) => frame?.view.hasSecrets && !frame.refereeing && frame.deciding !== null);
  if (covered) return <span className="table-muted">It may tell this game’s secrets, which the editor will show.</span>;
  const lines = text.trimEnd().split("\n");
  return <pre>{(lines.length > 14 ? [lines[0], "  …", ...lines.slice(-12)] : lines).join("\n")}</pre>;
}

function Obstacle({ faults }: { readonly faults: readonly Fault[] }): ReactNode {
  return (
    <section className="table-obstacle" role="alert">
      <FaultList faults={faults} />
    </section>
  );
}

export function SaveAsExample({ frame, ...dialog }: WritingProps): ReactNode {
  const { session } = useTable();
  const [title, setTitle] = useState(`Move ${frame.moves} of a playtest`);
  const [actions, setActions] = useState(1);
  const [draft, setDraft] = useState<Outcome<string> | null>(null);
  useEffect(() => {
    void session.attempt((api) => api.asExample(title, actions)).then(setDraft);
  }, [session, title, actions]);
  return (
    <RulesDialog
      title="Save as example"
      description="The example plays the game so far, and expects what its last actions changed. It fails if a later edit changes that."
      draft={draft}
      {...dialog}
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

export function KeepPieces({ frame, ...dialog }: WritingProps): ReactNode {
  const { session } = useTable();
  const { pieces } = frame.view;
  const owned = pieces.filter(({ owner }) => owner !== null);
  const offered = owned.length > 0 ? owned : pieces;
  const [title, setTitle] = useState("Survivors");
  const [ids, setIds] = useState<readonly string[]>([]);
  const [draft, setDraft] = useState<Outcome<string> | null>(null);
  useEffect(() => {
    void session.attempt((api) => api.keep(ids, title)).then(setDraft);
  }, [session, title, ids]);
  return (
    <RulesDialog
      title="Keep these pieces"
      description="They become a house rule that brings them into any game, with their gear, as they are now."
      draft={ids.length > 0 ? draft : null}
      {...dialog}
    >
      <label>
        Title <input className="input" value={title} onChange={(event) => setTitle(event.target.value)} />
      </label>
      <fieldset aria-label="Pieces">
        {offered.map(({ id, label, owner }) => (
          <Checkbox
            key={id}
            checked={ids.includes(id)}
            onChange={(on) => setIds(on ? [...ids, id] : ids.filter((each) => each !== id))}
          >
            {label} <span className="table-muted">{owner}</span>
          </Checkbox>
        ))}
      </fieldset>
    </RulesDialog>
  );
}
