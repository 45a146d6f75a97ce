import { FilePlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "../../../ui/controls/index";
import type { Offer } from "../../engine/index";
import { askForFile } from "../keeping/use-opening";
import { Notice } from "../parts/notice";
import { useTable } from "../state/context";

/** Copies the house rules of a friend's file into the designer's own. */
export function AddHouses({ offer }: { readonly offer: Offer }): ReactNode {
  const { borrow } = useTable();
  const [obstacle, setObstacle] = useState<string | null>(null);
  const known = offer.houses.map(({ name }) => name);
  const add = async (file: File): Promise<void> => setObstacle((await borrow?.(file, known)) ?? null);
  return (
    <>
      <Button variant="quiet" icon={FilePlus} onClick={() => askForFile(".rules", (file) => void add(file))}>
        Add from a friend’s file…
      </Button>
      {obstacle !== null && <Notice tone="danger">{obstacle}</Notice>}
    </>
  );
}
