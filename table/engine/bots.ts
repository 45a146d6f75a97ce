import { type BotName, DEFAULT_BOT } from "../../runtime/index";

/** A player who is left out has the usual bot. */
export function botOf(bots: Readonly<Record<string, BotName>> | undefined, player: string): BotName {
  return (bots && Object.hasOwn(bots, player) && bots[player]) || DEFAULT_BOT;
}
