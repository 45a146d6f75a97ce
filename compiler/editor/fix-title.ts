const TITLE_ROOM = 60;

/** What a diagnostic's `fix` is called in a menu. `source` is the text that it mends. */
export function fixTitle(
  { at, text }: { readonly at: { readonly start: number; readonly end: number }; readonly text: string },
  source: string,
): string {
  const quote = (code: string): string => {
    const line = code.trim().replace(/\s+/g, " ");
    return `“${line.length > TITLE_ROOM ? `${line.slice(0, TITLE_ROOM)}…` : line}”`;
  };
  if (text.trim() === "") return text === "" ? `Remove ${quote(source.slice(at.start, at.end))}` : "Mend the spacing";
  return `${at.start === at.end ? "Insert" : "Change to"} ${quote(text)}`;
}
