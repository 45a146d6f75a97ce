/** Puts Monaco in the page and keeps it in step with a session. React leaves it alone after that. */
import type { ProjectState } from "../../project/project";
import type { Session } from "../../shell/session";
import { registerActions } from "./actions";
import { LANGUAGE } from "./language";
import { registerLenses } from "./lenses";
import { markExamples, quickFixes, underlineFindings } from "./marks";
import { Models, rangeOf } from "./models";
import { editor, languages } from "./monaco";
import { registerNavigation } from "./navigation";
import { registerRowLinks } from "./row-links";
import { followTheme } from "./theme";
import { applyWrapping } from "./wrapping";
import { registerWriting } from "./writing";

const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  model: null,
  ariaLabel: "Rules",
  automaticLayout: true,
  // The menu's Cut, Copy and Paste need a real text field.
  editContext: false,
  fixedOverflowWidgets: true,
  // In a shadow root, the menu would be out of reach of the theme's colours.
  useShadowDOM: false,
  fontSize: 13,
  lineHeight: 20,
  glyphMargin: true,
  lineNumbersMinChars: 3,
  minimap: { enabled: false },
  overviewRulerBorder: false,
  padding: { top: 10, bottom: 10 },
  readOnlyMessage: {
    value:
      "This file is inside a bundle or a workbook. Change the workbook in your spreadsheet, or choose Change this rule.",
  },
  renderFinalNewline: "on",
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10 },
  scrollBeyondLastLine: false,
  unusualLineTerminators: "off",
  "semanticHighlighting.enabled": true,
  codeLensFontSize: 11,
  wrappingIndent: "deepIndent",
  wordBasedSuggestions: "off",
  // Enter ends a line far more often than it means a suggestion.
  acceptSuggestionOnEnter: "smart",
  suggest: { snippetsPreventQuickSuggestions: false, showWords: false },
  gotoLocation: { multipleDefinitions: "goto" },
};

export interface Mounted {
  readonly view: editor.IStandaloneCodeEditor;
  dispose(): void;
}

export function mountEditor(element: HTMLElement, session: Session): Mounted {
  const { project, checker, trials } = session;
  const stopTheme = followTheme();
  const fontFamily = getComputedStyle(element).getPropertyValue("--font-code");
  const view = editor.create(element, {
    ...OPTIONS,
    fontFamily,
    codeLensFontFamily: getComputedStyle(element).getPropertyValue("--font-ui"),
  });
  void document.fonts.load(`13px ${fontFamily}`).then(() => editor.remeasureFonts());
  const models = new Models(project);
  const viewStates = new WeakMap<editor.ITextModel, editor.ICodeEditorViewState | null>();

  const drawTrials = (): void => markExamples(models, trials.store.getState(), checker.store.getState().hasErrors);
  const drawAll = (): void => {
    underlineFindings(models, checker.store.getState());
    drawTrials();
  };

  function follow(now: ProjectState, before: ProjectState | null): void {
    if (before && now.files !== before.files) models.catchUp(before.files);
    const model = models.of(now.active);
    const shown = view.getModel();
    if (model && model !== shown) {
      if (shown) viewStates.set(shown, view.saveViewState());
      view.setModel(model);
      view.updateOptions({ readOnly: now.files.get(now.active)?.isPacked });
      applyWrapping(view);
      view.restoreViewState(viewStates.get(model) ?? null);
      drawAll();
    }
    const jumps = now.jump !== before?.jump && now.jump?.path === now.active;
    if (model && now.jump && jumps) {
      const range = rangeOf(model, now.jump.start, now.jump.end);
      view.setSelection(range);
      view.revealRangeInCenterIfOutsideViewport(range, editor.ScrollType.Immediate);
    }
    // Coming from Play, the editor can take the focus only once it is drawn.
    if (now.view === "write" && (jumps || now.view !== before?.view)) requestAnimationFrame(() => view.focus());
  }

  const fixes = languages.registerCodeActionProvider(LANGUAGE, {
    provideCodeActions: async (model, range) => ({
      actions: await quickFixes(models, model, range, checker),
      dispose: () => undefined,
    }),
  });
  follow(project.state, null);
  const subscriptions = [
    project.store.subscribe(follow),
    checker.store.subscribe(drawAll),
    trials.store.subscribe(drawTrials),
  ];

  const features = [
    ...registerWriting(session, models),
    ...registerNavigation(session, models),
    ...registerLenses(session, models),
    ...registerRowLinks(session, models, view),
    ...registerActions(session, view),
  ];

  return {
    view,
    dispose(): void {
      for (const stop of [...subscriptions, stopTheme]) stop();
      for (const each of [...features, fixes, view, models]) each.dispose();
    },
  };
}
