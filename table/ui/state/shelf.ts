import type { SavedGame } from "../../engine/index";

/** A place that outlasts the app, for one game. */
export interface GameShelf {
  /** Null if nothing is kept. */
  read(): Promise<string | null>;
  /** `game` is called when the shelf gets round to storing it, and gives null to empty the shelf. */
  write(game: () => SavedGame | null): void;
}
