/**
 * Writes the log. Generated code knows it as `T`.
 *
 * Invariant: it has no idea of a secret of its own. Each entry goes to the audience that `Knowledge` gives at that moment,
 * and nothing that is hidden from a player moves, drops or indents a line that they can read.
 */

import { CELL_KIND, EDGE_KIND, isFixture, PLAYER_KIND } from "../bundle/bundle";
import type { Span, Type } from "../bundle/code";
import { PLAYER, required, TEXT } from "../bundle/types";
import { PLAIN_SITE, type Site, START } from "../emit/program";
import { LIMITS } from "../limits";
import { EVERYONE, HEADER, slotOf } from "../link/layout";
import { itemAt } from "../problem";
import type { Pool } from "../values/dice";
import { type Roll, ThrownRoll } from "../values/roll";
import { equal, isList, type List, type Value } from "../values/value";
import { capitalised, labelOf, listed, spaced } from "../values/words";
import type { ChoiceQuestion } from "./choices";
import { type LogEntry, narrowed } from "./entry";
import { type NamedPick, orderOf } from "./headings";
import type { DieView, LogLine } from "./log-line";
import type { Machine } from "./machine";
import { Sweeps } from "./piles/sweeps";
import { sentenceFor, type Taken } from "./sentences";
import { compose, figure, type Phrase, type Worded, Wording } from "./wording";

export interface DraftEntry extends LogEntry {
  readonly site: Site;
  audience: number;
  /** The piece that an update is about. */
  readonly subject: number | null;
  /** The only ones who may read the line before the `together` that it stands in is over. */
  round: number | null;
}

/** Hears of each line, and of where its values stand. In an `explained` program, it is also `W`. */
export interface Listener {
  wrote(entry: DraftEntry, places: Worded["places"]): void;
  /** The referee has given a field or a state a value. */
  corrected(index: number, piece: number | null): void;
}

/** A phase, turn or action that is running. */
export interface Heading {
  readonly at: Span;
  /** A turn or an action has no phase. */
  readonly phase: string | null;
  readonly audience: number;
}

/** What the tracer carries over a pause. */
export interface TracerState {
  /** The outermost heading comes first. */
  readonly headings: readonly Heading[];
  readonly settingUp: boolean;
  /** The lines of a running `together`, for those who must wait for them. */
  readonly withheld: readonly DraftEntry[];
  readonly sweeps: Sweeps;
}

export const FRESH_TRACER: TracerState = { headings: [], settingUp: false, withheld: [], sweeps: new Sweeps() };

/** The line that says that a change applies. Each player gets it once they can read something that came of it. */
interface Announcement {
  readonly draft: DraftEntry;
  /** Who knows that it applies. */
  readonly limit: number;
  readonly level: number;
  isUsed: boolean;
}

interface Extra {
  readonly player?: number;
  readonly dice?: DieView[];
  readonly audience?: number;
  readonly otherwise?: LogEntry["otherwise"];
  readonly subject?: number | null;
}

export class Tracer {
  /** Nothing is written while this is above 0, or before `restore` is first called. */
  quiet: number = 0;
  /** How many rules that only look are running. What they give each other is written only where a change altered it. */
  looking: number = 0;
  headings: readonly Heading[] = [];
  settingUp: boolean = false;
  sweeps: Sweeps = FRESH_TRACER.sweeps;
  listener: Listener | null = null;
  readonly wording: Wording = new Wording(() => this.machine.names);
  private enabled: boolean = false;
  private drafts: DraftEntry[] = [];
  private withheld: readonly DraftEntry[] = [];
  private announcements: Announcement[] = [];

  constructor(private readonly machine: Machine) {}

  get isOff(): boolean {
    return !this.enabled || this.quiet > 0 || this.drafts.length > LIMITS.logLines;
  }

  save(): TracerState {
    return { headings: this.headings, settingUp: this.settingUp, withheld: this.withheld, sweeps: this.sweeps };
  }

  /** Starts writing from a saved state, or stops writing. */
  restore(state: TracerState | null): void {
    Object.assign(this, state ?? FRESH_TRACER);
    Object.assign(this, { enabled: state !== null, quiet: 0, looking: 0, drafts: [], announcements: [] });
    this.wording.forget();
  }

  /** Hands over what was written since the last time. */
  take(): LogEntry[] {
    // Everyone sees who is asked, which is something that came of the changes that are running.
    this.announce(EVERYONE, null);
    this.announcements = [];
    const drafts = inOrderOfNumbers(this.machine, this.drafts);
    const later = drafts.flatMap((draft) => (draft.round === null ? [] : repeated(draft, ~draft.round)));
    if (later.length > 0) this.withheld = [...this.withheld, ...later];
    const entries: LogEntry[] = drafts.map((draft) => (draft.round === null ? draft : narrowed(draft, draft.round)));
    const last = entries.at(-1);
    if (last && entries.length > LIMITS.logLines) {
      const line = { kind: "say", text: "… and more than the log can hold.", depth: this.depth, at: START } as const;
      entries.push({ line, audience: EVERYONE, otherwise: null });
    }
    this.drafts = [];
    return entries;
  }

  // Headings. Each gives the level to `leave` back to.

  get level(): number {
    return this.headings.length;
  }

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

  leave(level: number): void {
    if (level < this.level) this.headings = this.headings.slice(0, level);
    for (let last = this.announcements.at(-1); last && last.level > level; last = this.announcements.at(-1))
      this.conclude();
  }

