/** Tells our own exports, of any release, from other files. */

export type ExportKind = "bundle" | "module" | "page" | "rulebook";

export const MODULE_HEADING =
  "// Built by Rulewright. Change the rules and build again, rather than editing this file.";

export function kindOfExport(text: string): ExportKind | null {
  if (/^\uFEFF?\s*\{\s*"format"\s*:\s*"rulewright-bundle"/.test(text)) return "bundle";
  if (text.startsWith(MODULE_HEADING)) return "module";
  if (!text.startsWith("<!doctype html>")) return null;
  const head = text.slice(0, text.indexOf("<title>"));
  if (head.includes('<meta name="generator" content="Rulewright">')) return "page";
  return /<\/head>\s*<body><main class="rulebook">/.test(text) ? "rulebook" : null;
}
