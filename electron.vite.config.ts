import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import react from "@vitejs/plugin-react";
import { defineConfig } from "electron-vite";
import type { Plugin } from "vite";
import { summaryOf } from "./compiler/editor/summary";
import { coverOf } from "./vite.covers";

const COUNTS = "?counts";

/** Importing `FILE.rules?counts` gives the numbers of its scenarios, house rules and examples. */
const counts: Plugin = {
  name: "rules-counts",
  load: (id) =>
    id.endsWith(COUNTS)
      ? `export default ${JSON.stringify(summaryOf(readFileSync(id.slice(0, -COUNTS.length), "utf8")).counts)}`
      : null,
};

/** Importing a file in a shipped game's folder with `?cover` gives a picture of that game. */
const covers: Plugin = {
  name: "game-covers",
  load: (id) =>
    id.endsWith("?cover")
      ? `export default ${JSON.stringify(coverOf(dirname(dirname(id)), basename(dirname(id))))}`
      : null,
};

// The targets are those of Electron 41, the oldest that the studio is tested on, and of Node 20 for `npm start`.
export default defineConfig({
  main: {
    build: {
      outDir: "dist/main",
      // Libraries go inside, so that the desktop app needs no node_modules.
      externalizeDeps: false,
      target: "node20",
      rolldownOptions: {
        input: { index: "studio/main/index.ts", start: "studio/launch/start.ts", install: "studio/launch/install.ts" },
        output: { format: "es" },
      },
    },
  },
  preload: {
    build: {
      outDir: "dist/preload",
      target: "node20",
      // A sandboxed preload can't be a module.
      rolldownOptions: { input: { index: "studio/preload/index.ts" }, output: { format: "cjs" } },
    },
  },
  renderer: {
    root: "studio/renderer",
    plugins: [react(), counts, covers],
    // The content policy tells workers by this folder.
    worker: { rolldownOptions: { output: { entryFileNames: "workers/[name]-[hash].js" } } },
    build: {
      outDir: "dist/renderer",
      emptyOutDir: true,
      target: "es2023",
      minify: true,
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 8000,
      reportCompressedSize: false,
      rolldownOptions: { input: "studio/renderer/index.html" },
    },
  },
});
