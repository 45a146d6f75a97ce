/**
 * Positions that agree with what one player has seen.
 *
 * Each move is played again on an imagined position, with what the player saw kept and the rest drawn afresh. Its secrets
 * are then set into what is really on the table. Invariant: no secret that the player can't see is copied from the truth.
 * Guarded by tests/programs/bots.test.ts.
 */
import type { Site } from "../emit/program";
import { evenAnswer, validAnswer } from "../machine/choices";
import type { Machine } from "../machine/machine";
import { Menu } from "../machine/menu";
import type { Position } from "../machine/position";
import { type Chance, Random } from "../machine/random";
import { RulesError } from "../problem";
import type { Die } from "../values/dice";
import { equal, type List, type Value } from "../values/value";
import { Hidden } from "./hidden";
import { type Answer, advance, type Drawn, deciderIn, isSameFrame, type Played, routineAt } from "./history";
import { imaginedStack } from "./stacks";

/** How often a move is tried again, to find one that looks as the real one did. */
const TRIES = 12;
/** Up to this move, a world that has stopped agreeing is imagined again from the start. */
export const LONGEST_RETELLING = 24;
const RETELLINGS = 10;

interface World {
  readonly position: Position;
  /** Every move so far came out as it really did. */
  readonly agrees: boolean;
}

/** Gives what really came up, apart from what may have gone into a secret. */
class Retelling implements Chance {
  private next: number = 0;

  constructor(
    private readonly drawn: readonly Drawn[],
    private readonly redraws: boolean,
    private readonly random: Random,
  ) {}

  face(die: Die, site: Site): number {
    const value = this.seen(site)?.value;
    return typeof value === "number" && die.shows(value) ? value : this.random.face(die);
  }

  lot(options: List, site: Site): number {
    const seen = this.seen(site);
    const index = seen ? options.findIndex((option) => equal(option, seen.value)) : -1;
    return index < 0 ? this.random.lot(options) : index;
  }

  private seen(site: Site): Drawn | undefined {
    if (this.redraws && isSecretive(site)) return undefined;
    const index = this.drawn.findIndex((drawn, place) => place >= this.next && drawn.site === site);
    if (index >= 0) this.next = index + 1;
    return this.drawn[index];
  }
}

function isSecretive({ feedsSecret }: Site): boolean {
  return feedsSecret;
}

export class Imagination {
  private readonly hidden: Hidden;
  private readonly random: Random = new Random();
  private latest: { readonly played: Played; readonly worlds: readonly World[] } | null = null;

  /** The machine is one to think with. */
  constructor(
    private readonly machine: Machine,
    private readonly player: number,
    private readonly size: number,
    private readonly seed: number,
  ) {
    this.hidden = new Hidden(machine, player);
  }

  /** The positions after a move, with the ruleset's guesses made. */
  samples(played: Played): Position[] {
    const all = this.follow(played).map(({ position }) => position);
    const positions = all.every((position) => position === played.position) ? [played.position] : all;
    if (this.machine.program.weave.bundle.guesses.length === 0 || !this.hidden.exists) return positions;
    return positions.map((position, index) =>
      this.guessed(position, this.random.seed(this.seed, played.index, -1 - index)),
    );
  }

  follow(played: Played): readonly World[] {
    const unseen: Played[] = [];
    let known: Played | null = played;
    for (; known && known !== this.latest?.played; known = known.previous) unseen.unshift(known);
    let worlds = known && this.latest ? this.latest.worlds : null;
    for (const move of unseen) {
      const before = worlds;
      worlds = Array.from({ length: this.size }, (_, index) => this.nextWorld(before?.[index] ?? null, move, index));
    }
    this.latest = { played, worlds: worlds ?? [] };
    return this.latest.worlds;
  }

  private nextWorld(before: World | null, move: Played, index: number): World {
    const world = this.step(before, move, index);
    if (world.agrees || !before?.agrees || move.index > LONGEST_RETELLING) return world;
    const story: Played[] = [];
    for (let earlier: Played | null = move; earlier; earlier = earlier.previous) story.unshift(earlier);
    for (let attempt = 1; attempt <= RETELLINGS; attempt++) {
      let other: World | null = null;
      for (const each of story)
        if (other?.agrees !== false)
          other = this.step(other, each, index + this.size * (attempt + RETELLINGS * move.index));
      if (other?.agrees) return other;
    }
    return world;
  }

