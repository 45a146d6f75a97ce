/** Finds the safety copies that earlier runs have left. None is passed over without a word. */
import { listedFiles } from "../../../ui/words";
import { host } from "../host/index";
import { editedFiles } from "../project/project";
import { fileName } from "../project/shipped";
import { ask, tell } from "../shell/questions";
import { isInUse } from "./desk";
import { type Recovered, readDesk } from "./desk-format";

/** The files of a run that didn't end properly, if there was one. */
export async function abandonedDesk(): Promise<Recovered | null> {
  const keys = await host.keptKeys("desk");
  const inUse = await Promise.all(keys.map(isInUse));
  const desks: Recovered[] = [];
  for (const key of keys.filter((_, index) => !inUse[index])) {
    const kept = await host.kept("desk", key);
    const desk = kept && readDesk(key, kept.text, kept.folder);
    if (desk) desks.push(desk);
    else if (kept) void tellOfDamage(key, kept.text);
  }
  const edited = desks.filter(({ project }) => editedFiles(project.state).length > 0);
  // A browser must ask again before it reads a folder, so it reopens a game only for the sake of its edits.
  const chosen = (await oneOf(edited)) ?? (host.picksFolders ? null : desks[0]) ?? null;
  for (const desk of desks)
    if (desk !== chosen && !edited.includes(desk)) await host.keep("desk", desk.project.key, null);
  return chosen;
}

async function oneOf(desks: readonly Recovered[]): Promise<Recovered | undefined> {
  if (desks.length < 2) return desks[0];
  const picked = await ask({
    title: "Which unsaved edits do you want back first?",
    text: `${desks.length} windows were closed with edits in them. The others are kept, and come back when you next open Rulewright${host.picksFolders ? ", also in a new tab" : ""}.`,
    choices: desks.map(({ project: { key, state } }, index) => ({
      value: key,
      label: `${index + 1}. ${listedFiles(editedFiles(state).map(({ path }) => fileName(path)))}`,
    })),
  });
  return desks.find(({ project }) => project.key === picked) ?? desks[0];
}

async function tellOfDamage(key: string, text: string): Promise<void> {
  const answer = await ask({
    title: "A safety copy of your work can't be read",
    text: "It is damaged, or a newer Rulewright made it. It may hold unsaved edits, which you can pick out of it in a text editor.",
    choices: [
      { value: "delete", label: "Delete it", variant: "danger" },
      { value: "save", label: "Save it as text…", variant: "primary" },
    ],
  });
  const saved = answer === "save" ? await host.exportFile("safety-copy.txt", new TextEncoder().encode(text)) : null;
  if (saved && !saved.ok) await tell("The safety copy couldn't be saved", saved.reason);
  else if (saved || answer === "delete") await host.keep("desk", key, null);
}
