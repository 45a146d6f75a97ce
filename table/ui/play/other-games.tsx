import { X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../../../ui/controls/index";
import { Notice } from "../parts/notice";
import { useTable, useTableState } from "../state/context";

/** Tells of a game that another tab has kept for the same rules. */
export function OtherGames(): ReactNode {
  const { session } = useTable();
  const slot = useTableState((state) => state.otherGames[0]);
  if (slot === undefined) return null;
  return (
    <Notice tone="info" actions={<IconButton icon={X} label="Dismiss" onClick={() => session.dismiss("otherGames")} />}>
      Another tab has kept a different game.{" "}
      <button type="button" className="table-link" onClick={() => void session.openKept(slot)}>
        Switch to it
      </button>
      <button type="button" className="table-link" onClick={() => void session.forgetKept(slot)}>
        Delete it
      </button>
    </Notice>
  );
}
