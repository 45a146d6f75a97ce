import type { Host } from "../../host/host";
import { createBrowserHost } from "./browser";

declare global {
  interface Window {
    /** Electron's preload sets this. */
    readonly rulewrightHost?: Host;
  }
}

export const host: Host = window.rulewrightHost ?? createBrowserHost();
