/** Gives a record's answers again, up to the first that no longer fits. */
import type { Bundle } from "../bundle/bundle";
import type { Selection } from "../link/selection";
import { fault, RulesError } from "../problem";
import { spaced } from "../values/words";
import { type Deal, Dealer, type Moment } from "./dealer";
import { digestOf, Line } from "./line";
import type { PlaytestRecord, RecordedStep } from "./record";
import { chanceHash, digestFrom, hashIn } from "./step-digest";

export interface Replayed {
  readonly line: Line;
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
  deal: Deal,
  selection: Selection | null,
): Replayed {
  const dealers = new Map<number, Dealer>();
  function dealerFor(index: number, chosen: Selection): Dealer {
    const bundle = bundles[index];
    if (!bundle) throw fault("This saved game is damaged: some of the rules that it was played on are missing.");
    const dealer = dealers.get(index) ?? new Dealer(bundle, chosen, deal);
    dealers.set(index, dealer);
    return dealer;
  }

  const steps = selection ? withoutChangesOfRules(record.steps) : record.steps;
  // Version 1 didn't say that it waited for a roll. On its own rules, that is the only way to run out of dice.
  const mayWait = (index: number): boolean =>
    steps[index]?.awaitsRoll ?? (!selection && steps[index]?.digest === undefined && endsHere(steps, index));
  deal.ownDice = mayWait(0);
  const first = dealerFor(0, selection ?? record.selection);
  first.recorder.replay(steps[0]?.events ?? []);
  const line = new Line(first.open());
  const changedMoves: number[] = [];
  let changed: string | null = null;
  let stopped: string | null = null;
  let done = 0;
  for (const [index, step] of steps.entries()) {
    const before = line.standing;
    const where = index === 0 ? "the start" : `move ${before + 1} (${describe(step)})`;
    const dealer = step.rules ? dealerFor(step.rules.index, step.rules.selection) : line.now.dealer;
    if (index > 0) dealer.recorder.replay(step.events);
    deal.ownDice = mayWait(index);
    const misfit = misfitOf(() => {
      if (step.rules) line.changeRules(dealer);
      else if (index > 0) begin(line, step);
      answerQuestions(line, endsHere(steps, index));
    });
    dealer.recorder.replay([]);
    if (misfit !== null) {
      stopped = `The replay stops at ${where}: ${misfit}.`;
      break;
    }
    if (!isAsRecorded(line.momentsFrom(before).slice(done), step)) {
      changed ??= `The game first comes out differently at ${where}.`;
      for (let move = index === 0 ? 0 : before + 1; move <= line.standing; move++) changedMoves.push(move);
    }
    done = line.momentsFrom(line.standing).length;
  }
  deal.replaying = false;
  deal.ownDice = record.ownDice ?? line.now.played.position.question?.kind === "roll";
  return { line, stopped: backToWhatShows(line) ?? stopped, changed, changedMoves };
}

/** Whether the game, or its time under one set of rules, ends with that step, which may then be unfinished. */
function endsHere(steps: readonly RecordedStep[], index: number): boolean {
  return index === steps.length - 1 || steps[index + 1]?.rules !== undefined;
}

/** A step with no digest can still tell that other dice were rolled, or other things drawn. */
function isAsRecorded(moments: readonly Moment[], { digest, events }: RecordedStep): boolean {
  if (digest !== undefined) return digestOf(moments) === digest;
  return chanceHash(moments.flatMap((moment) => moment.events)) === chanceHash(events);
}

/** Takes back the last moves for as long as the position can't be shown, and gives the reason. */
function backToWhatShows(line: Line): string | null {
  function show(): void {
    line.now.dealer.restore(line.now);
    line.now.dealer.tryShowing();
  }
  let stopped: string | null = null;
  for (let misfit = misfitOf(show); misfit !== null; misfit = misfitOf(show)) {
    if (line.standing === 0) show();
    stopped = `The replay stops at move ${line.standing}: ${misfit}.`;
    line.dropLast();
  }
  return stopped;
}

/** What followed a change of rules in the middle of a rule belongs to the step before. */
function withoutChangesOfRules(steps: readonly RecordedStep[]): RecordedStep[] {
  const joined: RecordedStep[] = [];
  for (const step of steps) {
    const earlier = step.rules && joined.pop();
    if (!earlier) joined.push(step);
    else {
      const digest = earlier.digest && step.digest && digestFrom([hashIn(earlier.digest), hashIn(step.digest)]);
      joined.push({ ...earlier, events: [...earlier.events, ...step.events], awaitsRoll: step.awaitsRoll, digest });
    }
  }
  return joined;
}

function describe({ action, rules }: RecordedStep): string {
  return action ? `${action.player}: ${spaced(action.name)}` : rules ? "a change of rules" : "the referee's correction";
}

function begin(line: Line, { action, correction }: RecordedStep): void {
  line.play((from) => {
    const { dealer } = from;
    if (correction) return dealer.correct(from, correction, "identity");
    const { deciding } = dealer;
    if (deciding === null) throw fault("The game is over by then.");
    if (deciding !== action?.player) throw fault(`It is now for ${deciding} to play.`);
    return dealer.answer(from, dealer.legal(action.name, action.values, "identity"));
  });
}

function answerQuestions(line: Line, mayStopHalfway: boolean): void {
  for (;;) {
    const { question } = line.now.played.position;
    if (question?.kind === "roll" && line.now.dealer.recorder.hasDice) {
      line.play((from) => from.dealer.rollDice(from, null));
      continue;
    }
    if (!question || !("prompt" in question)) return;
    if (mayStopHalfway && !line.now.dealer.recorder.hasAnswers) return;
    line.play((from) => {
      const { dealer } = from;
      const value = dealer.recorder.recordedAnswer(dealer.choice);
      if (value === undefined) throw fault(`No recorded answer fits "${dealer.choice.prompt}"`);
      return dealer.answer(from, { value });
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
