import type { ReactNode } from "react";
import type { DieView } from "../../../runtime/index";
import { cssOf, seatColour } from "../../../scene/index";
import { useTableState } from "../state/context";
import { colourOf, tinted } from "./colours";

const CUBE = "M-6-10H6a4 4 0 0 1 4 4V6a4 4 0 0 1-4 4H-6a4 4 0 0 1-4-4V-6a4 4 0 0 1 4-4Z";
const OUTLINES: ReadonlyMap<string, string> = new Map([
  ["d4", "M0-11.5 11.5 9H-11.5Z"],
  ["d8", "M0-11.5 11.5 0 0 11.5-11.5 0Z"],
  ["d10", "M0-11.5 11 1 9 6 0 11-9 6-11 1Z"],
  ["d12", "M0-11 11-3 7 10H-7L-11-3Z"],
  ["d20", "M0-11.5 10-6V6L0 11.5-10 6V-6Z"],
]);

/** The places of each face's pips on a three by three grid, row by row. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]] as const;
const MOST_DRAWN = 24;

/** A declared die with no look keeps one colour, worked out from its name. */
function tintOf(die: string): string | undefined {
  if (/^d\d+$/.test(die)) return undefined;
  const sum = [...die].reduce((total, letter) => total + (letter.codePointAt(0) ?? 0), 0);
  return cssOf(seatColour(2 + (sum % 5)));
}

function Die({ die, face, dropped, size }: DieView & { readonly size: number }): ReactNode {
  const pips = die === "d6" ? PIPS[face - 1] : undefined;
  const look = useTableState((state) => state.frame?.view.dice.find(({ name }) => name === die)?.look);
  const colour = colourOf(look ?? {});
  const digits = String(face).length;
  return (
    <svg
      className="die"
      style={colour ? tinted(colour) : { color: tintOf(die) }}
      data-painted={colour !== undefined || undefined}
      data-dropped={dropped || undefined}
      width={size}
      height={size}
      viewBox="-12.5 -12.5 25 25"
      role="img"
    >
      <title>{`${die}: ${face}${dropped ? ", dropped" : ""}`}</title>
      <path d={OUTLINES.get(die) ?? CUBE} />
      {pips?.map((pip) => (
        <circle key={pip} cx={((pip % 3) - 1) * 5} cy={(Math.floor(pip / 3) - 1) * 5} r={1.9} />
      ))}
      {!pips && (
        <text y={die === "d4" ? 2.5 : 0} fontSize={digits < 3 ? 13.5 - 1.5 * digits : 27 / digits}>
          {face}
        </text>
      )}
      {dropped && <line x1={-10} y1={10} x2={10} y2={-10} />}
    </svg>
  );
}

export function Dice({ dice, size = 22 }: { readonly dice: readonly DieView[]; readonly size?: number }): ReactNode {
  return (
    <span className="dice">
      {dice.slice(0, MOST_DRAWN).map((die, index) => (
        <Die key={String(index)} {...die} size={size} />
      ))}
      {dice.length > MOST_DRAWN && <span className="table-faint">and {dice.length - MOST_DRAWN} more</span>}
    </span>
  );
}
