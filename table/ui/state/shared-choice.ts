import type { GameChoice } from "../../engine/index";

/** A choice of scenario, house rules and settings that the table shares with other views. */
export interface SharedChoice {
  readonly current: GameChoice;
  choose(choice: GameChoice): void;
  /** The listener is called some time after a change. It gives the way to stop listening. */
  subscribe(listener: () => void): () => void;
}
