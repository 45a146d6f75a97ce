import {
  BookOpen,
  CircleHelp,
  Dices,
  FolderOpen,
  FolderTree,
  House,
  PenLine,
  SaveAll,
  Scale,
  SlidersHorizontal,
} from "lucide-react";
import { ToggleGroup } from "radix-ui";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { Button, IconButton } from "../../../ui/controls/index";
import { ExportMenu } from "../exports/menu";
import { host } from "../host/index";
import { editedFiles, ownFiles, type ProjectState } from "../project/project";
import { fileName, shippedGameOf } from "../project/shipped";
import { openFolder, runCommand } from "./commands";
import type { Session } from "./session";

const VIEWS = [
  { name: "write", label: "Write", icon: PenLine },
  { name: "play", label: "Play", icon: Dices },
  { name: "balance", label: "Balance", icon: Scale },
  { name: "rulebook", label: "Rulebook", icon: BookOpen },
  { name: "tune", label: "Tune", icon: SlidersHorizontal },
] as const;

function savedState(state: ProjectState): "Edited" | "Not saved yet" | "Saved" | "Shipped game" {
  if (editedFiles(state).length > 0) return "Edited";
  if (ownFiles(state).some(({ stored }) => !stored || !state.folder)) return "Not saved yet";
  return state.folder ? "Saved" : "Shipped game";
}

export function Header({ session }: { readonly session: Session }): ReactNode {
  const { project, checker } = session;
  const entry = useStore(project.store, (state) => state.entry);
  const view = useStore(project.store, (state) => state.view);
  const saved = useStore(project.store, savedState);
  const title = useStore(checker.store, (state) => state.title) ?? shippedGameOf(entry)?.title;
  return (
    <header className="app-header">
      <div className="app-header-side">
        <IconButton icon={House} label="Home" onClick={() => runCommand({ kind: "home" })} />
        <h1>{title || fileName(entry)}</h1>
        {title && !shippedGameOf(entry) && <span className="app-header-file">{fileName(entry)}</span>}
        <span className="app-header-state" data-edited={saved === "Edited"} role="status">
          {saved}
        </span>
      </div>
      <ToggleGroup.Root type="single" value={view} className="view-switch" aria-label="View">
        {VIEWS.map(({ name, label, icon: Icon }) => (
          <ToggleGroup.Item key={name} value={name} onClick={() => project.setView(name)}>
            <Icon size={14} aria-hidden /> {label}
          </ToggleGroup.Item>
        ))}
      </ToggleGroup.Root>
      <div className="app-header-side app-header-end">
        <IconButton icon={CircleHelp} label="Reference" onClick={() => runCommand({ kind: "reference" })} />
        <IconButton icon={FolderOpen} label="Open…" onClick={() => runCommand({ kind: "open" })} />
        {host.picksFolders && <IconButton icon={FolderTree} label="Open a folder…" onClick={openFolder} />}
        <IconButton icon={SaveAll} label="Save as…" onClick={() => runCommand({ kind: "save-as" })} />
        <Button disabled={saved === "Saved" || saved === "Shipped game"} onClick={() => runCommand({ kind: "save" })}>
          Save
        </Button>
        <ExportMenu session={session} />
      </div>
    </header>
  );
}
