/**
 * Turns a move into observations. The real game and every imagined one use it alike, so that their notes can be compared.
 *
 * Invariant: a note says no more than its audience could tell. So the order in which pieces with secrets were made is
 * left out, and so are the steps of the setup. Guarded by tests/properties/beliefs.slow.test.ts.
 */
import { isFixture } from "../bundle/bundle";
import type { Type } from "../bundle/code";
import { required } from "../bundle/types";
import { EVERYONE, PIECE, type Slot, slotOf, variableSlot } from "../link/layout";
import type { ChoiceQuestion } from "../machine/choices";
import type { Observer } from "../machine/knowledge";
import type { Machine } from "../machine/machine";
import type { Answer } from "../machine/menu";
import type { PileRef } from "../machine/piles/store";
import type { ActionQuestion } from "../machine/position";
import { itemAt } from "../problem";
import { contentKey, equal, isList, type List, type Value } from "../values/value";
import { advance, isSettingUp } from "./history";
import { type Holder, type Newcomer, TOPIC } from "./observations";
import { ownOptions } from "./own-options";
import { bitsOf, PileViews } from "./pile-views";
import { everyPiece } from "./relocate";

export interface Notebook {
  /** A bit for each seat whose observations it keeps. */
  readonly seats: number;
  observe(audience: number, about: object, holder: Holder, value: Value): void;
  /** With `isShown`, it is a secret that had this value already, and has just come into view. */
  observeVariable(audience: number, slot: Slot, holder: Holder, value: Value, isShown: boolean): void;
  /** A secret was read or written. It says what a later disagreement may rest on, and is no observation. */
  touch(how: "read" | "wrote", holder: Holder, audience: number): void;
  /** Pieces were made in an order that may be hidden. `seenBy` lists them for a seat, in the order of their numbers. */
  meet(seenBy: (seat: number) => Newcomer[]): void;
  /** A `together` has ended, and all that it held back is now observed. */
  release(): void;
  /** Whether the options of the player who is now asked are worth noting. */
  wantsOptions(question: ActionQuestion): boolean;
}

const NONE_NEW = Number.POSITIVE_INFINITY;

export class Notetaker implements Observer {
  private readonly hasCovertKinds: boolean;
  private readonly piles: PileViews;
  /** Pieces from this address on were made in this move. */
  private firstNew: number = NONE_NEW;
  private made: number[] = [];
  private changedHands: Holder = null;
  private notesChanges: boolean = true;
  private notesEverything: boolean = false;
  private isUnannounced: boolean = false;
  private isSummingUp: boolean = false;
  private presentAtStart: number = EVERYONE;

  constructor(
    private readonly machine: Machine,
    private readonly notebook: Notebook,
  ) {
    this.piles = new PileViews(machine);
    this.hasCovertKinds = machine.layout.kinds.some(({ hasSecrets }, kind) => hasSecrets && !isFixture(kind));
  }

  /** Forgets a move that was cut short. */
  reset(): void {
    this.firstNew = NONE_NEW;
    if (this.made.length > 0) this.made = [];
    this.changedHands = null;
    this.notesChanges = true;
    this.notesEverything = this.isUnannounced = this.isSummingUp = false;
  }

  /** Who needn't wait to observe what happens now. In a `together` it is the round's player, and whoever is asked. */
  get present(): number {
    const { together, question, knowledge } = this.machine;
    const { round } = together;
    if (round === null) return EVERYONE;
    // What a move has left behind belongs to the round in which it was made, and not to the one that has just begun.
    if (this.isSummingUp) return this.presentAtStart;
    return question && "player" in question ? round | knowledge.bitOf(question.player) : round;
  }

  /** Who observes the roll or draw that is being made. */
  get audience(): number {
    return this.isUnannounced ? 0 : this.machine.knowledge.audience;
  }

  play(answer: Answer | null, afterSetup?: () => void): void {
    const { machine } = this;
    this.piles.begin();
    this.presentAtStart = answer === null ? EVERYONE : this.present;
    this.firstNew = Math.min(this.firstNew, machine.wordCount);
    if (answer !== null && !isSettingUp(machine)) return advance(machine, answer);
    this.notesChanges = false;
    this.notesEverything = true;
    advance(machine, answer, () => {
      this.notesChanges = true;
      afterSetup?.();
    });
  }

  /** Does something of which the players see only the result. */
  unannounced<Result>(work: () => Result): Result {
    this.notesChanges = false;
    this.notesEverything = this.isUnannounced = true;
    this.piles.begin();
    const result = work();
    this.notesChanges = true;
    this.isUnannounced = false;
    this.made = [];
    return result;
  }

