/** Finding one's way by names: definitions, references, renaming, symbols and folds. */
import { applyEdits, type OutlineItem, type Refusal, type Span, symbolKindOf } from "../../../../compiler/index";
import type { TextEdit } from "../../../worker/language";
import { tell } from "../../shell/questions";
import type { Session } from "../../shell/session";
import { LANGUAGE } from "./language";
import { type Models, rangeOf } from "./models";
import { editor, type IDisposable, type IPosition, languages, Range } from "./monaco";

const NO_ANSWER = { refusal: "The rules are still being checked." };

function symbolOf(
  model: editor.ITextModel,
  { label, kind, at, nameAt, children }: OutlineItem,
): languages.DocumentSymbol {
  return {
    name: label,
    detail: kind,
    kind: languages.SymbolKind[symbolKindOf(kind)],
    tags: [],
    range: rangeOf(model, at.start, at.end),
    selectionRange: rangeOf(model, nameAt.start, nameAt.end),
    children: children.map((child) => symbolOf(model, child)),
  };
}

export function registerNavigation({ project, checker: { language } }: Session, models: Models): IDisposable[] {
  const find =
    (what: "definitions" | "references") =>
    async (model: editor.ITextModel, position: IPosition): Promise<languages.Location[]> => {
      const spots = await language.ask((worker) => worker[what](models.pathOf(model), model.getOffsetAt(position)));
      return (spots ?? []).flatMap((spot) => models.locate(spot));
    };
  return [
    editor.registerEditorOpener({
      openCodeEditor(_source, resource, place) {
        const model = editor.getModel(resource);
        if (!model) return false;
        const position = Range.isIRange(place) ? Range.getStartPosition(place) : place;
        const start = position ? model.getOffsetAt(position) : 0;
        project.show({ path: models.pathOf(model), start, end: start });
        return true;
      },
    }),
    languages.registerDefinitionProvider(LANGUAGE, { provideDefinition: find("definitions") }),
    languages.registerReferenceProvider(LANGUAGE, { provideReferences: find("references") }),
    languages.registerDocumentHighlightProvider(LANGUAGE, {
      // This is asked at each keystroke, and isn't worth compiling for.
      async provideDocumentHighlights(model, position) {
        const path = models.pathOf(model);
        const spots = language.isCurrent()
          ? await language.ask((worker) => worker.references(path, model.getOffsetAt(position)))
          : null;
        return (spots ?? []).flatMap((spot) =>
          spot.path === path ? { range: rangeOf(model, spot.start, spot.end) } : [],
        );
      },
    }),
    languages.registerRenameProvider(LANGUAGE, {
      async resolveRenameLocation(model, position) {
        const target =
          (await language.ask<{ at: Span } | Refusal>((worker) =>
            worker.renameTarget(models.pathOf(model), model.getOffsetAt(position)),
          )) ?? NO_ANSWER;
        if ("refusal" in target)
          return { range: Range.fromPositions(position), text: "", rejectReason: target.refusal };
        const range = rangeOf(model, target.at.start, target.at.end);
        return { range, text: model.getValueInRange(range) };
      },
      async provideRenameEdits(model, position, name) {
        const answer =
          (await language.ask<{ edits: TextEdit[] } | Refusal>((worker) =>
            worker.rename(models.pathOf(model), model.getOffsetAt(position), name),
          )) ?? NO_ANSWER;
        if ("refusal" in answer) {
          // Monaco on its own would only log this.
          void tell("That name won't do", answer.refusal);
          return { edits: [] };
        }
        // Through the project, which makes one step of it. Monaco would make one in each file.
        project.rewrite((path, text) =>
          applyEdits(
            text,
            answer.edits.flatMap(({ at, text: put }) =>
              at.path === path ? { at: { ...at, file: 0 }, text: put } : [],
            ),
          ),
        );
        return { edits: [] };
      },
    }),
    languages.registerDocumentSymbolProvider(LANGUAGE, {
      provideDocumentSymbols: async (model) =>
        (await language.askNow((worker) => worker.outline(model.getValue())))?.map((item) => symbolOf(model, item)),
    }),
    languages.registerFoldingRangeProvider(LANGUAGE, {
      provideFoldingRanges: async (model) =>
        (await language.askNow((worker) => worker.folds(model.getValue())))?.map(({ first, last, isComment }) => ({
          start: first,
          end: last,
          kind: isComment ? languages.FoldingRangeKind.Comment : undefined,
        })),
    }),
  ];
}
