/** A bundle opens as a copy of the rules inside it. It is never written to: Save asks where the copy goes. */
import { type BundleFile, looksLikeJson, readBundle } from "../../../runtime/index";
import { editorText } from "./encoding";
import { newFile, Project, type RulesFile } from "./project";

const SETTING = "--set";

export function isBundle({ path, text }: RulesFile): boolean {
  return /\.json$/i.test(path) || looksLikeJson(text);
}

/** Throws a `RulesError` for a file that is no sound bundle. */
export function unpack({ text }: RulesFile): { readonly project: Project; readonly built: BundleFile } {
  const built = readBundle(text, "It");
  const [first = newFile("game.rules", ""), ...others] = built.bundle.sources
    .filter(({ path }) => path !== SETTING)
    .map((source) => newFile(source.path, editorText(source.text)));
  const project = new Project(first, null, "play");
  project.put(...others);
  return { project, built };
}
