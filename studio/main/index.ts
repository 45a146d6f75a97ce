import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { app } from "electron";
import { z } from "zod";
import { gameAmong } from "../host/switches";
import { Folders } from "./folders";
import { setMenu } from "./menu";
import { Preferences } from "./preferences";
import { registerScheme, servePage } from "./protocol";
import { answerRequests, openPath } from "./requests";
import { Shelves } from "./shelves";
import { StudioWindow } from "./window";

const built = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** `electron . [switches] FILE`: when Electron runs a folder, that folder is the first plain argument. */
function fileArgument(): string | null {
  const plain = process.argv.slice(1).filter((argument) => !argument.startsWith("-"));
  const file = plain[process.defaultApp ? 1 : 0];
  return file === undefined ? null : resolve(file);
}

function start(): StudioWindow {
  servePage(built("renderer"));
  const studio = new StudioWindow(built("preload/index.cjs"), preferences);
  if (process.platform === "linux") studio.window.setIcon(built("renderer/icon.png"));
  const showMenu = (): void =>
    setMenu({
      recent: preferences.recent,
      run: (kind) => studio.send({ kind }),
      exportAs: (name) => studio.send({ kind: "export", name }),
      openFile,
    });
  answerRequests({ studio, folders, preferences, shelves, recentChanged: showMenu });
  showMenu();
  return studio;
}

function openFile(path: string): void {
  void started?.then(async (studio) => studio.send({ kind: "opened", place: await openPath(folders, path) }));
}

function openGame(name: string): void {
  void started?.then((studio) => studio.send({ kind: "shipped", name }));
}

const folders = new Folders();
const preferences = new Preferences(join(app.getPath("userData"), "studio.json"));
const shelves = new Shelves(join(app.getPath("userData"), "kept"));
const file = fileArgument();
const game = gameAmong(process.argv);
registerScheme();
const started = app.requestSingleInstanceLock({ file, game }) ? app.whenReady().then(start) : null;
if (!started) app.quit();
if (file !== null) openFile(file);
if (game !== null) openGame(game);

app.on("second-instance", (_event, _argv, _folder, data) => {
  const other = z.object({ file: z.string() }).safeParse(data);
  if (other.success) openFile(other.data.file);
  const shipped = z.object({ game: z.string() }).safeParse(data);
  if (shipped.success) openGame(shipped.data.game);
  void started?.then(({ window }) => {
    if (window.isMinimized()) window.restore();
    window.focus();
  });
});
app.on("open-file", (event, path) => {
  event.preventDefault();
  openFile(path);
});
app.on("window-all-closed", () => app.quit());
app.once("will-quit", (event) => {
  event.preventDefault();
  void Promise.all([shelves.settled(), preferences.settled()]).then(() => app.exit());
});