  /** Notes what can be seen now that the move has come to rest. */
  finish(): void {
    const { made, notebook } = this;
    const { numbers, pieces } = this.machine;
    this.noteNewOwner();
    this.isSummingUp = true;
    const mayTell = (piece: number): boolean =>
      this.isCovert(piece) || (this.notesEverything && pieces.kindOf(piece) !== pieces.kindOf(itemAt(made, 0)));
    const hidesOrder = made.length > 1 && made.some(mayTell);
    if (hidesOrder) notebook.meet((seat) => this.newcomers(seat));
    else for (const piece of made) numbers.keep(piece);
    this.firstNew = NONE_NEW;
    if (hidesOrder || this.notesEverything) this.noteEverything();
    else {
      for (const piece of made) this.noteVariables(piece);
      for (const { pile, bit, items } of this.piles.changesFromOutside(notebook.seats)) this.notePile(pile, bit, items);
    }
    this.isSummingUp = false;
    this.noteQuestion();
    this.reset();
  }

  /** A value without what nobody can tell from it: which new piece is which, and the order of face-down ones. */
  disguised(value: Value, declared: Type): Value {
    if (typeof value === "number")
      return value >= this.firstNew && required(declared).kind === "piece" ? this.alias(value) : value;
    if (!isList(value) || value.length === 0) return value;
    const type = required(declared);
    if (!("item" in type) || !holdsPieces(type.item)) return value;
    const items = this.made.length > 0 ? value.map((item) => this.disguised(item, type.item)) : value;
    return this.hasCovertKinds && type.kind === "list" ? this.inPublicOrder(items) : items;
  }

  /** The values, and the new pieces that they may be disguises of. */
  undisguised(values: List): List {
    if (this.made.length === 0 || !values.some((value) => typeof value === "number" && value < 0)) return values;
    return [...this.made.filter((piece) => !this.isCovert(piece) && values.includes(this.alias(piece))), ...values];
  }

  // What the machine tells.

  wrote(index: number, holder: Holder, old: Value, next: Value, audience: number): void {
    const { machine, notebook } = this;
    this.noteNewOwner();
    if (audience !== EVERYONE) notebook.touch("wrote", holder, audience);
    if (!this.notesChanges || equal(old, next)) return;
    const slot = variableSlot(machine.layout, index, holder);
    notebook.observeVariable(audience, slot, this.aliasOf(holder), this.disguised(next, slot.type), false);
    if (holder !== null && slot === machine.pieces.layoutOf(holder).owner) this.changedHands = holder;
  }

  read(holder: Holder, audience: number): void {
    this.notebook.touch("read", holder, audience);
  }

  said(index: number, parts: List): void {
    const site = this.machine.site(index);
    const told = parts.map((part, place) => this.disguised(part, itemAt(site.types, place)));
    this.notebook.observe(EVERYONE, site, null, told);
  }

  piece(what: "spawn" | "remove" | "audience", piece: number): void {
    const { notebook } = this;
    if (what === "spawn") {
      this.made.push(piece);
      if (this.isCovert(piece)) notebook.touch("wrote", piece, this.machine.pieces.audience(piece));
    }
    if (!this.notesChanges) return;
    if (what === "audience") this.noteSecrets(piece);
    else notebook.observe(EVERYONE, what === "spawn" ? TOPIC.arrival : TOPIC.removal, this.aliasOf(piece), null);
  }

  pile(pile: PileRef): void {
    const audience = this.machine.piles.audience(pile);
    this.notebook.touch("wrote", pile[1], audience);
    const items = this.piles.newItems(pile);
    if (this.notesChanges && items !== undefined && audience & this.notebook.seats)
      this.notePile(pile, audience, items);
  }

  shown(index: number, value: Value, audience: number): void {
    const site = this.machine.site(index);
    this.notebook.observe(audience, site, null, this.disguised(value, site.type));
  }

  endsTogether(): void {
    this.presentAtStart = EVERYONE;
    this.notebook.release();
  }

  /** A write is told before it is made, so what a new owner gets to see is noted with the next. */
  private noteNewOwner(): void {
    const piece = this.changedHands;
    this.changedHands = null;
    if (piece !== null) this.noteSecrets(piece);
  }

  private notePile([index, holder]: PileRef, audience: number, items: Value): void {
    const slot = variableSlot(this.machine.layout, index, holder);
    this.notebook.observeVariable(audience, slot, this.aliasOf(holder), this.disguised(items, slot.type), false);
  }

  private noteSecrets(piece: number): void {
    const { pieces, program } = this.machine;
    for (const index of pieces.layoutOf(piece).fields)
      if (itemAt(program.weave.bundle.fields, index).secret) this.noteVariable(index, piece, true);
  }

  private noteVariable(index: number, holder: Holder, isShown: boolean): void {
    const { machine, notebook } = this;
    const slot = variableSlot(machine.layout, index, holder);
    const note = (audience: number, value: Value): void =>
      notebook.observeVariable(
        audience,
        slot,
        this.aliasOf(holder),
        this.disguised(value, slot.type),
        isShown && !slot.marks,
      );
    if (!slot.marks) return note(this.audienceOf(index, holder), machine.read(slot, holder));
    for (const bit of bitsOf(notebook.seats)) note(bit, machine.piles.seen([index, holder], bit));
  }

