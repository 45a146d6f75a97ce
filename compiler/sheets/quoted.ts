/** A cell's text for a message, on one line and cut short if it is long. */
export function quoted(text: string): string {
  return `\`${text.slice(0, 40).replace(/[\n`]/g, " ")}${text.length > 40 ? "…" : ""}\``;
}
