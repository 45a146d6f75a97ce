import { ChartColumn } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import type { TrialResult } from "../../analysis/trial-runner";
import { Empty } from "../../controls/index";
import type { Session } from "../../shell/session";
import { OddsChart } from "./odds-chart";
import { FindingText, nearestFirst, ResultRow, showTrial } from "./parts";

export function OddsList({
  session,
  questions,
}: {
  readonly session: Session;
  readonly questions: readonly TrialResult[];
}): ReactNode {
  const active = useStore(session.project.store, (state) => state.active);
  if (questions.length === 0) {
    return (
      <Empty icon={ChartColumn} title="No odds questions yet">
        Write <code>{'odds "Two dice" => roll(2d6)'}</code> to see its exact chances here.
      </Empty>
    );
  }
  const show = showTrial(session);
  return (
    <ul className="odds-list">
      {nearestFirst(questions, active).map(({ index, title, at, verdict, current }) => (
        <li key={index} data-outdated={!current}>
          <button type="button" className="odds-title" onClick={() => show(at)}>
            {title}
          </button>
          {verdict === null && <p className="odds-note">Working it out…</p>}
          {verdict?.kind === "stopped" && <p className="odds-note">No answer. {verdict.reason}</p>}
          {verdict?.kind === "odds" && <OddsChart odds={verdict.odds} />}
          {verdict?.kind === "failed" && verdict.finding && (
            <div className="result-failure">
              <ResultRow at={verdict.finding.at} show={show}>
                <FindingText finding={verdict.finding} />
              </ResultRow>
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}
