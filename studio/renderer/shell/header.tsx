import { CircleHelp, Dices, FolderOpen, FolderTree, House, PenLine, SaveAll } from "lucide-react";
import { ToggleGroup } from "radix-ui";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { Button, IconButton } from "../controls/index";
import { host } from "../host/index";
import { editedFiles, ownFiles, type ProjectState } from "../project/project";
import { fileName, shippedGameOf } from "../project/shipped";
import { openFolder, runCommand } from "./commands";
import type { Session } from "./session";

function savedState(state: ProjectState): "Edited" | "Not saved yet" | "Saved" | "Shipped game" {
  if (editedFiles(state).length > 0) return "Edited";
  if (ownFiles(state).some(({ stored }) => !stored || !state.folder)) return "Not saved yet";
  return state.folder ? "Saved" : "Shipped game";
}

export function Header({ session: { project, checker } }: { readonly session: Session }): ReactNode {
  const entry = useStore(project.store, (state) => state.entry);
  const view = useStore(project.store, (state) => state.view);
  const saved = useStore(project.store, savedState);
  const title = useStore(checker.store, (state) => state.title) ?? shippedGameOf(entry)?.title;
  return (
    <header className="app-header">
      <div className="app-header-side">
        <IconButton icon={House} label="Home" onClick={() => runCommand({ kind: "home" })} />
        <h1>{title || fileName(entry)}</h1>
        {title && <span className="app-header-file">{fileName(entry)}</span>}
        <span className="app-header-state" data-edited={saved === "Edited"} role="status">
          {saved}
        </span>
      </div>
      <ToggleGroup.Root type="single" value={view} className="view-switch" aria-label="View">
        <ToggleGroup.Item value="write" onClick={() => project.setView("write")}>
          <PenLine size={14} aria-hidden /> Write
        </ToggleGroup.Item>
        <ToggleGroup.Item value="play" onClick={() => project.setView("play")}>
          <Dices size={14} aria-hidden /> Play
        </ToggleGroup.Item>
      </ToggleGroup.Root>
      <div className="app-header-side app-header-end">
        <IconButton icon={CircleHelp} label="Reference" onClick={() => runCommand({ kind: "reference" })} />
        <IconButton icon={FolderOpen} label="Open…" onClick={() => runCommand({ kind: "open" })} />
        {host.picksFolders && <IconButton icon={FolderTree} label="Open a folder…" onClick={openFolder} />}
        <IconButton icon={SaveAll} label="Save as…" onClick={() => runCommand({ kind: "save-as" })} />
        <Button disabled={saved === "Saved" || saved === "Shipped game"} onClick={() => runCommand({ kind: "save" })}>
          Save
        </Button>
      </div>
    </header>
  );
}
