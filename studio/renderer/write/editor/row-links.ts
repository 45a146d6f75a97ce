/** A line above each row would tear its table apart, so a row's way to change it stands at its end and in the gutter. */
import { follower } from "../../project/offsets";
import type { Session } from "../../shell/session";
import { offerChanges } from "../change-rule";
import { writingOf } from "../writing";
import type { Models } from "./models";
import { editor, type IDisposable, Range } from "./monaco";

const OPTIONS: editor.IModelDecorationOptions = {
  glyphMarginClassName: "row-link row-link-glyph",
  glyphMarginHoverMessage: { value: "Change this rule" },
  after: {
    content: "Change this rule",
    inlineClassName: "row-link row-link-text",
    inlineClassNameAffectsLetterSpacing: true,
    cursorStops: editor.InjectedTextCursorStops.Left,
  },
  stickiness: editor.TrackedRangeStickiness.AlwaysGrowsWhenTypingAtEdges,
};

export function registerRowLinks(session: Session, models: Models, view: editor.ICodeEditor): IDisposable[] {
  const { facts } = writingOf(session);
  const links = view.createDecorationsCollection();
  function draw(): void {
    const [known, model] = [facts.getState().facts, view.getModel()];
    if (!model || known?.path !== models.pathOf(model)) return links.clear();
    const follow = follower(known.text, model.getValue());
    const rows = known.changeables.filter(({ kind }) => kind === "row");
    links.set(
      rows.map(({ at }) => {
        const { lineNumber, column } = model.getPositionAt(follow(at.start));
        return {
          range: new Range(lineNumber, column, lineNumber, model.getLineMaxColumn(lineNumber)),
          options: OPTIONS,
        };
      }),
    );
  }
  return [
    { dispose: facts.subscribe(draw) },
    view.onDidChangeModel(draw),
    view.onMouseDown(({ target: { element, position }, event }) => {
      const row = links.getRanges().find(({ startLineNumber }) => startLineNumber === position?.lineNumber);
      const offset = row && view.getModel()?.getOffsetAt(row.getStartPosition());
      if (event.leftButton && element?.classList.contains("row-link") && offset !== undefined)
        void offerChanges(session, offset);
    }),
  ];
}
