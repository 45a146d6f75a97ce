import { lazy, type ReactNode, Suspense, useCallback, useState } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { useStore } from "zustand";
import { Table } from "../../../table/ui/index";
import { fileStem } from "../../../ui/words";
import { saveExport } from "../exports/save";
import { playtestOf } from "../project/unpacking";
import { EditorPane } from "../write/editor-pane";
import { FileList } from "../write/file-list";
import { borrowInto } from "../write/friend";
import { addToOwnFile } from "../write/own-file";
import { Results } from "../write/results/results";
import { Banners } from "./banners";
import { Boundary } from "./boundary";
import { Header } from "./header";
import { rememberedLayout } from "./layouts";
import type { Session } from "./session";

const BalanceView = lazy(() => import("../balance/view"));
const TuneView = lazy(() => import("../tune/view"));
const RulebookView = lazy(() => import("../rulebook/view"));

/** Any view but Write covers the panes. Nothing is unmounted, so the game and the editor go on. */
export function Workspace({ session }: { readonly session: Session }): ReactNode {
  const view = useStore(session.project.store, (state) => state.view);
  const [columns] = useState(() => rememberedLayout("columns"));
  const [rows] = useState(() => rememberedLayout("rows"));
  const covered = view !== "write";
  return (
    <div className="app">
      <Header session={session} />
      <Banners session={session} />
      <main className="workspace" data-view={view}>
        <Group {...columns} disabled={covered}>
          <Panel id="files" defaultSize="15%" minSize={140} maxSize={420} collapsible inert={covered}>
            <FileList session={session} />
          </Panel>
          <Separator className="pane-divider" aria-label="Width of the files list" />
          <Panel id="writing" minSize={340} inert={covered}>
            <Group {...rows} orientation="vertical" disabled={covered}>
              <Panel id="editor" minSize={160}>
                <Boundary>
                  <EditorPane session={session} />
                </Boundary>
              </Panel>
              <Separator className="pane-divider" aria-label="Height of the results" />
              <Panel id="results" defaultSize="29%" minSize={36}>
                <Boundary>
                  <Results session={session} />
                </Boundary>
              </Panel>
            </Group>
          </Panel>
          <Separator className="pane-divider" aria-label="Width of the table" />
          <Panel id="table" defaultSize="32%" minSize={340} collapsible inert={covered && view !== "play"}>
            <section className="table-pane" aria-label="Table">
              <Boundary>
                <TablePane session={session} />
              </Boundary>
            </section>
          </Panel>
        </Group>
        <Cover label="Balance" visible={view === "balance"}>
          <BalanceView session={session} />
        </Cover>
        <Cover label="Tune" visible={view === "tune"}>
          <TuneView session={session} visible={view === "tune"} />
        </Cover>
        <Cover label="Rulebook" visible={view === "rulebook"}>
          <RulebookView session={session} visible={view === "rulebook"} />
        </Cover>
      </main>
    </div>
  );
}

interface CoverProps {
  readonly label: string;
  readonly visible: boolean;
  readonly children: ReactNode;
}

/** A view that fills the workspace, and is first loaded when it is first shown. */
function Cover({ label, visible, children }: CoverProps): ReactNode {
  const [wasShown, setWasShown] = useState(visible);
  if (visible && !wasShown) setWasShown(true);
  return (
    <section className="workspace-cover" aria-label={label} inert={!visible}>
      <Boundary>
        <Suspense>{wasShown && children}</Suspense>
      </Boundary>
    </section>
  );
}

function TablePane({
  session: { project, checker, shelf, balance, chooser },
}: {
  readonly session: Session;
}): ReactNode {
  const { table, revision, hasErrors } = useStore(checker.store);
  const visit = useStore(balance.store, (state) => state.visit);
  const showSource = useCallback(
    (path: string, start: number, end: number, text?: string): void =>
      project.show(
        { path, start, end },
        text === undefined ? checker.store.getState().good?.texts : new Map([[path, text]]),
      ),
    [project, checker],
  );
  return (
    <Table
      api={table}
      gameKey={project.key}
      revision={revision}
      stale={hasErrors}
      shelf={shelf}
      visit={visit}
      choice={chooser}
      onBorrow={(file, known) => borrowInto(project, file, known)}
      playtest={playtestOf(project)}
      onShowSource={showSource}
      onSave={(title, ending, text) => void saveExport(`${fileStem(title)}.${ending}`, text)}
      onWrite={(rules) => addToOwnFile(project, rules)}
    />
  );
}
