/** What a command's FILE stands for: rule files, or the sources inside a bundle. */
import { SETTING_PATH } from "../runtime/bundle/bundle";
import { type BundleFile, looksLikeJson, readBundle } from "../runtime/index";
import { openProject, type Project } from "./files";

export interface Rules extends Project {
  /** This is null unless the rules were opened from a bundle. */
  readonly built: BundleFile | null;
}

export function openRules(file: string, from: string): Rules {
  const project = openProject(file, from);
  const text = project.read(project.entry) ?? "";
  if (!/\.json$/i.test(project.entry) && !looksLikeJson(text)) return { ...project, built: null };

  const built = readBundle(text, `\`${file}\``);
  const { sources } = built.bundle;
  const read = (path: string): string | undefined => sources.find((source) => source.path === path)?.text;
  return {
    built,
    entry: sources[0]?.path ?? "",
    read,
    display: (path) => (path === SETTING_PATH || read(path) === undefined ? path : `${file}/${path}`),
  };
}
