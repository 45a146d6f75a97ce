/**
 * `use "game.json"`: a bundle is read as a folder of its sources, such as `game.json/gear.rules`.
 *
 * The bundle itself stands among the sources as one line, which uses its first file. So rules that use a bundle carry
 * all that they need into their own bundle or playtest.
 */

import { readBundle } from "../../runtime/bundle/file";
import { quoted } from "../../runtime/values/words";
import type { Report } from "../messages/report";
import type { ReadSource } from "./load";
import { bundleAround, isBundlePath } from "./paths";

const STAND_IN = "// The rules of a bundle.\n";

export function readingBundles(read: ReadSource, report: Report): ReadSource {
  const unpacked = new Map<string, string>();
  return (path) => {
    const text = unpacked.get(path) ?? (isUnpacked(path) ? undefined : read(path));
    if (text === undefined || !isBundlePath(path) || text.startsWith(STAND_IN)) return text;
    const { bundle, selection } = readBundle(text, "it");
    const { sources } = bundle;
    const { scenario, houses = [], without = [] } = selection;
    if (scenario || houses.length + without.length > 0 || bundle.groups.some(({ kind }) => kind === "override")) {
      const message = `\`${path}\` was built with a choice of scenario, house rules or settings, which \`use\` leaves out.`;
      report.add({ severity: "warning", message, hint: "Make that choice again here, in a scenario of your own." });
    }
    const name = path.slice(path.lastIndexOf("/") + 1);
    unpacked.set(path, `${STAND_IN}use ${quoted(`./${name}/${sources[0]?.path}`)}\n`);
    for (const source of sources) unpacked.set(`${path}/${source.path}`, source.text);
    return unpacked.get(path);
  };

  function isUnpacked(path: string): boolean {
    return unpacked.has(bundleAround(path).slice(0, -1));
  }
}
