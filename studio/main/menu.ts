import { basename } from "node:path";
import { app, Menu, type MenuItemConstructorOptions } from "electron";
import type { MenuCommand } from "../host/host";

export interface MenuActions {
  readonly recent: readonly string[];
  readonly run: (command: MenuCommand) => void;
  readonly openFile: (path: string) => void;
}

export function setMenu({ recent, run, openFile }: MenuActions): void {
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
          label: "Open Recent",
          enabled: recent.length > 0,
          submenu: recent.map((path) => ({ label: basename(path).replaceAll("&", "&&"), click: () => openFile(path) })),
        },
        line,
        item("save", "Save", "CmdOrCtrl+S"),
        item("save-as", "Save As…", "CmdOrCtrl+Shift+S"),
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
        line,
        { role: "zoomIn" },
        { role: "zoomOut" },
        { role: "resetZoom" },
        line,
        { role: "togglefullscreen" },
      ],
    },
  ];
  const about: MenuItemConstructorOptions = { label: "&Help", submenu: [{ role: "about" }] };
  app.setAboutPanelOptions({ applicationName: app.name, applicationVersion: app.getVersion() });
  Menu.setApplicationMenu(
    Menu.buildFromTemplate(mac ? [{ role: "appMenu" }, ...template, { role: "windowMenu" }] : [...template, about]),
  );
}
