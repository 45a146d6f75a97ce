/** Answers the editor. It only compiles, and runs no rules, so neither bots nor examples keep a keystroke waiting. */
import * as editor from "../../compiler/index";
import { format } from "../../language/index";
import { type Finding, findingOf, type Report, readerOf, reportOf, type Spot, spotOf } from "./findings";
import type { GameFiles, Rules } from "./rules";

export interface TextEdit {
  readonly at: Spot;
  readonly text: string;
}

export interface Changeable extends Omit<editor.Changed, "changes"> {
  readonly changes: readonly { readonly label: string; readonly at: Spot }[];
}

/** What is drawn in and beside one file. */
export interface FileFacts {
  readonly path: string;
  /** The text that the offsets are in. */
  readonly text: string;
  readonly outline: readonly editor.OutlineItem[];
  readonly changeables: readonly Changeable[];
  readonly pictures: readonly editor.Picture[];
}

/** All that is made of files with no errors, beyond their report. */
export interface Built extends Omit<Rules, keyof GameFiles> {
  readonly warnings: readonly Finding[];
}

export class Language {
  private built: Built | null = null;
  private readonly fixes = new Map<editor.Diagnostic, editor.Edit | null>();
  private analysis: editor.Analysis = editor.analyse("", () => undefined);

  /** The other calls answer for these rules. */
  load(rules: GameFiles): Report {
    const { read, sought } = readerOf(rules.texts);
    this.analysis = editor.analyse(rules.entry, read);
    this.built = null;
    this.fixes.clear();
    return reportOf(this.analysis, rules.texts, sought);
  }

  /** This is apart from `load`, so that errors needn't wait for it. It gives null if there are any. */
  build(): Built | null {
    const { bundle, sources, program } = this.analysis;
    if (!bundle) return null;
    const ownFile = editor.isShippedPath(sources[0]?.path ?? "") ? null : 0;
    const houses = bundle.groups.filter(({ kind }) => kind === "house");
    this.built ??= {
      json: JSON.stringify(bundle),
      ownHouses: houses.flatMap(({ name, at }) => (at.file === ownFile ? name : [])),
      otherHouses: houses.flatMap(({ name, at }) => (at.file === ownFile ? [] : name)),
      isGame: program.placedOf("game").some(({ syntax }) => syntax.at.file === 0),
      usedWith: editor.selectionOfUsedBundles(sources),
      warnings: editor.slowWarnings(this.analysis).map((warning) => findingOf(warning, sources)),
    };
    return this.built;
  }

  /** The tried fix for one of the findings, if it has any. */
  fix({ at, message }: Finding): TextEdit | null {
    const file = this.file(at?.path ?? "");
    const diagnostic = this.analysis.diagnostics.find(
      (each) => each.at?.file === file && each.at.start === at?.start && each.message === message,
    );
    if (!diagnostic) return null;
    if (!this.fixes.has(diagnostic)) this.fixes.set(diagnostic, editor.fixFor(this.analysis, diagnostic));
    const fix = this.fixes.get(diagnostic);
    return this.placed(fix ? [fix] : [])[0] ?? null;
  }

  /** The maps of every file, or null if the rules have errors. */
  pictures(): editor.Picture[] | null {
    const { bundle, sources } = this.analysis;
    return bundle && sources.flatMap((_, file) => editor.pictures(this.analysis, file));
  }

  facts(path: string, text: string): FileFacts {
    const file = this.file(path);
    const changeables = editor
      .changeables(this.analysis, file)
      .map((each) => ({ ...each, changes: this.placed(each.changes) }));
    return {
      path,
      text,
      outline: editor.isSheetPath(path) ? [] : editor.outline(text),
      changeables,
      pictures: editor.pictures(this.analysis, file),
    };
  }

  highlights(path: string, text: string): Uint32Array {
    return Uint32Array.from(editor.encodeHighlights(text, editor.highlights(this.analysis, this.file(path))));
  }

  complete(text: string, offset: number): editor.Completions {
    return editor.complete(this.analysis, text, offset);
  }

  signature(text: string, offset: number): editor.Signature | null {
    return editor.signatureHelp(this.analysis, text, offset);
  }

  hover(path: string, offset: number): editor.Hover | null {
    return editor.hover(this.analysis, this.file(path), offset);
  }

  definitions(path: string, offset: number): Spot[] {
    const { sources } = this.analysis;
    return editor.definitions(this.analysis, this.file(path), offset).flatMap((at) => {
      // Nobody wants to see a bundle itself. Its first file is the next source.
      const isBundle = editor.isBundlePath(sources[at.file]?.path ?? "");
      return spotOf(isBundle ? { file: at.file + 1, start: 0, end: 0 } : at, sources) ?? [];
    });
  }

  references(path: string, offset: number): Spot[] {
    return this.placed(editor.references(this.analysis, this.file(path), offset)).map(({ at }) => at);
  }

  renameTarget(path: string, offset: number): ReturnType<typeof editor.renameTarget> {
    return editor.renameTarget(this.analysis, this.file(path), offset);
  }

  rename(path: string, offset: number, name: string): { edits: TextEdit[] } | editor.Refusal {
    const answer = editor.rename(this.analysis, this.file(path), offset, name);
    return "refusal" in answer ? answer : { edits: this.placed(answer.edits) };
  }

  skeletons(path: string, offset: number): ReturnType<typeof editor.skeletons> {
    return editor.skeletons(this.analysis, this.file(path), offset);
  }

  outline(text: string): editor.OutlineItem[] {
    return editor.outline(text);
  }

  folds(text: string): editor.Fold[] {
    return editor.folds(text);
  }

  /** The tidied text, or null if it has syntax errors. */
  format(text: string): string | null {
    const tidy = format(text);
    return tidy.errors.length > 0 ? null : tidy.text;
  }

  private file(path: string): number {
    return editor.fileOf(this.analysis, path);
  }

  private placed<Item extends { readonly at: editor.Span }>(
    items: readonly Item[],
  ): (Omit<Item, "at"> & { at: Spot })[] {
    return items.flatMap((item) => {
      const at = spotOf(item.at, this.analysis.sources);
      return at ? [{ ...item, at }] : [];
    });
  }
}
