/**
 * A file's bytes as text.
 *
 * Invariant: every host reads rules and sheets through this, so a file is the same game in all. Guarded by decode.test.ts.
 */
import { analyse } from "chardet";

export interface Decoded {
  /** The text keeps its own line ends, and its byte-order mark if it has one. */
  readonly text: string;
  readonly encoding: string;
}

/** The library's guesses that hold up on a file of a few words. Any other is taken for Windows-1252. */
const TRUSTED: ReadonlyMap<string, string> = new Map([
  ["UTF-16LE", "UTF-16LE"],
  ["UTF-16BE", "UTF-16BE"],
  ["windows-1251", "Windows-1251"],
  ["windows-1252", "Windows-1252"],
  ["ISO-8859-1", "Windows-1252"],
]);
const SAMPLE_BYTES = 50_000;

export function decodeText(bytes: Uint8Array): Decoded {
  // Guessing takes longer than compiling a game, and now and then takes sound UTF-8 for something else.
  const encoding = isUtf8Text(bytes)
    ? "UTF-8"
    : (analyse(bytes.subarray(0, SAMPLE_BYTES)).flatMap(({ name }) => TRUSTED.get(name) ?? [])[0] ?? "Windows-1252");
  // Node 20 reads Windows-1252 as Latin-1, and so loses its dashes and quotes, unless it is asked to stream.
  const text = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes, { stream: encoding === "Windows-1252" });
  return { text: text.replace(/^\u00EF\u00BB\u00BF/, "\uFEFF"), encoding };
}

function isUtf8Text(bytes: Uint8Array): boolean {
  try {
    return !new TextDecoder("utf-8", { fatal: true }).decode(bytes).includes("\0");
  } catch {
    return false;
  }
}
