import { ChartColumn, ChevronDown } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { useStore } from "zustand";
import { Button, Checkbox, Empty, Popover, Prose } from "../../../../ui/controls/index";
import type { TrialResult } from "../../analysis/trial-runner";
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
        <HouseSwitches session={session} />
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

function HouseSwitches({ session: { trials, project } }: { readonly session: Session }): ReactNode {
  const houses = useStore(trials.store, (state) => state.houses);
  if (houses.length === 0) return null;
  const on = houses.filter((house) => house.on).length;
  const trigger = (
    <Button>
      With house rules ({on}) <ChevronDown size={14} aria-hidden />
    </Button>
  );
  return (
    <Popover trigger={trigger} label="House rules to compare with" align="end">
      <div className="odds-houses">
        {houses.map(({ name, title, on, fault }) => (
          <Checkbox key={name} checked={on} onChange={(next) => trials.switchHouse(name, next, project.state.active)}>
            {title}
            {fault && (
              <span className="result-hint">
                <Prose text={fault} />
              </span>
            )}
          </Checkbox>
        ))}
      </div>
    </Popover>
  );
}
