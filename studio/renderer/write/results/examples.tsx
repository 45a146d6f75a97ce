import { Check, CircleDashed, FlaskConical, X } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import type { LogLine } from "../../../../runtime/index";
import { Empty } from "../../../../ui/controls/index";
import type { TrialResult } from "../../analysis/trial-runner";
import type { Session } from "../../shell/session";
import { FindingText, nearestFirst, ResultRow, type Show, showTrial } from "./parts";

const LOG_LINES = 200;

export function Examples({
  session,
  examples,
}: {
  readonly session: Session;
  readonly examples: readonly TrialResult[];
}): ReactNode {
  const active = useStore(session.project.store, (state) => state.active);
  if (examples.length === 0) {
    return (
      <Empty icon={FlaskConical} title="No examples yet">
        Write <code>{'example "Title" { expect … }'}</code>, and it is tried after every edit.
      </Empty>
    );
  }
  const failed = ({ verdict }: TrialResult): number => Number(verdict?.kind === "failed");
  return (
    <ul className="result-list">
      {nearestFirst(examples, active)
        .sort((a, b) => failed(b) - failed(a))
        .map((example) => (
          <Example key={example.index} example={example} show={showTrial(session)} />
        ))}
    </ul>
  );
}

function Example({ example, show }: { readonly example: TrialResult; readonly show: Show }): ReactNode {
  const { title, at, verdict, current } = example;
  let icon = <CircleDashed size={14} aria-label="not run" />;
  if (verdict?.kind === "passed") icon = <Check size={14} className="result-passed" aria-label="passed" />;
  if (verdict?.kind === "failed") icon = <X size={14} className="result-error" aria-label="failed" />;
  return (
    <li data-outdated={!current}>
      <ResultRow icon={icon} at={at} show={show}>
        {title}
        {verdict?.kind === "stopped" && <span className="result-hint">{verdict.reason}</span>}
      </ResultRow>
      {verdict?.kind === "failed" && (
        <div className="result-failure">
          {verdict.finding && (
            <ResultRow at={verdict.finding.at} show={show}>
              <FindingText finding={verdict.finding} />
            </ResultRow>
          )}
          {verdict.log.length > 0 && <ExampleLog log={verdict.log} />}
        </div>
      )}
    </li>
  );
}

function ExampleLog({ log }: { readonly log: readonly LogLine[] }): ReactNode {
  return (
    <ol className="example-log" aria-label="What happened">
      {log.length > LOG_LINES && <li>{log.length - LOG_LINES} earlier lines are left out.</li>}
      {log.slice(-LOG_LINES).map(({ kind, text, depth }, index) => (
        <li key={String(index)} data-kind={kind} style={{ paddingLeft: `${Math.min(depth, 8)}em` }}>
          {text}
        </li>
      ))}
    </ol>
  );
}
