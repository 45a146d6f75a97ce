/** Source text for a message, cut short if it is long. */
export function quote(source: string): string {
  const [line = ""] = source.split(/[\r\n]/, 1);
  return `\`${line.length > 40 || line !== source ? `${line.slice(0, 40)}…` : line}\``;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
