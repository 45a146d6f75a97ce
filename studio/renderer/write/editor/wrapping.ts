import type { editor } from "./monaco";

const LAID_OUT = /^\s*\||"""/m;
const wraps = new WeakMap<editor.ITextModel, boolean>();

/** Long lines wrap, but not in a file that had a table or a map when it was first shown: wrapping would tear those. */
export function applyWrapping(view: editor.ICodeEditor, toggle: boolean = false): void {
  const model = view.getModel();
  if (!model) return;
  const usual = wraps.get(model) ?? (model.getLanguageId() !== "plaintext" && !LAID_OUT.test(model.getValue()));
  wraps.set(model, usual !== toggle);
  view.updateOptions({ wordWrap: wraps.get(model) ? "on" : "off" });
}
