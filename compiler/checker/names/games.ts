/** The games that the opened file uses. A game can't know what its users will declare, so their names never meet. */
import type { Files } from "../../sources/load";
import { isShippedPath } from "../../sources/paths";
import type { Program } from "./program";
import type { Home, UsedGame } from "./symbols";

/** What every game has, such as the ends of a `Link`. */
export const EVERY_GAME: UsedGame = { home: -1, files: new Set(), isShipped: false };

/** Maps each file to the innermost used game that it is part of. The designer's own files have no entry. */
export function usedGames(program: Program, files: Files): Map<number, UsedGame> {
  const homes = [...files.used.values()].flat().flatMap(({ kind, at }) => (kind === "game" ? at.file : []));
  const games = homes
    .map((home) => ({
      home,
      files: program.filesUnder(home),
      isShipped: isShippedPath(files.sources[home]?.path ?? ""),
    }))
    .filter((game) => !game.files.has(0))
    .sort((a, b) => b.files.size - a.files.size);
  return new Map(games.flatMap((game) => [...game.files].map((file) => [file, game] as const)));
}

export function belongsTo({ game }: Pick<Home, "game">, other: UsedGame): boolean {
  return game === EVERY_GAME || (game !== undefined && other.files.has(game.home));
}

/** Whether `theirs` is of a game that `mine` uses. */
export function isUserOf(mine: Pick<Home, "game">, theirs: Pick<Home, "game">): boolean {
  if (!theirs.game || theirs.game === EVERY_GAME || belongsTo(mine, theirs.game)) return false;
  return !mine.game || belongsTo(theirs, mine.game);
}

/**
 * Picks, among several things with one name, those that win in a file of `game`: its own come before those of the games
 * that it uses.
 */
export function nearest<Item extends Pick<Home, "game">>(items: readonly Item[], { game }: Pick<Home, "game">): Item[] {
  const known = game ? items.filter((item) => belongsTo(item, game)) : [];
  const candidates = known.length > 0 ? known : items;
  return candidates.filter((item) => !candidates.some((other) => isUserOf(other, item)));
}
