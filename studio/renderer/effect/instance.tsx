import type { ReactNode } from "react";
import { type ChangedOdds, grouped, type Instance } from "../../../runtime/index";
import { uncertainPercent } from "../../../ui/words";

const MOST_OUTCOMES = 8;

/** One move of a real game, with the chances of what follows it. */
export function InstanceCard({ instance }: { readonly instance: Instance }): ReactNode {
  const { move, refused, odds, tries, story } = instance;
  return (
    <article className="effect-instance" data-sides="2">
      <h4>{move}</h4>
      {refused && (
        <p>
          {refused.isWith ? "Allowed without it, and refused with it" : "Allowed with it, and refused without it"}:{" "}
          {refused.reason}.
        </p>
      )}
      {story.length > 0 && <p className="effect-story">For example: {story.join(" ")}</p>}
      {odds.map((each, index) => (
        <Chances key={String(index)} odds={each} isEstimate={tries !== null} />
      ))}
      {!refused && (
        <small>
          {tries === null ? "Exact odds" : `An estimate from ${grouped(tries)} tries`}, up to the next action.
        </small>
      )}
    </article>
  );
}

function Chances({ odds, isEstimate }: { readonly odds: ChangedOdds; readonly isEstimate: boolean }): ReactNode {
  const { label, now, outcomes } = odds;
  const likeliest = outcomes.toSorted((a, b) => b.with + b.without - a.with - a.without).slice(0, MOST_OUTCOMES);
  const rest = outcomes.filter((outcome) => !likeliest.includes(outcome));
  const total = (side: "with" | "without"): number => rest.reduce((sum, outcome) => sum + outcome[side], 0);
  const rows = [
    ...outcomes.filter((outcome) => likeliest.includes(outcome)),
    ...(rest.length > 0 ? [{ text: "other", without: total("without"), with: total("with") }] : []),
  ];
  function percent(chance: number): string {
    if (isEstimate) return `≈${Math.round(chance * 100)}%`;
    return chance === 0 || chance === 1 ? `${chance * 100}%` : uncertainPercent(chance);
  }
  return (
    <table className="odds-bars">
      <caption>
        {label}, now {now}
      </caption>
      <tbody>
        {rows.map((row, index) => (
          <tr key={String(index)}>
            <th scope="row" title={row.text}>
              {row.text}
            </th>
            <td className="odds-bar">
              <div style={{ width: `${row.without * 100}%` }} />
              <div style={{ width: `${row.with * 100}%` }} />
            </td>
            <td>
              {percent(row.without)} → {percent(row.with)}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
