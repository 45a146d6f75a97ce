/** The log's lines about piles. Each names the items to those who know them all, and tells the others how many. */
import type { Type } from "../../bundle/code";
import { itemType } from "../../bundle/types";
import { EVERYONE, slotOf } from "../../link/layout";
import { itemAt } from "../../problem";
import type { List, Value } from "../../values/value";
import type { Machine } from "../machine";
import type { Contents, PileRef } from "./store";

export class PileLog {
  constructor(private readonly machine: Machine) {}

  shuffles(site: number, pile: PileRef, into: PileRef | null): void {
    if (this.machine.tracer.isOff) return;
    const { names, tracer } = this.machine;
    tracer.cards(site, `Shuffled ${names.pile(pile)}${into ? ` into ${names.pile(into)}` : ""}`, EVERYONE, null);
  }

  empties(site: number, pile: PileRef): void {
    const { names, tracer } = this.machine;
    if (!tracer.isOff && !tracer.settingUp) tracer.cards(site, `Emptied ${names.pile(pile)}`, EVERYONE, null);
  }

  /** The marks of `moved` say who knows each item where it lands. */
  moves(
    site: number,
    verb: string,
    moved: Contents,
    from: PileRef | null,
    to: readonly [string, PileRef] | null,
  ): void {
    const { names, tracer, piles, knowledge } = this.machine;
    const pile = to?.[1] ?? from;
    // Making up the piles is no part of play, though dealing from them is.
    if (tracer.isOff || !pile || moved.items.length === 0 || (tracer.settingUp && !from)) return;
    const way = `${from ? ` from ${names.pile(from)}` : ""}${to ? ` ${to[0]} ${names.pile(to[1])}` : ""}`;
    const sees = to ? piles.audience(to[1]) : 0;
    const knowers = moved.marks.reduce((all, mark) => all & (Math.max(0, mark) | sees), EVERYONE);
    const hidden = `${verb} ${moved.items.length} face down${way}`;
    if (moved.marks.some((mark) => mark < 0)) tracer.cards(site, hidden, EVERYONE, null);
    else tracer.cards(site, `${verb} ${this.listed(moved.items, pile)}${way}`, knowledge.whole(knowers), hidden);
  }

  showsPile(site: number, pile: PileRef, items: List, player: number | null): void {
    const { names, tracer, piles } = this.machine;
    if (tracer.isOff) return;
    const part = items.length < piles.items(pile).length ? "the top of " : "";
    this.shows(site, part + names.pile(pile), this.listed(items, pile), player);
  }

  /** `variable` is the field or state that the value is, if it is one. A piece is shown with its secret fields. */
  showsValue(site: number, value: Value, player: number | null, variable: PileRef | null): void {
    const { machine } = this;
    const { pieces, program, layout } = machine;
    const { type } = machine.site(site);
    this.showsOne(site, value, type, player, variable);
    if (type.kind !== "piece" || typeof value !== "number" || (variable && machine.piles.declaration(variable).secret))
      return;
    for (const index of pieces.layoutOf(value).fields) {
      const [{ secret, pile }, slot] = [itemAt(program.weave.bundle.fields, index), slotOf(layout.fields, index)];
      if (secret && !pile) this.showsOne(site, machine.read(slot, value), slot.type, player, [index, value]);
    }
  }

  audienceOf(player: number | null): number {
    const { knowledge } = this.machine;
    return player === null ? EVERYONE : knowledge.whole(knowledge.bitOf(player));
  }

  private showsOne(site: number, value: Value, type: Type, player: number | null, variable: PileRef | null): void {
    const { names, tracer, knowledge, program } = this.machine;
    const audience = this.audienceOf(player);
    if (variable && program.secrecy) knowledge.glimpse(...variable, audience);
    knowledge.observer?.shown(site, value, audience);
    if (tracer.isOff) return;
    const text = typeof value === "boolean" ? (value ? "yes" : "no") : names.text(value, type);
    this.shows(site, variable ? names.pile(variable) : "", text, player);
  }

  private shows(site: number, subject: string, text: string, player: number | null): void {
    const { names, tracer } = this.machine;
    const who = player === null ? "Everyone" : names.playerName(player);
    const audience = this.audienceOf(player);
    tracer.cards(site, `${who} sees ${subject}${subject ? ": " : ""}${text}`, audience, null);
  }

  private listed(items: List, pile: PileRef): string {
    const { names, piles } = this.machine;
    return names.text(items, { kind: "list", item: itemType(piles.declaration(pile).type) });
  }
}
