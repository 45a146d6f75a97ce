import type { ReactNode } from "react";
import { Prose } from "../../../../ui/controls/index";
import type { Finding, Spot } from "../../../worker/findings";
import type { TrialResult } from "../../analysis/trial-runner";
import { fileName } from "../../project/shipped";
import type { Session } from "../../shell/session";

export type Show = (spot: Spot) => void;

export function showTrial({ project, trials }: Session): Show {
  return (spot) => project.show(spot, trials.store.getState().texts);
}

/** Sorts results so that those of the file in view come first. */
export function nearestFirst(results: readonly TrialResult[], active: string): TrialResult[] {
  return results.toSorted((a, b) => Number(b.at.path === active) - Number(a.at.path === active));
}

export interface ResultRowProps {
  readonly icon?: ReactNode;
  readonly at: Spot | null;
  readonly show: Show;
  readonly children: ReactNode;
}

/** A line of a results list, which leads to its place in the rules. */
export function ResultRow({ icon, at, show, children }: ResultRowProps): ReactNode {
  return (
    <button type="button" className="result-row" disabled={!at} onClick={() => at && show(at)}>
      {icon}
      <span className="result-text">{children}</span>
      {at && (
        <span className="result-place">
          {fileName(at.path)}:{at.line}
        </span>
      )}
    </button>
  );
}

export function FindingText({ finding }: { readonly finding: Finding }): ReactNode {
  return (
    <>
      <Prose text={finding.message} />
      {finding.hint && (
        <span className="result-hint">
          <Prose text={finding.hint} />
        </span>
      )}
    </>
  );
}
