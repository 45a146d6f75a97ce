import { X } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "../../../runtime/index";
import { Button, IconButton, Prose } from "../../../ui/controls/index";
import type { Divergence, Frame } from "../../engine/index";
import { FaultList, Notice } from "../parts/notice";
import { useTable, useTableState } from "../state/context";
import { ContrastTable } from "./contrast";

export function Notices({ frame }: { readonly frame: Frame }): ReactNode {
  const { session } = useTable();
  const faults = useTableState((state) => state.faults);
  const ruleFaults = useTableState((state) => state.ruleFaults);
  const differsFromChoice = useTableState((state) => state.differsFromChoice);
  const dismiss = <IconButton icon={X} label="Dismiss" onClick={() => session.dismiss("faults")} />;
  return (
    <>
      {ruleFaults.length > 0 ? (
        <Notice tone="warning">
          <strong>This game can’t go on under the edited rules, so it keeps the earlier ones.</strong>
          <FaultList faults={ruleFaults} />
        </Notice>
      ) : (
        <RulesInPlay frame={frame} />
      )}
      {frame.divergence && <ContrastTable frame={frame} />}
      {differsFromChoice && (
        <Notice tone="info">
          This game differs from the chosen scenario, house rules and settings.{" "}
          <button type="button" className="table-link" onClick={() => void session.openSetup()}>
            Set up a game with them
          </button>
        </Notice>
      )}
      {frame.lookFault && (
        <Notice tone="warning">
          <strong>A look can’t be worked out, so it is left out.</strong>
          <FaultList faults={[frame.lookFault]} />
        </Notice>
      )}
      {faults.length > 0 && (
        <Notice tone="danger" actions={dismiss}>
          <strong>That didn’t work. The game is as it was.</strong>
          <FaultList faults={faults} />
        </Notice>
      )}
    </>
  );
}

function RulesInPlay({ frame: { divergence, edited, pinned } }: { readonly frame: Frame }): ReactNode {
  const { session } = useTable();
  if (divergence) return <Replayed {...divergence} />;
  const whatIf = (
    <button type="button" className="table-link" onClick={() => void session.change((api) => api.whatIf())}>
      {pinned ? "Replay it on them" : "What if it always had?"}
    </button>
  );
  if (!pinned) return edited && <Notice tone="info">The change applies from now on. {whatIf}</Notice>;
  return (
    <Notice tone="info">
      This game is on its own rules, which differ from the present ones.{" "}
      <button type="button" className="table-link" onClick={() => void session.change((api) => api.changeRules({}))}>
        Go on under the present rules
      </button>
      {whatIf}
    </Notice>
  );
}

function Replayed({ because, stopped, changed, changedMoves, replayed, recorded }: Divergence): ReactNode {
  const { session } = useTable();
  const end = (keep: boolean): void => void session.change((api) => api.endReplay(keep));
  const verdict =
    stopped !== null
      ? `On these rules, the game stops after ${replayed} of ${counted(recorded, "move")}.`
      : changed === null
        ? "On these rules, the game comes out the same."
        : `On these rules, ${counted(changedMoves.length, "move")} came out differently.`;
  const sentences = [changed && `${changed} The log marks each.`, stopped];
  return (
    <Notice tone={stopped === null && because === null ? "info" : "warning"}>
      {because !== null && (
        <p>
          <Prose text={`${because} So the game is replayed from its start.`} />
        </p>
      )}
      <strong>{verdict}</strong> <Prose text={sentences.filter((sentence) => sentence !== null).join(" ")} />
      <div className="ask-buttons">
        <Button onClick={() => end(true)}>Keep this replay</Button>
        <Button onClick={() => end(false)}>Back to the game as played</Button>
      </div>
    </Notice>
  );
}
