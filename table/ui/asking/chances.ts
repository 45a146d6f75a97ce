/** Picks out of a forecast what is worth a glance, and puts its figures in words. */
import type { Forecast, View } from "../../../runtime/index";

type Change = Forecast["changes"][number];

/** Never rounds to a certainty that isn't one, and an estimate is never certain. */
export function inPercent(chance: number, estimated: boolean): string {
  const rounded = Math.round(chance * 100);
  if (rounded === 0) return "<1%";
  if (rounded === 100 && (estimated || chance < 1 - 1e-9)) return ">99%";
  return `${estimated ? "≈" : ""}${rounded}%`;
}

function isCertain({ outcomes }: Change): boolean {
  return outcomes.length === 1 && (outcomes[0]?.chance ?? 0) > 1 - 1e-9;
}

/**
 * What is in doubt, of the fields that the sheets show: the target's first, then the others'. Where nothing is in doubt
 * there are no odds to give, but for a piece that is sure to leave play, or the end of the game.
 */
export function worthShowing({ changes }: Forecast, { pieces, players, state }: View, target: string | null): Change[] {
  const isOnSheet = ({ id, field }: Change): boolean => {
    const holder = pieces.find((piece) => piece.id === id) ?? players.find(({ name }) => name === id);
    if (field === null) return id === null || holder !== undefined;
    return (id === null ? state : (holder?.fields ?? [])).some(({ label }) => label === field);
  };
  const rank = ({ id, field }: Change): number => (id === target ? 0 : 2) + (field === null ? 0 : 1);
  return changes
    .filter((change) => isOnSheet(change) && (change.field === null || !isCertain(change)))
    .sort((a, b) => rank(a) - rank(b));
}
