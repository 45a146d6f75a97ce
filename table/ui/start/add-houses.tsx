import { FilePlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "../../../ui/controls/index";
import type { Offer } from "../../engine/index";
import { askForFile } from "../keeping/use-opening";
import { Notice } from "../parts/notice";
import { useTable } from "../state/context";
import { borrowed } from "./friend";

/** Copies the house rules of a friend's file into the designer's own. */
export function AddHouses({ offer }: { readonly offer: Offer }): ReactNode {
  const { write } = useTable();
  const [obstacle, setObstacle] = useState<string | null>(null);
  const add = async (file: File): Promise<void> => {
    const outcome = await file.arrayBuffer().then(
      (bytes) => borrowed(file.name, new Uint8Array(bytes), offer.houses),
      () => ({ obstacle: `${file.name} can’t be read.` }),
    );
    setObstacle("obstacle" in outcome ? outcome.obstacle : null);
    if ("rules" in outcome) write?.(outcome.rules);
  };
  return (
    <>
      <Button variant="quiet" icon={FilePlus} onClick={() => askForFile(".rules", (file) => void add(file))}>
        Add from a friend’s file…
      </Button>
      {obstacle !== null && <Notice tone="danger">{obstacle}</Notice>}
    </>
  );
}
