/**
 * Plays one move in an imagined world. What the seat observed is given as it was, and the rest is asked of a `Supposer`.
 * The move stops at the first thing that the seat would have observed otherwise.
 */
import type { Site } from "../emit/program";
import { EVERYONE, PIECE, type Slot } from "../link/layout";
import { type ChoiceQuestion, validAnswer } from "../machine/choices";
import type { Answerers, Machine } from "../machine/machine";
import { type Answer, Menu, type Picked } from "../machine/menu";
import type { ActionQuestion } from "../machine/position";
import type { Chance } from "../machine/random";
import { itemAt, RulesError } from "../problem";
import type { Die } from "../values/dice";
import { throwPool } from "../values/roll";
import { asNumber, equal, type List, type Value } from "../values/value";
import { difference, type Mismatch, refused, UNRELATED } from "./difference";
import { type Notebook, Notetaker } from "./notetaker";
import { appearancesOf, type Holder, type Intervention, type Newcomer, type SeenMove, TOPIC } from "./observations";
import { DieOutcomes, ListOutcomes, outcomesOf, type Possibilities, runsOf } from "./outcomes";
import { relocate } from "./relocate";
import { applySettings, UNSEEN_CORRECTION } from "./unseen-corrections";

/** Supplies what the seat didn't observe, and hears what makes the world more or less likely. */
export interface Supposer {
  /** Whether it wants to hear, through `weigh`, how likely each observed answer was. */
  readonly weighs: boolean;
  /** `source` is the same each time that the same place in the rules asks. So many observations have `agreed`. */
  suppose(source: object, outcomes: Possibilities, agreed: number): Value;
  weigh(ways: number, outOf: number): void;
  /** A secret that the seat can't see was read or written, or one was shown to it. */
  touch(how: "read" | "wrote" | "shown", holder: Holder): void;
}

/** A secret that was shown, with the value that it really had. */
export interface ShownSecret {
  readonly slot: Slot;
  readonly holder: number;
  readonly value: Value;
}

/** A disagreement is thrown through the rules. It is no `Error`, since a stack trace would cost more than the move. */
export class Disagreement {
  constructor(
    readonly move: SeenMove,
    /** How many of the move's observations had agreed. */
    readonly agreed: number,
    readonly difference: Mismatch,
    readonly shown: ShownSecret | null = null,
  ) {}
}

/** How an action was found legal without reading anything hidden, which then holds in every world with that context. */
interface PlainlyLegal {
  readonly context: List;
  readonly picked: Picked;
  /** How many things the player might have done instead, at each stage. Null if they weren't counted. */
  readonly ways: readonly number[] | null;
}

const LOOKALIKES = {};
const UNSEEN_ACTION = {};
/** The most answers that the other players are supposed to have given in their rounds of a `together`. */
const MOST_UNSEEN_ANSWERS = 2_000;
const NO_SUPPOSER: Supposer = { weighs: false, suppose: () => undefined, weigh() {}, touch() {} };

export class Replayer implements Chance, Notebook {
  /** How many of the move's observations have agreed so far. */
  private agreed: number = 0;
  readonly seats: number;
  private readonly notetaker: Notetaker;
  private readonly answerers: Answerers;
  private readonly plainlyLegal = new WeakMap<SeenMove, PlainlyLegal>();
  private current: SeenMove | null = null;
  private supposer: Supposer = NO_SUPPOSER;
  private togethersEnded: number = 0;
  private hiddenTouches: number = 0;

  constructor(
    private readonly machine: Machine,
    private readonly seat: number,
  ) {
    this.seats = 1 << seat;
    this.notetaker = new Notetaker(machine, this);
    this.answerers = {
      chance: this,
      chooser: null,
      leavesToPeople: () =>
        this.move.observations[this.agreed]?.about === TOPIC.realDice && machine.knowledge.audience === EVERYONE,
    };
  }

