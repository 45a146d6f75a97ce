/** Ways to spoil a text, or a JSON value. */
import fc from "fast-check";
import { KEYWORDS, RESERVED_WORDS } from "../../../language/index";
import { itemAt, place } from "./runs";

const SCRAPS = [
  ...KEYWORDS,
  ...RESERVED_WORDS,
  ...'{ } ( ) [ ] | , . ?. ?? .. : ; = == => += - + * ? _ // /// " """ \\ “ – # 0 1 2147483647 d6 4d6kh3 0d6'.split(
    " ",
  ),
  ..."Int Text Dice Roll Player Cell me result usual roll count first name at from constructor __proto__".split(" "),
  ...["\n", "\r", "\t", "\u00A0", "\uFEFF", "e\u0301", "\uD800", "😀", '"{', "[]", "()"],
];

export const anyText = fc.oneof(
  fc.string({ unit: "binary", size: "medium" }),
  fc.array(fc.constantFrom(...SCRAPS), { size: "medium" }).map((scraps) => scraps.join(" ")),
);

/** Swapping a word for another of the same text gets past the parser, and so reaches the checker. */
const WAYS = ["swap", "swap", "swap", "swap", "drop", "replace", "insert", "drop line", "copy line", "cut"] as const;

export const edits = fc.array(
  fc.record({ way: fc.constantFrom(...WAYS), at: place, other: place, scrap: fc.constantFrom(...SCRAPS) }),
  { minLength: 1, maxLength: 3 },
);
type Edits = typeof edits extends fc.Arbitrary<infer Value> ? Value : never;

/** `offset` is near the last edit. */
export function edited(original: string, changes: Edits): { text: string; offset: number } {
  let [text, offset] = [original, 0];
  for (const { way, at, other, scrap } of changes) {
    const pattern = way.endsWith("line")
      ? /.*\n/g
      : way === "swap"
        ? /\/\/.*|[\p{L}\d_]+/gu
        : /\/\/.*|[\p{L}\d_]+|\S/gu;
    const parts = [...text.matchAll(pattern)].filter(([part]) => !part.startsWith("//"));
    if (parts.length === 0) continue;
    const { 0: part, index } = itemAt(parts, at);
    const fellow = itemAt(parts, other)[0];
    const put =
      { swap: fellow, replace: scrap, insert: `${scrap} ${part}`, "copy line": fellow + part }[way as string] ?? "";
    text = text.slice(0, index) + put + (way === "cut" ? "" : text.slice(index + part.length));
    offset = index + put.length;
  }
  return { text, offset };
}

export const harm = fc.record({
  at: place,
  other: place,
  way: fc.constantFrom("delete", "copy", "copy", "replace"),
  value: fc.constantFrom<unknown>(null, -1, 0, 1, 2, 1e9, 0.5, true, "", "__proto__", [], {}),
});
type Harm = typeof harm extends fc.Arbitrary<infer Value> ? Value : never;

/** Changes one part in place. A copy comes from under the same key, so that it usually has the right shape. */
export function damage(data: object, { at, other, way, value }: Harm): void {
  const parts: [Record<string, unknown>, string][] = [];
  const visit = (node: unknown): void => {
    if (typeof node !== "object" || node === null) return;
    for (const [key, child] of Object.entries(node)) {
      parts.push([node as Record<string, unknown>, key]);
      if (key !== "at") visit(child);
    }
  };
  visit(data);
  const [holder, key] = itemAt(parts, at);
  const [fellow] = itemAt(
    parts.filter(([, each]) => each === key),
    other,
  );
  if (way !== "delete") holder[key] = structuredClone(way === "copy" ? fellow[key] : value);
  else if (Array.isArray(holder)) holder.splice(Number(key), 1);
  else delete holder[key];
}
