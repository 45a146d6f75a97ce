import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { openProject, shippedGames } from "../../cli/files";
import { compile } from "../../compiler/index";
import type { Source } from "../../runtime/index";

const EXAMPLES = join(import.meta.dirname, "../../docs/examples");

export const SMALL_GAMES = readdirSync(EXAMPLES).filter((name) => name.endsWith(".rules"));
export const SHIPPED_GAMES = shippedGames();

/** One file of docs/examples, named without its ending. */
export function sampleText(name: string): string {
  return readFileSync(join(EXAMPLES, `${name}.rules`), "utf8");
}

const known = new Map<string, readonly Source[]>();

/** The opened file is the first. */
export function sourcesOf(game: string): readonly Source[] {
  const { entry, read } = openProject(game, EXAMPLES);
  const sources = known.get(game) ?? compile(entry, read).sources;
  known.set(game, sources);
  return sources;
}

export function filesOf(sources: readonly Source[]): Record<string, string> {
  return Object.fromEntries(sources.map(({ path, text }) => [path, text]));
}
