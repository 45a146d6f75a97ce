import { type ReactNode, useState } from "react";
import { useStore } from "zustand";
import type { Fault, GameChoice } from "../../../table/engine/index";
import { Button, Checkbox, Dialog } from "../../../ui/controls/index";
import { EXPORTS, type ExportName } from "../../host/exports";
import { Faults, OldRulesNote } from "../choice/faults";
import { ChoicePicker } from "../choice/picker";
import { useChoice } from "../choice/use-offer";
import { host } from "../host/index";
import type { Session } from "../shell/session";

interface ExportProps {
  readonly session: Session;
  readonly name: ExportName;
}

export function ExportDialog({ session, name }: ExportProps): ReactNode {
  const { exporter, checker } = session;
  const hasRules = useStore(checker.store, ({ good }) => good !== null);
  const offered = useChoice(session);
  const [faults, setFaults] = useState<readonly Fault[]>([]);
  const finish = (found: readonly Fault[]): void =>
    found.length > 0 ? setFaults(found) : exporter.store.setState({ asking: null });
  const actions = (
    <>
      <Button onClick={() => exporter.cancelExport()}>Cancel</Button>
      <SaveButtons session={session} name={name} choice={offered?.settled ?? null} onDone={finish} />
    </>
  );
  return (
    <Dialog
      title={EXPORTS[name].label}
      description={EXPORTS[name].note}
      onClose={() => exporter.cancelExport()}
      actions={actions}
    >
      {hasRules ? (
        <OldRulesNote session={session} />
      ) : (
        <p className="choice-warning">The rules can be exported once they have no errors.</p>
      )}
      {offered && <ChoicePicker session={session} offer={offered.offer} />}
      {name === "rulebook" && <WordingSwitch session={session} />}
      <Faults session={session} faults={faults} />
    </Dialog>
  );
}

export function WordingSwitch({ session: { exporter } }: { readonly session: Session }): ReactNode {
  const wording = useStore(exporter.store, (state) => state.wording);
  return (
    <Checkbox checked={wording} onChange={(next) => exporter.store.setState({ wording: next })}>
      Exact wording at the back
    </Checkbox>
  );
}

interface SaveProps extends ExportProps {
  /** The choice to export with, or null while there is nothing to export. */
  readonly choice: GameChoice | null;
  readonly onDone: (faults: readonly Fault[]) => void;
}

export function SaveButtons({ session: { exporter, checker }, name, choice, onDone }: SaveProps): ReactNode {
  const [busy, setBusy] = useState<"pdf" | "file" | null>(null);
  const isForPaper = name === "rulebook" || name === "handout";
  const offersPdf = isForPaper && host.makesPdf;
  async function save(as: "pdf" | "file"): Promise<void> {
    const { good: rules, title } = checker.store.getState();
    if (!rules || !choice || busy) return;
    setBusy(as);
    const order = { rules, choice, wording: exporter.store.getState().wording };
    onDone(await exporter.save(order, name, title ?? "", as === "pdf").finally(() => setBusy(null)));
  }
  const button = (as: "pdf" | "file", label: string, isFirstChoice: boolean): ReactNode => (
    <Button
      variant={isFirstChoice ? "primary" : "plain"}
      disabled={!choice}
      aria-disabled={busy !== null}
      onClick={() => void save(as)}
    >
      {busy === as ? "Working…" : label}
    </Button>
  );
  return (
    <>
      {button("file", isForPaper ? "Save as HTML…" : "Save…", !offersPdf)}
      {offersPdf && button("pdf", "Save as PDF…", true)}
    </>
  );
}
