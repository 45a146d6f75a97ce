import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { isEdited } from "../project/project";
import { fileName, shortPath } from "../project/shipped";
import { perform } from "../shell/commands";
import { closeTab } from "../shell/guards";
import type { Session } from "../shell/session";
import { focusEditor } from "./editor/edit-commands";

export function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

export function FileTabs({ session }: { readonly session: Session }): ReactNode {
  const { tabs, active, files, entry } = useStore(session.project.store);
  const open = (path: string): void => {
    session.project.open(path);
    focusEditor();
  };
  return (
    <nav className="file-tabs" aria-label="Open files">
      {tabs.map((path) => {
        const file = files.get(path);
        const edited = file !== undefined && isEdited(file);
        const hasTwin = tabs.some((other) => other !== path && fileName(other) === fileName(path));
        const name = hasTwin ? shortPath(path) : fileName(path);
        return (
          <div
            key={path}
            className="file-tab"
            data-active={path === active}
            data-edited={edited}
            ref={path === active ? bringIntoView : undefined}
          >
            <button type="button" aria-current={path === active} title={shortPath(path)} onClick={() => open(path)}>
              {name}
            </button>
            {(tabs.length > 1 || path !== entry || edited) && (
              <button
                type="button"
                className="file-tab-close"
                aria-label={`Close ${name}`}
                onClick={() => perform(() => closeTab(session, path))}
              >
                <X size={13} aria-hidden />
              </button>
            )}
          </div>
        );
      })}
    </nav>
  );
}
