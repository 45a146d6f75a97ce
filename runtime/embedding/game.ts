import { BOT_NAMES, DEFAULT_BOT } from "../bots/bot";
import { Match } from "../match/match";
import { type Seat, withNews } from "../match/seat";
import type { Playtest } from "../playtest/playtest";
import { fault } from "../problem";
import type { Move, View } from "../views/view";
import type { Game, Key } from "./api";
import { withPlainRefusals } from "./refusals";
import { publicOption, publicView } from "./views";

/** `settings` are the texts that its rules were changed with, which a save must carry. */
export function gameOf(playtest: Playtest, settings: Readonly<Record<string, string>>): Game {
  const match = new Match(playtest);
  const places = new Map<string | null, { readonly seat: Seat; view: View | null }>();

  function placeOf(player: string | null): { readonly seat: Seat; view: View | null } {
    const place = places.get(player) ?? { seat: match.seat(player), view: null };
    places.set(player, place);
    return place;
  }

  function viewOf(player: string | null): View {
    const place = placeOf(player);
    place.view = withNews(place.view, place.seat.news());
    return place.view;
  }

  const asked = (): Seat => placeOf(match.deciding).seat;
  const play = (move: Move): void => asked().answer(match.question, move);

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
    view: (player) => publicView(viewOf(player === null || player === undefined ? null : String(player))),
    options: (action, ...keys) => asked().options(action, keys.map(String)).map(publicOption),
    act: (action, ...keys) => play({ kind: "action", action, keys: keys.map(String) }),
    answer: (answer) => play(moveOf(asked(), typeof answer === "object" ? answer : [answer])),
    odds(action, ...keys) {
      const { tries, changes } = asked().forecast(action, keys.map(String));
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

function moveOf(seat: Seat, given: readonly Key[]): Move {
  const { kind } = seat.position().waiting;
  if (kind === "share") return { kind, amounts: given.map(Number) };
  return kind === "text" ? { kind, text: given.join("") } : { kind: "pick", keys: given.map(String) };
}
