/** The games in `rulesets/`, taken in when the studio is built. Their paths start with "@" and the game's name. */
import { bundleAround, summaryOf } from "../../../compiler/index";
import { editorText } from "./encoding";

export interface ShippedGame {
  readonly name: string;
  readonly entry: string;
  readonly title: string;
  readonly doc: string;
}

const found = import.meta.glob<string>(["../../../rulesets/*/**/*.{rules,csv,tsv}", "!**/testing/**"], {
  query: "?raw",
  import: "default",
  eager: true,
});

export const SHIPPED_TEXTS: ReadonlyMap<string, string> = new Map(
  Object.entries(found).map(([path, raw]) => [path.replace(/^.*?rulesets\//, "@"), editorText(raw)]),
);

export const SHIPPED_GAMES: readonly ShippedGame[] = [...SHIPPED_TEXTS].flatMap(([entry, text]) => {
  const name = /^@([^/]+)\/\1\.rules$/.exec(entry)?.[1];
  return name === undefined ? [] : [{ name, entry, ...headingOf(text) }];
});

export function headingOf(text: string): { title: string; doc: string } {
  const { game } = summaryOf(text);
  return { title: game?.title ?? "", doc: game?.doc ?? "" };
}

export function shippedGameOf(path: string): ShippedGame | null {
  return SHIPPED_GAMES.find(({ name }) => path.startsWith(`@${name}/`)) ?? null;
}

/** The shipped game's title or the bundle's file that a path lies in. Null in the designer's own folder. */
export function homeOf(path: string): string | null {
  return shippedGameOf(path)?.title ?? (bundleAround(path).slice(0, -1) || null);
}

/** A path as people see it: within the shipped game, the bundle, or their own folder. */
export function shortPath(path: string): string {
  if (bundleAround(path)) return path.slice(bundleAround(path).length).replace(/^@/, "");
  return shippedGameOf(path) ? path.slice(path.indexOf("/") + 1) : path;
}

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
