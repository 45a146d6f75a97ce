/** Who takes part. Of a range of players it is the first so many, which must be known before any rule runs. */
import type { Expression } from "../bundle/code";
import { visitExpression } from "../bundle/walk";
import { fault, itemAt } from "../problem";
import { wholeNumber } from "./constants";
import type { Weave } from "./weave";

/** Indexes into `Bundle.players`, in seating order. */
export function seated({ bundle, layers, settings }: Weave): number[] {
  return layers.order(bundle.settings).reduce((players, index) => {
    const { seats } = itemAt(bundle.settings, index);
    const given = settings[index];
    if (!seats || !given) return players;
    const { first, least, most } = seats;
    const count = wholeNumber(given, settings);
    if (count === undefined)
      throw fault("`player_count` must be a plain number.", given.at, `Give it one from ${least} to ${most}.`);
    if (count < least || count > most)
      throw fault(`This game is for ${least} to ${most} players, not ${count}.`, given.at);
    return players.filter((player) => player < first + count || player >= first + most);
  }, layers.order(bundle.players));
}

export function isAbsent(weave: Weave, expression: Expression): boolean {
  return expression.kind === "player" && !seated(weave).includes(expression.player);
}

export function namesAbsent(weave: Weave, expression: Expression): boolean {
  let found = false;
  visitExpression(expression, (part) => {
    found ||= isAbsent(weave, part);
  });
  return found;
}
