/**
 * A file's bytes as text.
 *
 * Invariant: every host reads rules and sheets through this, so a file is the same game in all. Guarded by decode.test.ts.
 */

export interface Decoded {
  /** With its own line ends, and its byte-order mark if it has one. */
  readonly text: string;
  readonly encoding: "UTF-8" | "UTF-16" | "Windows-1252";
}

export function decodeText(bytes: Uint8Array): Decoded {
  // Node 20 reads Windows-1252 as Latin-1, and so loses its dashes and quotes, unless it is asked to stream.
  const as = (label: string, fatal = false): string =>
    new TextDecoder(label, { fatal, ignoreBOM: true }).decode(bytes, { stream: label === "windows-1252" });
  const [first, second] = bytes;
  // With no mark, UTF-16 shows in the zero half of its first letter.
  if ((first === 0xff && second === 0xfe) || (first && second === 0))
    return { text: as("utf-16le"), encoding: "UTF-16" };
  if ((first === 0xfe && second === 0xff) || (first === 0 && second))
    return { text: as("utf-16be"), encoding: "UTF-16" };
  try {
    return { text: as("utf-8", true), encoding: "UTF-8" };
  } catch {
    return { text: as("windows-1252").replace(/^\u00EF\u00BB\u00BF/, "\uFEFF"), encoding: "Windows-1252" };
  }
}
