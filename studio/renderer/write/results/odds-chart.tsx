import { type ReactNode, useState } from "react";
import type { Odds } from "../../../worker/trials";
import { type Column, columnsOf, decimal, percent, valueText } from "./figures";

/** With more outcomes than this, the list waits behind a button. */
const FEW = 6;
const MAX_COLUMNS = 60;
const MAX_ROWS = 500;

export function OddsChart({ odds }: { readonly odds: Odds }): ReactNode {
  const { outcomes, mean, unresolved, choices } = odds;
  const [expanded, setExpanded] = useState(false);
  const columns = outcomes.length > FEW ? columnsOf(outcomes, MAX_COLUMNS) : null;
  const listed = outcomes.slice(0, expanded ? MAX_ROWS : columns ? 0 : FEW);
  return (
    <>
      {columns && <Histogram columns={columns} />}
      {listed.length > 0 && <Bars outcomes={listed} />}
      <p className="odds-note">
        {mean !== null && <span title={mean}>Average {decimal(mean)}. </span>}
        {choices.usual && "Choices are the usual ones. "}
        {choices.even && `${choices.usual ? "Others" : "Choices"} are made at random. `}
        {unresolved !== "0/1" && (
          <span title={unresolved}>An endless loop was cut off, with a tiny chance left over. </span>
        )}
        {outcomes.length > listed.length && listed.length > 0 && `${outcomes.length - listed.length} more outcomes. `}
        {outcomes.length > FEW && (
          <button type="button" aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
            {expanded ? "Show less" : "Exact chances"}
          </button>
        )}
      </p>
    </>
  );
}

function Bars({ outcomes }: { readonly outcomes: Odds["outcomes"] }): ReactNode {
  return (
    <table className="odds-bars">
      <tbody>
        {outcomes.map((outcome) => (
          <tr key={JSON.stringify(outcome.value)}>
            <th scope="row">{valueText(outcome.value)}</th>
            <td className="odds-bar">
              <div style={{ width: `${outcome.chance * 100}%` }} />
            </td>
            <td>{percent(outcome)}</td>
            <td className="odds-fraction" title={outcome.p}>
              {outcome.p.length <= 15 ? outcome.p : "…"}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Histogram({ columns }: { readonly columns: readonly Column[] }): ReactNode {
  const tallest = columns.reduce((best, column) => (column.chance > best.chance ? column : best));
  const describe = ({ from, to, chance }: Column): string =>
    `${from === to ? from : `${from} to ${to}`}: ${chance === 0 ? "never" : percent({ p: "", chance })}`;
  const step = Math.ceil(columns.length / 13);
  return (
    <div className="odds-histogram" role="img" aria-label={`Most likely is ${describe(tallest)}`}>
      {columns.map((column, index) => (
        <div key={column.from} title={describe(column)}>
          {column === tallest && <small>{percent({ p: "", chance: column.chance })}</small>}
          {column.chance > 0 && <div style={{ height: `${(column.chance / tallest.chance) * 100}%` }} />}
          {index % step === 0 && <span>{column.from}</span>}
        </div>
      ))}
    </div>
  );
}
