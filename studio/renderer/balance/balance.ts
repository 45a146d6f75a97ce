/**
 * Runs a plan on workers of its own, whichever view is showing.
 *
 * Invariant: only the newest run writes to the store, and a run that is stopped keeps what it has found.
 */
import { createStore, type StoreApi } from "zustand";
import {
  type Candidate,
  cutShort,
  type LineUp,
  lineUpsOf,
  playStudy,
  type Results,
  RulesError,
  train,
  tune,
} from "../../../runtime/index";
import type { BotGame, Fault } from "../../../table/engine/index";
import { allOf } from "../../../ui/words";
import { reasonFor } from "../../host/files";
import type { Plan, Prepared } from "../../worker/balance";
import type { Rules } from "../../worker/rules";
import { Stopped } from "../analysis/worker-link";
import { Crew, Refused } from "./crew";
import { gamesIn } from "./figures";
import { type Form, NEW_FORM } from "./form";
import { keepBots, keptBots } from "./kept-bots";

const REDRAW_INTERVAL = 300;

export interface Run extends Pick<Prepared, "paths"> {
  readonly rules: Rules;
  readonly plan: Plan;
  /** There is a line-up for each side, or none if no seat has `trained` bots. */
  readonly lineUps: readonly LineUp[];
  /** These are the results of no games, so every rule in play is among those that never ran. */
  readonly blank: Results;
  readonly results: Results;
  /** The text of a house rule with the values that tuning found. */
  readonly houseRule: string | null;
  /** The index of its first game. */
  readonly first: number;
  /** The games that it means to play. For a precision, that is a guess until it is over. */
  readonly planned: number;
  readonly seconds: number;
}

export interface BalanceState {
  readonly form: Form;
  readonly progress: "idle" | "preparing" | "training" | "tuning" | "playing";
  /** How much of the training or tuning is done, from 0 to 1. */
  readonly done: number;
  /** The latest that came as far as playing. */
  readonly run: Run | null;
  readonly faults: readonly Fault[];
  /** The last game that was sent to the table. */
  readonly visit: BotGame | null;
}

export class Balance {
  readonly store: StoreApi<BalanceState> = createStore<BalanceState>(() => ({
    form: NEW_FORM,
    progress: "idle",
    done: 0,
    run: null,
    faults: [],
    visit: null,
  }));
  private crew: Crew | null = null;

  change(change: Partial<Form>): void {
    this.store.setState(({ form }) => ({ form: { ...form, ...change }, faults: [] }));
  }

  /** `game` is the name under which its trained bots are kept. */
  async start(rules: Rules, plan: Plan, game: string): Promise<void> {
    this.stop();
    const crew = new Crew(plan.games);
    this.crew = crew;
    const publish: Publish = (state) => {
      if (this.crew === crew) this.store.setState(state);
    };
    publish({ progress: "preparing", faults: [] });
    try {
      await runPlan(crew, rules, plan, game, publish);
    } catch (error) {
      const message = `The games couldn't go on. ${reasonFor(error)}`;
      if (error instanceof Refused) publish({ faults: error.faults });
      else if (error instanceof RulesError)
        publish({ faults: error.problems.map(({ message, hint = null }) => ({ message, hint, places: [] })) });
      else if (!(error instanceof Stopped)) publish({ faults: [{ message, hint: null, places: [] }] });
    }
    crew.end();
    publish({ progress: "idle" });
  }

  stop(): void {
    this.crew?.end();
  }
}

type Publish = (state: Partial<BalanceState>) => void;

async function runPlan(crew: Crew, rules: Rules, plan: Plan, game: string, publish: Publish): Promise<void> {
  const seat = (asked: Plan): Promise<Run> => seated(crew, rules, asked, game, publish);
  const run = plan.tuning ? await tuned(crew, plan, plan.tuning, seat, publish) : await seat(plan);
  publish({ progress: "playing", run });
  await play(run, crew, (next) => publish({ run: next }));
}

/** Gives a run that has played no game yet, with bots that are trained if need be. */
async function seated(crew: Crew, rules: Rules, plan: Plan, game: string, publish: Publish): Promise<Run> {
  const kept = Object.values(plan.bots).includes("trained") ? await keptBots(game) : [];
  const { paths, players, curriculum } = await crew.prepare(rules, plan, kept);
  let lineUps: LineUp[] = [];
  if (curriculum) {
    const trainings = await train(curriculum, crew, (done) => publish({ progress: "training", done }));
    if (curriculum.found.includes(null)) await keepBots(game, trainings);
    lineUps = lineUpsOf(trainings, players);
  }
  const blank = await crew.seat(lineUps);
  const planned = plan.precision ? 0 : plan.games;
  return { paths, rules, plan, lineUps, blank, results: blank, first: 0, planned, seconds: 0, houseRule: null };
}

/** Searches for values, and gives the run that will confirm the best on fresh games. */
async function tuned(
  crew: Crew,
  plan: Plan,
  { dials, goals }: NonNullable<Plan["tuning"]>,
  seat: (plan: Plan) => Promise<Run>,
  publish: Publish,
): Promise<Run> {
  const sidesWith = (values: Candidate): Plan["sides"] =>
    plan.sides.map(({ choice }) => ({
      label: allOf(Object.entries(values).map(([name, value]) => `${name} ${value}`)),
      choice: { ...choice, settings: { ...choice.settings, ...values } },
    }));
  // An even game needs this many games for that precision.
  const games = plan.precision ? Math.ceil((0.98 / plan.precision) ** 2) : plan.games;
  const { best, fresh } = await tune(dials, goals, games, async (candidates, batch, done) => {
    const { blank } = await seat({ ...plan, shape: "range", sides: candidates.flatMap(sidesWith) });
    publish({ progress: "tuning", done });
    return (await playStudy(batch, blank, crew, () => {}, { aborted: false })).results.totals;
  });
  const sides = sidesWith(best);
  const run = await seat({ ...plan, sides, question: `${plan.question}, with ${sides[0]?.label}` });
  return { ...run, first: fresh.first, houseRule: await crew.houseRule(best, goals) };
}

async function play(run: Run, crew: Crew, show: (run: Run) => void): Promise<void> {
  const started = performance.now();
  let latest = run;
  let redraw: ReturnType<typeof setTimeout> | undefined;
  const take = (results: Results, planned: number): void => {
    latest = { ...run, results, planned, seconds: (performance.now() - started) / 1000 };
  };
  // Whoever watches may stop at any figure that pleases them, so until the end the intervals allow for that.
  const onProgress = (results: Results, planned: number): void => {
    take(cutShort(results), planned);
    redraw ??= setTimeout(() => {
      redraw = undefined;
      show(latest);
    }, REDRAW_INTERVAL);
  };
  try {
    const { games, precision } = run.plan;
    const { results } = await playStudy({ first: run.first, games, precision }, run.blank, crew, onProgress, {
      aborted: false,
    });
    take(results, gamesIn(results));
  } finally {
    clearTimeout(redraw);
    show(latest);
  }
}
