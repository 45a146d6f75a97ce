/**
 * A study plays the same games under one setup (a simulation), two (a comparison) or many (a sweep). It is plain data, and
 * so are its results: give each worker a `StudyRunner`, hand out batches, and merge what comes back, in any order.
 */
import { itemAt } from "../problem";
import { Contrast } from "./contrast";
import { scenarioThatReaches } from "./elsewhere";
import type { Setup } from "./setup";
import { Simulator } from "./simulator";
import { MomentCounter } from "./statistics";
import { mergePairs, mergeTotals, type Pairs, type Totals } from "./totals";

export interface Study {
  readonly setups: readonly Setup[];
  /** The second setup is held against the first, game by game. */
  readonly paired: boolean;
  readonly seed: number;
  readonly maxActions: number;
}

/** Some games, by their indexes. */
export interface Batch {
  readonly first: number;
  readonly games: number;
}

export interface Results {
  /** The totals of each setup. */
  readonly totals: readonly Totals[];
  readonly pairs: Pairs | null;
}

export class StudyRunner {
  private readonly simulators: readonly Simulator[];
  private readonly contrast: Contrast | null;

  /** Links every setup, and throws if one has a fault. */
  constructor(private readonly study: Study) {
    const { setups, seed, maxActions, paired } = study;
    this.simulators = setups.map((setup, index) => new Simulator(setup, seed, maxActions, index === 0));
    this.contrast = paired ? new Contrast(itemAt(this.simulators, 0), itemAt(this.simulators, 1)) : null;
  }

  /** A batch of no games gives the results to start from. */
  play({ first, games }: Batch): Results {
    const { simulators, contrast } = this;
    let pairs: Pairs | null = null;
    if (contrast) pairs = playPairs(contrast, itemAt(simulators, 0), itemAt(simulators, 1), { first, games });
    else for (const simulator of simulators) for (let game = first; game < first + games; game++) simulator.play(game);
    return { totals: simulators.map((simulator) => simulator.take()), pairs };
  }

  /** Looks for a scenario that reaches the change, for a comparison in which it never came into play. */
  scenarioThatReaches(): string | null {
    const { setups, seed } = this.study;
    return scenarioThatReaches(itemAt(setups, 0), itemAt(setups, 1), seed);
  }
}

function playPairs(contrast: Contrast, base: Simulator, variant: Simulator, { first, games }: Batch): Pairs {
  const bit = ({ players }: Simulator, name: string): number =>
    players.includes(name) ? 1 << players.indexOf(name) : 0;
  const players = [...new Set([...base.players, ...variant.players])].map((name) => ({
    name,
    inBase: bit(base, name),
    inVariant: bit(variant, name),
    gained: 0,
    lost: 0,
  }));
  const shared = (
    list: "measures" | "scored",
  ): { name: string; inBase: number; inVariant: number; change: MomentCounter }[] => {
    const place = (side: Simulator, name: string): number =>
      side[list].indexOf(name) + (list === "scored" ? side.measures.length : 0);
    return base[list]
      .filter((name) => variant[list].includes(name))
      .map((name) => ({
        name,
        inBase: place(base, name),
        inVariant: place(variant, name),
        change: new MomentCounter(),
      }));
  };
  const [measures, scores] = [shared("measures"), shared("scored")];
  const figures = [...measures, ...scores];
  const length = new MomentCounter();
  const [before, after] = [base.last, variant.last];
  let reached = 0;

  for (let game = first; game < first + games; game++) {
    if (contrast.play(game)) reached++;
    for (const player of players) {
      const wonBefore = (before.winners & player.inBase) !== 0;
      const wonAfter = (after.winners & player.inVariant) !== 0;
      if (wonAfter && !wonBefore) player.gained++;
      if (wonBefore && !wonAfter) player.lost++;
    }
    if (!before.finished || !after.finished) continue;
    length.add(after.length - before.length);
    for (const { inBase, inVariant, change } of figures)
      change.add(itemAt(after.figures, inVariant) - itemAt(before.figures, inBase));
  }
  return {
    gained: Object.fromEntries(players.map(({ name, gained }) => [name, gained])),
    lost: Object.fromEntries(players.map(({ name, lost }) => [name, lost])),
    measures: Object.fromEntries(measures.map(({ name, change }) => [name, change.moments])),
    scores: Object.fromEntries(scores.map(({ name, change }) => [name, change.moments])),
    length: length.moments,
    reached,
    change: contrast.facts,
    elsewhere: null,
  };
}

/** Merges the results of different games of one study. */
export function mergeResults(a: Results, b: Results): Results {
  return {
    totals: a.totals.map((totals, setup) => mergeTotals(totals, itemAt(b.totals, setup))),
    pairs: a.pairs && b.pairs && mergePairs(a.pairs, b.pairs),
  };
}

/**
 * Marks results so that their intervals hold although someone ended the run, or may end it, after seeing its figures.
 */
export function cutShort({ totals, pairs }: Results): Results {
  return { totals: totals.map((each) => ({ ...each, isCutShort: true })), pairs };
}

/** The games that fall to one of several equal parts, which count from 1. */
export function shardOf({ first, games }: Batch, part: number, parts: number): Batch {
  const start = (index: number): number => Number((BigInt(games) * BigInt(index)) / BigInt(parts));
  return { first: first + start(part - 1), games: start(part) - start(part - 1) };
}
