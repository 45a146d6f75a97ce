/**
 * Settles shuffled items, one lot for each.
 *
 * Invariant: each method that takes a site gives false when a lot has paused the machine. All that it had settled is in
 * the position by then, so the same call picks up where it stopped.
 */
import { HEADER } from "../../link/layout";
import { itemAt } from "../../problem";
import { compare, type List } from "../../values/value";
import type { Machine } from "../machine";
import { isSamePile, OWN_STRETCH, type PileRef, type PileStore } from "./store";

export class Stretches {
  constructor(
    private readonly machine: Machine,
    private readonly store: PileStore,
  ) {}

  /** Settles the first so many items. `seers` are about to see them, besides those who see the pile. */
  top(site: number, pile: PileRef, count: number, seers: number = 0): boolean {
    const { store } = this;
    for (let place = store.firstUnsettled(pile); place < count; place = store.firstUnsettled(pile)) {
      const isOwn = store.contents(pile).marks[place] === OWN_STRETCH;
      const isDone = isOwn ? this.settleOwn(site, pile, place, count, seers) : this.settle(site, pile, place, seers);
      if (!isDone) return false;
      if (store.audience(pile) !== 0) this.machine.knowledge.observer?.pile(pile);
    }
    return true;
  }

  /** Settles which items the pile holds, with as few lots as it can, and leaves their order open. */
  contents(site: number, pile: PileRef): boolean {
    while (this.store.hasMarks(pile)) {
      const { items, marks } = this.store.contents(pile);
      const first = marks.findIndex((mark) => mark < OWN_STRETCH);
      if (first < 0) break;
      const stretch = itemAt(marks, first);
      const inside = marks.filter((mark) => mark === stretch).length;
      const outside = this.sharers(stretch)
        .filter((other) => !isSamePile(other, pile))
        .flatMap((other) => this.placesOf(other, stretch).map((place) => [other, place] as const));
      const isTogether = marks.lastIndexOf(stretch) - first + 1 === inside && !marks.includes(OWN_STRETCH);
      if (outside.length === 0 && isTogether)
        this.store.write(pile, { items, marks: marks.map((mark) => (mark === stretch ? OWN_STRETCH : mark)) });
      else if (!this.settle(site, ...((outside.length < inside && outside[0]) || ([pile, first] as const))))
        return false;
    }
    return true;
  }

  /** Settles as much as the pile always keeps settled. */
  restore(site: number, pile: PileRef): boolean {
    const { top, contents } = this.store.settled(pile);
    return this.top(site, pile, top) && (!contents || this.contents(site, pile));
  }

  /** Makes one stretch of a pile whose contents are settled. */
  shuffle(pile: PileRef, items: List): void {
    this.store.write(pile, { items: items.toSorted(compare), marks: items.map(() => OWN_STRETCH) });
  }

  /** Lets the pile's own stretch spread to others. */
  release(pile: PileRef): void {
    const { items, marks } = this.store.contents(pile);
    if (!marks.includes(OWN_STRETCH)) return;
    const taken = new Set(this.spreadable().flatMap((other) => this.store.contents(other).marks));
    let stretch = OWN_STRETCH - 1;
    while (taken.has(stretch)) stretch--;
    this.store.write(pile, { items, marks: marks.map((mark) => (mark === OWN_STRETCH ? stretch : mark)) });
  }

  /** A lot with no line of its own: the log tells of an item when someone sees it. */
  lot(site: number, options: List): number | undefined {
    const { tracer } = this.machine;
    tracer.quiet++;
    const drawn = this.machine.lot(site, options);
    tracer.quiet--;
    return drawn;
  }

  private seenLot(site: number, options: List, audience: number): number | undefined {
    const { machine } = this;
    machine.spend(1 + (options.length >> 1), site);
    const seen = machine.word(HEADER.seen);
    machine.words[HEADER.seen] = audience;
    const drawn = this.lot(site, options);
    machine.words[HEADER.seen] = seen;
    return drawn;
  }

  /** Settles the pile's own stretch, which begins at `start`, down to `end`. */
  private settleOwn(site: number, pile: PileRef, start: number, end: number, seers: number): boolean {
    const { store } = this;
    const { items, marks } = store.contents(pile);
    const stop = marks.lastIndexOf(OWN_STRETCH) + 1;
    const audience = seers | store.audience(pile);
    const settled = items.slice(0, start);
    let options = items.slice(start, stop);
    while (options.length > 0 && settled.length < end) {
      const drawn = this.seenLot(site, options, audience);
      if (drawn === undefined) break;
      settled.push(options[drawn]);
      options = options.toSpliced(drawn, 1);
    }
    store.write(pile, {
      items: settled.concat(options, items.slice(stop)),
      marks: marks.slice().fill(0, start, settled.length),
    });
    return options.length === 0 || settled.length >= end;
  }

  /** Settles one item of a stretch that may be spread over several piles. */
  private settle(site: number, pile: PileRef, place: number, seers: number = 0): boolean {
    const { store } = this;
    const stretch = itemAt(store.contents(pile).marks, place);
    const sharers = this.sharers(stretch);
    const held = sharers.map((each) => store.contents(each));
    const found = held.flatMap(({ items, marks }) => items.filter((_, at) => marks[at] === stretch));
    const options = found.sort(compare);
    const drawn = this.seenLot(site, options, seers | store.audience(pile));
    if (drawn === undefined) return false;

    let next = 0;
    for (const [index, each] of sharers.entries()) {
      const { items, marks } = itemAt(held, index);
      const settling = isSamePile(each, pile) ? place : -1;
      store.write(each, {
        items: items.map((item, at) => {
          if (marks[at] !== stretch) return item;
          if (at === settling) return options[drawn];
          if (next === drawn) next++;
          return options[next++];
        }),
        marks: settling < 0 ? marks : marks.with(settling, 0),
      });
    }
    return true;
  }

  private placesOf(pile: PileRef, stretch: number): number[] {
    return this.store.contents(pile).marks.flatMap((mark, place) => (mark === stretch ? [place] : []));
  }

  private sharers(stretch: number): PileRef[] {
    return this.spreadable().filter((pile) => this.store.contents(pile).marks.includes(stretch));
  }

  private spreadable(): PileRef[] {
    const { store } = this;
    return [null, ...this.machine.pieces.players]
      .flatMap((holder) => store.heldBy(holder))
      .filter((pile) => store.hasMarks(pile));
  }
}