  private step(before: World | null, move: Played, stream: number): World {
    const { machine, hidden } = this;
    const { previous, position: truth, answer } = move;
    const from = before?.position ?? machine.blank;
    const isOwn = previous !== null && deciderIn(previous.position) === this.player;
    const isPrivate =
      answer !== null &&
      !isOwn &&
      (!("action" in answer) || (move.wroteSecret && machine.program.secretive.has(answer.action)));
    if (!hidden.exists && !isPrivate && (!before || from === previous?.position))
      return { position: truth, agrees: true };

    const redraws = move.wroteSecret || (this.isInAction(truth) && !(isOwn && deciderIn(truth) === this.player));
    const isGuesswork = isPrivate || (redraws && move.drawn.some(({ site }) => isSecretive(site)));
    const random = this.random.seed(this.seed, move.index, stream);
    let world: World = { position: truth, agrees: false };
    for (let tries = isGuesswork ? TRIES : 1; tries > 0 && !world.agrees; tries--) {
      const imagined =
        before && !answer ? null : this.replay(from, move, isPrivate, new Retelling(move.drawn, redraws, random));
      world = this.settle(from, imagined, move, isGuesswork);
    }
    return { position: world.position, agrees: world.agrees && (before?.agrees ?? true) };
  }

  /** Null if the move can't be made in that world. */
  private replay(from: Position, { answer }: Played, isPrivate: boolean, chance: Chance): Position | null {
    const { machine } = this;
    machine.load(from);
    machine.answerers = { chance, chooser: null };
    try {
      const given = answer && this.answerFor(answer, isPrivate);
      if (given === undefined) return null;
      advance(machine, given);
      return machine.snapshot();
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      return null;
    }
  }

  private answerFor(real: Answer, isPrivate: boolean): Answer | undefined {
    const { machine, random } = this;
    const { question } = machine;
    if (question && "prompt" in question && "value" in real) {
      const value = isPrivate ? evenAnswer(question, random) : validAnswer(question, real.value);
      return value === undefined ? undefined : { value };
    }
    if (question?.kind !== "action" || "value" in real) return undefined;
    if (!isPrivate) return real;
    const menu = new Menu(machine, question);
    const values: Value[] = [];
    for (const _ of real.values) {
      const options = menu.openOptions(real.action, values);
      if (options.length === 0) return undefined;
      values.push(options[random.below(options.length)]);
    }
    return { action: real.action, values };
  }

  private settle(
    from: Position,
    imagined: Position | null,
    { position: truth, previous }: Played,
    isGuesswork: boolean,
  ): World {
    const { hidden } = this;
    const inStep = imagined !== null && waitsAlike(imagined, truth);
    let memory = hidden.blend(truth, imagined ?? from, inStep);
    const agrees = inStep && hidden.agrees(memory, imagined);
    const keepsStack = inStep && (agrees || isGuesswork);
    if (inStep && !keepsStack) memory = hidden.blend(truth, imagined, false);
    hidden.shuffle(memory, from.words.length, this.random);

    const frames = keepsStack
      ? imagined.frames
      : imaginedStack(
          this.machine,
          { before: previous?.position.frames ?? [], after: truth.frames, question: truth.question },
          { before: from.frames, after: imagined?.frames ?? [] },
          (value, type) => hidden.standIn(value, type),
        );
    // The options of another's choice may be their hand.
    const keepsQuestion = inStep && (keepsStack || truth.question?.kind !== "action");
    const question = keepsQuestion && deciderIn(truth) !== this.player ? imagined.question : truth.question;
    const isTruth =
      !hidden.exists && agrees && frames.every((frame, index) => isSameFrame(this.machine, frame, truth.frames[index]));
    return {
      position: isTruth ? truth : { ...memory, frames, question, fuel: truth.fuel, together: truth.together },
      agrees,
    };
  }

  private isInAction(position: Position): boolean {
    return (
      position.question?.kind !== "action" ||
      position.frames.some((_, frame) => routineAt(this.machine, position, frame).startsWith("action"))
    );
  }

  private guessed(position: Position, random: Random): Position {
    const { machine } = this;
    machine.load(position);
    machine.answerers = { chance: random, chooser: null };
    machine.start("guess", [this.player]);
    return { ...position, ...this.hidden.blend(position, machine.snapshot(), false) };
  }
}

function waitsAlike(a: Position, b: Position): boolean {
  return (
    a.frames.length === b.frames.length &&
    a.frames.every(({ point }, index) => point === b.frames[index]?.point) &&
    deciderIn(a) === deciderIn(b)
  );
}
