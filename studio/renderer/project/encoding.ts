/**
 * Between a file's bytes and the editor's text, whose lines always end in "\n".
 *
 * Invariant: a line that wasn't edited keeps its own line end, and a file its byte-order mark. Guarded by encoding.test.ts.
 */
import { read as readWorkbook } from "@e965/xlsx";
import { diffArrays } from "diff";
import { artText, isArtPath, isWorkbookPath, workbookText } from "../../../compiler/index";
import { decodeText } from "../../../language/index";
import type { Bytes } from "../../host/host";

const MARK = "\uFEFF";
const LINE_END = /\r\n|\r|\n/g;

export interface Stored {
  readonly bytes: Bytes;
  /** The text with its own mark and line ends. */
  readonly raw: string;
  /** The encoding that was guessed, if the bytes aren't UTF-8. Saving converts them, so it has to ask. */
  readonly foreign: string | null;
}

export function decode(path: string, bytes: Bytes): Stored {
  if (isArtPath(path)) return { bytes, raw: artText(bytes), foreign: null };
  if (isWorkbookPath(path)) return { bytes, raw: workbookText(bytes, readWorkbook), foreign: null };
  const { text, encoding } = decodeText(bytes);
  return { bytes, raw: text, foreign: encoding === "UTF-8" ? null : encoding };
}

export function editorText(raw: string): string {
  return (raw.startsWith(MARK) ? raw.slice(1) : raw).replace(LINE_END, "\n");
}

export function encode(text: string, before: Stored | null): Bytes {
  const raw = before?.raw ?? "";
  return new TextEncoder().encode((raw.startsWith(MARK) ? MARK : "") + withLineEnds(text, raw));
}

function withLineEnds(text: string, raw: string): string {
  const ends = raw.match(LINE_END) ?? [];
  const count = (end: string): number => ends.filter((other) => other === end).length;
  const [usual = "\n", ...others] = [...new Set(ends)].sort((a, b) => count(b) - count(a));
  if (others.length === 0) return text.replaceAll("\n", usual);

  const lines = text.split("\n");
  const kept: string[] = [];
  let old = 0;
  for (const { added, removed, value } of diffArrays(editorText(raw).split("\n"), lines)) {
    if (!removed) for (const index of value.keys()) kept.push(added ? usual : (ends[old + index] ?? usual));
    if (!added) old += value.length;
  }
  // "\r" and then an empty line that ends in "\n" would be read as one line end.
  const endOf = (index: number): string =>
    kept[index] === "\r" && lines[index + 1] === "" && kept[index + 1] === "\n" ? "\r\n" : (kept[index] ?? usual);
  return lines.map((line, index) => (index < lines.length - 1 ? line + endOf(index) : line)).join("");
}
