/** Plays batches of a Balance run, in a worker that may be ended at any moment. */
import {
  type Batch,
  type BotChoice,
  type Candidate,
  type Curriculum,
  curriculumFor,
  DEFAULT_MAX_ACTIONS,
  type Dial,
  describeSelection,
  type Goal,
  type Lesson,
  type LineUp,
  type OnProgress,
  type Pairing,
  type Results,
  type Standing,
  type Study,
  StudyWorker,
  type Training,
  tunedHouseRule,
} from "../../runtime/index";
import { botOf } from "../../table/engine/bots";
import { attempt, located, TableError } from "../../table/engine/faults";
import type { GameChoice, TableResult } from "../../table/engine/index";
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
  /** Each player's bot. One that is left out has the usual bot. */
  readonly bots: Readonly<Record<string, BotChoice>>;
  /** How many times its usual work `search` does. */
  readonly strength: number;
  /** How many times its usual work `trained` puts into learning. */
  readonly effort: number;
  /** The number of games, which with a precision is only the most that are played. */
  readonly games: number;
  /** A run ends once wins are known to within this share. */
  readonly precision: number | null;
  readonly seed: number;
  /** With this, values are searched for first, and the one side is then played with the best. */
  readonly tuning?: { readonly dials: readonly Dial[]; readonly goals: readonly Goal[] };
}

export interface Prepared {
  /** The path of the file behind each `Span.file`, for each side. */
  readonly paths: readonly (readonly string[])[];
  /** There is a list of players for each side. */
  readonly players: readonly (readonly string[])[];
  /** This is null if no seat has `trained` bots. */
  readonly curriculum: Curriculum | null;
}

/** A balance player can train after `prepare`, and can play after `seat`. */
export interface BalancePlayer {
  prepare(rules: Rules, plan: Plan, kept: readonly Training[]): TableResult<Prepared>;
  learn(side: number, lesson: Lesson, onProgress: OnProgress): string;
  match(side: number, pairing: Pairing): Standing[];
  /** Gives the results of no games, in which every rule in play is among those that never ran. */
  seat(lineUps: readonly LineUp[]): TableResult<Results>;
  play(batch: Batch): Results;
  scenarioThatReaches(): string | null;
  /** The first side must have these values as settings. */
  houseRule(values: Candidate, goals: readonly Goal[]): string;
}

export function createBalancePlayer(): BalancePlayer {
  let prepared: { readonly study: Study; readonly worker: StudyWorker } | null = null;
  const ready = (): NonNullable<typeof prepared> => {
    if (!prepared) throw new Error("Nothing is prepared.");
    return prepared;
  };
  return {
    prepare: (rules, { shape, varied, sides, bots, strength, effort, seed }, kept) =>
      attempt(() => {
        const setups = sides.map(({ label, choice }) => {
          const side = attempt(() => {
            const { bundle, selection } = compileChoice(rules, choice);
            const { players } = located(bundle, () => describeSelection(bundle, selection));
            return { bundle, selection, players, bots: players.map((player) => botOf(bots, player)), strength };
          });
          if (side.ok) return side.value;
          const which = shape === "single" ? "" : `${varied}, ${label}: `;
          throw new TableError(side.faults.map((fault) => ({ ...fault, message: which + fault.message })));
        });
        const study = { setups, paired: shape === "pair", seed, maxActions: DEFAULT_MAX_ACTIONS };
        prepared = { study, worker: new StudyWorker(study) };
        const isTrained = setups.some((setup) => setup.bots.includes("trained"));
        return {
          paths: setups.map(({ bundle }) => bundle.sources.map(({ path }) => path)),
          players: setups.map(({ players }) => players),
          curriculum: isTrained ? curriculumFor(setups, kept, effort) : null,
        };
      }),
    learn: (side, lesson, onProgress) => ready().worker.learn(side, lesson, onProgress),
    match: (side, pairing) => ready().worker.match(side, pairing),
    seat: (lineUps) =>
      attempt(() => {
        const setups = ready().study.setups.map((setup, side) => ({ ...setup, teams: lineUps[side]?.teams }));
        const study = { ...ready().study, setups };
        const worker = new StudyWorker(study);
        const [first] = setups;
        if (!first) throw new Error("There is nothing to play.");
        prepared = { study, worker };
        return located(first.bundle, () => worker.play({ first: 0, games: 0 }));
      }),
    houseRule: (values, goals) =>
      ready()
        .study.setups.slice(0, 1)
        .map((setup) => tunedHouseRule(setup, values, goals))
        .join(""),
    play: (batch) => ready().worker.play(batch),
    scenarioThatReaches: () => ready().worker.scenarioThatReaches(),
  };
}
