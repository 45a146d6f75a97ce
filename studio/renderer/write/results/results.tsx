import "./results.css";
import { RotateCw, Square } from "lucide-react";
import { Tabs } from "radix-ui";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { IconButton } from "../../controls/index";
import type { Session } from "../../shell/session";
import { Examples } from "./examples";
import { OddsList } from "./odds";
import { Problems } from "./problems";

export function Results({ session }: { readonly session: Session }): ReactNode {
  const { findings, hasErrors, texts } = useStore(session.checker.store);
  const { results, running } = useStore(session.trials.store);
  const examples = results.filter(({ kind }) => kind === "example");
  const questions = results.filter(({ kind }) => kind === "odds");
  const count = (kind: string): number =>
    examples.filter(({ verdict, current }) => current && verdict?.kind === kind).length;
  const [passed, failed] = [count("passed"), count("failed")];
  const allPass = passed > 0 && passed === examples.length;
  return (
    <Tabs.Root className="results" defaultValue="problems">
      <div className="results-bar">
        <Tabs.List aria-label="Results">
          <Tabs.Trigger value="problems">
            Problems{" "}
            {texts && (
              <Badge tone={hasErrors ? "danger" : findings.length > 0 ? "warning" : "plain"}>{findings.length}</Badge>
            )}
          </Tabs.Trigger>
          <Tabs.Trigger value="examples">
            Examples{" "}
            {failed > 0 ? (
              <Badge tone="danger">{failed} failed</Badge>
            ) : (
              <Badge tone={allPass && !hasErrors ? "success" : "plain"}>
                {passed === examples.length ? passed : `${passed}/${examples.length}`}
              </Badge>
            )}
          </Tabs.Trigger>
          <Tabs.Trigger value="odds">
            Odds{" "}
            <Badge tone={questions.some(({ verdict }) => verdict?.kind === "failed") ? "danger" : "plain"}>
              {questions.length}
            </Badge>
          </Tabs.Trigger>
        </Tabs.List>
        {hasErrors && results.length > 0 && <span className="results-note">Examples and odds await the fix</span>}
        {running && (
          <IconButton icon={Square} label="Stop the examples and odds" onClick={() => session.trials.stop()} />
        )}
        {!running && results.some(({ verdict }) => verdict?.kind === "stopped") && (
          <IconButton icon={RotateCw} label="Run the examples and odds again" onClick={() => session.runTrials()} />
        )}
      </div>
      <Tabs.Content value="problems" className="results-body">
        <Problems session={session} />
      </Tabs.Content>
      <Tabs.Content value="examples" className="results-body" data-outdated={hasErrors}>
        <Examples session={session} examples={examples} />
      </Tabs.Content>
      <Tabs.Content value="odds" className="results-body" data-outdated={hasErrors}>
        <OddsList session={session} questions={questions} />
      </Tabs.Content>
    </Tabs.Root>
  );
}

function Badge({
  tone,
  children,
}: {
  readonly tone: "plain" | "danger" | "warning" | "success";
  readonly children: ReactNode;
}): ReactNode {
  return (
    <span className="results-badge" data-tone={tone}>
      {children}
    </span>
  );
}
