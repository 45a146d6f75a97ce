/** Plays batches of a Balance run, in a worker that may be ended at any moment. */
import {
  type Batch,
  type BotName,
  DEFAULT_MAX_ACTIONS,
  describeSelection,
  type Results,
  StudyRunner,
} from "../../runtime/index";
import { botOf } from "../../table/engine/bots";
import { attempt, located, TableError } from "../../table/engine/faults";
import type { GameChoice, Outcome } from "../../table/engine/index";
import { compileChoice, type Rules } from "./rules";

export interface Plan {
  /** With `pair`, the second side is held against the first, game by game. */
  readonly shape: "single" | "pair" | "range";
  /** What is being asked, as a heading. */
  readonly question: string;
  /** The house rules and settings that all sides share, in words. */
  readonly given: readonly string[];
  /** What the sides differ in. */
  readonly varied: string;
  readonly sides: readonly { readonly label: string; readonly choice: GameChoice }[];
  /** By player. One that is left out has the usual bot. */
  readonly bots: Readonly<Record<string, BotName>>;
  /** How many times its usual work `search` does. */
  readonly strength: number;
  readonly games: number;
  readonly seed: number;
}

export interface Prepared {
  /** By side: the file behind each `Span.file`. */
  readonly paths: readonly (readonly string[])[];
  /** Of no games, so every rule in play is among those that never ran. */
  readonly blank: Results;
}

export interface BalancePlayer {
  prepare(rules: Rules, plan: Plan): Outcome<Prepared>;
  play(batch: Batch): Results;
}

export function createBalancePlayer(): BalancePlayer {
  let runner: StudyRunner | null = null;
  return {
    prepare: (rules, { shape, varied, sides, bots, strength, seed }) =>
      attempt(() => {
        const setups = sides.map(({ label, choice }) => {
          const side = attempt(() => {
            const { bundle, selection } = compileChoice(rules, choice);
            const { players } = located(bundle, () => describeSelection(bundle, selection));
            return { bundle, selection, bots: players.map((player) => botOf(bots, player)), strength };
          });
          if (side.ok) return side.value;
          const which = shape === "single" ? "" : `${varied}, ${label}: `;
          throw new TableError(side.faults.map((fault) => ({ ...fault, message: which + fault.message })));
        });
        const study = { setups, paired: shape === "pair", seed, maxActions: DEFAULT_MAX_ACTIONS };
        const [first] = setups;
        if (!first) throw new Error("There is nothing to play.");
        runner = located(first.bundle, () => new StudyRunner(study));
        const paths = setups.map(({ bundle }) => bundle.sources.map(({ path }) => path));
        return { paths, blank: runner.play({ first: 0, games: 0 }) };
      }),
    play(batch: Batch): Results {
      if (!runner) throw new Error("Nothing is prepared.");
      return runner.play(batch);
    },
  };
}
