import { editor } from "./monaco";

const COMMANDS = {
  undo: { monaco: "undo", page: "undo" },
  redo: { monaco: "redo", page: "redo" },
  "select-all": { monaco: "editor.action.selectAll", page: "selectAll" },
  find: { monaco: "actions.find", page: null },
  replace: { monaco: "editor.action.startFindReplaceAction", page: null },
} as const;

/** The Edit menu acts on the text field that has the focus, or else on the editor if it is in view. */
export function runEditCommand(name: keyof typeof COMMANDS): void {
  const { monaco, page } = COMMANDS[name];
  const [current] = editor.getEditors();
  const inField = document.activeElement?.matches("input, textarea") && !current?.hasTextFocus();
  if (page && inField) {
    document.execCommand(page);
    return;
  }
  current?.focus();
  if (current?.hasTextFocus()) current.trigger("menu", monaco, null);
}

export function focusEditor(): void {
  editor.getEditors()[0]?.focus();
}