  /** The move's `from` holds the world before it. If it agrees, its `to` holds the world after. */
  play(move: SeenMove, supposer: Supposer): Disagreement | null {
    const { machine, notetaker } = this;
    this.current = move;
    this.supposer = supposer;
    this.agreed = this.togethersEnded = 0;
    machine.answerers = this.answerers;
    machine.knowledge.observer = notetaker;
    try {
      const { cause } = move;
      if (cause.kind === "intervention") this.intervene(cause.intervention);
      else if (cause.kind === "action") notetaker.play(this.action(cause.action));
      else if (cause.kind !== "rounds") notetaker.play(cause.kind === "start" ? null : this.answer());
      if (cause.kind !== "rounds") notetaker.finish();
      for (let asked = 1; !this.observes(EVERYONE); asked++) {
        if (asked > MOST_UNSEEN_ANSWERS) throw this.disagreement(UNRELATED);
        notetaker.play(machine.question?.kind === "action" ? this.unseenAction(machine.question) : this.answer());
        notetaker.finish();
      }
      return this.agreed < move.observations.length ? this.disagreement(UNRELATED) : null;
    } catch (error) {
      notetaker.reset();
      machine.tracer.restore(null);
      if (error instanceof Disagreement) return error;
      if (error instanceof RulesError) return this.disagreement(UNRELATED);
      throw error;
    } finally {
      machine.knowledge.observer = null;
    }
  }

  // Chance.

  face(die: Die, site: Site): number {
    return asNumber(this.settle(this.notetaker.audience, site, new DieOutcomes(die)));
  }

  lot(options: List, site: Site): number {
    const { audience } = this.notetaker;
    const value = this.observes(audience)
      ? this.drawnOpenly(options, site)
      : this.suppose(site, new ListOutcomes(options));
    const copies = runsOf(options, value);
    if (copies[0] === copies.at(-1)) return itemAt(copies, 0);
    const runs = [...new Set(copies)];
    const outcomes = new ListOutcomes(copies.map((start) => runs.indexOf(start)));
    return itemAt(runs, asNumber(this.settle(audience, site.at, outcomes)));
  }

  // What the notetaker writes.

  observe(audience: number, about: object, holder: Holder, value: Value): void {
    if (!this.observes(audience)) return;
    const observed = this.expected(about, holder);
    if (!equal(observed, value)) throw this.disagreement(difference(observed, value, false));
    this.agreed++;
  }

  observeVariable(audience: number, slot: Slot, holder: Holder, value: Value, isShown: boolean): void {
    if (!this.observes(audience)) return;
    const observed = this.expected(slot, holder);
    if (!equal(observed, value)) {
      const shown = isShown && holder !== null && holder >= 0 ? { slot, holder, value: observed } : null;
      throw this.disagreement(difference(observed, value, slot.type.kind === "int"), shown);
    }
    if (isShown) this.supposer.touch("shown", holder);
    this.agreed++;
  }

  touch(how: "read" | "wrote", holder: Holder, audience: number): void {
    if (audience & this.seats) return;
    this.hiddenTouches++;
    this.supposer.touch(how, holder);
  }

  /** Gives each new piece the address and number of one that looks the same in the real game. */
  meet(seenBy: (seat: number) => Newcomer[]): void {
    const { machine } = this;
    if (!this.observes(EVERYONE)) return;
    const imagined = seenBy(this.seat);
    this.observe(this.seats, TOPIC.newcomers, null, appearancesOf(imagined));
    const unmatched = new Map<string, Newcomer[]>();
    for (const real of this.move.newcomers) unmatched.get(real.key)?.push(real) ?? unmatched.set(real.key, [real]);
    const moves = new Map<number, number>();
    for (const { piece, key } of imagined) {
      const alike = unmatched.get(key) ?? [];
      const addresses = alike.map((newcomer) => newcomer.piece);
      const address = alike.length > 1 ? this.suppose(LOOKALIKES, new ListOutcomes(addresses)) : addresses[0];
      const twin = itemAt(alike.splice(addresses.indexOf(asNumber(address)), 1), 0);
      if (addresses.length > 1) this.supposer.touch("wrote", twin.piece);
      machine.words[piece + PIECE.serial] = twin.serial;
      machine.words[piece + PIECE.origin] = twin.origin;
      if (twin.piece !== piece) moves.set(piece, twin.piece);
    }
    if (moves.size > 0) relocate(machine, moves);
  }

