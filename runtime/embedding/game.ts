import { BOT_NAMES, DEFAULT_BOT } from "../bots/bot";
import type { Playtest } from "../playtest/playtest";
import { fault } from "../problem";
import type { Move } from "../views/view";
import type { Game, Key } from "./api";
import { withPlainRefusals } from "./refusals";
import { publicOption, publicView } from "./views";

/** `settings` are the texts that its rules were changed with, which a save must carry. */
export function gameOf(playtest: Playtest, settings: Readonly<Record<string, string>>): Game {
  function travel(possible: boolean, by: number): boolean {
    if (possible) playtest.seek(playtest.moves + by);
    return possible;
  }

  return withPlainRefusals<Game>({
    players: playtest.players,
    get deciding(): string | null {
      return playtest.deciding;
    },
    // Only a name or null gets through, so no caller can ask as the referee.
    view: (player) => publicView(playtest.view(player === null || player === undefined ? null : String(player))),
    options: (action, ...keys) => playtest.options(action, keys.map(String)).map(publicOption),
    act: (action, ...keys) => playtest.play({ kind: "action", action, keys: keys.map(String) }),
    answer: (answer) => playtest.play(moveOf(playtest, typeof answer === "object" ? answer : [answer])),
    odds(action, ...keys) {
      const { tries, changes } = playtest.forecast(action, keys.map(String));
      return { tries, changes: changes.map(({ subject, field, outcomes }) => ({ subject, field, outcomes })) };
    },
    playBot(bot = DEFAULT_BOT) {
      if (!BOT_NAMES.includes(bot))
        throw fault(`There is no \`${bot}\` bot.`, undefined, `Choose from ${BOT_NAMES.join(", ")}.`);
      playtest.playBot(bot);
    },
    undo: () => travel(playtest.canUndo, -1),
    redo: () => travel(playtest.canRedo, 1),
    save: () => JSON.stringify({ ...playtest.record(), settings }),
  });
}

function moveOf(playtest: Playtest, given: readonly Key[]): Move {
  const { kind } = playtest.view(playtest.deciding).waiting;
  if (kind === "share") return { kind, amounts: given.map(Number) };
  return kind === "text" ? { kind, text: given.join("") } : { kind: "pick", keys: given.map(String) };
}
