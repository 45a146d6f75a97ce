import { isSheetPath } from "../../../../compiler/index";
import { listedFiles } from "../../../../ui/words";
import type { Spot } from "../../../worker/findings";
import { differences } from "../../project/offsets";
import { isEdited, type Project, type ProjectState, type RulesFile } from "../../project/project";
import { fileName, shortPath } from "../../project/shipped";
import { tell } from "../../shell/questions";
import { joinUndo, type Share } from "./joint-undo";
import { LANGUAGE } from "./language";
import { editor, type IRange, type languages, Range, Uri } from "./monaco";

export function rangeOf(model: editor.ITextModel, start: number, end: number): IRange {
  return Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
}

/** One Monaco model for each file, always with the same text as the project has for it. */
export class Models {
  private readonly project: Project;
  private readonly byId = new Map<string, { readonly model: editor.ITextModel; text: string }>();

  constructor(project: Project) {
    this.project = project;
  }

  /** The files that have a model so far. */
  all(): { readonly file: RulesFile; readonly model: editor.ITextModel }[] {
    return [...this.project.state.files.values()].flatMap((file) => {
      const held = this.byId.get(file.id);
      return held ? [{ file, model: held.model }] : [];
    });
  }

  fileOf(model: editor.ITextModel): RulesFile | undefined {
    return this.all().find((each) => each.model === model)?.file;
  }

  pathOf(model: editor.ITextModel): string {
    return this.fileOf(model)?.path ?? "";
  }

  locate({ path, start, end }: Omit<Spot, "line">): languages.Location[] {
    const model = this.of(path);
    return model ? [{ uri: model.uri, range: rangeOf(model, start, end) }] : [];
  }

  of(path: string): editor.ITextModel | null {
    const file = this.project.state.files.get(path);
    return file ? (this.byId.get(file.id)?.model ?? this.create(file)) : null;
  }

  /** Takes in changes that weren't typed, such as a rename or a file reloaded. All that came at once is one step to undo. */
  catchUp(before: ProjectState["files"]): void {
    const shares = [...this.project.state.files.values()].flatMap((file): Share[] => {
      const earlier = before.get(file.path);
      // A file that was never in view needs a history too.
      if (
        earlier?.id === file.id &&
        earlier.text !== file.text &&
        !this.byId.has(file.id) &&
        (isEdited(file) || isEdited(earlier))
      )
        this.create(earlier);
      const held = this.byId.get(file.id);
      if (!held || held.text === file.text) return [];
      const { model } = held;
      const edits = differences(held.text, file.text).map(({ start, end, text }) => ({
        range: rangeOf(model, start, end),
        text,
      }));
      const version = model.getAlternativeVersionId();
      held.text = file.text;
      model.pushStackElement();
      model.pushEditOperations(null, edits, () => null);
      model.pushStackElement();
      return [{ model, before: version, after: model.getAlternativeVersionId() }];
    });
    if (shares.length < 2) return;
    joinUndo(shares, (left) => {
      const names = listedFiles(left.map((model) => fileName(this.pathOf(model))));
      void tell(
        "That step changed other files too",
        `You have edited ${names} since, so nothing was touched there. Undo there when you want to.`,
      );
    });
  }

  dispose(): void {
    for (const { model } of this.byId.values()) model.dispose();
  }

  private create({ id, path, text }: RulesFile): editor.ITextModel {
    const model = editor.createModel(
      text,
      isSheetPath(path) ? "plaintext" : LANGUAGE,
      Uri.from({ scheme: "rules", authority: id, path: `/${shortPath(path)}` }),
    );
    model.setEOL(editor.EndOfLineSequence.LF);
    model.updateOptions({ tabSize: 2, indentSize: 2, insertSpaces: true });
    const held = { model, text };
    this.byId.set(id, held);
    model.onDidChangeContent(() => {
      held.text = model.getValue(editor.EndOfLinePreference.LF);
      const file = this.fileOf(model);
      if (!file || file.text === held.text) return;
      // The list of references has an editor of its own, which knows no file as read-only.
      if (file.isPacked) queueMicrotask(() => this.catchUp(this.project.state.files));
      else this.project.update(file.path, { text: held.text });
    });
    return model;
  }
}
