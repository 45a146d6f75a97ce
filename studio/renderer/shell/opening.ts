import { summaryOf } from "../../../compiler/index";
import { RulesError } from "../../../runtime/index";
import type { HostResult, Place } from "../../host/host";
import { host } from "../host/index";
import { startHouseRule } from "../project/adopting";
import { newFile, Project, type RulesFile, storedFile, type ViewName } from "../project/project";
import { fileName, SHIPPED_GAMES, SHIPPED_TEXTS, type ShippedGame } from "../project/shipped";
import { newGameFrom, type Template } from "../project/templates";
import { holdsRules, unpack } from "../project/unpacking";
import { refreshFromDisk } from "../project/watching";
import { abandonedDesk } from "../recovery/abandoned";
import { mayLeave } from "./guards";
import { ask, tell } from "./questions";
import { setProject, studio } from "./session";

async function switchTo(project: Project | null): Promise<void> {
  if (await mayLeave(studio.getState().session)) setProject(project);
}

export async function recover(): Promise<void> {
  const recovered = await abandonedDesk();
  if (!recovered) return;
  await refreshFromDisk(recovered.project);
  setProject(recovered.project, recovered.suspect ? "suspect" : "recovered");
}

export function goHome(): Promise<void> {
  return switchTo(null);
}

export function newGame(template?: Template): Promise<void> {
  const { path, text } = newGameFrom(template);
  return switchTo(new Project(newFile(path, text), null, "write"));
}

function shippedProject({ entry }: ShippedGame, view: ViewName): Project {
  return new Project(newFile(entry, SHIPPED_TEXTS.get(entry) ?? ""), null, view);
}

export function openShipped(game: ShippedGame, view: ViewName): Promise<void> {
  return switchTo(shippedProject(game, view));
}

export async function openShippedCalled(name: string): Promise<void> {
  const game = SHIPPED_GAMES.find((each) => each.name === name);
  await (game ? openShipped(game, "write") : tell("That can't be opened", `There is no shipped game called ${name}.`));
}

export async function newHouseRule(game: ShippedGame): Promise<void> {
  const project = shippedProject(game, "write");
  startHouseRule(project, game);
  project.close(game.entry);
  await switchTo(project);
}

export async function openPlace(place: HostResult<Place> | null): Promise<void> {
  if (!place) return;
  if (!place.ok) return tell("That can't be opened", place.reason);
  const { folder, files: paths } = place.value;
  const open = studio.getState().session?.project;
  // A browser knows a folder only by its name, so it can't tell.
  if (!host.picksFolders && open?.state.folder?.key === folder.key && open.state.entry === paths[0]) return;
  // This is asked before reading, because the answer may be to save to this very file.
  if (!(await mayLeave(studio.getState().session))) return;
  const files: RulesFile[] = [];
  for (const path of paths) {
    const read = await host.read(folder.id, path);
    if (read.ok && read.value) files.push(storedFile(path, read.value));
    else if (paths.length === 1)
      return tell(`${path} can't be opened`, read.ok ? "It has been moved or deleted." : read.reason);
  }
  if (files.length === 0) return tell(`${folder.name} has no rules`, "No file in that folder ends in `.rules`.");
  const first = await firstFile(files);
  if (!first) return;
  try {
    setProject(holdsRules(first) ? unpack(first) : new Project(first, folder, "write"));
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    return tell(`${first.path} can't be opened`, `${error.message} ${error.problems[0].hint ?? ""}`);
  }
  await host.remember(folder.id, first.path);
}

/** The file that no other uses, or the user's pick among several such. */
async function firstFile(files: readonly RulesFile[]): Promise<RulesFile | undefined> {
  const used = new Set(files.flatMap(({ text }) => summaryOf(text).uses.map(({ path }) => fileName(path))));
  const unused = files.filter(({ path }) => !used.has(fileName(path)));
  const candidates = unused.length > 0 ? unused : files;
  if (candidates.length === 1) return candidates[0];
  const picked = await ask({
    title: "Which game do you want to open?",
    text: "The files that it uses open with it.",
    choices: candidates.map(({ path }) => ({ value: path, label: path })),
  });
  return candidates.find(({ path }) => path === picked);
}
