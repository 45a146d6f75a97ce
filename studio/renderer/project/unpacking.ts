/** A bundle opens as a copy of the rules inside it. It is never written to: Save asks where the copy goes. */

import { bundleAround, isBundlePath, resolvePath, settingsIn } from "../../../compiler/index";
import { looksLikeJson, readBundle, SETTING_PATH, type Source } from "../../../runtime/index";
import type { Setup } from "../../worker/table/index";
import { editorText } from "./encoding";
import { newFile, Project, type RulesFile } from "./project";

const builtWith = new WeakMap<Project, Partial<Setup>>();

export function isBundle({ path, text }: RulesFile): boolean {
  return /\.json$/i.test(path) || looksLikeJson(text);
}

/** Throws a `RulesError` for a file that is no sound bundle. */
export function unpack({ text }: RulesFile): Project {
  const { bundle, selection } = readBundle(text, "It");
  const files = bundle.sources.filter(({ path }) => path !== SETTING_PATH);
  const [first = newFile("game.rules", ""), ...others] = withBundlesAsFolders(files).map((source) =>
    newFile(source.path, editorText(source.text)),
  );
  const project = new Project(first, null, "play");
  project.put(...others);
  builtWith.set(project, { ...selection, settings: settingsIn(bundle.sources) });
  return project;
}

/** Of a bundle that this one used, only the sources are left. They become a folder, so that the copy can be saved. */
function withBundlesAsFolders(sources: readonly Source[]): Source[] {
  const moved = (path: string): string => path.replace(/\.json\/@?/g, "-bundle/");
  const fileFor = (path: string): string =>
    sources.find((each) => isBundlePath(path) && each.path.startsWith(`${path}/`) && !isBundlePath(each.path))?.path ??
    path;
  return sources
    .filter(({ path }) => !isBundlePath(path))
    .map(({ path, text }) => ({
      path: moved(path),
      text: text.replace(/\b(use\s+)"([^"\n]*)"/g, (whole, keyword: string, written: string) => {
        const target = fileFor(resolvePath(path, written) ?? "");
        if (!bundleAround(target) || resolvePath(moved(path), written) === moved(target)) return whole;
        return `${keyword}"${"../".repeat(moved(path).split("/").length - 1)}${moved(target)}"`;
      }),
    }));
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
