import { FileSpreadsheet, History, TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { isSheetPath, isWorkbookPath } from "../../../compiler/index";
import { Button, IconButton } from "../../../ui/controls/index";
import { listedFiles } from "../../../ui/words";
import type { Bytes } from "../../host/host";
import { host } from "../host/index";
import { editedFiles, isOwn } from "../project/project";
import { fileName } from "../project/shipped";
import { keepOverDisk, refreshFromDisk } from "../project/watching";
import { perform, runCommand } from "./commands";
import { tell } from "./questions";
import type { Session } from "./session";

/** What concerns the safety of the designer's work, in any view. A banner never takes the focus, so typing goes on. */
export function Banners({ session }: { readonly session: Session }): ReactNode {
  const { recovered, deskFault, tableFault } = useStore(session.safety);
  const keepFault = deskFault ?? tableFault;
  const edited = useStore(session.project.store, (state) => editedFiles(state).length > 0);
  const clashing = useStore(session.project.store, ({ files }) => [...files.values()].find(({ clash }) => clash));
  const unchecked = useStore(session.checker.store, ({ progress, texts }) => progress === "stopped" && texts === null);
  return (
    <section className="banners" aria-label="Notices">
      {recovered && edited && (
        <div className="file-notice" data-tone="accent" role="status">
          <History size={14} aria-hidden />
          <span>Your unsaved edits from last time are back.</span>
          <IconButton icon={X} label="Dismiss" onClick={() => session.safety.setState({ recovered: false })} />
        </div>
      )}
      {session.origin === "suspect" && unchecked && (
        <Warning text="Rulewright ended while it was trying these rules, so this time it waits.">
          <Button onClick={() => session.runAgain()}>Try them now</Button>
        </Warning>
      )}
      {keepFault !== null && (
        <Warning
          text={`No safety copy of your work can be kept, so a crash would lose what isn't saved. ${keepFault}`}
        />
      )}
      <Uploaded session={session} />
      {clashing?.clash && <Clash session={session} path={clashing.path} found={clashing.clash.found} />}
    </section>
  );
}

/** Sheets are changed in another program, so a browser that can't watch them must say so. */
function Uploaded({ session: { project, checker } }: { readonly session: Session }): ReactNode {
  const folder = useStore(project.store, (state) => state.folder);
  const sheets = useStore(checker.store, (state) => state.used).filter((path) => {
    const file = project.state.files.get(path);
    return (isSheetPath(path) || isWorkbookPath(path)) && file !== undefined && isOwn(file);
  });
  if (!folder?.isUploaded || sheets.length === 0) return null;
  const readAgain = async (): Promise<void> => {
    const picked = await host.uploadAgain?.(folder.id);
    if (!picked) return;
    if (!picked.ok) return tell("That can't be read", picked.reason);
    await refreshFromDisk(project);
    const { missing } = checker.store.getState();
    const strangers = picked.value.filter((path) => !project.state.files.has(path) && !missing.includes(path));
    checker.checkSoon();
    if (strangers.length > 0)
      await tell(`The rules don't use ${listedFiles(strangers)}`, "A file must keep the name that the rules know.");
  };
  return (
    <div className="file-notice" data-tone="quiet" role="status">
      <FileSpreadsheet size={14} aria-hidden />
      <span>This browser can't see changes to {listedFiles(sheets.map(fileName))}.</span>
      <Button onClick={() => perform(readAgain)}>Read a sheet again…</Button>
    </div>
  );
}

interface ClashProps {
  readonly session: Session;
  readonly path: string;
  readonly found: Bytes | null;
}

function Clash({ session: { project }, path, found }: ClashProps): ReactNode {
  if (found === null) {
    return (
      <Warning text={`${path} was moved or deleted on disk. Its text is still here.`}>
        <Button onClick={() => runCommand({ kind: "save-as" })}>Save elsewhere…</Button>
        <Button onClick={() => runCommand({ kind: "save" })}>Save it again</Button>
      </Warning>
    );
  }
  return (
    <Warning text={`Another program changed ${path}, and you have edits to it.`}>
      <Button onClick={() => perform(() => project.reload(path, found))}>Take the one on disk</Button>
      <Button onClick={() => perform(() => keepOverDisk(project, path, found))}>Keep mine</Button>
    </Warning>
  );
}

function Warning({ text, children }: { readonly text: string; readonly children?: ReactNode }): ReactNode {
  return (
    <div className="file-notice" data-tone="warning" role="alert">
      <TriangleAlert size={14} aria-hidden />
      <span>{text}</span>
      {children}
    </div>
  );
}
