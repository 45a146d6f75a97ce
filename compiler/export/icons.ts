/** Picks the icons that a ruleset may show out of the whole set, which is several megabytes. */
import { objectsIn } from "../../runtime/bundle/walk";
import type { Bundle } from "../../runtime/index";
import { ICON_IN_TEXT } from "../../runtime/views/look-view";

interface IconSet {
  readonly icons: Readonly<Record<string, { readonly body: string }>>;
  readonly aliases: Readonly<Record<string, { readonly parent: string }>>;
}

/** A text with holes, such as "dice-six-faces-{n}", counts only with so long a start. Shorter ones fit too many. */
const SHORTEST_START = 4;

/** An icon's name can come through any table or rule, so every text in the rules counts. Gives Iconify's JSON. */
export function iconsNamedIn(bundle: Bundle, json: string): string {
  const all: IconSet = JSON.parse(json);
  const texts = new Set<string>();
  const starts = new Set<string>();
  for (const part of objectsIn({ ...bundle, examples: [] })) {
    if ("value" in part && typeof part.value === "string") texts.add(part.value);
    if ("parts" in part && Array.isArray(part.parts) && typeof part.parts[0] === "string") {
      if (part.parts.every((each) => typeof each === "string")) texts.add(part.parts.join(""));
      else if (part.parts[0].length >= SHORTEST_START) starts.add(part.parts[0]);
    }
  }
  for (const { text } of bundle.sources) for (const [, name = ""] of text.matchAll(ICON_IN_TEXT)) texts.add(name);
  const prefixes = [...starts];
  const isNamed = (name: string): boolean => texts.has(name) || prefixes.some((start) => name.startsWith(start));
  const icons = [...Object.keys(all.icons), ...Object.keys(all.aliases)]
    .filter(isNamed)
    .map((name) => [name, { body: (all.icons[name] ?? all.icons[all.aliases[name]?.parent ?? ""])?.body ?? "" }]);
  return JSON.stringify({ icons: Object.fromEntries(icons), aliases: {} });
}
