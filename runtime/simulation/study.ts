/**
 * A study plays the same games under one setup (a simulation), two (a comparison) or many (a sweep). It is plain data, and
 * so are its results: give each worker a `StudyRunner`, hand out batches, and merge what comes back, in any order.
 */
import { itemAt } from "../problem";
import { type Setup, Simulator } from "./simulator";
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
  /** By setup. */
  readonly totals: readonly Totals[];
  readonly pairs: Pairs | null;
}

export class StudyRunner {
  private readonly simulators: readonly Simulator[];

  /** Links every setup, and throws if one has a fault. */
  constructor(private readonly study: Study) {
    this.simulators = study.setups.map((setup) => new Simulator(setup, study.seed, study.maxActions));
  }

  /** A batch of no games gives the results to start from. */
  play({ first, games }: Batch): Results {
    const { simulators } = this;
    let pairs: Pairs | null = null;
    if (this.study.paired) pairs = playPairs(itemAt(simulators, 0), itemAt(simulators, 1), { first, games });
    else for (const simulator of simulators) for (let game = first; game < first + games; game++) simulator.play(game);
    return { totals: simulators.map((simulator) => simulator.take()), pairs };
  }
}

function playPairs(base: Simulator, variant: Simulator, { first, games }: Batch): Pairs {
  const bit = ({ players }: Simulator, name: string): number =>
    players.includes(name) ? 1 << players.indexOf(name) : 0;
  const players = [...new Set([...base.players, ...variant.players])].map((name) => ({
    name,
    inBase: bit(base, name),
    inVariant: bit(variant, name),
    gained: 0,
    lost: 0,
  }));
  const measures = base.measures
    .map((name, inBase) => ({ name, inBase, inVariant: variant.measures.indexOf(name), change: new MomentCounter() }))
    .filter(({ inVariant }) => inVariant >= 0);
  const length = new MomentCounter();
  const [before, after] = [base.last, variant.last];

  for (let game = first; game < first + games; game++) {
    base.play(game);
    variant.play(game);
    for (const player of players) {
      const wonBefore = (before.winners & player.inBase) !== 0;
      const wonAfter = (after.winners & player.inVariant) !== 0;
      if (wonAfter && !wonBefore) player.gained++;
      if (wonBefore && !wonAfter) player.lost++;
    }
    if (!before.finished || !after.finished) continue;
    length.add(after.length - before.length);
    for (const { inBase, inVariant, change } of measures)
      change.add(itemAt(after.measures, inVariant) - itemAt(before.measures, inBase));
  }
  return {
    gained: Object.fromEntries(players.map(({ name, gained }) => [name, gained])),
    lost: Object.fromEntries(players.map(({ name, lost }) => [name, lost])),
    measures: Object.fromEntries(measures.map(({ name, change }) => [name, change.moments])),
    length: length.moments,
  };
}

/** Of different games of one study. */
export function mergeResults(a: Results, b: Results): Results {
  return {
    totals: a.totals.map((totals, setup) => mergeTotals(totals, itemAt(b.totals, setup))),
    pairs: a.pairs && b.pairs && mergePairs(a.pairs, b.pairs),
  };
}

/** The games that fall to one of several equal parts, which count from 1. */
export function shardOf({ first, games }: Batch, part: number, parts: number): Batch {
  const start = (index: number): number => Number((BigInt(games) * BigInt(index)) / BigInt(parts));
  return { first: first + start(part - 1), games: start(part) - start(part - 1) };
}