  private noteEverything(): void {
    const { machine } = this;
    this.noteVariables(null);
    for (const piece of everyPiece(machine)) this.noteVariables(piece);
  }

  private noteVariables(holder: Holder): void {
    const { machine, notebook } = this;
    const { layout, pieces } = machine;
    if (holder !== null && pieces.isRemoved(holder)) return notebook.observe(EVERYONE, TOPIC.removal, holder, null);
    for (const index of holder === null ? layout.states.keys() : pieces.layoutOf(holder).fields)
      this.noteVariable(index, holder, false);
  }

  private noteQuestion(): void {
    const { machine, notebook } = this;
    const { question } = machine;
    if (question?.kind === "roll") return notebook.observe(EVERYONE, TOPIC.realDice, null, null);
    if (!question || !("player" in question)) return notebook.observe(EVERYONE, TOPIC.whoIsAsked, null, null);
    // Whoever saw the move sees who is asked next, though that may be in another's round.
    this.isSummingUp = (this.presentAtStart & ~this.present) !== 0;
    notebook.observe(EVERYONE, TOPIC.whoIsAsked, null, question.player);
    this.isSummingUp = false;
    const asked = 1 << machine.pieces.seatOf(question.player);
    if (question.kind !== "action") return notebook.observe(asked, question.site, null, this.asShown(question));
    const known = question.context.map((value, place) =>
      (question.audiences?.[place] ?? EVERYONE) & asked ? value : null,
    );
    notebook.observe(asked, TOPIC.ownTurn, null, [question.turn, ...known]);
    if (notebook.wantsOptions(question)) notebook.observe(asked, TOPIC.ownOptions, null, ownOptions(machine, question));
  }

  private asShown(choice: ChoiceQuestion): List {
    const { prompt, options, optionType, isFaceDown } = choice;
    const amount = choice.kind === "some" ? choice.sizes : choice.kind === "share" ? choice.points : null;
    return [prompt, amount, isFaceDown ? options.length : this.disguised(options, { kind: "list", item: optionType })];
  }

  private newcomers(seat: number): Newcomer[] {
    const { machine } = this;
    const { pieces, numbers, layout } = machine;
    const appearanceOf = (piece: number): List => {
      const fields = pieces.layoutOf(piece).fields.map((index) => {
        const slot = slotOf(layout.fields, index);
        if (slot.marks) return this.disguised(machine.piles.seen([index, piece], 1 << seat), slot.type);
        const isSeen = !pieces.isRemoved(piece) && (this.audienceOf(index, piece) & (1 << seat)) !== 0;
        return isSeen ? this.disguised(machine.read(slot, piece), slot.type) : null;
      });
      return [this.alias(piece), machine.word(piece + PIECE.seenBy), ...fields];
    };
    return this.made
      .toSorted((a, b) => pieces.kindOf(a) - pieces.kindOf(b) || numbers.of(a) - numbers.of(b))
      .map((piece) => {
        const [serial, origin] = [machine.word(piece + PIECE.serial), machine.word(piece + PIECE.origin)];
        const appearance = appearanceOf(piece);
        return { piece, serial, origin, appearance, key: contentKey(appearance) };
      });
  }

  private audienceOf(index: number, holder: Holder): number {
    return this.machine.knowledge.seersOfVariable(index, holder);
  }

  /** Whether it is one of the pieces whose numbers are shuffled. */
  private isCovert(piece: number): boolean {
    const { pieces } = this.machine;
    return pieces.layoutOf(piece).hasSecrets && !isFixture(pieces.kindOf(piece));
  }

  private aliasOf(holder: Holder): Holder {
    return holder !== null && holder >= this.firstNew ? this.alias(holder) : holder;
  }

  /** A negative number that stands for a new piece: its kind, and its number unless that is still to be shuffled. */
  private alias(piece: number): number {
    const { machine } = this;
    const kind = machine.pieces.kindOf(piece);
    if (isFixture(kind)) return piece;
    const number = this.isCovert(piece) ? 0 : machine.word(piece + PIECE.serial);
    return -2 - kind - number * machine.layout.kinds.length;
  }

  /** Face-down pieces change places among themselves, to stand by their numbers. */
  private inPublicOrder(items: List): List {
    const { pieces, numbers } = this.machine;
    const isFaceDown = (item: Value): item is number =>
      typeof item === "number" && item >= 0 && item < this.firstNew && this.isCovert(item) && !pieces.revealed(item);
    const faceDown = items.filter(isFaceDown);
    if (faceDown.length < 2) return items;
    faceDown.sort((a, b) => pieces.kindOf(b) - pieces.kindOf(a) || numbers.of(b) - numbers.of(a));
    return items.map((item) => (isFaceDown(item) ? faceDown.pop() : item));
  }
}

function holdsPieces(declared: Type): boolean {
  const type = required(declared);
  return type.kind === "piece" || ("item" in type && holdsPieces(type.item));
}
