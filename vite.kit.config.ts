/** Builds `rulewright/runtime`, `rulewright/compiler`, and the kit: the parts that go inside an exported page or module. */
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import react from "@vitejs/plugin-react";
import { defineConfig, type EnvironmentOptions, type Plugin } from "vite";

const KIT = "dist/kit";
const ICONS = "@iconify-json/game-icons/icons.json";

/** Lets the page take a few functions from the compiler's index, and leave the parser and the checker behind. */
const treeshake = {
  moduleSideEffects: (id: string): boolean =>
    !["language", "compiler", "runtime"].some((layer) => resolve(id).startsWith(resolve(layer))) &&
    !/chevrotain|lodash|csv-parse|csv-stringify|chardet/.test(id),
};

function library(entry: string, outDir: string, file: string, format: "es" | "iife"): EnvironmentOptions {
  return {
    consumer: "client",
    build: {
      outDir,
      emptyOutDir: outDir !== KIT,
      target: "es2023",
      minify: format === "iife",
      lib: { entry, name: "rulewright", formats: [format], fileName: () => file, cssFileName: "player" },
      rolldownOptions: outDir === KIT ? { treeshake } : {},
    },
  };
}

/** The worker inherits this policy, and needs `eval` to link the house rules that are switched on. */
function pageOf(script: string, style: string): string {
  const inline = script.replace(/<(?=\/?script|!--)/gi, "\\x3c");
  const hash = createHash("sha256").update(inline).digest("base64");
  const policy = `default-src 'none'; script-src 'sha256-${hash}' 'unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'`;
  const logo = readFileSync("ui/logo.svg").toString("base64");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="Rulewright">
<link rel="icon" href="data:image/svg+xml;base64,${logo}">
<!--game-->
<style>${style}</style>
</head>
<body>
<div id="root"><p class="player-note">Setting the table… If this stays, open the file in a web browser that runs JavaScript.</p></div>
<script>${inline}</script>
</body>
</html>
`;
}

const onePage: Plugin = {
  name: "one-page",
  enforce: "post",
  applyToEnvironment: ({ name }) => name === "client",
  generateBundle(_options, bundle): void {
    const parts = Object.values(bundle);
    const script = parts.flatMap((part) => (part.type === "chunk" ? [part.code] : [])).join("\n");
    const style = parts.flatMap((part) =>
      part.type === "asset" && part.fileName.endsWith(".css") ? [part.source] : [],
    );
    for (const { fileName } of parts) delete bundle[fileName];
    this.emitFile({ type: "asset", fileName: "page.html", source: pageOf(script, style.join("\n")) });
  },
};

function writeTypes(): void {
  const typesOf = (layer: string): string => readFileSync(`${layer}/embedding/api.ts`, "utf8");
  writeFileSync(`${KIT}/types.txt`, typesOf("runtime"));
  writeFileSync("dist/runtime/index.d.ts", `${typesOf("runtime")}\nexport declare const load: Load;\n`);
  const functions = "export declare const check: Check;\nexport declare const compile: Compile;";
  writeFileSync("dist/compiler/index.d.ts", `${typesOf("compiler")}\n${functions}\n`);
}

export default defineConfig({
  logLevel: "warn",
  publicDir: false,
  define: { "process.env.NODE_ENV": '"production"' },
  resolve: { alias: { [`${ICONS}?raw`]: resolve("table/page/icons.ts") } },
  plugins: [react(), onePage],
  worker: { rolldownOptions: { treeshake } },
  environments: {
    client: library("table/page/main.tsx", KIT, "player.js", "iife"),
    linked: library("runtime/embedding/linked.ts", KIT, "runtime.js", "iife"),
    runtime: library("runtime/public.ts", "dist/runtime", "index.js", "es"),
    compiler: library("compiler/public.ts", "dist/compiler", "index.js", "es"),
  },
  builder: {
    async buildApp(builder): Promise<void> {
      mkdirSync(KIT, { recursive: true });
      for (const environment of Object.values(builder.environments)) await builder.build(environment);
      copyFileSync(createRequire(import.meta.url).resolve(ICONS), `${KIT}/icons.json`);
      writeTypes();
    },
  },
});
