/** Puts what the rules do into the words of the log. Generated code knows it as `T`. */

import { CELL_KIND, EDGE_KIND, PLAYER_KIND } from "../bundle/bundle";
import type { Type } from "../bundle/code";
import { PLAYER, required, TEXT } from "../bundle/types";
import { PLAIN_SITE, type Site, START } from "../emit/program";
import { EVERYONE, HEADER, slotOf } from "../link/layout";
import { itemAt } from "../problem";
import type { Pool } from "../values/dice";
import { type Roll, ThrownRoll } from "../values/roll";
import { equal, isList, type List, type Value } from "../values/value";
import { capitalised, labelOf, listed, spaced } from "../values/words";
import type { ChoiceQuestion } from "./choices";
import { type NamedPick, orderOf } from "./headings";
import { LogBook, worded } from "./log-book";
import type { DieView } from "./log-line";
import { sentenceFor, type Taken } from "./sentences";
import { compose, figure, type Phrase } from "./wording";

export class Tracer extends LogBook {
  // Headings. Each gives the level to `leave` back to.

  phase(index: number, values: List): number {
    const site = this.machine.site(index);
    const title = labelOf(site.name);
    const { control } = this.machine.knowledge;
    if (!this.isOff) {
      const otherwise = { text: title, at: site.at, audience: control };
      this.write(site, "phase", [title, ...this.parameters(site, values)], { otherwise });
    }
    return this.enter({ at: site.at, phase: title, audience: control });
  }

  turn(index: number, player: number): number {
    const site = this.machine.site(index);
    const { knowledge } = this.machine;
    const audience = knowledge.whole(knowledge.control | knowledge.bitOf(player));
    const at = audience === EVERYONE ? site.at : this.openPlace;
    if (!this.isOff) {
      const otherwise = { text: `${this.nameOf(player)} · turn`, at, audience: EVERYONE };
      this.write(site, "turn", `${this.nameOf(player)} · ${spaced(site.name)}`, { player, audience, otherwise });
    }
    return this.enter({ at, phase: null, audience: EVERYONE });
  }

  /** `actor` is the piece whose turn it is. `audiences` are its own and then those of the values. `taken` comes with an action that has a sentence of its own. */
  action(
    index: number,
    player: number,
    actor: number | null,
    values: List,
    audiences: readonly number[] = [],
    taken?: Taken,
  ): number {
    const site = this.machine.site(index);
    if (!this.isOff) {
      const [ofActor = EVERYONE, ...ofValues] = audiences.map((audience) => this.machine.knowledge.whole(audience));
      // A reaction's turn may be about the piece that is reacted to.
      const isTheirs = actor !== null && ofActor === EVERYONE && [null, player].includes(this.openOwnerOf(actor));
      const heading = (shown: List): Phrase => [
        `${this.nameOf(player)}: `,
        ...orderOf(site.name, isTheirs ? this.nameOf(actor) : null, this.picks(site, shown, player)),
      ];
      const open = values.map((value, slot) => ((ofValues[slot] ?? EVERYONE) === EVERYONE ? value : false));
      const audience = ofValues.reduce((a, b) => a & b, EVERYONE);
      const told = (readers: number, shown: List): Phrase => {
        const sentence = taken && sentenceFor(this.machine, taken, readers);
        return sentence ? [sentence] : heading(shown);
      };
      const otherwise =
        audience === EVERYONE ? null : { text: worded(told(EVERYONE, open)).text, at: site.at, audience: EVERYONE };
      this.write(site, "action", told(audience, values), { player, audience, otherwise });
    }
    return this.enter({ at: site.at, phase: null, audience: EVERYONE });
  }

  // The story.

  say(index: number, parts: List): void {
    if (this.isOff) return;
    const site = this.machine.site(index);
    const { audience, control } = this.machine.knowledge;
    this.observed(
      site,
      "say",
      this.wording.sentence(parts, site.types),
      EVERYONE,
      this.looking > 0 ? audience : control,
    );
  }