  /** Drops the heading of a turn in which there was nothing to do. */
  leaveTurn(index: number, level: number): void {
    if (this.drafts.at(-1)?.site === this.machine.program.sites[index]) this.drafts.pop();
    this.leave(level);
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

  /** A `together` is over, so everyone gets the lines that were written in the others' rounds. */
  releases(): void {
    const first = this.drafts.findIndex(({ round }) => round !== null);
    for (const draft of this.drafts) draft.round = null;
    this.drafts.splice(first < 0 ? this.drafts.length : first, 0, ...this.withheld);
    this.withheld = [];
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
    this.write(site, "roll", [`${again ? "Rerolled" : "Rolled"} ${pool.key}: `, ...outcome], { dice });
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

  stepsOut(index: number): void {
    const site = this.machine.site(index);
    const place = this.isOff ? -1 : this.announcements.findLastIndex(({ draft }) => draft.site.at === site.at);
    while (place >= 0 && this.announcements.length > place) this.conclude();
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

  /** A line for all of an audience. Only those who `follow` how the rules came here learn which line of them wrote it. */
  private observed(
    site: Site,
    kind: LogLine["kind"],
    phrase: Phrase,
    audience: number,
    follow: number,
    subject: number | null = null,
  ): void {
    const otherwise = audience & ~follow ? { text: worded(phrase).text, at: this.openPlace, audience } : null;
    this.write(site, kind, phrase, { audience: audience & follow, otherwise, subject });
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

  private write(site: Site, kind: LogLine["kind"], phrase: string | Phrase, extra: Extra = {}): void {
    const { audience, otherwise } = this.draft(site, kind, phrase, extra);
    this.announce(audience | (otherwise?.audience ?? 0), kind === "change" ? site : null);
  }

  private draft(site: Site, kind: LogLine["kind"], phrase: string | Phrase, extra: Extra): DraftEntry {
    const { player, dice, audience = this.machine.knowledge.audience, otherwise = null, subject = null } = extra;
    const { text, figures, places } = worded(typeof phrase === "string" ? [phrase] : phrase);
    const line: LogLine = {
      kind,
      text,
      depth: this.depth,
      at: site.at,
      ...(player !== undefined && { player: this.machine.names.playerName(player) }),
      ...(dice && { dice }),
      ...(figures.length > 0 && { figures }),
    };
    const draft = { line, site, audience, otherwise, subject, round: this.machine.together.readersOf(kind) };
    this.drafts.push(draft);
    this.listener?.wrote(draft, places);
    return draft;
  }

  /** Something that these players can read has come of the running changes. What a change says of itself is no such thing. */
  private announce(readers: number, own: Site | null): void {
    for (const announcement of this.announcements) {
      if (announcement.draft.site.at === own?.at) continue;
      announcement.draft.audience |= readers & announcement.limit;
      announcement.isUsed = true;
    }
  }

  private conclude(): void {
    const last = this.announcements.pop();
    if (last && !last.isUsed) this.drafts.splice(this.drafts.lastIndexOf(last.draft), 1);
  }

  private enter(heading: Heading): number {
    if (!this.enabled) return 0;
    this.headings = [...this.headings, heading];
    return this.level - 1;
  }

  /** A heading that some can't see indents nothing. */
  private get depth(): number {
    return this.headings.reduce((depth, { audience }) => depth + Number(audience === EVERYONE), 0);
  }

  /** The place of the innermost heading that everyone sees. */
  private get openPlace(): Span {
    return this.headings.findLast(({ audience }) => audience === EVERYONE)?.at ?? START;
  }

  private nameOf(piece: number): string {
    return this.machine.names.text(piece, PLAYER);
  }
}

/** Repeats a line for those who had to wait. Its numbers can be asked about only where it first stood. */
function repeated(draft: DraftEntry, readers: number): DraftEntry {
  const { figures: _, ...line } = draft.line;
  return { ...narrowed(draft, readers), line, round: null, isRepeat: true };
}

function worded([opening = "", ...rest]: Phrase): Worded {
  return compose([typeof opening === "string" ? capitalised(opening) : opening, ...rest]);
}

/** A loop meets pieces in the order in which they were made, which may tell what they are. Their numbers don't. */
function inOrderOfNumbers({ pieces, numbers }: Machine, drafts: readonly DraftEntry[]): DraftEntry[] {
  const isFaceDown = ({ subject }: DraftEntry): boolean =>
    subject !== null &&
    !isFixture(pieces.kindOf(subject)) &&
    pieces.layoutOf(subject).hasSecrets &&
    !pieces.revealed(subject);
  const rank = ({ subject }: DraftEntry): number => pieces.kindOf(subject ?? 0) * 2 ** 32 + numbers.of(subject ?? 0);
  const sorted = [...drafts];
  let run: number[] = [];
  function sortRun(): void {
    const inOrder = run.map((place) => itemAt(drafts, place)).sort((a, b) => rank(a) - rank(b));
    for (const [index, place] of run.entries()) sorted[place] = itemAt(inOrder, index);
    run = [];
  }
  for (const [place, draft] of drafts.entries()) {
    if (((draft.otherwise?.audience ?? 0) | draft.audience) !== EVERYONE) continue;
    if (isFaceDown(draft)) run.push(place);
    else sortRun();
  }
  sortRun();
  return sorted;
}
