import { type BotName, DEFAULT_BOT } from "../../runtime/index";
import type { GameSetup } from "./api";

/** A player who is left out has the usual bot. */
export function botOf<Chosen>(bots: Readonly<Record<string, Chosen>> | undefined, player: string): Chosen | BotName {
  return (bots && Object.hasOwn(bots, player) && bots[player]) || DEFAULT_BOT;
}

export function botsOf({ bots, minds }: GameSetup): Map<string, BotName> {
  return new Map(bots.map((player) => [player, botOf(minds, player)]));
}
