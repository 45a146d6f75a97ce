/** Sixteen hex digits that stand for a JSON value, whatever the order of its keys. It shows accidents, not forgery. */
export function digestOf(value: unknown): string {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];

  function take(text: string): void {
    for (let at = 0; at <= text.length; at++) {
      // No character has the last code, so "ab" and "a", "b" differ.
      const code = at < text.length ? text.charCodeAt(at) : 0x10000;
      low = Math.imul(low ^ code, 0x01000193);
      high = Math.imul(high ^ code, 0x5bd1e995);
      high ^= high >>> 15;
    }
  }

  function visit(part: unknown): void {
    if (typeof part !== "object" || part === null) return take(typeof part === "string" ? `"${part}` : `${part}`);
    if (Array.isArray(part)) {
      take("[");
      for (const item of part) visit(item);
    } else {
      take("{");
      for (const [key, item] of Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) {
        take(key);
        visit(item);
      }
    }
    take("]");
  }

  visit(value);
  return [low, high].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}
