import { chmodSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type UserConfig } from "vite";

/** Each entry is named after the file that it becomes. */
function programs(outDir: string, input: Record<string, string>): UserConfig {
  return {
    logLevel: "warn",
    publicDir: false,
    // Libraries go inside: loading Chevrotain's hundreds of modules one by one takes most of a second.
    // Piscina stays outside, because it starts its threads from files of its own.
    ssr: { noExternal: true, external: ["piscina"] },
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

export default defineConfig(({ mode }) =>
  mode === "bench"
    ? programs("dist/bench", { bench: "compiler/bench/main.ts" })
    : programs("dist/cli", { rulewright: "compiler/cli/main.ts", worker: "compiler/cli/studies/worker.ts" }),
);
