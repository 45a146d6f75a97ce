/** A bundle opens as a copy of the rules inside it. It is never written to: Save asks where the copy goes. */
import { looksLikeJson, readBundle } from "../../../runtime/index";
import type { Setup } from "../../worker/table/index";
import { editorText } from "./encoding";
import { newFile, Project, type RulesFile } from "./project";

const SETTING = "--set";
const builtWith = new WeakMap<Project, Partial<Setup>>();

export function isBundle({ path, text }: RulesFile): boolean {
  return /\.json$/i.test(path) || looksLikeJson(text);
}

/** Throws a `RulesError` for a file that is no sound bundle. */
export function unpack({ text }: RulesFile): Project {
  const { bundle, selection } = readBundle(text, "It");
  const [first = newFile("game.rules", ""), ...others] = bundle.sources
    .filter(({ path }) => path !== SETTING)
    .map((source) => newFile(source.path, editorText(source.text)));
  const project = new Project(first, null, "play");
  project.put(...others);
  const given = bundle.sources.filter(({ path }) => path === SETTING).map((source) => source.text.split(/=(.*)/s, 2));
  builtWith.set(project, { ...selection, settings: Object.fromEntries(given) });
  return project;
}

/** What the table starts with, if the project came from a bundle. */
export function setupOf(project: Project): Partial<Setup> | undefined {
  return builtWith.get(project);
}

/** The table offers settings, but not the cells of tables. */
export function cellsSetIn(project: Project): string[] {
  const settings = Object.entries(setupOf(project)?.settings ?? {});
  return settings.filter(([name]) => name.includes(".")).map(([name, value]) => `\`set ${name} = ${value}\``);
}
