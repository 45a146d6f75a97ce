import { readFile } from "node:fs/promises";
import { extname, join } from "node:path";
import { app, protocol, session } from "electron";
import { securityHeaders } from "../host/policy";
import { isInside } from "./folders";

export const SCHEME = "rulewright";
export const PAGE_URL = `${SCHEME}://studio/`;

const TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".ttf": "font/ttf",
  ".woff2": "font/woff2",
};

/** Must run before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

/** Serves the built page, and shuts every window off from everything else. */
export function servePage(root: string): void {
  protocol.handle(SCHEME, async (request) => {
    const { pathname } = new URL(request.url);
    const file = join(root, pathname === "/" ? "index.html" : pathname);
    const type = TYPES[extname(file)];
    const body = type && isInside(root, file) ? await readFile(file).catch(() => null) : null;
    if (!type || !body) return new Response(null, { status: 404 });
    return new Response(body, { headers: { "Content-Type": type, ...securityHeaders(pathname) } });
  });

  app.on("web-contents-created", (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: "deny" }));
    contents.on("will-frame-navigate", (event) => event.preventDefault());
    contents.on("will-attach-webview", (event) => event.preventDefault());
  });
  const { defaultSession } = session;
  defaultSession.on("will-download", (event) => event.preventDefault());
  const allowed = (permission: string): boolean => ["clipboard-read", "clipboard-sanitized-write"].includes(permission);
  defaultSession.setPermissionRequestHandler((_contents, permission, answer) => answer(allowed(permission)));
  defaultSession.setPermissionCheckHandler((_contents, permission) => allowed(permission));
  defaultSession.webRequest.onBeforeRequest(({ url }, answer) =>
    answer({ cancel: !url.startsWith(PAGE_URL) && !url.startsWith("devtools:") }),
  );
  // The spell checker would download its dictionaries.
  defaultSession.setSpellCheckerLanguages([]);
  defaultSession.setSpellCheckerEnabled(false);
}