  release(): void {
    this.togethersEnded++;
  }

  wantsOptions(): boolean {
    return this.move.observations[this.agreed]?.about === TOPIC.ownOptions;
  }

  private get move(): SeenMove {
    if (!this.current) throw new Error("No move is being replayed.");
    return this.current;
  }

  private observes(audience: number): boolean {
    const { waitsAfter } = this.move;
    const waits = waitsAfter !== null && this.togethersEnded >= waitsAfter;
    return (audience & this.seats & (waits ? this.notetaker.present : EVERYONE)) !== 0;
  }

  private intervene(intervention: Intervention): void {
    const { machine, notetaker } = this;
    const chooser = (choice: ChoiceQuestion): Value => choice.usually ?? this.suppose(choice.site, outcomesOf(choice));
    machine.answerers = { chance: this, chooser };
    notetaker.unannounced(() => {
      intervention.redo(this.move.from, machine, this.seat);
      if (!(intervention.audience & this.seats))
        applySettings(machine, this.seat, this.suppose(UNSEEN_CORRECTION, UNSEEN_CORRECTION));
    });
    machine.answerers = this.answerers;
    if (machine.question?.kind === "action") notetaker.play({ value: intervention.resumption });
  }

  private answer(): Answer {
    const { question } = this.machine;
    if (question?.kind === "roll") return { value: throwPool(question.pool, (die) => this.face(die, question.site)) };
    if (!question || !("prompt" in question)) throw this.disagreement(UNRELATED);
    const value = this.settle(
      question.audience,
      question.site,
      outcomesOf(question),
      this.isOwn(question) && !question.isFaceDown,
    );
    return { value: validAnswer(question, value) };
  }

  private action(observed: number): Picked {
    const { machine, move, supposer } = this;
    const { question } = machine;
    if (question?.kind !== "action") throw this.disagreement(UNRELATED);
    const weighs = supposer.weighs && !this.isOwn(question);
    const known = this.plainlyLegal.get(move);
    if (known && (known.ways || !weighs) && equal(known.context, [question.turn, question.context])) {
      if (weighs) for (const ways of known.ways ?? []) supposer.weigh(1, ways);
      this.agreed += known.picked.values.length;
      return known.picked;
    }
    const touches = this.hiddenTouches;
    const ways: number[] | null = weighs ? [] : null;
    const picked = this.checked(question, observed, ways);
    if (this.hiddenTouches === touches)
      this.plainlyLegal.set(move, { context: [question.turn, question.context], picked, ways });
    return picked;
  }

  /** With `ways`, it counts what else the player could have picked, as one who picks evenly at each stage. */
  private checked(question: ActionQuestion, observed: number, ways: number[] | null): Picked {
    const { machine, supposer } = this;
    const menu = new Menu(machine, question);
    const action = menu.actions.includes(observed) ? observed : menu.named(menu.declaration(observed).name);
    if (action === undefined) throw this.disagreement(UNRELATED);
    const count = (alternatives: number): void => {
      ways?.push(alternatives);
      if (ways) supposer.weigh(1, alternatives);
    };
    if (ways) count(Math.max(1, menu.actions.filter((other) => menu.allows(other)).length));
    const values: Value[] = [];
    const { parameters } = menu.declaration(observed);
    if (parameters.length !== menu.declaration(action).parameters.length) throw this.disagreement(UNRELATED);
    for (const parameter of parameters) {
      const next = this.move.observations[this.agreed];
      const isSeen = next !== undefined && next.about === parameter;
      if (menu.isFaceDown(action, values)) {
        const items = menu.copies(action, values).filter((item) => menu.allows(action, [...values, item]));
        if (items.length === 0) throw this.disagreement(UNRELATED);
        if (isSeen && !items.some((item) => equal(item, next.value)))
          throw this.disagreement({ ...UNRELATED, wanted: [next.value] });
        values.push(this.settle(isSeen ? EVERYONE : 0, parameter, new ListOutcomes(items)));
        continue;
      }
      const options = isSeen && !ways ? menu.options(action, values) : menu.openOptions(action, values);
      if (isSeen && !options.some((option) => equal(option, next.value))) {
        const isOnOffer = ways && menu.options(action, values).some((option) => equal(option, next.value));
        throw this.disagreement(isOnOffer ? refused(menu, action, values) : { ...UNRELATED, wanted: [next.value] });
      }
      if (options.length === 0) throw this.disagreement(refused(menu, action, values));
      if (isSeen) {
        count(options.length);
        this.agreed++;
      }
      values.push(isSeen ? next.value : this.suppose(parameter, new ListOutcomes(options)));
    }
    if (!menu.allows(action, values)) throw this.disagreement(refused(menu, action, values.slice(0, -1)));
    return { action, values };
  }

