/** Monaco keeps a history for each file. This makes one step of a change to several, such as a rename. */
import type { editor } from "./monaco";

/** One file's share of the step, by the model's alternative version ids, which undo and redo bring back. */
export interface Share {
  readonly model: editor.ITextModel;
  readonly before: number;
  readonly after: number;
}

/** Undoing or redoing one share does the others too. `onLeft` gets those that can't follow, having been edited since. */
export function joinUndo(shares: readonly Share[], onLeft: (models: readonly editor.ITextModel[]) => void): void {
  let stands: "before" | "after" = "after";
  for (const share of shares) {
    share.model.onDidChangeContent(({ isUndoing, isRedoing }) => {
      const from = stands;
      const to = from === "after" ? "before" : "after";
      if (!(to === "before" ? isUndoing : isRedoing) || share.model.getAlternativeVersionId() !== share[to]) return;
      stands = to;
      // Monaco takes no other step while it is in the middle of this one.
      queueMicrotask(() => {
        const others = shares.filter((other) => other !== share && other.model.getAlternativeVersionId() !== other[to]);
        const left = others.filter((other) => other.model.getAlternativeVersionId() !== other[from]);
        for (const other of others)
          if (!left.includes(other)) void (to === "before" ? other.model.undo() : other.model.redo());
        if (left.length > 0) onLeft(left.map(({ model }) => model));
      });
    });
  }
}
