import type { ReactNode } from "react";
import type { View } from "../../../runtime/index";
import { capitalised, counted } from "../../../runtime/index";
import { useTableState } from "../state/context";
import { inPercent, worthShowing } from "./chances";

const MOST_CHANGES = 5;
const MOST_OUTCOMES = 5;

/** The chances of the move that is pointed at. They lie over the log, so that no button moves. */
export function Odds({ view }: { readonly view: View }): ReactNode {
  const forecast = useTableState((state) => state.forecast);
  const pointed = useTableState((state) => state.pointed);
  const changes = forecast ? worthShowing(forecast, view, pointed) : [];
  if (forecast?.isUnknown) {
    return (
      <aside className="odds-ahead" aria-label="Odds" aria-live="polite">
        <h4 className="table-heading">No odds</h4>
        <div className="ask-hint">No way was found for the secrets to fit all that you have seen.</div>
      </aside>
    );
  }
  if (!forecast || changes.length === 0) return null;
  const { tries, within } = forecast;
  const worked = within === undefined ? "Exact odds" : `Odds to within ${Math.ceil(within * 1000) / 10}%`;
  return (
    <aside className="odds-ahead" aria-label="Odds" aria-live="polite">
      <h4 className="table-heading">
        {tries === null ? worked : `An estimate, from ${counted(tries, "try", "tries")}`}
      </h4>
      {changes.slice(0, MOST_CHANGES).map(({ id, subject, field, from, outcomes }) => {
        const likeliest = outcomes.toSorted((a, b) => b.chance - a.chance).slice(0, MOST_OUTCOMES);
        const rest = outcomes.filter((outcome) => !likeliest.includes(outcome));
        const other = { text: "other", chance: rest.reduce((sum, { chance }) => sum + chance, 0), p: null };
        const shown = [
          ...outcomes.filter((outcome) => likeliest.includes(outcome)),
          ...(rest.length > 0 ? [other] : []),
        ];
        return (
          <section key={`${id} ${field}`}>
            <h5>
              {capitalised(subject)}{" "}
              {field !== null && <span className="table-muted">{`${field.toLowerCase()}, now ${from}`}</span>}
            </h5>
            {shown.map(({ text, chance }) => (
              <p key={text}>
                <span>{field === null ? text : `→ ${text}`}</span>
                <span className="odds-ahead-bar" aria-hidden>
                  <span style={{ width: `${chance * 100}%` }} />
                </span>
                <strong>{inPercent(chance, tries !== null)}</strong>
              </p>
            ))}
          </section>
        );
      })}
      {changes.length > MOST_CHANGES && <div className="ask-hint">and {changes.length - MOST_CHANGES} more</div>}
    </aside>
  );
}
