/** Pictures as sources: a `ReadSource` gives one as a `data:` address, so that it travels wherever rules do. */
import type { Span } from "../../language/index";
import { isArtPath } from "../../runtime/bundle/art";
import { objectsIn } from "../../runtime/bundle/walk";
import { LIMITS } from "../../runtime/limits";
import type { Sheet } from "./sheets/sheet";

const MEGABYTE = 2 ** 20;
const CHUNK = 0x6000;
/** A picture's type is told by how its file starts, since the ending of its name often lies. */
const TYPES: readonly (readonly [RegExp, string])[] = [
  [/^\x89PNG/, "png"],
  [/^\xff\xd8\xff/, "jpeg"],
  [/^RIFF.{4}WEBP/s, "webp"],
  [/<svg[\s>]/, "svg+xml"],
];

/** What a `ReadSource` gives for a picture. Any other bytes get a type that no rules can use. */
export function artText(bytes: Uint8Array): string {
  const chunks = Array.from({ length: Math.ceil(bytes.length / CHUNK) }, (_, chunk) =>
    String.fromCharCode(...bytes.subarray(chunk * CHUNK, (chunk + 1) * CHUNK)),
  );
  const type = TYPES.find(([start]) => start.test(chunks[0] ?? ""))?.[1];
  return `data:${type ? `image/${type}` : "application/octet-stream"};base64,${btoa(chunks.join(""))}`;
}

export function artBytes(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text.slice(text.indexOf(",") + 1)), (sign) => sign.charCodeAt(0));
}

export function bytesIn(text: string): number {
  return ((text.length - text.indexOf(",") - 1) * 3) / 4 - (text.endsWith("==") ? 2 : text.endsWith("=") ? 1 : 0);
}

/** `before` is the size of the game's earlier pictures, in bytes. */
export function faultOfSize(path: string, text: string, before: number): { message: string; hint: string } | null {
  const hint = "Save it smaller, as WebP or JPEG. 750 by 1,050 pixels is enough to print a whole card.";
  if (bytesIn(text) > LIMITS.artBytes)
    return { message: `\`${path}\` is larger than ${LIMITS.artBytes / MEGABYTE} MB.`, hint };
  if (before + bytesIn(text) <= LIMITS.allArtBytes) return null;
  return {
    message: `With \`${path}\`, this game has more than ${LIMITS.allArtBytes / MEGABYTE} MB of pictures.`,
    hint,
  };
}

export function mayNameArt(text: string): boolean {
  return /\.(?:png|jpe?g|webp|svg)/i.test(text);
}

/** The plain texts that end as a picture's name does, in a syntax tree. */
export function artNamesIn(tree: object): { name: string; at: Span }[] {
  return objectsIn(tree).flatMap((part) => {
    const isText = "kind" in part && part.kind === "text" && "parts" in part && "at" in part;
    if (!isText || !Array.isArray(part.parts) || !part.parts.every((each) => typeof each === "string")) return [];
    const name = part.parts.join("");
    return isArtPath(name) && isSpan(part.at) ? [{ name, at: part.at }] : [];
  });
}

function isSpan(value: unknown): value is Span {
  return typeof value === "object" && value !== null && "file" in value && "start" in value;
}

export function artNamesInSheet({ rows }: Sheet): { name: string; at: Span }[] {
  return (rows ?? []).flatMap(({ cells }) =>
    cells.flatMap(({ text, at }) => (isArtPath(text) ? [{ name: text, at }] : [])),
  );
}
