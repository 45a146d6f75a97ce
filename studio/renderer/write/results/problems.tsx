import { CircleCheck, CircleStop, CircleX, TriangleAlert, WandSparkles } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { useStore } from "zustand";
import { fixTitle } from "../../../../compiler/index";
import { Button, Empty, Prose } from "../../../../ui/controls/index";
import type { Session } from "../../shell/session";
import { applyFix, useFixes } from "../fixes";
import { FindingText, ResultRow, type Show } from "./parts";

const SHOWN = 200;

export function Problems({ session: { project, checker } }: { readonly session: Session }): ReactNode {
  const { findings, texts, progress } = useStore(checker.store);
  const errorsFirst = useMemo(() => findings.toSorted((a, b) => a.severity.localeCompare(b.severity)), [findings]);
  const fixes = useFixes(checker, errorsFirst);
  if (progress === "stopped") {
    return (
      <Empty icon={CircleStop} title="These rules haven't been checked">
        Edit them, or choose Run again.
      </Empty>
    );
  }
  if (!texts) return null;
  if (findings.length === 0) {
    return (
      <Empty icon={CircleCheck} title="No problems">
        Slips show up here as you type.
      </Empty>
    );
  }
  const show: Show = (spot) => project.show(spot, texts);
  return (
    <ul className="result-list">
      {errorsFirst.slice(0, SHOWN).map((finding, index) => {
        const { severity, at, related } = finding;
        const fix = fixes.get(finding);
        const Icon = severity === "error" ? CircleX : TriangleAlert;
        return (
          <li key={String(index)}>
            <ResultRow
              icon={<Icon size={14} className={`result-${severity}`} aria-label={severity} />}
              at={at}
              show={show}
            >
              <FindingText finding={finding} />
            </ResultRow>
            <div className="result-details">
              {related.map((other) => (
                <ResultRow key={`${other.at.path} ${other.at.start}`} at={other.at} show={show}>
                  <Prose text={other.label} />
                </ResultRow>
              ))}
              {fix && (
                <Button icon={WandSparkles} onClick={() => applyFix(project, fix, texts)}>
                  {fixTitle(fix, texts.get(fix.at.path) ?? "")}
                </Button>
              )}
            </div>
          </li>
        );
      })}
      {findings.length > SHOWN && <li className="result-details">And {findings.length - SHOWN} more.</li>}
    </ul>
  );
}
