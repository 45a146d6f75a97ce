import { basename, dirname } from "node:path";
import { app, Menu, type MenuItemConstructorOptions } from "electron";
import { EXPORT_NAMES, EXPORTS, type ExportName } from "../host/exports";
import type { MenuCommand } from "../host/host";
import { abbreviate } from "./requests";

export interface MenuActions {
  readonly recent: readonly string[];
  readonly run: (command: MenuCommand) => void;
  readonly exportAs: (name: ExportName) => void;
  readonly openFile: (path: string) => void;
}

export function setMenu({ recent, run, exportAs, openFile }: MenuActions): void {
  const mac = process.platform === "darwin";
  const line: MenuItemConstructorOptions = { type: "separator" };
  const item = (id: MenuCommand, label: string, accelerator: string): MenuItemConstructorOptions => ({
    id,
    label,
    accelerator,
    click: () => run(id),
  });
  const template: MenuItemConstructorOptions[] = [
    {
      label: "&File",
      submenu: [
        item("new", "New Game", "CmdOrCtrl+N"),
        item("open", "Open…", "CmdOrCtrl+O"),
        {
          id: "recent",
          label: "Open Recent",
          enabled: recent.length > 0,
          submenu: recent.map((path) => ({
            label: `${basename(path)}  –  ${abbreviate(dirname(path))}`.replaceAll("&", "&&"),
            click: () => openFile(path),
          })),
        },
        line,
        item("save", "Save", "CmdOrCtrl+S"),
        item("save-as", "Save As…", "CmdOrCtrl+Shift+S"),
        {
          label: "Export",
          submenu: EXPORT_NAMES.map((name) => ({
            id: `export-${name}`,
            label: `${EXPORTS[name].label}…`,
            click: () => exportAs(name),
          })),
        },
        line,
        item("close-tab", "Close Tab", "CmdOrCtrl+W"),
        mac ? { role: "close", accelerator: "Cmd+Shift+W" } : { role: "quit" },
      ],
    },
    {
      label: "&Edit",
      submenu: [
        // Monaco keeps its own history and selection, which the built-in roles don't reach.
        item("undo", "Undo", "CmdOrCtrl+Z"),
        item("redo", "Redo", "CmdOrCtrl+Shift+Z"),
        line,
        { role: "cut" },
        { role: "copy" },
        { role: "paste" },
        item("select-all", "Select All", "CmdOrCtrl+A"),
        line,
        item("find", "Find", "CmdOrCtrl+F"),
        item("replace", "Replace", mac ? "Cmd+Alt+F" : "Ctrl+H"),
      ],
    },
    {
      label: "&View",
      submenu: [
        item("home", "Home", "CmdOrCtrl+Shift+H"),
        item("write", "Write", "CmdOrCtrl+1"),
        item("play", "Play", "CmdOrCtrl+2"),
        item("balance", "Balance", "CmdOrCtrl+3"),
        item("rulebook", "Rulebook", "CmdOrCtrl+4"),
        item("tune", "Tune", "CmdOrCtrl+5"),
        line,
        item("next-tab", "Next Tab", "Ctrl+Tab"),
        item("previous-tab", "Previous Tab", "Ctrl+Shift+Tab"),
        item("next-pane", "Next Pane", "F6"),
        item("previous-pane", "Previous Pane", "Shift+F6"),
        line,
        item("stop", "Stop Everything", "Shift+F5"),
        line,
        { role: "zoomIn", accelerator: "CmdOrCtrl+=" },
        { role: "zoomOut" },
        { role: "resetZoom" },
        line,
        { role: "togglefullscreen" },
      ],
    },
  ];
  const reference = item("reference", "Language Reference", "Shift+F1");
  const help: MenuItemConstructorOptions = {
    role: "help",
    submenu: mac ? [reference] : [reference, line, { role: "about" }],
  };
  app.setAboutPanelOptions({ applicationName: app.name, applicationVersion: app.getVersion() });
  Menu.setApplicationMenu(
    Menu.buildFromTemplate(
      mac ? [{ role: "appMenu" }, ...template, { role: "windowMenu" }, help] : [...template, help],
    ),
  );
}
