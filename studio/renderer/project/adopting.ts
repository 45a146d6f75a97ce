/** The two ways to make edits to a shipped game one's own. Neither needs a folder until it is saved. */
import { withUsesMoved } from "../../../compiler/index";
import type { Draft } from "../../worker/house-rule";
import { editedFiles, newFile, ownFiles, type Project } from "./project";
import { type ShippedGame, shippedGameOf, shortPath } from "./shipped";
import { HOUSE_RULES_PATH, houseRule, houseRulesHeading } from "./templates";

export type Drafter = (original: string, edited: string) => Promise<Draft>;

/** Moves the edits into a new house rule, in the designer's own file, and puts the shipped text back. */
export async function adoptAsHouseRule(project: Project, game: ShippedGame, draft: Drafter): Promise<void> {
  const before = project.state;
  const edited = editedFiles(before).filter(({ path }) => shippedGameOf(path) === game);
  const drafts = await Promise.all(edited.map(({ baseline, text }) => draft(baseline, text)));
  // Typing went on meanwhile, and must come along.
  if (project.state.files !== before.files) return adoptAsHouseRule(project, game, draft);

  const own = shippedGameOf(before.entry) ? undefined : before.files.get(before.entry);
  const file = own ?? newFile(HOUSE_RULES_PATH, houseRulesHeading(game));
  const changes = drafts.flatMap((each) => each.changes);
  const text = file.text + (file.text.endsWith("\n") ? "" : "\n") + houseRule(changes, file.text);
  const baseline = own || changes.length > 0 ? file.baseline : text;
  project.put({ ...file, text, baseline }, ...edited.map((each) => ({ ...each, text: each.baseline })));
  project.store.setState({ entry: file.path });
  const cursor = text.length - "\n}\n".length;
  project.show({ path: file.path, start: cursor, end: cursor });
}

/** Makes all of the game's files the designer's own: the whole project, or a folder beside the file that uses it. */
export function adoptAsCopy(project: Project, game: ShippedGame): void {
  const own = ownFiles(project.state);
  let folder = shippedGameOf(project.state.entry) === game ? "" : `${game.name}/`;
  while (folder !== "" && own.some(({ path }) => path.startsWith(folder))) folder = `my-${folder}`;
  for (const { path, text } of own) {
    const way = `${"../".repeat(path.split("/").length - 1)}${folder}${shortPath(game.entry)}`;
    project.update(path, { text: withUsesMoved(text, (written) => (written === game.name ? way : written)) });
  }
  project.move((path) => (shippedGameOf(path) === game ? folder + shortPath(path) : path));
}
