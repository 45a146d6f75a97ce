/** The bots that need no training. */
export const BOT_NAMES = ["random", "greedy", "search"] as const;
export type BotName = (typeof BOT_NAMES)[number];
export const DEFAULT_BOT: BotName = "greedy";

/** What people can ask for. `trained` stands for the winners of a training's tournament. */
export const BOT_CHOICES = [...BOT_NAMES, "trained"] as const;
export type BotChoice = (typeof BOT_CHOICES)[number];

/** A bot that is ready to play. It is plain data, so it can be sent to a worker. */
export type Bot = BotName | { readonly weights: string };

/** Whether it tries moves out, for which the game must wait. */
export function looksAhead(bot: Bot): bot is "greedy" | "search" {
  return bot === "greedy" || bot === "search";
}
