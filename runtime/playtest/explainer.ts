/**
 * Answers "Why?". Nothing is kept for it in play: when it is first asked, the moves since the last change of rules are
 * played again on an `explained` twin of the program, and after that only the new ones.
 */

import type { LogEntry } from "../machine/entry";
import type { Machine } from "../machine/machine";
import { damaged, itemAt } from "../problem";
import type { Figure, Why } from "../views/view";
import { mayRead } from "../views/views";
import { stepFor, whyOf } from "../why/figures";
import { Asker } from "../why/reader";
import { Story } from "../why/story";
import { Workings } from "../why/workings";
import { type Moment, MoveRunner, type PlayOptions } from "./move-runner";
import type { Timeline } from "./timeline";

/** Past this many values, what is known of earlier moves is let go. */
const MOST_KEPT = 4_000_000;

export class Explainer {
  private rerun: Rerun | null = null;

  constructor(
    private readonly timeline: Timeline,
    private readonly playOptions: PlayOptions,
  ) {}

  /** `bit` is the viewer's. */
  why(bit: number, { move, text, copy, index }: Figure, path: readonly number[]): Why | null {
    const log = this.timeline.log();
    const entry = log.filter((each) => each.line.move === move && each.line.text === text && mayRead(each, bit))[copy];
    if (!entry?.line.figures?.[index]) return null;

    const number = log.indexOf(entry);
    const moments: Moment[] = [];
    let end = 0;
    for (const moment of this.timeline.moments()) {
      if (end > number) break;
      moments.push(moment);
      end += moment.log.length;
    }
    const moment = itemAt(moments, moments.length - 1);
    if (this.rerun?.of !== moment.runner) this.rerun = new Rerun(moment.runner, this.playOptions);
    const { rerun } = this;
    const again = rerun.logOfLast(moments)[number - (end - moment.log.length)];
    const behind = again?.line.text === text ? rerun.workings.behind.get(again) : undefined;
    // Later lines don't count, or the story would depend on how far the twin has come.
    const reader = new Asker(bit, (told) => {
      const place = rerun.numbers.get(told) ?? end;
      return place < end && mayRead(itemAt(log, place), bit);
    });
    const story = new Story(rerun.twin.restore(moment), reader);
    return whyOf(stepFor(story, reader, entry.line, index, behind), path);
  }
}

/** The moves under one set of rules, as their twin plays them. */
class Rerun {
  readonly twin: MoveRunner;
  readonly workings: Workings;
  /** The place of each of the twin's entries in the whole log. */
  readonly numbers = new WeakMap<LogEntry, number>();
  private readonly playOptions: PlayOptions;
  /** The moments that were played again, in order, each with what the twin wrote for it. */
  private readonly retold = new Map<Moment, readonly LogEntry[]>();
  private latest: Moment | null = null;

  constructor(
    readonly of: MoveRunner,
    playOptions: PlayOptions,
  ) {
    this.playOptions = { ...playOptions, replaying: true };
    this.twin = new MoveRunner(of.bundle, of.selection, this.playOptions, listen);
    const { listener } = this.twin.machine.tracer;
    if (!(listener instanceof Workings)) throw damaged();
    this.workings = listener;
  }

  /** The `moments` go from the start of the game. */
  logOfLast(moments: readonly Moment[]): readonly LogEntry[] {
    const last = itemAt(moments, moments.length - 1);
    if (!this.retold.has(last)) this.retell(moments);
    return this.retold.get(last) ?? [];
  }

  private retell(moments: readonly Moment[]): void {
    const start = moments.findLastIndex(({ cause }) => cause === "start" || cause === "rules");
    const reached = this.latest ? moments.indexOf(this.latest) : -1;
    if (reached < start) this.forget();
    let lines = 0;
    for (const [index, moment] of moments.entries()) {
      if (index >= start && index > reached) {
        if (this.workings.heard > MOST_KEPT) this.forget();
        const { log } = this.playAgain(moments[index - 1], moment);
        for (const [place, entry] of log.entries()) this.numbers.set(entry, lines + place);
        this.retold.set(moment, log);
        this.latest = moment;
      }
      lines += moment.log.length;
    }
  }

  private forget(): void {
    this.retold.clear();
    this.latest = null;
    this.workings.forget();
  }

  private playAgain(from: Moment | undefined, { cause, played, events }: Moment): Moment {
    const { twin } = this;
    // It stops for real dice just where the game did.
    this.playOptions.ownDice = played.position.question?.kind === "roll";
    twin.recorder.replay(events);
    this.workings.beginMove();
    if (!from) return twin.open();
    if (cause === "rules") return twin.takeOver(from);
    twin.restore(from);
    if (typeof cause === "object" && cause?.correction) return twin.correct(from, cause.correction, "identity");
    if (from.played.position.question?.kind === "roll") return twin.rollDice(from, null);
    if (!played.answer) throw damaged();
    return twin.answer(from, played.answer);
  }
}

function listen(machine: Machine): Workings {
  if (!machine.program.notes) throw damaged();
  return new Workings(machine, machine.program.notes);
}
