import { capitalised } from "../runtime/index";

const AND = new Intl.ListFormat("en-GB", { type: "conjunction" });
const OR = new Intl.ListFormat("en-GB", { type: "disjunction" });

export function allOf(items: readonly string[]): string {
  return AND.format(items);
}

export function anyOf(items: readonly string[]): string {
  return OR.format(items);
}

export function clipped(text: string, room: number): string {
  const letters = [...text];
  return letters.length > room ? `${letters.slice(0, Math.max(1, room - 1)).join("")}…` : text;
}

/** Clips any of these texts so that it still differs from the others: by its end, or else by not being clipped. */
export function clippedApart(texts: readonly string[], room: number): (text: string) => string {
  const ends = (text: string): string => {
    const [letters, half] = [[...text], Math.floor(room / 2)];
    return letters.length > room ? `${clipped(text, half)}${letters.slice(-half).join("")}` : text;
  };
  const ways = [(text: string): string => clipped(text, room), ends];
  return (text) =>
    ways.find((way) => texts.every((other) => other === text || way(other) !== way(text)))?.(text) ?? text;
}

/** Clips after a whole word, if that leaves enough to go by. */
export function shortened(text: string, room: number): string {
  const end = text.lastIndexOf(" ", room - 1);
  return text.length > room && end > 3 ? `${text.slice(0, end)}…` : clipped(text, room);
}

/** What fits on a token: "Scout 2" is "S2", "Old Tom" is "OT", and "Warden" is "Wa". */
export function initials(label: string): string {
  const words = label.match(/[\p{L}\p{M}]+|\d+/gu) ?? ["?"];
  const [first = "", second = ""] = words[0] ?? "";
  const last = words.length > 1 ? words.at(-1) : undefined;
  if (last === undefined) return first.toUpperCase() + second;
  return first.toUpperCase() + (/^\d+$/.test(last) ? last : capitalised([...last][0] ?? ""));
}

/** "1 to 3" for a run, and "1, 2 or 4" otherwise. */
export function sizesInWords(sizes: readonly number[]): string {
  const [low, high] = [Math.min(...sizes), Math.max(...sizes)];
  if (sizes.length < 3 || high - low + 1 !== sizes.length) return anyOf(sizes.map(String));
  return low === 0 ? `up to ${high}` : `${low} to ${high}`;
}

export function quoted(titles: readonly string[]): string {
  return allOf(titles.map((title) => `“${title}”`));
}

export function listedFiles(names: readonly string[]): string {
  return allOf(names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more files`] : names);
}

/** Of what is neither impossible nor certain, and so must never read as 0% or 100%. */
export function uncertainPercent(chance: number): string {
  if (chance < 0.001) return "<0.1%";
  return chance > 0.999 ? ">99.9%" : `${(chance * 100).toFixed(1)}%`;
}

/** A title as the start of a file's name, which any system accepts. */
export function fileStem(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["game"];
  return words.join("-").slice(0, 60);
}
