/**
 * The chances of what an action would change, from what its player has observed.
 *
 * Invariant: it plays only imagined worlds, with dice of its own that are the same in every game. Guarded by
 * tests/properties/beliefs.slow.test.ts.
 */
import { Beliefs, type WeightedPosition } from "../beliefs/beliefs";
import type { Played } from "../beliefs/history";
import { Lookahead } from "../bots/lookahead";
import { LIMITS } from "../limits";
import type { Machine } from "../machine/machine";
import { type Picked, takeAction } from "../machine/menu";
import type { Position } from "../machine/position";
import { explore } from "../odds/explore";
import { itemAt, RulesError } from "../problem";
import { add, type Fraction, multiply, toNumber, writeFraction, ZERO } from "../values/fraction";
import { equal } from "../values/value";
import type { Forecast } from "../views/view";
import { type Watched, watchedBy } from "./watched";

/** A share of the work that a question of odds may take, since this is asked while pointing. Many worlds share more. */
const EFFORT = { oneWorld: 0.15, allWorlds: 0.25 } as const;
/** An action with no bound, such as a chain of critical hits, is followed until less than this is left. */
const TOLERANCE = 0.002;
/** As in any question of odds, so little left over counts as nothing. */
const NEGLIGIBLE = 1e-9;
const ESTIMATE = { tries: 240, steps: 20_000_000 } as const;
/** An action that reads nothing hidden is tried in a few worlds, in case it hangs on the order in which pieces were made. */
const GLIMPSES = 3;
const SEED = 0;
/** No game's dice or bots have this stream. */
const TRIES_STREAM = -15;

const NO_WORLD: Forecast = { tries: 0, changes: [], isUnknown: true };

/** What watched things have become, each with its place among those that are watched. */
type Changes = readonly (readonly [place: number, text: string])[];
type Chances = readonly (readonly [Changes, Fraction])[];

/** An action, and a way to read off what it has changed in the machine. */
interface Trial {
  readonly picked: Picked;
  changes(): Changes;
}

export class Forecaster {
  /** These beliefs are cheap to keep, and enough for an action that reads nothing hidden. */
  private readonly glimpses: Beliefs;
  private readonly beliefs: Beliefs;
  private readonly surveys = new WeakMap<Played, readonly Position[]>();

  /** The machine is one to think with. */
  constructor(
    private readonly machine: Machine,
    private readonly player: number,
  ) {
    this.glimpses = new Beliefs(machine, player, GLIMPSES, SEED);
    this.beliefs = new Beliefs(machine, player, GLIMPSES, SEED, "odds");
  }

  forecast(played: Played, picked: Picked): Forecast {
    const glimpses = this.glimpses.some(played);
    const [first] = glimpses.length > 0 ? glimpses : this.survey(played);
    if (!first) return NO_WORLD;
    this.machine.load(first);
    const watched = watchedBy(this.machine, this.player);
    const changes = (): Changes =>
      watched.flatMap((each, place) => {
        const text = each.becomes();
        return text === null ? [] : [[place, text] as const];
      });
    const trial = { picked, changes };

    const [inFirst, isPlain] = this.watching(first, () => this.exactly(first, trial, EFFORT.oneWorld, TOLERANCE));
    const exact =
      inFirst && (isPlain && this.isAlikeIn(glimpses, inFirst, trial) ? inFirst : this.overAll(played, trial));
    if (exact) {
      const within = exact.reduce((rest, [, chance]) => rest - toNumber(chance), 1);
      if (within < NEGLIGIBLE) return { tries: null, changes: gathered(watched, exact, writeFraction) };
      return { tries: null, within, changes: gathered(watched, exact, () => null) };
    }

    const [glimpsed, staysPlain] = isPlain ? this.watching(first, () => this.tries(glimpses, trial)) : [[], false];
    const worlds = staysPlain && !inFirst ? null : this.survey(played);
    if (worlds?.length === 0) return NO_WORLD;
    const runs = worlds ? this.tries(worlds, trial) : glimpsed;
    const share = { top: 1n, bottom: BigInt(Math.max(1, runs.length)) };
    const chances = runs.map((run) => [run, share] as const);
    // More tries than worlds say no more about a secret.
    return {
      tries: Math.min(runs.length, worlds?.length ?? runs.length),
      changes: gathered(watched, chances, () => null),
    };
  }

  private survey(played: Played): readonly Position[] {
    const worlds = this.surveys.get(played) ?? this.beliefs.survey(played);
    this.surveys.set(played, worlds);
    return worlds;
  }

