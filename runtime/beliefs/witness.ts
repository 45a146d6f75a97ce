/** Watches the real game, and keeps what each seat observed of it. */
import type { Site } from "../emit/program";
import { EVERYONE, type Slot } from "../link/layout";
import type { Machine } from "../machine/machine";
import type { Answer } from "../machine/menu";
import type { ActionQuestion } from "../machine/position";
import type { Chance } from "../machine/random";
import { itemAt } from "../problem";
import type { Die } from "../values/dice";
import type { List, Value } from "../values/value";
import { advance, type Drawn, type Played } from "./history";
import { type Notebook, Notetaker } from "./notetaker";
import {
  appearancesOf,
  type Cause,
  type Holder,
  type Intervention,
  type Newcomer,
  type Observation,
  type ObservedMove,
  TOPIC,
} from "./observations";
import { wholeIsSeenBy } from "./open-to";
import { runsOf } from "./outcomes";
import { actionsOnSecrets, optionsTell } from "./own-options";

/** The most words of true positions that are kept to spare seats some imagining. */
const MOST_WORDS_KEPT = 8_000_000;

const START: Cause = { kind: "start" };
const ANSWER: Cause = { kind: "answer" };

export class Witness implements Chance, Notebook {
  /** Rules that never hide anything need no notetaker. */
  private readonly notetaker: Notetaker | null;
  readonly seats: number;
  private drawn: Drawn[] = [];
  private observations: Observation[] = [];
  private newcomers: readonly (readonly Newcomer[])[] = [];
  private cause: Cause | null = null;
  private hiddenFrom: number = 0;
  private secretFor: number = 0;
  /** Who knew at once that this move was made. */
  private witnesses: number = EVERYONE;
  private togethersEnded: number = 0;

  /** A witness passes on another source of chance. */
  constructor(
    private readonly machine: Machine,
    private readonly source: Chance,
  ) {
    this.notetaker = machine.program.secrecy ? new Notetaker(machine, this) : null;
    this.seats = 2 ** machine.layout.players.length - 1;
  }

  /** Forgets all that has happened since the last move came to rest. */
  forget(): void {
    this.drawn = [];
    this.observations = [];
    this.newcomers = [];
    this.cause = null;
    this.hiddenFrom = this.secretFor = this.togethersEnded = 0;
    this.witnesses = EVERYONE;
    this.notetaker?.reset();
  }

  /** Gives an answer, or with none starts the game, and runs on to the next question. */
  play(answer: Answer | null, afterSetup?: () => void): void {
    const { machine, notetaker } = this;
    if (!notetaker) return advance(machine, answer, afterSetup);
    this.cause ??= answer === null ? START : this.noteAnswer(answer);
    machine.knowledge.observer = notetaker;
    try {
      notetaker.play(answer, afterSetup);
    } finally {
      machine.knowledge.observer = null;
    }
  }

  /** Does `work`, which `describe` then says how to do to an imagined world, and lets a waiting turn go on. */
  intervene<Result>(work: () => Result, describe: (result: Result) => Intervention): Result {
    const result = this.notetaker ? this.notetaker.unannounced(work) : work();
    const intervention = describe(result);
    this.cause = { kind: "intervention", intervention };
    this.hiddenFrom = this.seats;
    if (this.machine.question?.kind === "action") this.play({ value: intervention.resumption });
    return result;
  }

  /** The move that has brought the machine to rest. */
  played(previous: Played | null, answer: Answer | null): Played {
    const index = previous ? previous.index + 1 : 0;
    this.notetaker?.finish();
    const { drawn } = this;
    const observed = this.observed(previous, index);
    this.forget();
    return { index, previous, answer, drawn, observed, position: this.machine.snapshot() };
  }

  face(die: Die, site: Site): number {
    const value = this.source.face(die, site);
    this.drawn.push({ site, value, isLot: false });
    if (this.notetaker) this.answered(this.notetaker.audience, site, value);
    return value;
  }

  lot(options: List, site: Site): number {
    const index = this.source.lot(options, site);
    const value = options[index];
    this.drawn.push({ site, value, isLot: true });
    if (!this.notetaker) return index;
    const { audience } = this.notetaker;
    this.answered(audience, site, this.notetaker.disguised(value, site.type));
    const runs = [...new Set(runsOf(options, value))];
    const run = runs.findLastIndex((start) => start <= index);
    if (runs.length > 1) this.answered(audience, site.at, run);
    return index;
  }

