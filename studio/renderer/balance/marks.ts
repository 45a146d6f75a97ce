/** Marks in the editor the rules that never ran, from the end of one run to the start of the next. */

import { counted } from "../../../runtime/index";
import { follower } from "../project/offsets";
import type { Project } from "../project/project";
import { rangeOf } from "../write/editor/models";
import { editor } from "../write/editor/monaco";
import type { Run } from "./balance";
import { gamesIn } from "./figures";
import { neverRan } from "./findings";

/** Gives the way to take the marks off again. */
export function markNeverRan(project: Project, run: Run): () => void {
  const idle = neverRan(run);
  const games = counted(gamesIn(run.results) * run.plan.sides.length, "game");
  const options: editor.IModelDecorationOptions = {
    inlineClassName: "never-ran",
    after: {
      content: "never ran",
      inlineClassName: "never-ran-note",
      cursorStops: editor.InjectedTextCursorStops.Left,
    },
    hoverMessage: { value: `This never ran in the ${games} of the last Balance run.` },
    stickiness: editor.TrackedRangeStickiness.NeverGrowsWhenTypingAtEdges,
  };
  const marked = new Map<editor.ITextModel, string[]>();

  function mark(model: editor.ITextModel): void {
    const file = [...project.state.files.values()].find(({ id }) => id === model.uri.authority);
    if (!file) return;
    const follow = follower(run.rules.texts.get(file.path) ?? file.text, file.text);
    const decorations = idle
      .filter(({ at }) => at.path === file.path)
      .map(({ at }) => ({ range: rangeOf(model, follow(at.start), follow(at.end)), options }));
    marked.set(model, model.deltaDecorations([], decorations));
  }

  for (const model of editor.getModels()) mark(model);
  const opening = editor.onDidCreateModel(mark);
  return () => {
    opening.dispose();
    for (const [model, ids] of marked) if (!model.isDisposed()) model.deltaDecorations(ids, []);
  };
}
