import { type ReactNode, useState } from "react";
import { asTail, capitalised, grouped, sideBySide, type Tail } from "../../../../runtime/index";
import { Prose } from "../../../../ui/controls/index";
import type { Chances, OddsAnswer } from "../../../worker/trials-odds";
import { type Column, columnsOf, meanText, percent, valueText } from "./figures";

/** With more outcomes than this, the list waits behind a button. */
const FEW = 6;
const MAX_COLUMNS = 60;
const MAX_ROWS = 500;

const SIGNS: Readonly<Record<Tail, string>> = { exactly: "", atLeast: "≥ ", atMost: "≤ " };

type ValueChances = Chances["outcomes"];

/** Whether the chosen scenario, house rules and settings make a difference. */
export function isMoved({ plain, chosen }: OddsAnswer): boolean {
  return (
    chosen !== null && "chances" in chosen && JSON.stringify(chosen.chances.outcomes) !== JSON.stringify(plain.outcomes)
  );
}

export function OddsChart({
  answer,
  tail = "exactly",
}: {
  readonly answer: OddsAnswer;
  readonly tail?: Tail;
}): ReactNode {
  const { plain, chosen } = answer;
  const [expanded, setExpanded] = useState(false);
  const sides = chosen && "chances" in chosen && isMoved(answer) ? [plain, chosen.chances] : [plain];
  const series = sideBySide(sides.map(({ outcomes }) => outcomes));
  const count = series[0]?.length ?? 0;
  const columns =
    count > FEW ? series.flatMap((outcomes) => [columnsOf(outcomes, MAX_COLUMNS / sides.length, tail) ?? []]) : [];
  const hasColumns = columns.some((each) => each.length > 0);
  const shown = Math.min(count, expanded ? MAX_ROWS : hasColumns ? 0 : FEW);
  const means = sides.map(meanText);
  const estimate = sides.flatMap((side) => side.estimate ?? []).sort((a, b) => b.margin - a.margin)[0];
  const usual = sides.some(({ choices }) => choices.usual);
  const cut = sides.find(({ unresolved }) => unresolved !== "0/1");
  return (
    <div className="odds-chart" data-sides={sides.length}>
      {sides.length > 1 && (
        <p className="odds-key">
          <span>As written</span> <span>{capitalised(chosen?.words ?? "")}</span>
        </p>
      )}
      {hasColumns && <Histogram series={columns} tail={tail} />}
      {shown > 0 && <Bars series={series.map((outcomes) => asTail(outcomes, tail).slice(0, shown))} tail={tail} />}
      <p className="odds-note">
        {estimate && (
          <strong>
            An estimate from {grouped(estimate.samples)} tries, each chance within{" "}
            {(Math.ceil(estimate.margin * 1000) / 10).toFixed(1)} points (95%).{" "}
          </strong>
        )}
        {estimate && <Prose text={`${estimate.why} `} />}
        {!means.includes(null) && (
          <span title={sides.map(({ mean }) => mean).join(" → ")}>Average {means.join(" → ")}. </span>
        )}
        {chosen && "fault" in chosen && <Prose text={`No answer ${chosen.words}: ${chosen.fault} `} />}
        {chosen && "chances" in chosen && sides.length === 1 && `The same ${chosen.words}. `}
        {usual && "Choices are the usual ones. "}
        {sides.some(({ choices }) => choices.even) && `${usual ? "Others" : "Choices"} are made at random. `}
        {cut && <span title={cut.unresolved}>An endless loop was cut off, with a tiny chance left over. </span>}
        {count > shown && shown > 0 && `${count - shown} more outcomes. `}
        {count > FEW && (
          <button type="button" aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
            {expanded ? "Show less" : estimate ? "All chances" : "Exact chances"}
          </button>
        )}
      </p>
    </div>
  );
}

function Bars({ series, tail }: { readonly series: readonly ValueChances[]; readonly tail: Tail }): ReactNode {
  const rows = (series[0] ?? []).map(({ value }, row) => ({
    value,
    sides: series.flatMap((outcomes) => outcomes[row] ?? []),
  }));
  return (
    <table className="odds-bars">
      <tbody>
        {rows.map(({ value, sides }) => {
          const fractions = sides
            .map(({ p }) => p)
            .filter((p) => p !== "")
            .join(" → ");
          return (
            <tr key={JSON.stringify(value)} title={fractions}>
              <th scope="row">{(typeof value === "number" ? SIGNS[tail] : "") + valueText(value)}</th>
              <td className="odds-bar">
                {sides.map(({ chance }, side) => (
                  <div key={String(side)} style={{ width: `${chance * 100}%` }} />
                ))}
              </td>
              <td>{sides.map((outcome) => (outcome.p === "" ? "≈" : "") + percent(outcome)).join(" → ")}</td>
              <td className="odds-fraction">{fractions.length <= 15 ? fractions : "…"}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function Histogram({
  series,
  tail,
}: {
  readonly series: readonly (readonly Column[])[];
  readonly tail: Tail;
}): ReactNode {
  const tallest = series.flat().reduce((best, column) => (column.chance > best.chance ? column : best));
  const columns = (series[0] ?? []).map((first, index) => ({
    ...first,
    sides: series.flatMap((each) => each[index] ?? []),
  }));
  const describe = ({ from, to }: Column, sides: readonly Column[]): string =>
    `${SIGNS[tail]}${from === to ? from : `${from} to ${to}`}: ${sides.map(({ chance }) => percent({ p: chance === 0 ? "0/1" : "", chance })).join(" → ")}`;
  // The tallest of a tail is always certain, so there the column nearest to an even chance is marked.
  const middle = series
    .flat()
    .reduce((best, column) => (Math.abs(column.chance - 0.5) < Math.abs(best.chance - 0.5) ? column : best));
  const marked = tail === "exactly" ? tallest : middle;
  const step = Math.ceil(columns.length / 13);
  return (
    <div
      className="odds-histogram"
      role="img"
      aria-label={
        tail === "exactly"
          ? `Most likely is ${describe(tallest, [tallest])}`
          : `Even odds at ${describe(middle, [middle])}`
      }
    >
      {columns.map((column, index) => (
        <div key={column.from} title={describe(column, column.sides)}>
          {column.sides.map(({ chance }, side) => (
            <div
              key={String(side)}
              style={{ height: `${(chance / tallest.chance) * 100}%`, opacity: Number(chance > 0) }}
            />
          ))}
          {column.sides.includes(marked) && <small>{percent({ p: "", chance: marked.chance })}</small>}
          {index % step === 0 && <span>{column.from}</span>}
        </div>
      ))}
    </div>
  );
}