  /** A rule has made a text, whose numbers may yet be told. */
  composes(index: number, parts: List): void {
    if (!this.isOff) this.wording.remember(parts, this.machine.site(index).types);
  }

  /** A line about piles, or about what is shown. Everyone outside its audience reads `counted`, if it is given. */
  cards(index: number, text: string, audience: number, counted: string | null): void {
    const site = this.machine.site(index);
    const at = this.machine.knowledge.control === EVERYONE ? site.at : this.openPlace;
    const otherwise = counted === null ? null : { text: counted, at, audience: EVERYONE };
    this.write({ ...site, at }, "cards", text, { audience, otherwise });
  }

  /** Something that happened at the table, outside the rules. */
  remark(text: string, audience: number = EVERYONE): void {
    this.write({ ...PLAIN_SITE, at: START }, "remark", text, { audience });
  }

  rolls(index: number, pool: Pool, roll: Roll, again: boolean): void {
    if (this.isOff || !(roll instanceof ThrownRoll) || (again && pool.size === 0)) return;
    const site = this.machine.site(index);
    const thrown = [...roll.dropped, ...roll.dice()].sort((a, b) => a.place - b.place);
    const dropped = new Set(roll.dropped);
    const dice = thrown.map(
      (rolled): DieView => ({ die: rolled.die.name, face: rolled.value, dropped: dropped.has(rolled) }),
    );
    const faces = listed(dice.map(({ face, dropped }) => (dropped ? `${face} (dropped)` : `${face}`))) || "nothing";
    const hasTotal = !again && site.isTotalled && (dice.length !== 1 || pool.modifier !== 0);
    const outcome = hasTotal ? [`${faces}, making `, figure(`${roll.total()}`, 0)] : [figure(faces, 0)];
    this.write(site, "roll", [`${again ? "Rerolled" : "Rolled"} ${pool.key}: `, ...outcome], { dice, pool: pool.key });
  }

  draws(index: number, options: List, drawn: number): void {
    if (this.isOff || options.length < 2) return;
    const site = this.machine.site(index);
    const text = ["Drawn by lot: ", this.wording.quote(options[drawn], site.type, 0)];
    this.write(site, "roll", text);
  }

  chooses(choice: ChoiceQuestion, answer: Value): void {
    if (this.isOff) return;
    const { site, player, prompt, options, optionType } = choice;
    const { names } = this.machine;
    const shares =
      choice.kind === "share" && isList(answer)
        ? options.map((option, index) => `${answer[index]} to ${names.text(option, optionType)}`)
        : null;
    const given = shares
      ? listed(shares)
      : typeof answer === "boolean"
        ? answer
          ? "yes"
          : "no"
        : this.wording.quote(answer, site.type, 0);
    const asked = prompt.trim() === "" ? [] : [this.wording.quote(capitalised(prompt), TEXT, 1), " "];
    const { knowledge } = this.machine;
    const whose = [...asked, `${this.nameOf(player)}: `];
    const text = compose([...whose, choice.isFaceDown ? "face down" : given]).text;
    const otherwise = { text, at: this.openPlace, audience: knowledge.bitOf(player) };
    this.write(site, "choice", [...whose, given], { player, audience: choice.audience & knowledge.control, otherwise });
  }

  ends(index: number, winners: readonly number[]): void {
    if (!this.enabled) return;
    const { machine } = this;
    const ending = machine.program.weave.bundle.endings[machine.word(HEADER.ending)];
    const result =
      winners.length > 0
        ? `is won by ${listed(winners.map((player) => this.nameOf(player)))}`
        : machine.isLost
          ? "is lost"
          : "is a tie";
    this.leave(0);
    const text = `The game ${result}${ending ? `: ${spaced(ending.name)}` : ""}.`;
    this.write(machine.site(index), "outcome", text, { audience: EVERYONE });
  }

  // How it came about.

