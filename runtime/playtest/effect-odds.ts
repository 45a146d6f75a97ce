/** Picks out what differs between the consequences of one move under two sets of rules. */
import { type Consequences, OUT_OF_PLAY } from "./consequences";

const MOST_SHOWN = 2;
/** Sums of equal chances may differ by this much, in another order. */
const ROUNDING = 1e-9;
/** A designer looks first for a number that moves or a piece that falls. */
const INTEREST = { presence: 1, number: 1, other: 0.3, summary: 0.1 } as const;

interface OutcomeOdds {
  readonly text: string;
  readonly without: number;
  readonly with: number;
}

export interface ChangedOdds {
  readonly label: string;
  readonly now: string;
  /** Every value that it may have afterwards. Each side's chances add up to 1. */
  readonly outcomes: readonly OutcomeOdds[];
  /** How far the two sides lie apart, from 0 to 1. It serves only to put the largest first. */
  readonly size: number;
}

/** The few that differ most. What only one side has, or has with another value to start from, can't be compared. */
export function changedOdds(without: Consequences, withIt: Consequences): ChangedOdds[] {
  const changed = [...withIt].flatMap(([key, { label, now, kind, chances }]) => {
    const before = without.get(key);
    if (before?.now !== now || before.chances.size + chances.size === 0) return [];
    const chanceIn = (side: ReadonlyMap<string, number>, text: string): number => {
      const chance = text === now ? [...side.values()].reduce((rest, each) => rest - each, 1) : (side.get(text) ?? 0);
      return text === now && chance < ROUNDING ? 0 : side.size === 1 && chance > 1 - ROUNDING ? 1 : chance;
    };
    const outcomes = [...new Set([now, ...before.chances.keys(), ...chances.keys()])]
      .map((text) => ({ text, without: chanceIn(before.chances, text), with: chanceIn(chances, text) }))
      .filter((outcome) => outcome.without + outcome.with > 0)
      .sort((a, b) => Number(b.text === OUT_OF_PLAY) - Number(a.text === OUT_OF_PLAY) || inOrder(a.text, b.text));
    // Every field leaves play with its piece, which the piece's own line says once.
    const staying = kind === "presence" ? outcomes : outcomes.filter(({ text }) => text !== OUT_OF_PLAY);
    return gap(staying) > ROUNDING ? { label, now, outcomes, size: gap(outcomes) * INTEREST[kind] } : [];
  });
  return changed.sort((a, b) => (Math.abs(b.size - a.size) < ROUNDING ? 0 : b.size - a.size)).slice(0, MOST_SHOWN);
}

/** Half the sum of the differences, once each side is scaled to add up to 1. */
function gap(outcomes: readonly OutcomeOdds[]): number {
  const total = (side: "without" | "with"): number => outcomes.reduce((sum, outcome) => sum + outcome[side], 0);
  const [before, after] = [total("without"), total("with")];
  if (before === 0 || after === 0) return 0;
  return outcomes.reduce((sum, outcome) => sum + Math.abs(outcome.with / after - outcome.without / before), 0) / 2;
}

function inOrder(a: string, b: string): number {
  return Number(a) - Number(b) || a.localeCompare(b, "en", { numeric: true });
}
