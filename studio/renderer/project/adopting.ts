/** The two ways to make edits to a shipped game one's own. Neither needs a folder until it is saved. */
import { type HouseRuleDraft, withUsesMoved } from "../../../compiler/index";
import type { DraftOrder } from "../../worker/house-rule";
import { editedFiles, newFile, ownFiles, type Project, type RulesFile, textsOf } from "./project";
import { type ShippedGame, shippedGameOf, shortPath } from "./shipped";
import { emptyHouseRule, HOUSE_RULES_PATH, houseRulesHeading, nextHeading } from "./templates";

export type Drafter = (order: DraftOrder) => Promise<HouseRuleDraft>;

/**
 * Moves the edits into a new house rule, in the designer's own file, and puts the shipped text back. If they can't be
 * a house rule, nothing changes, and this gives the reasons.
 */
export async function adoptAsHouseRule(
  project: Project,
  game: ShippedGame,
  draft: Drafter,
): Promise<readonly string[]> {
  const before = project.state;
  const edited = editedFiles(before).filter(({ path }) => shippedGameOf(path) === game);
  const file = ownFile(project, game);
  if (edited.length === 0) {
    startHouseRule(project, game);
    return [];
  }
  const texts = new Map([...textsOf(before), [file.path, file.text]]);
  const original = new Map([...texts, ...edited.map(({ path, baseline }) => [path, baseline] as const)]);
  const result = await draft({
    game: game.entry,
    file: file.path,
    heading: nextHeading(file.text),
    original,
    edited: texts,
  });
  // Typing went on meanwhile, and must come along.
  if (project.state.files !== before.files) return adoptAsHouseRule(project, game, draft);
  if (result.kind === "refused") return result.reasons;

  open(
    project,
    { ...file, text: followedBy(file.text, result.text) },
    ...edited.map((each) => ({ ...each, text: each.baseline })),
  );
  return [];
}

/** Adds an empty house rule to the designer's own file. A new file with nothing else in it counts as unedited. */
export function startHouseRule(project: Project, game: ShippedGame): void {
  const file = ownFile(project, game);
  const text = followedBy(file.text, emptyHouseRule(nextHeading(file.text)));
  open(project, { ...file, text, baseline: project.state.files.has(file.path) ? file.baseline : text });
}

function ownFile({ state }: Project, game: ShippedGame): RulesFile {
  const own = shippedGameOf(state.entry) ? undefined : state.files.get(state.entry);
  return own ?? newFile(HOUSE_RULES_PATH, houseRulesHeading(game));
}

function followedBy(text: string, house: string): string {
  return `${text}${text.endsWith("\n") ? "" : "\n"}\n${house}`;
}

function open(project: Project, file: RulesFile, ...others: RulesFile[]): void {
  project.put(file, ...others);
  project.store.setState({ entry: file.path });
  const cursor = file.text.length - "\n}\n".length;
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
