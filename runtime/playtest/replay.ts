/** Gives a record's answers again, up to the first that no longer fits. */
import type { Bundle } from "../bundle/bundle";
import type { Selection } from "../link/selection";
import { fault, RulesError } from "../problem";
import { spaced } from "../values/words";
import { type Moment, MoveRunner, type PlayOptions } from "./move-runner";
import { joinSteps, type PlaytestRecord, type RecordedStep } from "./record";
import { chanceHash, digestFrom } from "./step-digest";
import { Timeline } from "./timeline";

export interface Replayed {
  readonly timeline: Timeline;
  /** The first answer that no longer fits, as a sentence. */
  readonly stopped: string | null;
  /** The first step that came out differently, as a sentence. */
  readonly changed: string | null;
  /** The moves of every step that did. */
  readonly changedMoves: readonly number[];
}

/** With one bundle and a `selection`, the whole game is played on those, whatever changes of rules it had. */
export function replay(
  bundles: readonly Bundle[],
  record: PlaytestRecord,
  playOptions: PlayOptions,
  selection: Selection | null,
): Replayed {
  const runners = new Map<number, MoveRunner>();
  function runnerFor(index: number, chosen: Selection): MoveRunner {
    const bundle = bundles[index];
    if (!bundle) throw fault("This saved game is damaged: some of the rules that it was played on are missing.");
    const runner = runners.get(index) ?? new MoveRunner(bundle, chosen, playOptions);
    runners.set(index, runner);
    return runner;
  }

  const steps = selection ? withoutChangesOfRules(record.steps) : record.steps;
  // Version 1 didn't say that it waited for a roll. On its own rules, that is the only way to run out of dice.
  const mayWait = (index: number): boolean =>
    steps[index]?.awaitsRoll ?? (!selection && steps[index]?.digest === undefined && endsHere(steps, index));
  playOptions.ownDice = mayWait(0);
  const first = runnerFor(0, selection ?? record.selection);
  first.recorder.replay(steps[0]?.events ?? []);
  const timeline = new Timeline(first.open());
  const changedMoves: number[] = [];
  let changed: string | null = null;
  let stopped: string | null = null;
  let done = 0;
  for (const [index, step] of steps.entries()) {
    const before = timeline.standing;
    const where = index === 0 ? "the start" : `move ${before + 1} (${describe(step)})`;
    const runner = step.rules ? runnerFor(step.rules.index, step.rules.selection) : timeline.now.runner;
    if (index > 0) runner.recorder.replay(step.events);
    playOptions.ownDice = mayWait(index);
    const misfit = misfitOf(() => {
      if (step.rules) timeline.changeRules(runner);
      else if (index > 0) begin(timeline, step);
      answerQuestions(timeline, endsHere(steps, index));
    });
    runner.recorder.replay([]);
    if (misfit !== null) {
      stopped = `The replay stops at ${where}: ${misfit}.`;
      break;
    }
    if (
      !isAsRecorded(
        timeline.itemsFrom(done).map(({ moment }) => moment),
        step,
      )
    ) {
      changed ??= `The game first comes out differently at ${where}.`;
      for (let move = index === 0 ? 0 : before + 1; move <= timeline.standing; move++) changedMoves.push(move);
    }
    done = timeline.count(false);
  }
  playOptions.replaying = false;
  playOptions.ownDice = record.ownDice ?? timeline.now.played.position.question?.kind === "roll";
  return { timeline, stopped: backToWhatShows(timeline) ?? stopped, changed, changedMoves };
}

/** Whether the game, or its time under one set of rules, ends with that step, which may then be unfinished. */
function endsHere(steps: readonly RecordedStep[], index: number): boolean {
  return index === steps.length - 1 || steps[index + 1]?.rules !== undefined;
}

/** A step with no digest can still tell that other dice were rolled, or other things drawn. */
function isAsRecorded(moments: readonly Moment[], { digest, events }: RecordedStep): boolean {
  if (digest !== undefined) return digestFrom(moments.map(({ hash }) => hash)) === digest;
  return chanceHash(moments.flatMap((moment) => moment.events)) === chanceHash(events);
}

/** Takes back the last moves for as long as the position can't be shown, and gives the reason. */
function backToWhatShows(timeline: Timeline): string | null {
  function show(): void {
    timeline.now.runner.restore(timeline.now);
    timeline.now.runner.tryShowing();
  }
  let stopped: string | null = null;
  for (let misfit = misfitOf(show); misfit !== null; misfit = misfitOf(show)) {
    if (timeline.standing === 0) show();
    stopped = `The replay stops at move ${timeline.standing}: ${misfit}.`;
    timeline.dropLast();
  }
  return stopped;
}

/** What followed a change of rules in the middle of a rule belongs to the step before. */
function withoutChangesOfRules(steps: readonly RecordedStep[]): RecordedStep[] {
  return joinSteps(steps.map((step, index) => (step.rules && index > 0 ? { ...step, continues: true } : step)));
}

function describe({ action, rules }: RecordedStep): string {
  return action ? `${action.player}: ${spaced(action.name)}` : rules ? "a change of rules" : "the referee's correction";
}

function begin(timeline: Timeline, { action, correction }: RecordedStep): void {
  timeline.play((from) => {
    const { runner } = from;
    if (correction) return runner.correct(from, correction, "identity");
    const { deciding } = runner;
    if (deciding === null) throw fault("The game is over by then.");
    if (deciding !== action?.player) throw fault(`It is now for ${deciding} to play.`);
    return runner.answer(from, runner.legal(action.name, action.values, "identity"));
  });
}

function answerQuestions(timeline: Timeline, mayStopHalfway: boolean): void {
  for (;;) {
    const { question } = timeline.now.played.position;
    if (question?.kind === "roll" && timeline.now.runner.recorder.hasDice) {
      timeline.play((from) => from.runner.rollDice(from, null));
      continue;
    }
    if (!question || !("prompt" in question)) return;
    if (mayStopHalfway && !timeline.now.runner.recorder.hasAnswers) return;
    timeline.play((from) => {
      const { runner } = from;
      const value = runner.recorder.recordedAnswer(runner.choice);
      if (value === undefined) throw fault(`No recorded answer fits "${runner.choice.prompt}"`);
      return runner.answer(from, { value });
    });
  }
}

function misfitOf(work: () => void): string | null {
  try {
    work();
    return null;
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    return error.message.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase()).replace(/\.$/, "");
  }
}
