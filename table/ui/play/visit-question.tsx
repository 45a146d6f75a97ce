import type { ReactNode } from "react";
import { Button, Dialog } from "../../../ui/controls/index";
import { useTable, useTableState } from "../state/context";

export function VisitQuestion(): ReactNode {
  const { session } = useTable();
  const visitor = useTableState((state) => state.visitor);
  if (!visitor) return null;
  return (
    <Dialog
      title="Clear the table for the bots’ game?"
      description="You can go back to your own game until you make a move or close these rules."
      onClose={() => session.dismiss("visitor")}
      actions={
        <>
          <Button onClick={() => session.dismiss("visitor")}>Keep my game</Button>
          <Button variant="primary" onClick={() => void session.visit(visitor, true)}>
            Show the bots’ game
          </Button>
        </>
      }
    />
  );
}
