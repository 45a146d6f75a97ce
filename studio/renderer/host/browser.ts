/** The host in a plain browser. The server has no part in it: the browser opens and saves files itself. */

import { download } from "../../../ui/download";
import { gameAmongFiles, NOT_RULES, onFilesDropped } from "../../host/drops";
import { attempt, isGameFile, Refusal, writeIfUnchanged } from "../../host/files";
import type { Command, Folder, Host, HostResult, MenuCommand, Place, Target } from "../../host/host";
import { folderKeyOf } from "./folder-keys";
import { bytesOf, droppedHandle, type Handle, handleStore, rulesFilesIn } from "./handles";
import { getKept, keptKeys, putKept } from "./kept";
import { recentHandles, rememberHandle } from "./recent-handles";
import { UploadedFolder, upload } from "./transfers";

const TYPES = [{ description: "Rules", accept: { "text/x-rules": [".rules"] } }];
const SHORTCUTS: Readonly<Record<string, MenuCommand>> = {
  "mod+s": "save",
  "mod+shift+s": "save-as",
  "mod+o": "open",
  f6: "next-pane",
  "shift+f6": "previous-pane",
  "shift+f1": "reference",
};

export function createBrowserHost(): Host {
  const folders = new Map<string, Handle | UploadedFolder>();

  async function grant(source: Handle | UploadedFolder): Promise<Folder> {
    const id = crypto.randomUUID();
    folders.set(id, source);
    const isUploaded = source instanceof UploadedFolder;
    return { id, key: isUploaded ? source.name : await folderKeyOf(source), name: source.name, isUploaded };
  }

  function granted(id: string): Handle | UploadedFolder {
    const source = folders.get(id);
    if (!source) throw new Refusal("That folder hasn't been opened.");
    return source;
  }

  async function pickPlace(what: "file" | "folder"): Promise<Place | null> {
    if (!window.showOpenFilePicker || !window.showDirectoryPicker) {
      const uploaded = await upload(what);
      return uploaded && { folder: await grant(uploaded), files: uploaded.paths };
    }
    if (what === "file") {
      const [file] = await window.showOpenFilePicker({
        types: [
          { description: "Rules, bundles and playtests", accept: { "text/x-rules": [".rules", ".json", ".playtest"] } },
        ],
      });
      return { folder: await grant(file), files: [file.name] };
    }
    const directory = await window.showDirectoryPicker({ mode: "readwrite" });
    return { folder: await grant(directory), files: await rulesFilesIn(directory) };
  }

  async function droppedPlace(transfer: DataTransfer): Promise<Place> {
    // A drop can be read only until the first wait.
    const first = gameAmongFiles([...transfer.files]);
    const files = [...transfer.files].filter((file) => file === first || isGameFile(file.name));
    const handle = await droppedHandle(transfer);
    if (handle?.kind === "directory") return { folder: await grant(handle), files: await rulesFilesIn(handle) };
    if (!first) throw new Refusal(NOT_RULES);
    if (handle) return { folder: await grant(handle), files: [handle.name] };
    const copies = new Map<string, File>();
    for (const file of files) copies.set(file.name, new File([await bytesOf(file)], file.name));
    const uploaded = new UploadedFolder(first.name.replace(/\.rules$/i, ""), copies);
    return { folder: await grant(uploaded), files: uploaded.paths };
  }

  async function pickTarget(name: string, several: boolean): Promise<Target> {
    if (!window.showSaveFilePicker || !window.showDirectoryPicker) {
      return {
        folder: await grant(new UploadedFolder(name.replace(/\.rules$/, ""), new Map())),
        file: name,
        replaces: null,
      };
    }
    if (several)
      return {
        folder: await grant(await window.showDirectoryPicker({ mode: "readwrite" })),
        file: name,
        replaces: null,
      };
    const file = await window.showSaveFilePicker({ suggestedName: name, types: TYPES });
    return { folder: await grant(file), file: file.name, replaces: await handleStore(file).read(file.name) };
  }

  return {
    picksFolders: true,
    makesPdf: false,
    open: (what) => unlessCancelled(pickPlace(what)),
    async uploadAgain(folder) {
      const source = granted(folder);
      return source instanceof UploadedFolder ? unlessCancelled(source.uploadAgain()) : null;
    },
    chooseTarget: (name, several) => unlessCancelled(pickTarget(name, several)),
    recent: async () =>
      (await recentHandles()).map(({ id, handle, file }) => ({
        id,
        name: file,
        where: handle.kind === "file" ? "" : handle.name,
      })),
    openRecent: (id) =>
      attempt(async () => {
        const recent = (await recentHandles()).find((each) => each.id === id);
        if (!recent) throw new Refusal("It isn't a recent file.");
        await recent.handle.requestPermission?.({ mode: "readwrite" });
        return { folder: await grant(recent.handle), files: [recent.file] };
      }),
    async remember(folder: string, file: string): Promise<void> {
      const source = granted(folder);
      if (!(source instanceof UploadedFolder)) await attempt(() => rememberHandle(source, file));
    },
    read: (folder, path) =>
      attempt(() => {
        const source = granted(folder);
        return (source instanceof UploadedFolder ? source : handleStore(source)).read(path);
      }),
    async write(folder, files) {
      const source = granted(folder);
      if (source instanceof UploadedFolder) return source.download(files);
      // The permission lapses between visits. If it is refused, the write says so.
      await source.requestPermission?.({ mode: "readwrite" }).catch(() => undefined);
      return writeIfUnchanged(handleStore(source), files);
    },
    async exportFile(name, bytes) {
      download(name, bytes);
      return { ok: true, value: name };
    },
    exportPdf: async () => ({ ok: false, reason: "In a browser, export the rulebook as HTML and print that." }),
    keep: (shelf, key, kept) =>
      attempt(() => {
        const source = kept?.folder ? granted(kept.folder) : null;
        // An uploaded folder can't be reached again, so its files come back as never saved.
        return putKept(
          shelf,
          key,
          kept && { text: kept.text, folder: source instanceof UploadedFolder ? null : source },
        );
      }),
    async kept(shelf, key) {
      const entry = await getKept(shelf, key);
      return entry && { text: entry.text, folder: entry.folder && (await grant(entry.folder)) };
    },
    keptKeys,
    setStatus({ title }): void {
      document.title = title;
    },
    // A browser asks by itself before it leaves, so it never sends the `leave` command.
    leave: () => undefined,
    onCommand(listener: (command: Command) => void): void {
      const onKey = (event: KeyboardEvent): void => {
        const held = `${event.ctrlKey || event.metaKey ? "mod+" : ""}${event.shiftKey ? "shift+" : ""}`;
        const kind = SHORTCUTS[held + event.key.toLowerCase()];
        if (!kind || event.altKey) return;
        event.preventDefault();
        listener({ kind });
      };
      window.addEventListener("keydown", onKey, { capture: true });
      const name = location.hash.slice(1);
      // The address counts only once: after a reload, the work in hand comes back instead.
      history.replaceState(null, "", location.pathname);
      if (name !== "") listener({ kind: "shipped", name });
      onFilesDropped(async (transfer) =>
        listener({ kind: "opened", place: await attempt(() => droppedPlace(transfer)) }),
      );
    },
  };
}

async function unlessCancelled<T>(picking: Promise<T | null>): Promise<HostResult<T> | null> {
  const outcome = await attempt(() =>
    picking.catch((error: unknown) => {
      if (error instanceof DOMException && error.name === "AbortError") return null;
      throw error;
    }),
  );
  if (!outcome.ok) return outcome;
  return outcome.value === null ? null : { ok: true, value: outcome.value };
}
