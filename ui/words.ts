import { clipped } from "../scene/index";

const AND = new Intl.ListFormat("en-GB", { type: "conjunction" });
const OR = new Intl.ListFormat("en-GB", { type: "disjunction" });

export function allOf(items: readonly string[]): string {
  return AND.format(items);
}

export function anyOf(items: readonly string[]): string {
  return OR.format(items);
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

/** Shows a chance that is neither impossible nor certain, and so must never read as 0% or 100%. */
export function uncertainPercent(chance: number): string {
  if (chance < 0.001) return "<0.1%";
  return chance > 0.999 ? ">99.9%" : `${(chance * 100).toFixed(1)}%`;
}

/** A title as the start of a file's name, which any system accepts. */
export function fileStem(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["game"];
  return words.join("-").slice(0, 60);
}
