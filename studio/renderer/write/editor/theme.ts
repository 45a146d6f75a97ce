import { editor } from "./monaco";

const STYLES: Readonly<Record<string, string>> = { event: "bold", macro: "italic" };

const dark = matchMedia("(prefers-color-scheme: dark)");

/** Monaco can't read CSS variables, so its theme is made from the design tokens, again whenever they change. */
function applyTheme(): void {
  const style = getComputedStyle(document.documentElement);
  // The build shortens colours such as #ffffff, and Monaco takes only the long forms.
  const token = (name: string): string =>
    style
      .getPropertyValue(`--${name}`)
      .trim()
      .replace(/^#\w{3,4}$/, (short) => short.replace(/\w/g, "$&$&"));
  const colours = {
    "": "text",
    identifier: "text",
    operator: "text-muted",
    keyword: "code-keyword",
    type: "code-type",
    call: "code-call",
    string: "code-text",
    number: "code-number",
    comment: "code-comment",
    "comment.doc": "code-doc",
    // These colour names by their meaning, once the rules are compiled.
    function: "code-call",
    event: "code-call",
    macro: "code-call",
    enumMember: "code-number",
    namespace: "code-type",
    variable: "code-state",
    parameter: "text",
    property: "text",
  };
  editor.defineTheme("rulewright", {
    base: dark.matches ? "vs-dark" : "vs",
    inherit: true,
    rules: Object.entries(colours).map(([name, colour]) => ({
      token: name,
      foreground: token(colour),
      fontStyle: STYLES[name],
    })),
    colors: {
      focusBorder: token("accent"),
      "editor.background": token("surface"),
      "editor.foreground": token("text"),
      "editor.lineHighlightBackground": `${token("text")}09`,
      "editor.lineHighlightBorder": "#00000000",
      "editor.selectionBackground": `${token("accent")}3d`,
      "editor.inactiveSelectionBackground": `${token("accent")}24`,
      "editorCursor.foreground": token("accent"),
      "editorLineNumber.foreground": token("code-comment"),
      "editorLineNumber.activeForeground": token("text"),
      "editorIndentGuide.background1": token("border"),
      "editorIndentGuide.activeBackground1": token("border-strong"),
      "editorError.foreground": token("danger"),
      "editorWarning.foreground": token("warning"),
      "editorWidget.background": token("surface-raised"),
      "editorWidget.border": token("border-strong"),
      "editorCodeLens.foreground": token("text-faint"),
      "editorLink.activeForeground": token("accent"),
      "editorSuggestWidget.selectedBackground": token("accent-soft"),
      "editorSuggestWidget.selectedForeground": token("text"),
      "editorSuggestWidget.selectedIconForeground": token("text"),
      "editorSuggestWidget.focusHighlightForeground": token("accent"),
      "list.highlightForeground": token("accent"),
      "peekView.border": token("border-strong"),
      "peekViewTitle.background": token("surface-sunken"),
      "peekViewEditor.background": token("surface-sunken"),
      "peekViewResult.background": token("surface-sunken"),
      "widget.border": token("border-strong"),
      "quickInput.background": token("surface-raised"),
      "quickInputList.focusBackground": token("accent-soft"),
      "quickInputList.focusForeground": token("text"),
      "list.focusHighlightForeground": token("accent"),
      "peekViewEditor.matchHighlightBackground": `${token("accent")}3d`,
      "peekViewResult.matchHighlightBackground": `${token("accent")}3d`,
      "menu.background": token("surface-raised"),
      "menu.foreground": token("text"),
      "menu.border": token("border-strong"),
      "menu.separatorBackground": token("border"),
      "menu.selectionBackground": token("accent-soft"),
      "menu.selectionForeground": token("text"),
      "textLink.foreground": token("accent"),
      "scrollbarSlider.background": `${token("text")}1f`,
      "scrollbar.shadow": "#00000000",
      ...Object.fromEntries(
        [1, 2, 3].map((depth) => [`editorBracketHighlight.foreground${depth}`, token("text-muted")]),
      ),
    },
  });
  editor.setTheme("rulewright");
}

/** Gives the way to stop. */
export function followTheme(): () => void {
  applyTheme();
  dark.addEventListener("change", applyTheme);
  return () => dark.removeEventListener("change", applyTheme);
}
