import { Lock, Package, TriangleAlert, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { workbookAround } from "../../../compiler/index";
import { Button, IconButton } from "../../../ui/controls/index";
import { host } from "../host/index";
import { adoptAsCopy } from "../project/adopting";
import { editedFiles } from "../project/project";
import { homeOf, type ShippedGame, shippedGameOf } from "../project/shipped";
import { openFolder, perform } from "../shell/commands";
import { writeHouseRule } from "../shell/guards";
import type { Session } from "../shell/session";
import { focusEditor } from "./editor/edit-commands";

/** What the designer should know about the file in view. It never takes the focus, so typing goes on. */
export function FileNotice({ session }: { readonly session: Session }): ReactNode {
  const { active, files, folder } = useStore(session.project.store);
  const lacksFiles = useStore(session.checker.store, ({ missing }) => missing.length > 0);
  const game = shippedGameOf(active);
  const foreign = files.get(active)?.stored?.foreign;
  if (game) return <ShippedNotice session={session} game={game} />;
  if (files.get(active)?.isPacked) {
    return (
      <div className="file-notice" data-tone="quiet" role="status">
        <Lock size={14} aria-hidden />
        <span>
          {homeOf(active) === null
            ? `A tab of ${workbookAround(active)}. Change it in your spreadsheet, and it is read again when you save.`
            : `Inside ${homeOf(active)}, so it can only be read. A house rule can still change it.`}
        </span>
      </div>
    );
  }
  if (foreign) {
    return (
      <div className="file-notice" data-tone="warning" role="status">
        <TriangleAlert size={14} aria-hidden />
        <span>This file isn't UTF-8. It is shown as {foreign}, so check its accented letters.</span>
      </div>
    );
  }
  if (!lacksFiles || !folder || !host.picksFolders) return null;
  return (
    <div className="file-notice" data-tone="warning" role="status">
      <TriangleAlert size={14} aria-hidden />
      <span>A used file is missing. A browser sees only what you picked.</span>
      <Button onClick={openFolder}>Open the game's folder…</Button>
    </div>
  );
}

function ShippedNotice({ session, game }: { readonly session: Session; readonly game: ShippedGame }): ReactNode {
  const { project } = session;
  const state = useStore(project.store);
  const edited = editedFiles(state).filter(({ path }) => shippedGameOf(path) === game);
  const changed = edited.length > 0;
  const act = (task: () => unknown) => (): void => {
    perform(task);
    focusEditor();
  };
  return (
    <div className="file-notice" data-tone={changed ? "accent" : "quiet"} role="status">
      <Package size={14} aria-hidden />
      <span>{changed ? "Keep your change as" : "A shipped game. Type to try a change."}</span>
      <Button variant={changed ? "primary" : "quiet"} onClick={act(() => writeHouseRule(session, game))}>
        {changed ? "A house rule" : "Write a house rule"}
      </Button>
      <Button variant={changed ? "plain" : "quiet"} onClick={act(() => adoptAsCopy(project, game))}>
        {changed ? "A copy of the game" : "Make a copy"}
      </Button>
      {edited.some(({ path }) => path === state.active) && (
        <IconButton
          icon={Undo2}
          label="Put this file back as it was"
          onClick={act(() => project.revert(state.active))}
        />
      )}
    </div>
  );
}
