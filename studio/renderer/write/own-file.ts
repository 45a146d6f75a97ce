import { newFile, type Project, type ProjectState, type RulesFile } from "../project/project";
import { shippedGameOf } from "../project/shipped";
import { emptyHouseRule, HOUSE_RULES_PATH, houseRulesHeading, nextHeading } from "../project/templates";

/** The designer's main file. With only a shipped game open, it is a new one that uses that game. */
export function ownFileOf({ entry, files }: ProjectState): RulesFile | undefined {
  const game = shippedGameOf(entry);
  return game ? newFile(HOUSE_RULES_PATH, houseRulesHeading(game)) : files.get(entry);
}

/**
 * Adds text at the end of the designer's main file, after a blank line, and puts the cursor after it. With only a
 * shipped game open, that file is made first. A starter house rule that is still empty makes way.
 */
export function addToOwnFile(project: Project, addition: string): void {
  const file = ownFileOf(project.state);
  if (!file) return;
  const starter = emptyHouseRule(nextHeading(""));
  const kept = file.stored === null && file.text === file.baseline ? file.text.replace(starter, "") : file.text;
  const text = `${kept.trimEnd()}\n\n${addition.trimEnd()}\n`;
  project.put({ ...file, text });
  project.store.setState({ entry: file.path });
  const cursor = text.length - 1;
  project.show({ path: file.path, start: cursor, end: cursor });
}
