import type { Host } from "./host";

/** What the page asks of Electron's main process. Each has a channel of its own name. */
export type Requests = Omit<Host, "picksFolders" | "makesPdf" | "uploadAgain" | "onCommand"> & {
  listening(): void;
  /** Only the preload asks this, since the page can't name a path. */
  dropped(path: string): void;
};

/** The one channel in the other direction. */
export const COMMAND_CHANNEL = "command";
