/** Several questions on one chart. */
import "./odds-together.css";
import type { ReactNode } from "react";
import { asTail, sideBySide, type Tail } from "../../../../runtime/index";
import { cssOf, seatColour } from "../../../../scene/index";
import type { Chances } from "../../../worker/trials-odds";
import { columnsOf, meanText, percent, valueText } from "./figures";

export interface Series {
  readonly title: string;
  readonly chances: Chances;
}

const MAX_POINTS = 120;
const MAX_ROWS = 12;

const colourOf = (index: number): string => cssOf(seatColour(index));

export function OddsTogether({ series, tail }: { readonly series: readonly Series[]; readonly tail: Tail }): ReactNode {
  const sides = sideBySide(series.map(({ chances }) => chances.outcomes));
  const columns = sides.map((outcomes) => columnsOf(outcomes, MAX_POINTS, tail) ?? []);
  const isNumeric = (columns[0]?.length ?? 0) > 1;
  return (
    <div className="odds-together">
      {isNumeric ? (
        <Lines columns={columns} series={series} />
      ) : (
        <Rows sides={sides.map((side) => asTail(side, tail))} />
      )}
      <ul className="odds-legend">
        {series.map(({ title, chances }, index) => (
          <li key={String(index)}>
            <i style={{ background: colourOf(index) }} />
            {title}
            <span>
              {[meanText(chances) && `average ${meanText(chances)}`, chances.estimate && "an estimate"]
                .filter(Boolean)
                .join(", ")}
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Lines({
  columns,
  series,
}: {
  readonly columns: readonly NonNullable<ReturnType<typeof columnsOf>>[];
  readonly series: readonly Series[];
}): ReactNode {
  const [places = []] = columns;
  const tallest = Math.max(...columns.flat().map(({ chance }) => chance));
  const top = [0.01, 0.02, 0.04, 0.1, 0.16, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8].find((each) => each >= tallest) ?? 1;
  const height = (chance: number): number => (chance / top) * 100;
  const step = Math.ceil(places.length / 16);
  const describe = (place: number): string => {
    const { from, to } = places[place] ?? {};
    const lines = series.map(
      ({ title }, side) => `${title}: ${percent({ p: "", ...(columns[side]?.[place] ?? { chance: 0 }) })}`,
    );
    return [from === to ? from : `${from} to ${to}`, ...lines].join("\n");
  };
  return (
    <div className="odds-lines" role="img" aria-label={`A chart of ${series.map(({ title }) => title).join(", ")}`}>
      {[top, top / 2, 0].map((chance) => (
        <small key={chance} style={{ bottom: `${height(chance)}%` }}>
          {Number((chance * 100).toFixed(1))}%
        </small>
      ))}
      <svg viewBox={`-0.5 0 ${places.length} 100`} preserveAspectRatio="none" aria-hidden>
        {columns.map((points, side) => (
          <polyline
            key={String(side)}
            style={{ stroke: colourOf(side) }}
            points={points.map(({ chance }, place) => `${place},${100 - height(chance)}`).join(" ")}
          />
        ))}
      </svg>
      {places.map(({ from }, place) => (
        <div key={from} title={describe(place)}>
          {columns.map((points, side) => (
            <i
              key={String(side)}
              style={{ bottom: `${height(points[place]?.chance ?? 0)}%`, background: colourOf(side) }}
            />
          ))}
          {place % step === 0 && <span>{from}</span>}
        </div>
      ))}
    </div>
  );
}

function Rows({ sides }: { readonly sides: readonly Chances["outcomes"][] }): ReactNode {
  const [values = []] = sides;
  return (
    <>
      <table className="odds-bars">
        {values.slice(0, MAX_ROWS).map(({ value }, row) => (
          <tbody key={JSON.stringify(value)}>
            {sides
              .flatMap((side) => side[row] ?? [])
              .map((outcome, side) => (
                <tr key={String(side)} title={outcome.p}>
                  <th scope="row">{side === 0 && valueText(value)}</th>
                  <td className="odds-bar">
                    <div style={{ width: `${outcome.chance * 100}%`, background: colourOf(side) }} />
                  </td>
                  <td>{(outcome.p === "" ? "≈" : "") + percent(outcome)}</td>
                </tr>
              ))}
          </tbody>
        ))}
      </table>
      {values.length > MAX_ROWS && <p className="odds-note">{values.length - MAX_ROWS} more outcomes.</p>}
    </>
  );
}
