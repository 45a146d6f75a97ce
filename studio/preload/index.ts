import { contextBridge, ipcRenderer, webUtils } from "electron";
import { COMMAND_CHANNEL, type Requests } from "../host/channels";
import { gameAmongFiles, onFilesDropped } from "../host/drops";
import type { Command, Host } from "../host/host";

function request<Name extends keyof Requests>(
  name: Name,
): (...args: Parameters<Requests[Name]>) => Promise<Awaited<ReturnType<Requests[Name]>>> {
  return (...args) => ipcRenderer.invoke(name, ...args);
}

const host: Host = {
  picksFolders: false,
  makesPdf: true,
  open: request("open"),
  recent: request("recent"),
  openRecent: request("openRecent"),
  remember: request("remember"),
  chooseTarget: request("chooseTarget"),
  read: request("read"),
  write: request("write"),
  exportFile: request("exportFile"),
  exportPdf: request("exportPdf"),
  keep: request("keep"),
  kept: request("kept"),
  keptKeys: request("keptKeys"),
  setStatus: request("setStatus"),
  leave: request("leave"),
  onCommand(listener: (command: Command) => void): void {
    ipcRenderer.on(COMMAND_CHANNEL, (_event, command: Command) => listener(command));
    void request("listening")();
  },
};

onFilesDropped(({ files }) => {
  const file = gameAmongFiles([...files]) ?? files[0];
  if (file) void request("dropped")(webUtils.getPathForFile(file));
});

contextBridge.exposeInMainWorld("rulewrightHost", host);
