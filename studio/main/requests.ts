/** Answers the page. Every request's sender and arguments are checked first. */
import { access } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, join, relative } from "node:path";
import { app, dialog, ipcMain } from "electron";
import { z } from "zod";
import type { Requests } from "../host/channels";
import { gameAmongFiles, NOT_RULES } from "../host/drops";
import { attempt, writeIfUnchanged } from "../host/files";
import type { Bytes, HostResult, Place, Target } from "../host/host";
import { exportTo, pdfOf } from "./exporting";
import { type Folders, isInside } from "./folders";
import type { Preferences } from "./preferences";
import type { Shelves } from "./shelves";
import type { StudioWindow } from "./window";

export interface Desktop {
  readonly studio: StudioWindow;
  readonly folders: Folders;
  readonly preferences: Preferences;
  readonly shelves: Shelves;
  readonly recentChanged: () => void;
}

const text = z.string().max(4096);
const bytes = z.custom<Bytes>((value) => value instanceof Uint8Array);
const shelf = z.enum(["desk", "table"]);
const FILTERS = [
  { name: "Rules", extensions: ["rules"] },
  { name: "All files", extensions: ["*"] },
];

export async function openPath(folders: Folders, path: string): Promise<HostResult<Place>> {
  const place = await attempt(() => folders.grantFile(path));
  return place.ok ? place : { ok: false, reason: `${path}\n${place.reason}` };
}

export function answerRequests(desktop: Desktop): void {
  const { studio, folders, preferences, shelves } = desktop;

  function answer<Name extends keyof Requests>(
    name: Name,
    schema: z.ZodType<Parameters<Requests[Name]>>,
    handler: (...args: Parameters<Requests[Name]>) => ReturnType<Requests[Name]>,
  ): void {
    ipcMain.handle(name, (event, ...args: unknown[]) => {
      if (!studio.isSender(event)) throw new Error("Only the studio's page may ask.");
      return handler(...schema.parse(args));
    });
  }

  answer("listening", z.tuple([]), () => studio.startSending());
  answer("dropped", z.tuple([text]), async (path) =>
    studio.send({
      kind: "opened",
      place: gameAmongFiles([{ name: path }]) ? await openPath(folders, path) : { ok: false, reason: NOT_RULES },
    }),
  );
  answer("leave", z.tuple([]), () => studio.leave());
  answer("setStatus", z.tuple([z.object({ title: text, unsaved: z.boolean() })]), ({ title, unsaved }) =>
    studio.setStatus(title, unsaved),
  );
  answer("open", z.tuple([z.enum(["file", "folder"])]), async () => {
    const { filePaths } = await dialog.showOpenDialog(studio.window, {
      defaultPath: usualFolder(preferences),
      filters: [{ name: "Rules, bundles and playtests", extensions: ["rules", "json", "playtest"] }, ...FILTERS],
      properties: ["openFile"],
    });
    return filePaths[0] === undefined ? null : openPath(folders, filePaths[0]);
  });
  answer("recent", z.tuple([]), async () => {
    // A missing file stays remembered: its drive may come back.
    const found = await Promise.all(
      preferences.recent.map((path) =>
        access(path).then(
          () => [path],
          () => [],
        ),
      ),
    );
    return found.flat().map((path) => ({ id: path, name: basename(path), where: abbreviate(dirname(path)) }));
  });
  answer(
    "openRecent",
    z.tuple([text]),
    async (path): Promise<HostResult<Place>> =>
      preferences.recent.includes(path) ? openPath(folders, path) : { ok: false, reason: "It isn't a recent file." },
  );
  answer("remember", z.tuple([text, text]), async (folder, file) => {
    const path = await folders.get(folder).locate(file);
    preferences.addRecent(path);
    app.addRecentDocument(path);
    desktop.recentChanged();
  });
  answer("chooseTarget", z.tuple([text, z.boolean()]), (name, several) =>
    several ? chooseFolder(desktop, basename(name)) : chooseFile(desktop, basename(name)),
  );
  answer("read", z.tuple([text, text]), (folder, path) => attempt(() => folders.get(folder).read(path)));
  answer(
    "write",
    z.tuple([text, z.array(z.object({ path: text, bytes, expected: bytes.nullable() }))]),
    (folder, files) => writeIfUnchanged(folders.get(folder), files),
  );
  const suggested = (name: string): string => join(usualFolder(preferences), basename(name));
  answer("exportFile", z.tuple([text, bytes]), (name, content) =>
    exportTo(studio.window, suggested(name), async () => content),
  );
  answer("exportPdf", z.tuple([text, z.string()]), (name, html) =>
    exportTo(studio.window, suggested(name), () => pdfOf(html)),
  );
  answer(
    "keep",
    z.tuple([shelf, text, z.object({ text: z.string(), folder: text.nullable() }).nullable()]),
    (shelf, key, kept) =>
      attempt(() =>
        shelves.put(
          shelf,
          key,
          kept && { text: kept.text, folder: kept.folder === null ? null : folders.get(kept.folder) },
        ),
      ),
  );
  answer("kept", z.tuple([shelf, text]), async (shelf, key) => {
    const entry = await shelves.get(shelf, key);
    if (!entry) return null;
    // The text comes back even if its folder can't be reached.
    const folder = entry.folder && (await folders.grant(entry.folder.root, entry.folder.picked).catch(() => null));
    return { text: entry.text, folder };
  });
  answer("keptKeys", z.tuple([shelf]), (shelf) => shelves.keys(shelf));
}

async function chooseFile({ studio, folders, preferences }: Desktop, name: string): Promise<HostResult<Target> | null> {
  const { canceled, filePath } = await dialog.showSaveDialog(studio.window, {
    defaultPath: join(usualFolder(preferences), name),
    filters: FILTERS,
    properties: ["createDirectory", "showOverwriteConfirmation"],
  });
  if (canceled) return null;
  return attempt(async () => {
    const typed = basename(filePath);
    const file = /\.rules$/i.test(typed) ? typed : `${typed}.rules`;
    const folder = await folders.grant(dirname(filePath), file);
    // The dialog asked about replacing only the name as it was typed.
    return { folder, file, replaces: file === typed ? await folders.get(folder.id).read(file) : null };
  });
}

async function chooseFolder(
  { studio, folders, preferences }: Desktop,
  file: string,
): Promise<HostResult<Target> | null> {
  const title = "Choose a folder for this game's files";
  const { filePaths } = await dialog.showOpenDialog(studio.window, {
    title,
    message: title,
    buttonLabel: "Save Here",
    defaultPath: usualFolder(preferences),
    properties: ["openDirectory", "createDirectory"],
  });
  const [directory] = filePaths;
  if (directory === undefined) return null;
  return attempt(async () => ({ folder: await folders.grant(directory, null), file, replaces: null }));
}

function usualFolder({ recent }: Preferences): string {
  return recent[0] === undefined ? app.getPath("documents") : dirname(recent[0]);
}

export function abbreviate(folder: string): string {
  return isInside(homedir(), folder) ? join("~", relative(homedir(), folder)) : folder;
}
