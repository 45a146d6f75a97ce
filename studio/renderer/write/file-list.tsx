import { ChevronDown, ChevronRight, FilePlus2, FileText } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useStore } from "zustand";
import { isArtPath, isBundlePath, isWorkbookPath } from "../../../compiler/index";
import { counted } from "../../../runtime/index";
import { editedFiles, newFile } from "../project/project";
import { fileName, homeOf, shortPath } from "../project/shipped";
import type { Session } from "../shell/session";
import { focusEditor } from "./editor/edit-commands";
import { bringIntoView } from "./file-tabs";
import { Outline } from "./outline";

function folderOf(path: string): string {
  return shortPath(path).split("/").slice(0, -1).join("/");
}

export function FileList({ session }: { readonly session: Session }): ReactNode {
  return (
    <div className="sidebar">
      <Files session={session} />
      <Outline session={session} />
    </div>
  );
}

/** The opened file and all that it uses, in the order of use; also any that is no longer used but has edits. */
function Files({ session: { project, checker } }: { readonly session: Session }): ReactNode {
  const state = useStore(project.store);
  const { used, missing, findings } = useStore(checker.store);
  const edited = editedFiles(state).map(({ path }) => path);
  const paths = [...new Set([state.entry, ...used, ...edited, ...state.tabs])].filter(
    (path) => state.files.has(path) && !isBundlePath(path) && !isWorkbookPath(path) && !isArtPath(path),
  );
  const absent = missing.filter((path) => path.endsWith(".rules") && !state.files.has(path));

  const open = (path: string): void => {
    project.open(path);
    focusEditor();
  };
  const row = (path: string): ReactNode => {
    const errors = findings.filter(({ severity, at }) => severity === "error" && at?.path === path).length;
    return (
      <button
        key={path}
        type="button"
        className="file-row"
        title={shortPath(path)}
        aria-current={path === state.active}
        data-nested={folderOf(path) !== ""}
        ref={path === state.active ? bringIntoView : undefined}
        onClick={() => open(path)}
      >
        <FileText size={14} aria-hidden />
        <span>{fileName(path).replace(/\.rules$/, "")}</span>
        {errors > 0 && (
          <span className="file-row-errors" role="img" aria-label={counted(errors, "error")}>
            {errors}
          </span>
        )}
        {edited.includes(path) && <span className="file-row-edited" role="img" aria-label="edited" />}
      </button>
    );
  };
  const needsEye = (path: string): boolean =>
    path === state.active ||
    edited.includes(path) ||
    findings.some(({ severity, at }) => severity === "error" && at?.path === path);
  const create = (path: string): void => {
    project.put(newFile(path, ""));
    open(path);
  };

  return (
    <nav className="file-list" aria-label="Files">
      {[...new Set([null, ...paths.map(homeOf)])].map((home) => {
        const group = paths.filter((path) => homeOf(path) === home);
        if (group.length === 0) return null;
        return (
          <section key={home ?? ""}>
            <h2>{home ?? "Your files"}</h2>
            {[...new Set(group.map(folderOf))].sort().map((folder) => {
              const inside = group.filter((path) => folderOf(path) === folder);
              if (folder === "") return inside.map(row);
              return (
                <FileFolder key={folder} name={folder} isWanted={home === null || inside.some(needsEye)}>
                  {inside.map(row)}
                </FileFolder>
              );
            })}
            {home === null &&
              absent.map((path) => (
                <button key={path} type="button" className="file-row file-absent" onClick={() => create(path)}>
                  <FilePlus2 size={14} aria-hidden />
                  <span>Create {path}</span>
                </button>
              ))}
          </section>
        );
      })}
    </nav>
  );
}

interface FileFolderProps {
  readonly name: string;
  /** The folder opens whenever this turns true. */
  readonly isWanted: boolean;
  readonly children: ReactNode;
}

function FileFolder({ name, isWanted, children }: FileFolderProps): ReactNode {
  const [state, setState] = useState({ isWanted, isOpen: isWanted });
  if (state.isWanted !== isWanted) setState({ isWanted, isOpen: state.isOpen || isWanted });
  const Icon = state.isOpen ? ChevronDown : ChevronRight;
  return (
    <>
      <button
        type="button"
        className="file-row file-folder"
        aria-label={`Folder ${name}`}
        aria-expanded={state.isOpen}
        onClick={() => setState({ isWanted, isOpen: !state.isOpen })}
      >
        <Icon size={14} aria-hidden />
        <span>{name}</span>
      </button>
      {state.isOpen && children}
    </>
  );
}
