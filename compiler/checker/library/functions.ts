/** Every function of the library, by name. A ruleset's own rules hide these. */

import { BOARDS } from "./boards";
import { CHANCE } from "./chance";
import { CHOICES } from "./choices";
import type { LibraryFunction } from "./entry";
import { GAME } from "./game";
import { LISTS } from "./lists";
import { PATTERNS } from "./patterns";
import { PILES } from "./piles";

export const FUNCTIONS: ReadonlyMap<string, LibraryFunction> = new Map(
  Object.entries({ ...CHANCE, ...CHOICES, ...LISTS, ...PATTERNS, ...PILES, ...GAME, ...BOARDS }),
);
