import { X } from "lucide-react";
import type { ReactNode } from "react";
import type { Divergence, Frame } from "../../../worker/table/index";
import { IconButton, Prose } from "../../controls/index";
import { FaultList, Notice } from "../parts/notice";
import { counted } from "../parts/words";
import { useTable, useTableState } from "../state/context";

export function Notices({ frame }: { readonly frame: Frame }): ReactNode {
  const { session } = useTable();
  const faults = useTableState((state) => state.faults);
  const ruleFaults = useTableState((state) => state.ruleFaults);
  const dismiss = <IconButton icon={X} label="Dismiss" onClick={() => session.dismiss("faults")} />;
  return (
    <>
      {ruleFaults.length > 0 && (
        <Notice tone="warning">
          <strong>This game can’t go on under the edited rules, so it keeps the earlier ones.</strong>
          <FaultList faults={ruleFaults} />
        </Notice>
      )}
      {frame.lookFault && (
        <Notice tone="warning">
          <strong>A look can’t be worked out, so it is left out.</strong>
          <FaultList faults={[frame.lookFault]} />
        </Notice>
      )}
      {frame.divergence && ruleFaults.length === 0 && <Replayed {...frame.divergence} />}
      {faults.length > 0 && (
        <Notice tone="danger" actions={dismiss}>
          <strong>That didn’t work. The game is as it was.</strong>
          <FaultList faults={faults} />
        </Notice>
      )}
    </>
  );
}

function Replayed({ stopped, changed, replayed, recorded }: Divergence): ReactNode {
  return (
    <Notice tone={stopped === null ? "info" : "warning"}>
      <strong>
        {stopped === null
          ? "On the edited rules, the game so far came out differently."
          : `On the edited rules, the game stops after ${replayed} of ${counted(recorded, "move")}.`}
      </strong>
      <p>
        <Prose text={[changed, stopped].filter((sentence) => sentence !== null).join(" ")} />
      </p>
      <p className="table-muted">Until the next move, taking the edit back brings the game back as it was.</p>
    </Notice>
  );
}
