/** Carries out what menus, shortcuts and buttons ask for, and tells the host what it needs to know. */
import { reasonFor } from "../../host/files";
import type { Command, MenuCommand } from "../../host/host";
import { host } from "../host/index";
import { editedFiles } from "../project/project";
import { fileName } from "../project/shipped";
import { refreshFromDisk } from "../project/watching";
import { editInReference, toggleReference } from "../reference/index";
import { focusEditor, runEditCommand } from "../write/editor/edit-commands";
import { closeTab, mayLeave, saveGame } from "./guards";
import { goHome, newGame, openPlace, openShippedCalled, recover } from "./opening";
import { focusPane } from "./panes";
import { questions, tell } from "./questions";
import { studio } from "./session";

const DISK_INTERVAL = 2000;

let lastTask: Promise<unknown> = Promise.resolve();

/** Tasks that touch files or ask questions take turns, so that two saves or two closings never interleave. */
export function perform(task: () => unknown): void {
  lastTask = lastTask.then(task).catch((error: unknown) => tell("That didn't work", reasonFor(error)));
}

export function runCommand(command: Command): void {
  switch (command.kind) {
    case "undo":
    case "redo":
    case "select-all":
    case "find":
    case "replace":
      if (!editInReference(command.kind) && !editInTune(command.kind)) runEditCommand(command.kind);
      break;
    case "stop":
      studio.getState().session?.stop(true);
      break;
    default:
      // A question on the screen must be answered first. Only a file from outside waits for that.
      if (questions.getState().length === 0 || command.kind === "opened" || command.kind === "shipped")
        perform(() => carryOut(command));
  }
}

/** In the Tune view, Undo, Redo and Find are its own. It says whether it took the command. */
function editInTune(command: MenuCommand): boolean {
  const { session } = studio.getState();
  if (session?.project.state.view !== "tune") return false;
  if (command === "find") document.querySelector<HTMLInputElement>(".tune-search")?.select();
  else if (command !== "undo" && command !== "redo") return false;
  else if (document.activeElement?.matches('[data-typing="true"]')) return false;
  else session.tuner[command]();
  return true;
}

async function carryOut(command: Command): Promise<unknown> {
  const { session } = studio.getState();
  switch (command.kind) {
    case "home":
      return goHome();
    case "new":
      return newGame();
    case "open":
      return openPlace(await host.open("file"));
    case "opened":
      return openPlace(command.place);
    case "shipped":
      return openShippedCalled(command.name);
    case "leave":
      if (!(await mayLeave(session))) return undefined;
      await session?.close();
      return host.leave();
    case "save":
    case "save-as":
      return session && saveGame(session, command.kind === "save" ? "in place" : "elsewhere");
    case "close-tab":
      return session?.project.state.view === "write" && closeTab(session, session.project.state.active);
    case "next-tab":
    case "previous-tab":
      session?.project.openNeighbour(command.kind === "next-tab" ? 1 : -1);
      return focusEditor();
    case "next-pane":
    case "previous-pane":
      return focusPane(command.kind === "next-pane" ? 1 : -1);
    case "reference":
      return toggleReference();
    case "write":
    case "tune":
    case "play":
    case "balance":
    case "rulebook":
      return session?.project.setView(command.kind);
    case "export":
      if (!session) return tell("There is nothing to export", "Open a game first.");
      return session.exporter.store.setState({ asking: command.name });
    default:
      return undefined;
  }
}

export function openFolder(): void {
  perform(async () => openPlace(await host.open("folder")));
}

function currentStatus(): { title: string; unsaved: boolean } {
  const state = studio.getState().session?.project.state;
  if (!state) return { title: "Rulewright", unsaved: false };
  const unsaved = editedFiles(state).length > 0;
  return { title: `${unsaved ? "● " : ""}${fileName(state.entry)} – Rulewright`, unsaved };
}

export function connectHost(): void {
  let reported = "";
  const report = (): void => {
    const status = currentStatus();
    if (status.title !== reported) host.setStatus(status);
    reported = status.title;
  };
  studio.subscribe(({ session }) => {
    session?.project.store.subscribe(report);
    report();
  });
  report();
  window.addEventListener("beforeunload", (event) => {
    const { session } = studio.getState();
    const { unsaved } = currentStatus();
    // The shelf reads before it writes, and a page that is gone would never get to the write.
    if (unsaved || session?.shelf.isBusy) event.preventDefault();
    void (unsaved ? session?.desk.flush() : session?.desk.clear());
    void session?.shelf.flush();
  });
  window.addEventListener("focus", () =>
    perform(async () => {
      const { session } = studio.getState();
      if (!session) return;
      await refreshFromDisk(session.project);
      if (session.checker.store.getState().missing.length > 0) session.checker.checkSoon();
    }),
  );
  perform(recover);
  watchDisk();
  host.onCommand(runCommand);
}

/** Another editor may stand beside this window, so regaining the focus isn't enough. */
function watchDisk(): void {
  perform(async () => {
    setTimeout(watchDisk, DISK_INTERVAL);
    const { session } = studio.getState();
    if (session && !document.hidden) await refreshFromDisk(session.project);
  });
}
