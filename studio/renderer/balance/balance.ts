/**
 * Runs a plan on workers of its own, whichever view is showing.
 *
 * Invariant: only the newest run writes to the store, and a run that is stopped keeps what it has found.
 */
import { createStore, type StoreApi } from "zustand";
import { cutShort, type LineUp, lineUpsOf, playStudy, type Results, train } from "../../../runtime/index";
import type { BotGame, Fault } from "../../../table/engine/index";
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
  /** By side. Empty without `trained` bots. */
  readonly lineUps: readonly LineUp[];
  /** Of no games, so every rule in play is among those that never ran. */
  readonly blank: Results;
  readonly results: Results;
  /** The games that it means to play. For a precision, that is a guess until it is over. */
  readonly planned: number;
  readonly seconds: number;
}

export interface BalanceState {
  readonly form: Form;
  readonly progress: "idle" | "preparing" | "training" | "playing";
  /** How much of the training is done, from 0 to 1. */
  readonly trained: number;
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
    trained: 0,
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
  const kept = Object.values(plan.bots).includes("trained") ? await keptBots(game) : [];
  const { paths, players, curriculum } = await crew.prepare(rules, plan, kept);
  let lineUps: LineUp[] = [];
  if (curriculum) {
    const trainings = await train(curriculum, crew, (trained) => publish({ progress: "training", trained }));
    if (curriculum.found.includes(null)) await keepBots(game, trainings);
    lineUps = lineUpsOf(trainings, players);
  }
  const blank = await crew.seat(lineUps);
  const planned = plan.precision ? 0 : plan.games;
  const run = { paths, rules, plan, lineUps, blank, results: blank, planned, seconds: 0 };
  publish({ progress: "playing", run });
  await play(run, crew, (next) => publish({ run: next }));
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
    const { results } = await playStudy({ first: 0, games, precision }, run.blank, crew, onProgress, {
      aborted: false,
    });
    take(results, gamesIn(results));
  } finally {
    clearTimeout(redraw);
    show(latest);
  }
}
