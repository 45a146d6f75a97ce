/** What to say of a file that isn't there. Folders can't be listed from here, so this tries the usual slips. */
import type { Span } from "../../language/index";
import type { Advice } from "../messages/report";
import { capitalised } from "../messages/wording";
import type { ReadSource } from "./load";
import { isGameName, resolvePath, shippedPath } from "./paths";

export function describeMissing(path: string): string {
  const game = /^@([^/]+)\//.exec(path)?.[1];
  return game && path === shippedPath(game)
    ? `There is no shipped game called \`${game}\`.`
    : `There is no file called \`${path}\`.`;
}

export function adviseOnUse(from: string, written: string, at: Span, read: ReadSource): Advice {
  const stems = stemsLike(written);
  const near = firstFound(from, [...stems.map((stem) => `${stem}.rules`), ...stems.filter(isGameName)], read);
  if (near) return { hint: `Did you mean \`use "${near}"\`?`, fix: { at, text: `"${near}"` } };
  return { hint: 'A file is named with its ending, starting from the folder of this one: `use "gear.rules"`.' };
}

export function adviseOnSheet(from: string, written: string, at: Span, read: ReadSource): Advice {
  const near = firstFound(
    from,
    stemsLike(written).flatMap((stem) => ["csv", "tsv", "xlsx", "ods"].map((ending) => `${stem}.${ending}`)),
    read,
  );
  if (near) return { hint: `Did you mean \`"${near}"\`?`, fix: { at, text: `"${near}"` } };
  return { hint: "A sheet's path starts from the folder of this file." };
}

function stemsLike(written: string): string[] {
  const stem = written.replace(/\.[^./]*$/, "");
  const plain = stem.toLowerCase().replace(/[ _]/g, "-");
  return [...new Set([stem, stem.toLowerCase(), capitalised(stem), plain, `${plain}s`, plain.replace(/s$/, "")])];
}

function firstFound(from: string, candidates: readonly string[], read: ReadSource): string | undefined {
  return candidates.find((written) => {
    const path = resolvePath(from, written);
    try {
      return path !== null && path !== from && read(path) !== undefined;
    } catch {
      return false;
    }
  });
}
