/**
 * What rules do with piles. Generated code settles what a move needs through `stretches` first, so nothing here pauses.
 *
 * Invariant: what a player is marked as knowing depends only on what that player observed. In a pile that lies face down
 * they follow an item by its place; in another's hand they can't. Guarded by tests/programs/piles.test.ts.
 */
import { itemType } from "../../bundle/types";
import { LIMITS } from "../../limits";
import { EVERYONE } from "../../link/layout";
import { damaged, fault, itemAt, LimitError, problem } from "../../problem";
import { compare, equal, type List, type Value } from "../../values/value";
import { counted } from "../../values/words";
import { PileLog } from "./log";
import { type Contents, isSamePile, NO_MARKS, type PileRef, PileStore } from "./store";
import { Stretches } from "./stretches";

export class Piles extends PileStore {
  readonly stretches: Stretches = new Stretches(this.machine, this);
  readonly log: PileLog = new PileLog(this.machine);

  /** Every read of a pile's items is reported here. With no `count`, their order doesn't matter to it. */
  reads(pile: PileRef, count: number | null): void {
    const audience = this.audience(pile);
    if (audience === EVERYONE) return;
    const knowers = this.knowers(pile);
    // Only someone who knows all of a hand can tell what is on top of it.
    const read = count === null || (count > 0 && this.isHand(pile)) ? knowers : knowers.slice(0, Math.max(0, count));
    this.machine.knowledge.reads(
      read.reduce((all, each) => all & each, EVERYONE),
      pile[1],
    );
  }

  /** The pile that the next deal from this one would shuffle into it, if any. */
  refill(pile: PileRef): PileRef | null {
    const source = this.declaration(pile).pile?.refills;
    if (!source || this.items(pile).length > 0) return null;
    const other: PileRef = [source.index, source.of === "state" ? null : pile[1]];
    return this.items(other).length > 0 ? other : null;
  }

  /** Shuffles a pile. With `from`, that pile's items are taken and shuffled instead. */
  shuffle(site: number, pile: PileRef, from: PileRef | null): void {
    const items = this.items(from ?? pile);
    this.machine.spend(items.length, site);
    if (from) this.change(site, from, { items: [], marks: [] });
    if (from || items.length > 1) this.stretches.shuffle(pile, items);
    this.changed(pile);
    this.log.shuffles(site, from ?? pile, from && pile);
  }

  /** How many to deal at one go. One by one, an unordered pile forgets their order at once. */
  batch(to: PileRef, count: number): number {
    return this.isUnordered(to) ? 1 : count;
  }

  /** How many items from the top must be settled before so many are dealt. */
  toSettle(from: PileRef, to: PileRef, count: number): number {
    return this.settled(from).contents || this.settled(to).contents ? count : 0;
  }

  /** Gives how many items it moved. */
  deal(site: number, from: PileRef, to: PileRef, wanted: number): number {
    const count = Math.min(wanted, this.items(from).length);
    if (count === 0 || isSamePile(from, to)) return count === 0 ? 0 : wanted;
    if (this.firstUnsettled(from) < count) this.stretches.release(from);
    const moved = this.takeOut(site, from, 0, count, this.audience(to));
    this.lay(site, to, { items: moved.items.toReversed(), marks: moved.marks.toReversed() }, false);
    this.log.moves(site, "Dealt", moved, from, ["to", to]);
    return count;
  }

  put(site: number, to: PileRef, item: Value, from: PileRef | null, under: boolean): void {
    const { names } = this.machine;
    const place = from ? this.items(from).indexOf(item) : 0;
    if (from && place < 0)
      throw fault(
        `${names.text(item, itemType(this.declaration(to).type))} is not in ${names.pile(from)}.`,
        this.machine.site(site).at,
        "Test it with `has` first.",
      );
    const moved = from ? this.pick(site, from, place, this.audience(to)) : { items: [item], marks: [0] };
    this.lay(site, to, moved, under);
    this.log.moves(site, "Put", moved, from, [under ? "under" : this.isHand(to) ? "into" : "on", to]);
  }

