import type { BotName } from "../../../runtime/index";
import type { Setup } from "./api";

/** The bot that plays this seat when no person does. */
export function mindOf({ minds = {} }: Setup, player: string): BotName {
  return (Object.hasOwn(minds, player) ? minds[player] : undefined) ?? "greedy";
}
