import type { Host } from "../../host/host";
import { createBrowserHost } from "./browser";

declare global {
  interface Window {
    /** Set by Electron's preload. */
    readonly rulewrightHost?: Host;
  }
}

export const host: Host = window.rulewrightHost ?? createBrowserHost();
