/** `snap_shot` and `PowerArmor` as people write them: "snap shot", "Power armor". */
export function spaced(name: string): string {
  const words = name.replace(/(?<=\p{Ll})\p{Lu}(?!\p{Lu})/gu, (letter) => ` ${letter.toLowerCase()}`);
  return words.replaceAll("_", " ").trim() || name;
}

export function capitalised(text: string): string {
  return text.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
}

const MOST_LABELS = 10_000;
const labels = new Map<string, string>();

/** A view asks for the same few labels once for each cell, so they are kept. */
export function labelOf(name: string): string {
  const known = labels.get(name);
  if (known !== undefined) return known;
  if (labels.size >= MOST_LABELS) labels.clear();
  const label = capitalised(spaced(name));
  labels.set(name, label);
  return label;
}

/** Joins items as in "a, b and c". */
export function listed(items: readonly string[], joiner: string = "and"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${joiner} ${items.at(-1)}`;
}

/** Groups a number's digits, as in "20,000". */
export function grouped(number: number): string {
  return number.toLocaleString("en");
}

export function counted(count: number, noun: string, plural: string = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

/** A text as the rules would write it. */
export function quoted(text: string): string {
  return `"${text.replace(/["\\{]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}
