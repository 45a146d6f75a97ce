import { chmodSync } from "node:fs";
import { defineConfig } from "vite";

const FOLDER = "dist/cli";
const FILE = "rulewright.js";

// One file with its libraries inside: loading Chevrotain's hundreds of modules one by one takes most of a second.
export default defineConfig({
  logLevel: "warn",
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: "compiler/cli/main.ts",
    target: "node20",
    outDir: FOLDER,
    rolldownOptions: {
      output: {
        entryFileNames: FILE,
        // write-file-atomic names its temporary files after `__filename`, which an ES module lacks.
        banner: "#!/usr/bin/env node\nconst __filename = import.meta.filename;",
      },
    },
  },
  plugins: [{ name: "executable", writeBundle: (): void => chmodSync(`${FOLDER}/${FILE}`, 0o755) }],
});
