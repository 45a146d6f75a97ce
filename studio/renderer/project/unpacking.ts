/** A bundle or a playtest opens as a copy of the rules inside it. It is never written to: Save asks where the copy goes. */

import {
  bundleAround,
  isArtPath,
  isBundlePath,
  isSheetPath,
  readPlaytest,
  resolvePath,
  settingsIn,
  settingsOfUsedBundles,
  withUsesMoved,
} from "../../../compiler/index";
import {
  lastSelection,
  looksLikeJson,
  readBundle,
  SETTING_PATH,
  type Selection,
  type Source,
} from "../../../runtime/index";
import { USUAL_CHOICE } from "../../../table/ui/start/switching";
import { editorText } from "./encoding";
import { newFile, Project, type RulesFile } from "./project";

/** The key of an unpacked project starts with this, since the key is what outlasts a crash. */
const UNPACKED = "unpacked ";

const playtests = new WeakMap<Project, string>();

export function holdsRules({ path, text }: RulesFile): boolean {
  return /\.(?:json|playtest)$/i.test(path) || looksLikeJson(text);
}

/** Throws a `RulesError` for a file that is neither a sound bundle nor a sound playtest. */
export function unpack({ path, text }: RulesFile): Project {
  if (!/\.playtest$/i.test(path) && !text.slice(0, 200).includes('"rulewright-playtest"')) {
    const { bundle, selection } = readBundle(text, "It");
    return copyOf(bundle.sources, selection);
  }
  const { rules, record } = readPlaytest(text);
  const project = copyOf(rules.at(-1) ?? [], lastSelection(record));
  playtests.set(project, text);
  return project;
}

function copyOf(sources: readonly Source[], selection: Selection): Project {
  const files = sources.filter(({ path }) => path !== SETTING_PATH);
  const [first = newFile("game.rules", ""), ...others] = withBundlesAsFolders(files).map((source) =>
    newFile(source.path, editorText(source.text)),
  );
  const project = new Project(first, null, "play", UNPACKED + crypto.randomUUID());
  project.put(...others);
  const settings = { ...settingsOfUsedBundles(sources), ...settingsIn(sources) };
  project.store.setState({ choice: { ...USUAL_CHOICE, ...selection, settings } });
  return project;
}

/** Only the sources are left of a bundle that this one used. They become a folder, so that the copy can be saved. */
function withBundlesAsFolders(sources: readonly Source[]): Source[] {
  const moved = (path: string): string => path.replace(/\.json\/@?/g, "-bundle/");
  const fileFor = (path: string): string =>
    sources.find((each) => isBundlePath(path) && each.path.startsWith(`${path}/`) && !isBundlePath(each.path))?.path ??
    path;
  return sources
    .filter(({ path }) => !isBundlePath(path))
    .map(({ path, text }) => ({
      path: moved(path),
      text:
        isSheetPath(path) || isArtPath(path)
          ? text
          : withUsesMoved(text, (written) => {
              const target = fileFor(resolvePath(path, written) ?? "");
              if (!bundleAround(target) || resolvePath(moved(path), written) === moved(target)) return written;
              return `${"../".repeat(moved(path).split("/").length - 1)}${moved(target)}`;
            }),
    }));
}

export function isUnpacked({ key }: Project): boolean {
  return key.startsWith(UNPACKED);
}

/** The text of the playtest that the project came from. */
export function playtestOf(project: Project): string | undefined {
  return playtests.get(project);
}