  add(site: number, pile: PileRef, items: List): void {
    const added = { items, marks: items.map(() => 0) };
    this.lay(site, pile, added, true);
    this.log.moves(site, "Added", added, null, ["to", pile]);
  }

  /** Takes the first such item out of the game, if there is one. */
  take(site: number, pile: PileRef, item: Value): Value {
    const place = this.items(pile).indexOf(item);
    this.uncovers(pile);
    if (place < 0) return undefined;
    const taken = this.pick(site, pile, place, 0);
    this.log.moves(site, "Took", taken, pile, null);
    return taken.items[0];
  }

  set(site: number, pile: PileRef, items: List): void {
    const [old, given] = [this.items(pile), { items, marks: items.map(() => 0) }];
    this.change(site, pile, given);
    if (items.length > 0) this.log.moves(site, "Laid out", given, null, ["as", pile]);
    else if (old.length > 0) this.log.empties(site, pile);
  }

  /** The first so many, which are settled, become known to one player, or to all. Gives them. */
  show(site: number, pile: PileRef, count: number, player: number | null): List {
    const { items, marks } = this.contents(pile);
    const bit = this.log.audienceOf(player);
    this.uncovers(pile);
    const shown = items.slice(0, Math.max(0, count));
    this.change(site, pile, { items, marks: this.learnt(pile, marks, shown, bit) });
    this.log.showsPile(site, pile, shown, player);
    return shown;
  }

  /** Only the player who rearranges a pile knows its new order. */
  rearrange(site: number, pile: PileRef, order: List, player: number): void {
    const { items, marks } = this.contents(pile);
    const bit = 1 << this.machine.pieces.seatOf(player);
    if (order.length < 2) return;
    const isHand = this.isHand(pile);
    this.change(site, pile, {
      items: [...order, ...items.slice(order.length)],
      marks: marks.map((mark, place) => (place < order.length ? bit : isHand ? mark & bit : mark)),
    });
  }

  /** The referee gives a pile other items. A shuffled one stays shuffled, unless they only put it in order. */
  correct(pile: PileRef, items: List): void {
    const held = this.contents(pile);
    const isReordered = equal(held.items.toSorted(compare), items.toSorted(compare));
    if (held.marks.some((mark) => mark < 0) && !isReordered) this.stretches.shuffle(pile, items);
    else this.write(pile, { items, marks: items.map(() => 0) });
    this.restoreAll();
  }

  /** Restores every pile after a change from outside the rules. Chance must be answered in place. */
  restoreAll(): void {
    const { layout, pieces, program } = this.machine;
    const holders = [...layout.kinds.keys()].flatMap((kind) => pieces.members(kind));
    for (const pile of [null, ...new Set(holders)].flatMap((holder) => this.heldBy(holder))) {
      const site = program.pileSites.get(this.declaration(pile));
      if (site === undefined || !this.stretches.restore(site, pile)) throw damaged();
    }
  }

  /** Someone who knew of an item in a hand, and is shown one like it, can't tell whether it is the same. */
  private learnt(pile: PileRef, marks: readonly number[], shown: List, viewers: number): number[] {
    const learnt = marks.map((mark, place) => (place < shown.length ? mark | viewers : mark));
    if (!this.isHand(pile)) return learnt;
    for (const [place, item] of shown.entries())
      this.forgetOne(this.items(pile), learnt, item, viewers & ~itemAt(marks, place), shown.length);
    return learnt;
  }

  /** Each of these viewers knows of one such item fewer, among those from `start` on. */
  private forgetOne(items: List, marks: number[], item: Value, viewers: number, start: number): void {
    let left = viewers;
    for (let place = items.indexOf(item, start); place >= 0 && left !== 0; place = items.indexOf(item, place + 1)) {
      const known = itemAt(marks, place) & left;
      marks[place] = itemAt(marks, place) & ~known;
      left &= ~known;
    }
  }

