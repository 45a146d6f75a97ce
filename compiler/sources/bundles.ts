/**
 * `use "game.json"`: a bundle is read as a folder of its sources, such as `game.json/gear.rules`.
 *
 * The bundle itself stands among the sources as a few lines: comments with the flags that it was built with, and a `use`
 * of its first file. So rules that use a bundle carry all that they need into their own bundle or playtest.
 */

import { type Declaration, parse } from "../../language/index";
import { SETTING_PATH, type Source } from "../../runtime/bundle/bundle";
import { type BundleFile, layeredOn, readBundle } from "../../runtime/bundle/file";
import { groupsOfKind, type Selection } from "../../runtime/link/selection";
import { itemAt } from "../../runtime/problem";
import { quoted } from "../../runtime/values/words";
import { type Override, overrideAt } from "./inputs";
import type { ReadSource } from "./load";
import { bundleAround, isBundlePath } from "./paths";

const STAND_IN = "// The rules of a bundle.\n";

type Flag = "--scenario" | "--house" | "--without" | typeof SETTING_PATH;

export function readingBundles(read: ReadSource): ReadSource {
  const unpacked = new Map<string, string>();
  return (path) => {
    const text = unpacked.get(path) ?? (isUnpacked(path) ? undefined : read(path));
    if (text === undefined || !isBundlePath(path) || text.startsWith(STAND_IN)) return text;
    const built = readBundle(text, "it");
    unpacked.set(path, standInFor(built, path.slice(path.lastIndexOf("/") + 1)));
    for (const source of built.bundle.sources) unpacked.set(`${path}/${source.path}`, source.text);
    return unpacked.get(path);
  };

  function isUnpacked(path: string): boolean {
    return unpacked.has(bundleAround(path).slice(0, -1));
  }
}

function standInFor({ bundle, selection }: BundleFile, name: string): string {
  const { sources, groups, defaultScenario } = bundle;
  // Rules that use the bundle would otherwise start with its first scenario.
  const isLater = defaultScenario !== null && defaultScenario !== groupsOfKind(bundle, "scenario")[0];
  const {
    scenario = isLater ? itemAt(groups, defaultScenario).name : undefined,
    houses = [],
    without = [],
  } = selection;
  const lines = (flag: Flag, values: readonly string[]): string =>
    values.map((value) => `// ${flag} ${value.replace(/[\r\n\u0085\u2028\u2029]/g, " ")}\n`).join("");
  const settings = sources.flatMap(({ path, text }) => (path === SETTING_PATH ? text : []));
  return [
    STAND_IN,
    lines("--scenario", scenario === undefined ? [] : [scenario]),
    lines("--house", houses),
    lines("--without", without),
    lines(SETTING_PATH, settings),
    `use ${quoted(`./${name}/${sources[0]?.path}`)}\n`,
  ].join("");
}

/** The values of that flag in a bundle's stand-in, each with its offset. Any other source has none. */
function flagsIn({ path, text }: Source, flag: Flag): { value: string; start: number }[] {
  if (!isBundlePath(path) || !text.startsWith(STAND_IN)) return [];
  const lead = `// ${flag} `;
  let next = 0;
  return text.split("\n").flatMap((line) => {
    const start = next + lead.length;
    next += line.length + 1;
    return line.startsWith(lead) ? { value: line.slice(lead.length), start } : [];
  });
}

/** The scenario and house rules that these rules start with. A scenario in the opened file comes before a bundle's. */
export function selectionOfUsedBundles(sources: readonly Source[]): Selection {
  // A bundle's own selection already includes those of the bundles inside it.
  const outermost = sources.filter(({ path }) => isBundlePath(path) && bundleAround(path) === "");
  const { scenario, ...switches } = outermost.reduceRight<Selection>((later, source) => {
    const names = (flag: Flag): string[] => flagsIn(source, flag).map(({ value }) => value);
    return layeredOn(later, {
      scenario: names("--scenario")[0],
      houses: names("--house"),
      without: names("--without"),
    });
  }, {});
  const keepsScenario = scenario !== undefined && !hasScenario(parse(sources[0]?.text ?? "", 0).tree.declarations);
  return { ...(keepsScenario && { scenario }), ...switches };
}

function hasScenario(declarations: readonly Declaration[]): boolean {
  return declarations.some(
    (each) => each.kind === "scenario" || (each.kind === "section" && hasScenario(each.declarations)),
  );
}

/** The overrides of inner bundles come first, since a bundle around them has the last word. */
export function overridesOfUsedBundles(sources: readonly Source[]): Override[] {
  return [...sources.entries()].toReversed().flatMap(([file, source]) =>
    flagsIn(source, SETTING_PATH).map(({ value, start }) => {
      const split = value.indexOf("=");
      return overrideAt(file, start, value.slice(0, split), value.slice(split + 1));
    }),
  );
}

export function settingsOfUsedBundles(sources: readonly Source[]): Record<string, string> {
  const entries = overridesOfUsedBundles(sources).map(({ path, text }) => [
    path.map((name) => name.text).join("."),
    text,
  ]);
  return Object.fromEntries(entries);
}
