import "./results.css";
import { CircleStop, FileWarning, Hourglass, RotateCw } from "lucide-react";
import { Tabs } from "radix-ui";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { Button, Empty } from "../../../../ui/controls/index";
import type { CheckState } from "../../analysis/checker";
import type { Session } from "../../shell/session";
import { Search } from "../search/search";
import { writingOf } from "../writing";
import { Examples } from "./examples";
import { OddsList } from "./odds";
import { Problems } from "./problems";

const NOTES: Partial<Record<CheckState["progress"], string>> = {
  slow: "Still checking…",
  stopped: "Checking is stopped",
};

export function Results({ session }: { readonly session: Session }): ReactNode {
  const { findings, hasErrors, texts, progress, good } = useStore(session.checker.store);
  const { results, running } = useStore(session.trials.store);
  const { panel } = writingOf(session);
  const tab = useStore(panel, (state) => state.tab);
  const scratching = useStore(session.trials.scratch.store, ({ current }) => !current);
  const examples = results.filter(({ kind }) => kind === "example");
  const questions = results.filter(({ kind }) => kind === "odds");
  const count = (kind: string): number =>
    examples.filter(({ verdict, current }) => current && verdict?.kind === kind).length;
  const [passed, failed] = [count("passed"), count("failed")];
  // Until the trials are first listed, a count of none would be untrue.
  const isListed = useStore(session.trials.store, (state) => state.texts.size > 0);
  const busy = running || scratching || progress === "slow";
  const stopped =
    progress === "stopped" ||
    (good !== null && !isListed && !running) ||
    results.some(({ verdict }) => verdict?.kind === "stopped");
  const note = NOTES[progress] ?? (hasErrors && results.length > 0 ? "Examples and odds await the fix" : null);
  const allPass = passed > 0 && passed === examples.length;
  const unlisted =
    hasErrors || stopped ? (
      <Empty icon={FileWarning} title="Nothing has been tried yet">
        {hasErrors
          ? "Examples and odds are tried once the rules have no errors."
          : "Edit the rules, or choose Run again."}
      </Empty>
    ) : (
      <Empty icon={Hourglass} title="Reading the rules…" />
    );
  return (
    <Tabs.Root className="results" value={tab} onValueChange={(next) => panel.setState({ tab: next })}>
      <div className="results-bar">
        <Tabs.List aria-label="Results">
          <Tabs.Trigger value="problems">
            Problems{" "}
            {texts && progress !== "stopped" && (
              <Badge tone={hasErrors ? "danger" : findings.length > 0 ? "warning" : "plain"}>{findings.length}</Badge>
            )}
          </Tabs.Trigger>
          <Tabs.Trigger value="examples">
            Examples{" "}
            {failed > 0 ? (
              <Badge tone="danger">{failed} failed</Badge>
            ) : (
              isListed && (
                <Badge tone={allPass && !hasErrors ? "success" : "plain"}>
                  {passed === examples.length ? passed : `${passed}/${examples.length}`}
                </Badge>
              )
            )}
          </Tabs.Trigger>
          <Tabs.Trigger value="odds">
            Odds{" "}
            {isListed && (
              <Badge tone={questions.some(({ verdict }) => verdict?.kind === "failed") ? "danger" : "plain"}>
                {questions.length}
              </Badge>
            )}
          </Tabs.Trigger>
          <Tabs.Trigger value="search">Search</Tabs.Trigger>
        </Tabs.List>
        <span className="results-note" role="status">
          {note}
        </span>
        {busy && (
          <Button variant="quiet" icon={CircleStop} onClick={() => session.stop()}>
            Stop
          </Button>
        )}
        {!busy && stopped && (
          <Button variant="quiet" icon={RotateCw} onClick={() => session.runAgain()}>
            Run again
          </Button>
        )}
      </div>
      <Tabs.Content value="problems" className="results-body">
        <Problems session={session} />
      </Tabs.Content>
      <Tabs.Content value="examples" className="results-body" data-outdated={hasErrors}>
        {isListed ? <Examples session={session} examples={examples} /> : unlisted}
      </Tabs.Content>
      <Tabs.Content value="odds" className="results-body" data-outdated={hasErrors}>
        {isListed ? <OddsList session={session} questions={questions} /> : unlisted}
      </Tabs.Content>
      <Tabs.Content value="search" className="results-body">
        <Search session={session} />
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
