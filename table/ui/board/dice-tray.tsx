import type { ReactNode } from "react";
import type { LogLine } from "../../../runtime/index";
import { Dice } from "../parts/dice";

const MOST_ROLLS = 3;

/** The dice of the latest action lie under the board until the next. The log says the same in words. */
export function DiceTray({ log }: { readonly log: readonly LogLine[] }): ReactNode {
  const since = log.findLastIndex(({ kind }) => kind === "action");
  const rolls = log
    .slice(since + 1)
    .flatMap(({ dice }, index) => (dice?.length ? [{ dice, line: since + index }] : []));
  if (since < 0 || rolls.length === 0) return null;
  return (
    <div className="boards-dice" aria-hidden>
      {rolls.slice(-MOST_ROLLS).map(({ dice, line }) => (
        <Dice key={line} dice={dice} size={26} />
      ))}
    </div>
  );
}