  /** Gives the result of some work, and whether the player knows all that the action starts from and that the work read. */
  private watching<Result>({ question }: Position, work: () => Result): [Result, boolean] {
    const { knowledge } = this.machine;
    const [result, seesReads] = knowledge.watching(work);
    const inputs = question?.kind === "action" ? (question.audiences ?? []) : [];
    const audience = inputs.reduce((all, each) => all & each, seesReads);
    return [result, (audience & knowledge.bitOf(this.player)) !== 0];
  }

  /** Whether the chances are the same in each of the worlds whose pieces were made in another order than in the first. */
  private isAlikeIn([first, ...others]: readonly Position[], chances: Chances, trial: Trial): boolean {
    const orderIn = ({ values }: Position): Position["values"] => values.slice(0, this.machine.layout.kinds.length);
    const written = (each: Chances | null): string =>
      `${each?.map(([changes, chance]) => JSON.stringify([changes, writeFraction(chance)])).sort()}`;
    return others.every(
      (other) =>
        (first && equal(orderIn(first), orderIn(other))) ||
        written(this.exactly(other, trial, EFFORT.oneWorld, TOLERANCE)) === written(chances),
    );
  }

  /** Gives null if the worlds can't be listed, or the action is too large or fails in one of them. */
  private overAll(played: Played, trial: Trial): Chances | null {
    const worlds: readonly WeightedPosition[] | null = this.beliefs.all(played);
    if (!worlds) return null;
    const effort = Math.min(EFFORT.oneWorld, EFFORT.allWorlds / worlds.length);
    const all: Chances[] = [];
    for (const { position, chance } of worlds) {
      const chances = this.exactly(position, trial, effort);
      if (!chances) return null;
      all.push(scaled(chances, chance));
    }
    return all.flat();
  }

  /** Gives null if the action is too large, or fails. */
  private exactly(from: Position, { picked, changes }: Trial, effort: number, tolerance?: number): Chances | null {
    const { machine } = this;
    try {
      const { outcomes } = this.stopping(() =>
        explore(machine, {
          at: itemAt(machine.program.weave.bundle.actions, picked.action).at,
          from,
          effort,
          tolerance,
          stages: [
            { begin: () => takeAction(machine, picked), stopsHere: () => true },
            { begin: () => void machine.restack({ frames: [], question: null }) },
          ],
          outcomeOf() {
            const outcome = changes();
            return { key: JSON.stringify(outcome), outcome };
          },
        }),
      );
      return outcomes;
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      return null;
    }
  }

  /** The tries share one budget, so that a heavy or runaway action doesn't hold up the table. */
  private tries(worlds: readonly Position[], { picked, changes }: Trial): Changes[] {
    const { machine } = this;
    const lookahead = new Lookahead(machine);
    const runs: Changes[] = [];
    for (let run = 0, left = ESTIMATE.steps; run < ESTIMATE.tries && left > 0 && worlds.length > 0; run++) {
      lookahead.random.seed(SEED, run, TRIES_STREAM);
      lookahead.begin(itemAt(worlds, run % worlds.length));
      const isSound = this.stopping(() => lookahead.play(picked));
      left -= LIMITS.work - machine.fuel;
      if (isSound) runs.push(changes());
    }
    return runs;
  }

  private stopping<Result>(work: () => Result): Result {
    this.machine.driver.haltsAfterAction = true;
    try {
      return work();
    } finally {
      this.machine.driver.haltsAfterAction = false;
    }
  }
}

function scaled(chances: Chances, factor: Fraction): Chances {
  return chances.map(([changes, chance]) => [changes, multiply(chance, factor)]);
}

function gathered(
  watched: readonly Watched[],
  runs: Chances,
  write: (chance: Fraction) => string | null,
): Forecast["changes"] {
  const chances = watched.map(() => new Map<string, Fraction>());
  for (const [changes, chance] of runs)
    for (const [place, text] of changes) chances[place]?.set(text, add(chances[place]?.get(text) ?? ZERO, chance));
  return watched.flatMap(({ becomes: _, ...heading }, place) => {
    const outcomes = [...itemAt(chances, place)].map(([text, chance]) => ({
      text,
      chance: toNumber(chance),
      p: write(chance),
    }));
    return outcomes.length > 0
      ? [{ ...heading, outcomes: outcomes.sort((a, b) => a.text.localeCompare(b.text, "en", { numeric: true })) }]
      : [];
  });
}
