/** Turns the edits to a shipped game into a house rule for the designer's own file. */
import { compareVersions, draftHouseRule, type Heading, type HouseRuleDraft, locate } from "../../compiler/index";
import type { Texts } from "./findings";

export interface DraftOrder {
  /** The shipped game's main file. */
  readonly game: string;
  /** The designer's file, which uses that game. */
  readonly file: string;
  readonly heading: Heading;
  /** All files, with the shipped game's as they were and as they are now. */
  readonly original: Texts;
  readonly edited: Texts;
}

export function draftFromEdits({ game, file, heading, original, edited }: DraftOrder): HouseRuleDraft {
  const read = (path: string): string | undefined => original.get(path);
  const comparison = compareVersions({ entry: game, read }, { entry: game, read: (path) => edited.get(path) });
  if (comparison.kind === "compared") return draftHouseRule(comparison.differences, heading, { entry: file, read });
  const reasons = comparison.errors.map(({ at, message }) => {
    const source = at && comparison.sources[at.file];
    const place = source ? ` in line ${locate(source.text, at.start).line} of ${source.path.replace(/^.*\//, "")}` : "";
    return `Mend the error${place} first. ${message}`;
  });
  return { kind: "refused", reasons };
}
