import { ChartColumn, ChartSpline } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useStore } from "zustand";
import type { Tail } from "../../../../runtime/index";
import { Empty, IconButton, Prose, Select } from "../../../../ui/controls/index";
import type { OddsAnswer } from "../../../worker/trials-odds";
import type { TrialResult } from "../../analysis/trial-runner";
import { ChoiceButton } from "../../choice/picker";
import type { Session } from "../../shell/session";
import { isMoved, OddsChart } from "./odds-chart";
import { OddsTogether, type Series } from "./odds-together";
import { FindingText, nearestFirst, ResultRow, showTrial } from "./parts";

const TAILS: readonly { readonly value: Tail; readonly label: string }[] = [
  { value: "exactly", label: "Exactly" },
  { value: "atLeast", label: "At least" },
  { value: "atMost", label: "At most" },
];

/** The answer under what is chosen, since that is the game in hand. */
function seriesOf(title: string, { plain, chosen }: OddsAnswer): Series {
  return chosen && "chances" in chosen
    ? { title: `${title}, ${chosen.words}`, chances: chosen.chances }
    : { title, chances: plain };
}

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
  const [tail, setTail] = useState<Tail>("exactly");
  const [charted, setCharted] = useState<readonly string[]>([]);
  const isAsked = asked.text.trim() !== "";
  const typed = isAsked && asked.verdict?.kind === "odds" ? [asked.verdict, ...(asked.verdict.more ?? [])] : [];
  const picked = questions.flatMap(({ title, verdict }) =>
    charted.includes(title) && verdict?.kind === "odds" ? seriesOf(title, verdict) : [],
  );
  const together = [...typed.map((answer) => seriesOf(answer.typed?.text ?? "", answer)), ...picked];
  const isTogether = typed.length > 1 || picked.length > 0;
  const toggle = (title: string): void =>
    setCharted(charted.includes(title) ? charted.filter((other) => other !== title) : [...charted, title]);
  return (
    <>
      <div className="results-tools">
        <input
          className="input scratch"
          aria-label="Odds of any expression"
          placeholder="Odds of anything, such as 4d6kh3 >= 15, or 2d6; 3d4"
          spellCheck={false}
          value={asked.text}
          onChange={({ target }) => scratch.ask(target.value)}
        />
        <Select label="Read each chance as" value={tail} options={TAILS} onChange={setTail} />
        <ChoiceButton session={session} />
      </div>
      {questions.length === 0 && !isAsked ? (
        <Empty icon={ChartColumn} title="No odds questions yet">
          Write <code>{'odds "Two dice" => roll(2d6)'}</code> to keep its exact chances in view.
        </Empty>
      ) : (
        <ul className="odds-list">
          {isTogether && (
            <li className="odds-wide" aria-label="Questions on one chart">
              <OddsTogether series={together} tail={tail} />
            </li>
          )}
          {(isAsked ? (typed.length > 0 ? typed : [asked.verdict]) : []).map((verdict, index) => (
            <li
              key={`typed ${String(index)}`}
              className="odds-scratch"
              aria-label="Odds of the expression"
              data-outdated={!asked.current}
            >
              {verdict?.kind === "odds" && verdict.typed && (
                <p className="odds-read">
                  Read as: {verdict.typed.words}. <Prose text={verdict.typed.notes.join(" ")} />
                </p>
              )}
              <OddsResult session={session} verdict={verdict} tail={tail} />
            </li>
          ))}
          {sorted.map(({ index, title, at, verdict, current }) => (
            <li key={index} data-outdated={!current}>
              <div className="odds-heading">
                <button type="button" className="odds-title" onClick={() => show(at)}>
                  {title}
                </button>
                <IconButton
                  icon={ChartSpline}
                  label="Chart with others"
                  aria-pressed={charted.includes(title)}
                  onClick={() => toggle(title)}
                />
              </div>
              <OddsResult session={session} verdict={verdict} tail={tail} />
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
  tail,
}: {
  readonly session: Session;
  readonly verdict: TrialResult["verdict"];
  readonly tail?: Tail;
}): ReactNode {
  if (verdict === null) return <p className="odds-note">Working it out…</p>;
  if (verdict.kind === "stopped") return <p className="odds-note">No answer. {verdict.reason}</p>;
  if (verdict.kind === "odds") return <OddsChart answer={verdict} tail={tail} />;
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
