import { z } from "zod/mini";
import type { Frame, SavedGame } from "../../engine/index";
import { BOTS } from "../parts/bots";

/** A place that outlasts the app, for one game in progress. What is written must be JSON, with a version. */
export interface GameShelf {
  /** Null if nothing is kept. */
  read(): Promise<unknown>;
  write(value: object | null): void;
}

const names = z.array(z.string());
const SAVED_GAME: z.ZodMiniType<SavedGame> = z.looseObject({
  version: z.literal(1),
  setup: z.looseObject({
    scenario: z.nullable(z.string()),
    houses: names,
    without: names,
    settings: z.record(z.string(), z.string()),
    bots: names,
    minds: z.optional(z.record(z.string(), z.enum(BOTS.map(({ value }) => value)))),
    ownDice: z.optional(z.boolean()),
    seed: z.union([z.number(), z.string()]),
  }),
  // The runtime checks a record before it replays it.
  record: z.custom<SavedGame["record"]>(),
  movers: names,
  standing: z.nullable(z.number()),
  viewer: z.nullable(z.string()),
  rules: z.optional(
    z.object({ texts: names, sets: z.array(z.array(z.object({ path: z.string(), text: z.number() }))) }),
  ),
  pinned: z.optional(z.boolean()),
});

/** Anyone may be at the screen by now, so the game comes back with its secrets covered. */
export async function shelvedGame(shelf: GameShelf): Promise<SavedGame | null> {
  const saved = SAVED_GAME.safeParse(await shelf.read()).data;
  return saved ? { ...saved, viewer: null } : null;
}

/** A finished game leaves the shelf, unless it has notes. */
export function shelve(shelf: GameShelf, { saved, deciding, divergence, notes }: Frame): void {
  const isFinished = deciding === null && divergence === null && notes.length === 0;
  shelf.write(!isFinished && saved.movers.length > 0 ? saved : null);
}