  private unseenAction(question: ActionQuestion): Picked {
    const menu = new Menu(this.machine, question);
    const legal = menu.actions.filter((each) => menu.allows(each));
    const action = asNumber(this.suppose(UNSEEN_ACTION, new ListOutcomes(legal)));
    const values: Value[] = [];
    for (const parameter of menu.declaration(action).parameters)
      values.push(this.suppose(parameter, new ListOutcomes(menu.openOptions(action, values))));
    return { action, values };
  }

  private isOwn({ player }: ChoiceQuestion | ActionQuestion): boolean {
    return this.machine.pieces.seatOf(player) === this.seat;
  }

  /** The seat's own answers are as likely in one world as in another. */
  private settle(audience: number, source: object, outcomes: Possibilities, isOwn: boolean = false): Value {
    if (!this.observes(audience)) return this.suppose(source, outcomes);
    const value = this.expected(source, null);
    const ways = outcomes.waysTo(value);
    // A card that can't be drawn here may have gone somewhere else in this world.
    if (ways === 0) {
      const toCome = this.move.observations.slice(this.agreed).filter(({ about }) => about === source);
      throw this.disagreement({
        ...UNRELATED,
        wanted: [value],
        unwanted: [value],
        reserved: toCome.map((draw) => draw.value),
      });
    }
    if (this.supposer.weighs && !isOwn) this.supposer.weigh(ways, outcomes.ways);
    this.agreed++;
    return value;
  }

  /** Of several new pieces that look alike, the seat can't tell which was drawn. */
  private drawnOpenly(options: List, site: Site): Value {
    const disguises = options.map((option) => this.notetaker.disguised(option, site.type));
    const seen = this.settle(this.seats, site, new ListOutcomes(disguises));
    const alike = options.filter((_, index) => equal(disguises[index], seen));
    return alike.every((option) => equal(option, alike[0])) ? alike[0] : this.suppose(site, new ListOutcomes(alike));
  }

  private suppose(source: object, outcomes: Possibilities): Value {
    this.hiddenTouches++;
    return this.supposer.suppose(source, outcomes, this.agreed);
  }

  /** The value of the next observation, which must be about this. */
  private expected(about: object, holder: Holder): Value {
    const next = this.move.observations[this.agreed];
    if (next?.about === about && next.holder === holder) return next.value;
    const isElsewhere = next?.about === about;
    throw this.disagreement(isElsewhere ? { ...UNRELATED, wanted: [next.holder], unwanted: [holder] } : UNRELATED);
  }

  private disagreement(
    { wanted, unwanted, reserved = [], gap }: Mismatch,
    shown: ShownSecret | null = null,
  ): Disagreement {
    const real = (values: List): List => this.notetaker.undisguised(values);
    const clues = { wanted: real(wanted), unwanted: real(unwanted), reserved: real(reserved), gap };
    return new Disagreement(this.move, this.agreed, clues, shown);
  }
}
