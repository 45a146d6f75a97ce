import { _electron } from "playwright-core";
import { onTestFinished } from "vitest";
import type { MenuCommand } from "../../../studio/host/host";
import { findElectron, rootSwitches } from "../../../studio/launch/electron";
import { folderWith } from "./folder";
import { ROOT } from "./machine";
import { designerAt } from "./page";

/** Starts the built app as `electron . [switches] FILE` does. Only the system's file dialogs are stood in for. */
export async function launch(file?: string, userData = folderWith()) {
  const app = await _electron.launch({
    executablePath: findElectron() ?? undefined,
    args: [ROOT, ...rootSwitches(), "--disable-gpu", `--user-data-dir=${userData}`, ...(file ? [file] : [])],
    timeout: 120_000,
  });
  const child = app.process();
  const exited = new Promise((done) => child.once("exit", done));
  onTestFinished(async () => {
    await app.evaluate(({ app }) => void setTimeout(() => app.exit())).catch(() => child.kill("SIGKILL"));
    await exited;
  });
  const page = await app.firstWindow({ timeout: 120_000 });
  // Electron answers `beforeunload` itself. With no listener, Playwright would try to as well.
  page.on("dialog", () => undefined);
  return {
    ...designerAt(page),
    app,
    exited,
    async kill() {
      process.kill(await app.evaluate(() => process.pid), "SIGKILL");
      await exited;
    },
    menu: (id: MenuCommand | `export-${string}`) =>
      app.evaluate(({ Menu }, id) => void Menu.getApplicationMenu().getMenuItemById(id).click(), id),
    willPick: (path: string) =>
      app.evaluate(({ dialog }, path) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [path] });
        dialog.showSaveDialog = async () => ({ canceled: false, filePath: path });
      }, path),
    closeWindow: () =>
      app.evaluate(({ BrowserWindow }) => void setTimeout(() => BrowserWindow.getAllWindows()[0].close())),
  };
}