  update(index: number, variable: number, piece: number | null, old: Value, next: Value): void {
    const site = this.machine.site(index);
    if (this.isOff || this.settingUp || equal(old, next)) return;
    const subject = piece === null ? labelOf(site.name) : `${this.nameOf(piece)}, ${spaced(site.name)}`;
    const audience = this.machine.knowledge.seersOfVariable(variable, piece);
    const whole = [`${subject}: `, ...this.change(site.type, old, next)];
    const type = required(site.type);
    if (type.kind === "map" && isList(old) && isList(next)) {
      const [row, other] = [...next.keys()].filter((key) => !equal(old[key], next[key]));
      if (row !== undefined && other === undefined) {
        const entry = [
          `${subject}, ${this.machine.names.row(type.table, row)}: `,
          ...this.change(type.item, old[row], next[row]),
        ];
        return this.changed(site, entry, audience, piece);
      }
    }
    this.changed(site, whole, audience, piece);
  }

  spawns(index: number, piece: number): void {
    if (!this.enabled) return;
    const { pieces, names } = this.machine;
    if (!pieces.layoutOf(piece).hasSecrets) return this.event(index, piece, "comes into play");
    // Naming it now would give it its number in order.
    const text = `Another ${spaced(names.kindName(piece)).toLowerCase()} comes into play`;
    if (!this.isOff && !this.settingUp) this.changed(this.machine.site(index), [text], EVERYONE, null);
  }

  removes(index: number, piece: number): void {
    this.event(index, piece, "leaves play");
  }

  /** `before` is who saw each of the piece's fields until now. Their values are told, since it may soon be hidden or gone. */
  reveals(index: number, piece: number, to: number | null, before: readonly number[]): void {
    if (this.isOff || this.settingUp) return;
    const { knowledge, layout, pieces, program } = this.machine;
    const [site, name] = [this.machine.site(index), this.nameOf(piece)];
    const witnesses = to === null ? EVERYONE : knowledge.whole(knowledge.control | knowledge.bitOf(to));
    this.changed(site, [`${name} is revealed${to === null ? "" : ` to ${this.nameOf(to)}`}`], witnesses, piece);
    for (const [place, field] of pieces.layoutOf(piece).fields.entries()) {
      const declared = itemAt(program.weave.bundle.fields, field);
      const seers = knowledge.seersOfVariable(field, piece);
      const value = this.machine.read(slotOf(layout.fields, field), piece);
      if (seers === before[place] || value === null || declared.name === "name") continue;
      const text = typeof value === "boolean" ? (value ? "yes" : "no") : this.machine.names.text(value, declared.type);
      this.changed(site, [`${name}, ${spaced(declared.name)}: ${text}`], seers, piece);
    }
  }

  /** A `before` or `after` change begins. */
  stepsIn(index: number): void {
    const site = this.machine.site(index);
    if (this.isOff || !site.title) return;
    const draft = this.draft(site, "change", `${site.title} applies to ${spaced(site.name)}`, { audience: 0 });
    this.announcements.push({ draft, limit: this.machine.knowledge.audience, level: this.level, isUsed: false });
  }

  alters(index: number, old: Value, next: Value): void {
    if (this.isOff || equal(old, next)) return;
    const site = this.machine.site(index);
    this.byChange(
      site,
      `changes ${spaced(site.names.join())} in ${spaced(site.name)}: ${compose(this.change(site.type, old, next)).text}`,
    );
  }

  cancels(index: number): void {
    if (!this.isOff) this.byChange(this.machine.site(index), `cancels ${spaced(this.machine.site(index).name)}`);
    this.stepsOut(index);
  }

  replaces(index: number): void {
    if (!this.isOff) this.byChange(this.machine.site(index), `replaces ${spaced(this.machine.site(index).name)}`);
  }

  /** The start of a result's story, where an `instead of` gave it. */
  replaced(index: number, result: Value): string {
    if (this.isOff) return "";
    const { type, title } = this.machine.site(index);
    return `${this.machine.names.text(result, type)}${title ? ` by ${title}` : ""}`;
  }

