import { focusEditor } from "../write/editor/edit-commands";

const PANES =
  ".app-header, .file-list, .editor-pane, .results, .table-pane, .sided-side, .sided-main, .tune-effect, .home-side, .home-games, .reference";
const CURRENT = '[aria-current="true"], [role="tab"][aria-selected="true"]';
const CONTROLS = 'button:enabled:not([tabindex="-1"]), input:enabled:not([tabindex="-1"]), [tabindex="0"]';

/** Moves the focus to the next or previous pane. Tab can't, since the editor indents with it. */
export function focusPane(step: 1 | -1): void {
  const panes = [...document.querySelectorAll<HTMLElement>(PANES)].filter(
    (pane) => !pane.closest("[inert]") && pane.clientWidth > 0 && pane.querySelector(CONTROLS),
  );
  const index = panes.findIndex((pane) => pane.contains(document.activeElement));
  const pane = panes.at((index < 0 && step < 0 ? -1 : index + step) % panes.length);
  if (pane?.matches(".editor-pane")) focusEditor();
  else (pane?.querySelector<HTMLElement>(CURRENT) ?? pane?.querySelector<HTMLElement>(CONTROLS))?.focus();
}