  /** An item that is picked out by its value is settled by that, though nobody has seen it. */
  private pick(site: number, from: PileRef, place: number, seers: number): Contents {
    const { items, marks } = this.takeOut(site, from, place, 1, seers);
    return { items, marks: marks.map((mark) => Math.max(0, mark)) };
  }

  /** `seers` see the items where they go. Gives the items, marked with who else knows them. */
  private takeOut(site: number, from: PileRef, start: number, count: number, seers: number): Contents {
    const audience = this.audience(from);
    this.uncovers(from);
    if (!this.hasMarks(from)) {
      const held = this.items(from);
      const taken = held.slice(start, start + count);
      this.change(site, from, { items: held.toSpliced(start, count), marks: NO_MARKS });
      return { items: taken, marks: taken.map(() => audience) };
    }
    const { items, marks } = this.contents(from);
    const [taken, left] = [items.slice(start, start + count), items.toSpliced(start, count)];
    const [takenMarks, leftMarks] = [marks.slice(start, start + count), marks.toSpliced(start, count)];
    if (!this.isHand(from)) {
      this.change(site, from, { items: left, marks: leftMarks });
      return { items: taken, marks: takenMarks.map((mark) => (mark < 0 ? mark : mark | audience)) };
    }
    // Whoever knows that a hand holds nothing else knows what leaves it.
    const isAlike = items.every((item) => item === items[0]);
    const followers = seers | (isAlike ? marks.reduce((all, mark) => all & mark) : 0);
    for (const [place, item] of taken.entries())
      this.forgetOne(left, leftMarks, item, followers & ~itemAt(takenMarks, place), 0);
    this.change(site, from, { items: left, marks: leftMarks.map((mark) => mark & followers) });
    return { items: taken, marks: taken.map(() => followers | audience) };
  }

  private lay(site: number, pile: PileRef, laid: Contents, under: boolean): void {
    const [old, audience] = [this.items(pile), this.audience(pile)];
    if (this.isUnordered(pile) && laid.marks.every((mark) => mark >= 0))
      return this.change(site, pile, { items: old.concat(laid.items).sort(compare), marks: NO_MARKS });
    if (!this.hasMarks(pile) && laid.marks.every((mark) => mark >= 0 && (mark & ~audience) === 0))
      return this.change(site, pile, {
        items: under ? old.concat(laid.items) : laid.items.concat(old),
        marks: NO_MARKS,
      });
    const held = this.contents(pile);
    const [upper, lower] = under ? [held, laid] : [laid, held];
    this.change(site, pile, { items: upper.items.concat(lower.items), marks: upper.marks.concat(lower.marks) });
  }

  /** What comes out of a pile rests on all that is in it. */
  private uncovers(pile: PileRef): void {
    const { knowledge, program } = this.machine;
    if (program.secrecy) knowledge.uncovers(this.audience(pile));
  }

  private isUnordered(pile: PileRef): boolean {
    return this.machine.program.settling.isUnordered(this.declaration(pile));
  }

  private change(site: number, pile: PileRef, contents: Contents): void {
    const { machine } = this;
    if (contents.items.length > LIMITS.pileSize)
      throw new LimitError(problem(`A pile holds at most ${counted(LIMITS.pileSize, "item")}.`, machine.site(site).at));
    machine.spend(1 + (contents.items.length >> 1), site);
    const { tracer, together, program } = machine;
    if (!tracer.isOff && pile[1] === null && !together.isRunning && this.audience(pile) === EVERYONE)
      tracer.sweeps = tracer.sweeps.after(program, pile[0], this.items(pile), contents.items);
    this.write(pile, contents);
    this.changed(pile);
  }

  private changed(pile: PileRef): void {
    this.machine.knowledge.observer?.pile(pile);
  }
}
