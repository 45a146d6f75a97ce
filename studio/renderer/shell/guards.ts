/** Every way of leaving edits behind passes through here, and asks first. */

import { listedFiles } from "../../../ui/words";
import { adoptAsCopy, adoptAsHouseRule } from "../project/adopting";
import { editedFiles, isEdited, ownFiles } from "../project/project";
import { save, saveAs } from "../project/saving";
import { fileName, type ShippedGame, shippedGameOf } from "../project/shipped";
import { ask } from "./questions";
import type { Session } from "./session";

const MOST_REASONS = 3;

/** Whether the edits have been kept: as a house rule or, where they can't be one and the designer agrees, as a copy. */
export async function writeHouseRule({ project, checker }: Session, game: ShippedGame): Promise<boolean> {
  const reasons = await adoptAsHouseRule(project, game, (order) => checker.draftHouseRule(order));
  if (reasons.length === 0) return true;
  const sentences = reasons.slice(0, MOST_REASONS).flatMap((reason) => reason.replaceAll("`", "").split(/(?<=\.) /));
  const told = sentences.filter((sentence, place) => sentences.lastIndexOf(sentence) === place);
  const answer = await ask({
    title: "This change can't be kept as a house rule",
    text: `${told.join(" ")} Your edits are still there.`,
    choices: [{ value: "copy", label: "Keep a copy of the game", variant: "primary" }],
  });
  if (answer === "copy") adoptAsCopy(project, game);
  return answer === "copy";
}

/** Saves, after settling what becomes of any edits to a shipped game. */
export async function saveGame(session: Session, where: "in place" | "elsewhere"): Promise<boolean> {
  const { project } = session;
  const games = new Set(editedFiles(project.state).flatMap(({ path }) => shippedGameOf(path) ?? []));
  for (const game of games) {
    const answer = await ask({
      title: `How do you want to keep your change to ${game.title}?`,
      text: "The shipped game stays as it is. A house rule holds only what you changed, and can be switched on and off. A copy has every file.",
      choices: [
        { value: "copy", label: "As a copy of the game" },
        { value: "house", label: "As a house rule", variant: "primary" },
      ],
    });
    if (answer === null) return false;
    if (answer === "copy") adoptAsCopy(project, game);
    else if (!(await writeHouseRule(session, game))) return false;
  }
  const untouched = ownFiles(project.state).length === 0 ? shippedGameOf(project.state.entry) : null;
  if (untouched && where === "in place") return true;
  if (untouched) adoptAsCopy(project, untouched);
  return where === "in place" ? save(project) : saveAs(project);
}

export async function mayLeave(session: Session | null): Promise<boolean> {
  const edited = session ? editedFiles(session.project.state) : [];
  if (!session || edited.length === 0) return true;
  const answer = await askToSave(edited.map(({ path }) => path));
  if (answer !== "save") return answer === "drop";
  // Asks again about anything that was typed during the save.
  return (await saveGame(session, "in place")) && mayLeave(session);
}

export async function closeTab(session: Session, path: string): Promise<void> {
  const { project } = session;
  const file = project.state.files.get(path);
  if (file && isEdited(file)) {
    const answer = await askToSave([path]);
    if (answer === null || (answer === "save" && !(await saveGame(session, "in place")))) return;
    if (answer === "drop") project.revert(path);
  }
  // Saving may have given it another path.
  project.close([...project.state.files.values()].find(({ id }) => id === file?.id)?.path ?? path);
}

function askToSave(paths: readonly string[]): Promise<"save" | "drop" | null> {
  return ask({
    title: `Save your edits to ${listedFiles(paths.map(fileName))}?`,
    text: "If you don't, they are lost.",
    choices: [
      { value: "drop", label: "Don't save", variant: "danger" },
      { value: "save", label: "Save", variant: "primary" },
    ],
  });
}
