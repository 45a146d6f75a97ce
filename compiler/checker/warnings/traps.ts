/** What can only be seen once the whole ruleset is translated. */

import type { Bundle } from "../../../runtime/bundle/bundle";
import type { Program } from "../names/program";
import { warnOfGaps } from "./gaps";
import { refuseLostModifiers } from "./modifiers";
import { warnOfLeaks } from "./secrets/leaks";
import { warnOfOpenPieces } from "./secrets/open-pieces";
import { warnOfTellingActions } from "./secrets/telling-actions";
import { warnOfStaleTurns } from "./stale-turns";
import { warnOfUnused } from "./unused";

export function findTraps(program: Program, bundle: Bundle): void {
  findQuickTraps(program, bundle);
  warnOfLeaks(program, bundle);
}

/** Finds all traps but the leaks of secrets, which are only warnings, and the slowest to find. */
export function findQuickTraps(program: Program, bundle: Bundle): void {
  warnOfGaps(program, bundle);
  refuseLostModifiers(program, bundle);
  warnOfTellingActions(program, bundle);
  warnOfOpenPieces(program, bundle);
  warnOfStaleTurns(program, bundle);
  warnOfUnused(program);
}