  // What the notetaker writes.

  observe(audience: number, about: object, holder: Holder, value: Value): void {
    if (audience & this.seats)
      this.observations.push({
        audience,
        atOnce: audience & (this.notetaker?.present ?? EVERYONE),
        about,
        holder,
        value,
      });
  }

  observeVariable(audience: number, slot: Slot, holder: Holder, value: Value, isShown: boolean): void {
    if (isShown) this.secretFor |= audience;
    this.observe(audience, slot, holder, value);
  }

  touch(_how: "read" | "wrote", _holder: Holder, audience: number): void {
    this.secretFor |= ~audience;
  }

  release(): void {
    this.togethersEnded++;
    this.observations = this.observations.map((observation) => ({ ...observation, atOnce: observation.audience }));
  }

  meet(seenBy: (seat: number) => Newcomer[]): void {
    this.secretFor = EVERYONE;
    this.newcomers = this.machine.layout.players.map((_, seat) => {
      const newcomers = seenBy(seat);
      if (new Set(newcomers.map(({ key }) => key)).size < newcomers.length) this.hiddenFrom |= 1 << seat;
      this.observe(1 << seat, TOPIC.newcomers, null, appearancesOf(newcomers));
      return newcomers;
    });
  }

  wantsOptions(question: ActionQuestion): boolean {
    const tells = optionsTell(this.machine, question);
    if (tells) this.secretFor |= this.machine.knowledge.bitOf(question.player);
    return tells;
  }

  private noteAnswer(answer: Answer): Cause {
    const { knowledge, program, question } = this.machine;
    this.witnesses = this.notetaker?.present ?? EVERYONE;
    if ("value" in answer) {
      if (question && "prompt" in question) this.answered(question.audience, question.site, answer.value);
      return ANSWER;
    }
    const { action, values } = answer;
    // That it was legal may tell the others something. What its own player learned was noted with their options.
    if (question?.kind === "action" && actionsOnSecrets(this.machine, question).includes(action))
      this.secretFor |= ~knowledge.bitOf(question.player);
    const audiences = question?.kind === "action" ? knowledge.ofPicks(question, action, values) : [];
    for (const [stage, parameter] of itemAt(program.weave.bundle.actions, action).parameters.entries())
      this.answered(audiences[stage] ?? EVERYONE, parameter, values[stage]);
    return { kind: "action", action };
  }

  private answered(audience: number, about: object, value: Value): void {
    this.hiddenFrom |= this.seats & ~audience;
    this.observe(audience, about, null, value);
  }

  private observed(previous: Played | null, index: number): ObservedMove | null {
    const { cause, observations, newcomers, hiddenFrom, machine, seats, togethersEnded } = this;
    const earlier = previous?.observed ?? null;
    const begins = !earlier?.together || togethersEnded > 0;
    const together = machine.together.isRunning
      ? { begunAfter: begins ? togethersEnded : null, witnesses: begins ? EVERYONE : this.witnesses }
      : null;
    const hides = hiddenFrom !== 0 || (together !== null && begins);
    if (!this.notetaker || !cause || (!earlier && !hides)) return null;

    const secretFor = (together || earlier?.together ? EVERYONE : this.secretFor | hiddenFrom) & seats;
    const orderHiddenFrom =
      (earlier?.orderHiddenFrom ?? 0) | (newcomers.length === 0 ? 0 : earlier ? seats : hiddenFrom);
    const kept = earlier?.wordsKept ?? 0;
    const hasRoom = kept < MOST_WORDS_KEPT;
    const keeps = hasRoom && (hides || together !== null || secretFor !== earlier?.secretFor);
    return {
      previous: earlier,
      index,
      cause,
      observations,
      newcomers,
      together,
      hiddenFrom,
      secretFor,
      seenWholeBy: hasRoom && secretFor !== 0 ? wholeIsSeenBy(machine, seats & ~orderHiddenFrom) : 0,
      orderHiddenFrom,
      fuel: machine.fuel,
      before: keeps ? (previous?.position ?? machine.blank) : null,
      wordsKept: kept + (keeps ? machine.wordCount : 0),
    };
  }
}
