import { app, BrowserWindow, dialog, type IpcMainInvokeEvent, nativeTheme, screen } from "electron";
import { COMMAND_CHANNEL } from "../host/channels";
import type { Command } from "../host/host";
import { placeOn } from "./placing";
import type { Preferences } from "./preferences";
import { PAGE_URL } from "./protocol";

/** The studio's one window. It never closes or reloads over unsaved edits: it has the page ask first. */
export class StudioWindow {
  readonly window: BrowserWindow;
  /** The commands that wait for the page, or null once it listens. */
  private waiting: Command[] | null = [];
  private unsaved = false;
  private responsive = true;
  private closing = false;
  /** What to do once the page has asked. */
  private held: "close" | "reload" | null = null;
  private released = false;

  constructor(preload: string, preferences: Preferences) {
    this.window = new BrowserWindow({
      title: "Rulewright",
      ...placeOn(
        screen.getAllDisplays().map(({ workArea }) => workArea),
        preferences.window,
      ),
      minWidth: 900,
      minHeight: 600,
      backgroundColor: nativeTheme.shouldUseDarkColors ? "#141619" : "#f6f6f4",
      webPreferences: { preload, sandbox: true, contextIsolation: true, nodeIntegration: false, spellcheck: false },
    });
    if (preferences.window.maximized) this.window.maximize();
    this.rememberPlace(preferences);
    this.window.on("page-title-updated", (event) => event.preventDefault());
    this.guardEdits();
    void this.window.loadURL(PAGE_URL);
  }

  isSender({ senderFrame }: IpcMainInvokeEvent): boolean {
    return senderFrame === this.window.webContents.mainFrame && senderFrame.url === PAGE_URL;
  }

  send(command: Command): void {
    if (this.waiting) this.waiting.push(command);
    else this.window.webContents.send(COMMAND_CHANNEL, command);
  }

  startSending(): void {
    const commands = this.waiting ?? [];
    this.waiting = null;
    this.released = false;
    for (const command of commands) this.send(command);
  }

  setStatus(title: string, unsaved: boolean): void {
    this.unsaved = unsaved;
    this.window.setTitle(title);
    this.window.setDocumentEdited(unsaved);
  }

  leave(): void {
    if (!this.held) return;
    this.released = true;
    if (this.held === "close") this.window.close();
    else {
      this.waiting = [];
      this.window.webContents.reload();
    }
    this.held = null;
  }

  private rememberPlace(preferences: Preferences): void {
    const { window } = this;
    let timer: NodeJS.Timeout | undefined;
    const store = (): void => {
      clearTimeout(timer);
      if (!window.isDestroyed())
        preferences.update({ window: { ...window.getNormalBounds(), maximized: window.isMaximized() } });
    };
    const storeSoon = (): void => {
      clearTimeout(timer);
      timer = setTimeout(store, 500);
    };
    window.on("resize", storeSoon).on("move", storeSoon).on("close", store);
  }

  private guardEdits(): void {
    const { window } = this;
    window.on("close", (event) => {
      this.closing = true;
      if (!this.unsaved || this.released) return;
      event.preventDefault();
      this.hold();
    });
    // The page's own `beforeunload` catches a reload, and an edit that this process hasn't heard of yet.
    window.webContents.on("will-prevent-unload", (event) => (this.released ? event.preventDefault() : this.hold()));
    window.on("unresponsive", () => {
      this.responsive = false;
    });
    window.on("responsive", () => {
      this.responsive = true;
    });
    window.webContents.on("render-process-gone", (_event, { reason }) => {
      this.unsaved = false;
      this.waiting = [];
      if (reason !== "clean-exit") void this.offerRestart();
    });
  }

  private hold(): void {
    this.held = this.closing ? "close" : "reload";
    this.closing = false;
    if (this.responsive) this.send({ kind: "leave" });
    else void this.offerToAbandon();
  }

  private async offerToAbandon(): Promise<void> {
    const { response } = await dialog.showMessageBox(this.window, {
      type: "warning",
      message: "Rulewright isn't responding, and has unsaved edits.",
      detail: "They come back at the next start, as they were just before it stopped responding.",
      buttons: ["Keep waiting", "Close"],
      cancelId: 0,
    });
    if (response === 1) this.window.destroy();
  }

  private async offerRestart(): Promise<void> {
    const { response } = await dialog.showMessageBox(this.window, {
      type: "error",
      message: "The studio stopped unexpectedly.",
      detail: "Your open files and unsaved edits come back when it starts again.",
      buttons: ["Start again", "Quit"],
    });
    if (response === 0) this.window.webContents.reload();
    else app.quit();
  }
}
