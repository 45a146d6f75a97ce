/** Finds, trains and keeps the `trained` bots of a command. */
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { format, parse, resolve } from "node:path";
import {
  type Curriculum,
  curriculumFor,
  DEFAULT_MAX_ACTIONS,
  describeSelection,
  LEARNERS,
  type LineUp,
  lineUpsOf,
  RulesError,
  readTrainings,
  type Setup,
  type Training,
  train,
  withTrainings,
  writeTrainings,
} from "../../runtime/index";
import { readText, writeText } from "../files";
import { Interrupted, type Session } from "../session";
import { Progress } from "./progress";

/** Each thread holds its own copy of the rules, so more than this must be asked for. */
const MOST_JOBS_BY_DEFAULT = 16;

export interface TrainingFlags {
  readonly jobs?: number;
  readonly effort?: number;
}

export function jobsOf({ jobs }: TrainingFlags): number {
  return jobs ?? Math.min(availableParallelism(), MOST_JOBS_BY_DEFAULT);
}

/** The file that keeps a game's bots. It lies beside the rules, or for a shipped game in the folder that the user is in. */
export class BotsFile {
  readonly path: string;

  constructor(
    private readonly session: Session,
    rules: string,
  ) {
    const { dir, name } = parse(rules);
    this.path = format({ dir, name, ext: ".bots" });
  }

  read(): Training[] {
    const { folder } = this.session.terminal.host;
    return existsSync(resolve(folder, this.path)) ? readTrainings(readText(this.path, folder), `\`${this.path}\``) : [];
  }

  /** Reads the file again first, since another command may have added to it meanwhile. */
  async add(fresh: readonly Training[]): Promise<void> {
    await writeText(this.path, this.session.terminal.host.folder, writeTrainings(withTrainings(this.read(), fresh)));
  }
}

/** Gives a training for each setup. Ctrl-C throws `Interrupted`. */
export async function follow(
  session: Session,
  setups: readonly Setup[],
  curriculum: Curriculum,
  flags: TrainingFlags,
): Promise<Training[]> {
  const { host } = session.terminal;
  const found = curriculum.found.filter((training) => training !== null);
  const lacking = setups.length - found.length;
  if (lacking === 0) return found;
  const study = { setups, paired: false, seed: 0, maxActions: DEFAULT_MAX_ACTIONS };
  const pool = await host.startPool(study, Math.min(jobsOf(flags), lacking * (LEARNERS + 1)));
  const progress = new Progress(host);
  let stopListening = (): void => {};
  const interrupted = new Promise<never>((_, reject) => {
    stopListening = host.onInterrupt(() => reject(new Interrupted("Stopped while the bots were training.")));
  });
  try {
    return await Promise.race([
      train(curriculum, pool, (share) => progress.show("Training the bots", share)),
      interrupted,
    ]);
  } finally {
    progress.clear();
    stopListening();
    await pool.close();
  }
}

export function lineUpsFor(setups: readonly Setup[], trainings: readonly Training[]): LineUp[] {
  return lineUpsOf(
    trainings,
    setups.map(({ bundle, selection }) => describeSelection(bundle, selection).players),
  );
}

/**
 * Gives each setup's bots from the file kept for those rules, and first trains those that aren't there. Without
 * `keeps`, the file stays as it is.
 */
export async function trainedBots(
  session: Session,
  rules: string,
  setups: readonly Setup[],
  flags: TrainingFlags,
  keeps: boolean = true,
): Promise<LineUp[]> {
  const file = new BotsFile(session, rules);
  const curriculum = curriculumFor(setups, file.read(), flags.effort);
  const trainings = await follow(session, setups, curriculum, flags);
  try {
    if (keeps && curriculum.found.includes(null)) await file.add(trainings);
  } catch (error) {
    // The bots can play all the same.
    if (!(error instanceof RulesError)) throw error;
    session.terminal.host.err(`${session.render({ ...error.problems[0], severity: "warning" })}\n\n`);
  }
  return lineUpsFor(setups, trainings);
}