  /** A result's story, with one more `amend`. */
  amended(index: number, why: string, old: Value, next: Value): string {
    if (this.isOff || equal(old, next)) return why;
    const { type, title } = this.machine.site(index);
    const { names } = this.machine;
    const start = why || names.text(old, type);
    if (type.kind !== "int" || typeof old !== "number" || typeof next !== "number")
      return `${start}, ${names.text(next, type)}${title ? ` by ${title}` : ""}`;
    return `${start}, ${next > old ? "+" : "-"}${Math.abs(next - old)}${title ? ` ${title}` : ""}`;
  }

  explain(index: number, values: List, why: string, result: Value, ownLooking: number): void {
    const site = this.machine.site(index);
    if (this.isOff || this.settingUp || (why === "" && (site.type.kind !== "int" || this.looking > ownLooking))) return;
    const shown = this.wording.quote(result, site.type, 0);
    const story = why === "" ? [shown] : site.type.kind === "int" && why.includes(",") ? [`${why} = `, shown] : [why];
    const of =
      values.length > 0
        ? ` (${values.map((value, at) => this.machine.names.text(value, itemAt(site.types, at))).join(", ")})`
        : "";
    this.write(site, "value", [`${labelOf(site.name)}${of}: `, ...story]);
  }

  private event(index: number, piece: number, what: string): void {
    if (!this.isOff && !this.settingUp)
      this.changed(this.machine.site(index), [`${this.nameOf(piece)} ${what}`], EVERYONE, piece);
  }

  private byChange(site: Site, what: string): void {
    this.write(site, "change", `${site.title ?? "A change"} ${what}`);
  }

  private changed(site: Site, phrase: Phrase, audience: number, subject: number | null): void {
    this.observed(site, "update", phrase, audience, this.machine.knowledge.control, subject);
  }

  private change(type: Type, old: Value, next: Value): Phrase {
    const show = (value: Value, slot: number): Phrase[number] =>
      typeof value === "boolean" ? (value ? "yes" : "no") : this.wording.quote(value, type, slot);
    return [show(old, 1), " → ", show(next, 0)];
  }

  /** Truths that don't hold are left out. */
  private picks({ types, names }: Site, values: List, player: number | null): NamedPick[] {
    return values.flatMap((value, slot): NamedPick[] => {
      const type = required(itemAt(types, slot));
      const sortOf = (): NamedPick["sort"] => {
        if (type.kind !== "piece" || typeof value !== "number")
          return value === true ? "flag" : type.kind === "int" ? "number" : "other";
        if (type.of === CELL_KIND || type.of === EDGE_KIND) return "place";
        return type.of !== PLAYER_KIND && player !== null && this.openOwnerOf(value) === player ? "own" : "piece";
      };
      return value === false
        ? []
        : [{ name: itemAt(names, slot), quote: this.wording.quote(value, type, slot), sort: sortOf() }];
    });
  }

  /** Gives the piece's owner, or null if it has none or that is a secret. */
  private openOwnerOf(piece: number): number | null {
    const { pieces, program } = this.machine;
    const fields = pieces.layoutOf(piece).fields.map((index) => itemAt(program.weave.bundle.fields, index));
    return fields.some(({ name, secret }) => name === "owner" && secret) ? null : pieces.ownerOf(piece);
  }

  private parameters(site: Site, values: List): Phrase {
    const picks = this.picks(site, values, null);
    const parts = picks.flatMap(({ name, quote, sort }, index) => [
      index === 0 ? "" : ", ",
      ...(sort === "flag" ? [spaced(name)] : picks.length === 1 ? [quote] : [`${spaced(name)}: `, quote]),
    ]);
    return picks.length === 0 ? [] : picks.length === 1 ? [": ", ...parts] : [" (", ...parts, ")"];
  }

  private nameOf(piece: number): string {
    return this.machine.names.text(piece, PLAYER);
  }
}
