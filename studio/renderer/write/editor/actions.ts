/** Our own entries in the command palette and the editor's menu. */
import type { MenuCommand } from "../../../host/host";
import { runCommand } from "../../shell/commands";
import type { Session } from "../../shell/session";
import { offerChanges } from "../change-rule";
import { writingOf } from "../writing";
import { editor, type IDisposable, KeyCode, KeyMod } from "./monaco";
import { applyWrapping } from "./wrapping";

/** The palette is also a way to the rest of the studio. */
const STUDIO_COMMANDS: readonly (readonly [MenuCommand, string])[] = [
  ["save", "Save"],
  ["save-as", "Save As…"],
  ["open", "Open…"],
  ["new", "New Game"],
  ["tune", "Show Tune"],
  ["play", "Show Play"],
  ["balance", "Show Balance"],
  ["rulebook", "Show the Rulebook"],
  ["reference", "Show the Language Reference"],
  ["stop", "Stop Everything"],
];

const WITH_SHIFT = KeyMod.CtrlCmd | KeyMod.Shift;

export function registerActions(session: Session, view: editor.IStandaloneCodeEditor): IDisposable[] {
  const { panel } = writingOf(session);
  function summon(tab: string): void {
    panel.setState(({ summons }) => ({ tab, summons: summons + 1 }));
  }
  return [
    ...STUDIO_COMMANDS.map(([kind, label]) =>
      view.addAction({ id: `studio.${kind}`, label, run: () => runCommand({ kind }) }),
    ),
    editor.addKeybindingRule({ keybinding: WITH_SHIFT | KeyCode.KeyP, command: "editor.action.quickCommand" }),
    view.addAction({
      id: "rules.change",
      label: "Change This Rule…",
      keybindings: [KeyMod.CtrlCmd | KeyCode.KeyE],
      contextMenuGroupId: "navigation",
      contextMenuOrder: 0,
      async run() {
        const [model, position] = [view.getModel(), view.getPosition()];
        if (model && position) await offerChanges(session, model.getOffsetAt(position));
      },
    }),
    view.addAction({
      id: "rules.search",
      label: "Find and Replace in All Files",
      keybindings: [WITH_SHIFT | KeyCode.KeyF, WITH_SHIFT | KeyCode.KeyH],
      run() {
        const selected = selectionOf(view);
        if (selected !== "" && !selected.includes("\n")) panel.setState({ query: selected });
        summon("search");
      },
    }),
    view.addAction({
      id: "rules.wrap",
      label: "Toggle Wrapping of Long Lines",
      keybindings: [KeyMod.Alt | KeyCode.KeyZ],
      contextMenuGroupId: "view",
      run: () => applyWrapping(view, true),
    }),
    view.addAction({
      id: "rules.odds",
      label: "Odds of the Selection",
      contextMenuGroupId: "navigation",
      contextMenuOrder: 0.1,
      precondition: "editorHasSelection",
      run() {
        session.trials.scratch.ask(selectionOf(view).replace(/\s+/g, " "));
        summon("odds");
      },
    }),
  ];
}

function selectionOf(view: editor.ICodeEditor): string {
  const selection = view.getSelection();
  return (selection && view.getModel()?.getValueInRange(selection)) ?? "";
}
