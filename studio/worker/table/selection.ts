import type { Selection } from "../../../runtime/index";
import type { Setup } from "./api";

export function selectionOf({ scenario, houses, without }: Pick<Setup, "scenario" | "houses" | "without">): Selection {
  return { ...(scenario !== null && { scenario }), houses, without };
}
