import { ChartColumn } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { useStore } from "zustand";
import { Empty } from "../../../../ui/controls/index";
import type { TrialResult } from "../../analysis/trial-runner";
import { ChoiceButton } from "../../choice/picker";
import type { Session } from "../../shell/session";
import { isMoved, OddsChart } from "./odds-chart";
import { FindingText, nearestFirst, ResultRow, showTrial } from "./parts";

export function OddsList({
  session,
  questions,
}: {
  readonly session: Session;
  readonly questions: readonly TrialResult[];
}): ReactNode {
  const active = useStore(session.project.store, (state) => state.active);
  const { scratch } = session.trials;
  const asked = useStore(scratch.store);
  const show = showTrial(session);
  const sorted = useMemo(() => {
    const moved = ({ verdict }: TrialResult): number => Number(verdict?.kind === "odds" && isMoved(verdict));
    return nearestFirst(questions, active).sort((a, b) => moved(b) - moved(a));
  }, [questions, active]);
  const isAsked = asked.text.trim() !== "";
  return (
    <>
      <div className="results-tools">
        <input
          className="input scratch"
          aria-label="Odds of any expression"
          placeholder="Odds of anything, such as 4d6kh3 >= 15"
          spellCheck={false}
          value={asked.text}
          onChange={({ target }) => scratch.ask(target.value)}
        />
        <ChoiceButton session={session} />
      </div>
      {questions.length === 0 && !isAsked ? (
        <Empty icon={ChartColumn} title="No odds questions yet">
          Write <code>{'odds "Two dice" => roll(2d6)'}</code> to keep its exact chances in view.
        </Empty>
      ) : (
        <ul className="odds-list">
          {isAsked && (
            <li className="odds-scratch" aria-label="Odds of the expression" data-outdated={!asked.current}>
              <OddsResult session={session} verdict={asked.verdict} />
            </li>
          )}
          {sorted.map(({ index, title, at, verdict, current }) => (
            <li key={index} data-outdated={!current}>
              <button type="button" className="odds-title" onClick={() => show(at)}>
                {title}
              </button>
              <OddsResult session={session} verdict={verdict} />
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

export function OddsResult({
  session,
  verdict,
}: {
  readonly session: Session;
  readonly verdict: TrialResult["verdict"];
}): ReactNode {
  if (verdict === null) return <p className="odds-note">Working it out…</p>;
  if (verdict.kind === "stopped") return <p className="odds-note">No answer. {verdict.reason}</p>;
  if (verdict.kind === "odds") return <OddsChart answer={verdict} />;
  if (verdict.kind === "passed" || !verdict.finding) return null;
  const { at } = verdict.finding;
  return (
    <div className="result-failure">
      <ResultRow at={at && session.project.state.files.has(at.path) ? at : null} show={showTrial(session)}>
        <FindingText finding={verdict.finding} />
      </ResultRow>
    </div>
  );
}
