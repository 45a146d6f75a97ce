import { chmodSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type UserConfig } from "vite";

/** Each entry is named after the file that it becomes. */
function programs(outDir: string, input: Record<string, string>): UserConfig {
  return {
    logLevel: "warn",
    publicDir: false,
    // Libraries go inside: loading Chevrotain's hundreds of modules one by one takes most of a second.
    // Piscina and Playwright stay outside, because they start from files of their own.
    ssr: { noExternal: true, external: ["piscina", "playwright-core"] },
    build: {
      ssr: true,
      target: "node20",
      outDir,
      rolldownOptions: {
        input,
        output: {
          entryFileNames: "[name].js",
          // The shipped games are found two folders above whichever file asks.
          chunkFileNames: "[name]-[hash].js",
          // write-file-atomic names its temporary files after `__filename`, which an ES module lacks.
          banner: ({ isEntry }) => `${isEntry ? "#!/usr/bin/env node\n" : ""}const __filename = import.meta.filename;`,
        },
      },
    },
    plugins: [
      {
        name: "executable",
        writeBundle({ dir = outDir }): void {
          for (const name of Object.keys(input)) chmodSync(join(dir, `${name}.js`), 0o755);
        },
      },
    ],
  };
}

export default defineConfig(({ mode }) => {
  if (mode === "bench") return programs("dist/bench", { bench: "bench/main.ts" });
  if (mode === "screenshot") return programs("dist/screenshot", { screenshot: "studio/screenshot/main.ts" });
  return programs("dist/cli", { rulewright: "cli/main.ts", worker: "cli/studies/worker.ts" });
});
