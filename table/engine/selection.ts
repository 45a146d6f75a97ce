import type { Selection } from "../../runtime/index";
import type { Setup } from "./api";

/** One way to play a game. */
export type GameChoice = Pick<Setup, "scenario" | "houses" | "without" | "settings">;

export function selectionOf({ scenario, houses, without }: Pick<Setup, "scenario" | "houses" | "without">): Selection {
  return { ...(scenario !== null && { scenario }), houses, without };
}
