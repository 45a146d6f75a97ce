/**
 * Writes the log. Generated code knows it as `T`.
 *
 * Invariant: every entry says who may read it. One that explains a value is for those who could see each secret that
 * went into it. A roll or an action's parameters that went into a secret are for those who can see that secret.
 */

import { CELL_KIND, EDGE_KIND, PLAYER_KIND } from "../bundle/bundle";
import type { Type } from "../bundle/code";
import { PLAYER, required, TEXT } from "../bundle/types";
import { PLAIN_SITE, type Site, START } from "../emit/program";
import { LIMITS } from "../limits";
import { EVERYONE, HEADER } from "../link/layout";
import { itemAt } from "../problem";
import type { Pool } from "../values/dice";
import { type Roll, ThrownRoll } from "../values/roll";
import { equal, isList, type List, type Value } from "../values/value";
import { capitalised, labelOf, listed, spaced } from "../values/words";
import type { Choice } from "./choices";
import { orderOf, type Pick } from "./headings";
import type { DieView, LogLine } from "./log-line";
import type { Machine } from "./machine";
import type { Entry, Trust } from "./seals";
import { compose, figure, type Phrase, type Worded, Wording } from "./wording";

export interface Draft extends Entry {
  readonly site: Site;
}

/** Hears of each line, and of where its values stand. In an `explained` program, it is also `W`. */
export interface Listener {
  wrote(entry: Draft, places: Worded["places"]): void;
  /** The referee has given a field or a state a value. */
  corrected(index: number, piece: number | null): void;
}

/** What the tracer carries over a pause. */
export interface TracerState {
  readonly depth: number;
  /** Counts the private things that rules have touched. */
  readonly clock: number;
  /** For each seat and the onlooker: when rules last touched something that they can't see. */
  readonly lastHidden: readonly number[];
  /** Whose the outermost running action is, and the depth and the time at which it began. */
  readonly action: { readonly player: number; readonly depth: number; readonly clock: number } | null;
  readonly settingUp: boolean;
}

export const FRESH_TRACER: TracerState = {
  depth: 0,
  clock: 0,
  lastHidden: Array.from({ length: 31 }, () => 0),
  action: null,
  settingUp: false,
};

export class Tracer {
  /** Nothing is written while this is above 0, or before `restore` is first called. */
  quiet: number = 0;
  /** How many rules that only look are running. What they give each other is written only where a change altered it. */
  looking: number = 0;
  depth: number = 0;
  settingUp: boolean = false;
  /** Who can see all the secrets that were read, also while it is off, since someone last set this. */
  seesReads: number = EVERYONE;
  listener: Listener | null = null;
  readonly wording: Wording = new Wording(() => this.machine.names);
  private enabled: boolean = false;
  private clock: number = 0;
  private lastHidden: readonly number[] = FRESH_TRACER.lastHidden;
  private running: TracerState["action"] = null;
  private drafts: Draft[] = [];
  /** The pieces whose secrets were written since the last `take`, and null for the states. */
  private readonly written = new Set<number | null>();

  constructor(private readonly machine: Machine) {}

  get isOff(): boolean {
    return !this.enabled || this.quiet > 0 || this.drafts.length > LIMITS.logLines;
  }

  save(): TracerState {
    return {
      depth: this.depth,
      clock: this.clock,
      lastHidden: this.lastHidden,
      action: this.running,
      settingUp: this.settingUp,
    };
  }

  /** Starts writing from a saved state, or stops writing. */
  restore(state: TracerState | null): void {
    const { depth, clock, lastHidden, action, settingUp } = state ?? FRESH_TRACER;
    Object.assign(this, { enabled: state !== null, depth, clock, lastHidden, running: action, settingUp });
    Object.assign(this, { quiet: 0, looking: 0, drafts: [] });
    this.written.clear();
    this.wording.forget();
  }

  /** For what `take` is about to hand over. */
  trust(): Trust {
    const { question } = this.machine;
    const seesWrites = [...this.written].reduce(
      (audience: number, piece) => audience & this.audienceOf(piece),
      EVERYONE,
    );
    if (!question || !("player" in question) || (question.kind === "action" && !this.running))
      return { seesWrites, meanwhile: null };
    const acting = this.running?.player ?? question.player;
    return { seesWrites, meanwhile: acting === question.player ? this.bitOf(acting) : 0 };
  }

  /** Hands over what was written since the last time. */
  take(): Entry[] {
    const entries: Entry[] = [...this.drafts];
    const last = entries.at(-1);
    if (last && entries.length > LIMITS.logLines) {
      entries.push({
        line: { kind: "say", text: "… and more than the log can hold.", depth: last.line.depth, at: last.line.at },
        audience: EVERYONE,
        otherwise: null,
        sealedBut: null,
      });
    }
    this.drafts = [];
    this.written.clear();
    return entries;
  }

  now(): number {
    return this.clock;
  }

  /** Who could see every secret that was read since then. */
  knowersSince(time: number): number {
    return this.lastHidden.reduce((audience, last, bit) => (last <= time ? audience | (1 << bit) : audience), 0);
  }

  readsSecret(piece: number | null): void {
    this.seesReads &= this.audienceOf(piece);
    if (this.enabled) this.touch(this.audienceOf(piece));
  }

  writesSecret(piece: number | null): void {
    if (this.enabled) this.written.add(piece);
  }

  // Headings. Each gives the depth to `leave` back to.

  phase(index: number, values: List): number {
    const site = this.machine.site(index);
    if (!this.isOff) {
      const title = labelOf(site.name);
      this.write(site, "phase", [title, ...this.parameters(site, values)], {
        audience: this.knowers(site, this.clock),
        otherwise: title,
      });
    }
    return this.deeper();
  }

  turn(index: number, player: number): number {
    const site = this.machine.site(index);
    if (!this.isOff) this.write(site, "turn", `${this.nameOf(player)} · ${spaced(site.name)}`, { player });
    return this.deeper();
  }

  /** `actor` is the piece whose turn it is. */
  action(index: number, player: number, actor: number | null, values: List): number {
    const site = this.machine.site(index);
    if (this.enabled) this.running ??= { player, depth: this.depth, clock: this.clock };
    if (!this.isOff) {
      // A reaction's turn may be about the piece that is reacted to.
      const isTheirs = actor !== null && [null, player].includes(this.openOwnerOf(actor));
      const whose = `${this.nameOf(player)}: `;
      const order = orderOf(site.name, isTheirs ? this.nameOf(actor) : null, this.picks(site, values, player));
      const sealedBut = site.feedsSecret ? this.bitOf(player) : null;
      this.write(site, "action", [whose, ...order], { player, otherwise: whose + spaced(site.name), sealedBut });
    }
    return this.deeper();
  }

  leave(depth: number): void {
    this.depth = depth;
    if (this.running && depth <= this.running.depth) this.running = null;
  }

  // The story.

  say(index: number, parts: List): void {
    if (this.isOff) return;
    const site = this.machine.site(index);
    this.write(site, "say", this.wording.sentence(parts, site.types));
  }

  /** A rule has made a text, whose numbers may yet be told. */
  composes(index: number, parts: List): void {
    if (!this.isOff) this.wording.remember(parts, this.machine.site(index).types);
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
    this.write(site, "roll", [`${again ? "Rerolled" : "Rolled"} ${pool.key}: `, ...outcome], {
      dice,
      sealedBut: site.feedsSecret ? 0 : null,
    });
  }

  draws(index: number, options: List, drawn: number): void {
    if (this.isOff || options.length < 2) return;
    const site = this.machine.site(index);
    const text = ["Drawn by lot: ", this.wording.quote(options[drawn], site.type, 0)];
    const audience = site.secret ? 0 : this.knowers(site, this.clock);
    this.write(site, "roll", text, { audience, sealedBut: site.feedsSecret ? 0 : null });
  }

  chooses(choice: Choice, answer: Value): void {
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
    const audience = this.bitOf(player);
    this.write(site, "choice", [...asked, `${this.nameOf(player)}: `, given], { player, audience });
    this.touch(audience);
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
    this.write(machine.site(index), "outcome", `The game ${result}${ending ? `: ${spaced(ending.name)}` : ""}.`);
  }

  // How it came about.

  update(index: number, piece: number | null, old: Value, next: Value): void {
    const site = this.machine.site(index);
    if (this.isOff || this.settingUp || equal(old, next)) return;
    const subject = piece === null ? labelOf(site.name) : `${this.nameOf(piece)}, ${spaced(site.name)}`;
    const audience = site.secret ? this.audienceOf(piece) : EVERYONE;
    const whole = [`${subject}: `, ...this.change(site.type, old, next)];
    const type = required(site.type);
    if (type.kind === "map" && isList(old) && isList(next)) {
      const [row, other] = [...next.keys()].filter((key) => !equal(old[key], next[key]));
      if (row !== undefined && other === undefined) {
        const entry = [
          `${subject}, ${this.machine.names.row(type.table, row)}: `,
          ...this.change(type.item, old[row], next[row]),
        ];
        return this.write(site, "update", entry, { audience });
      }
    }
    this.write(site, "update", whole, { audience });
  }

  spawns(index: number, piece: number): void {
    if (!this.enabled) return;
    const { pieces, names } = this.machine;
    if (!pieces.layoutOf(piece).hasSecrets) return this.event(index, piece, "comes into play");
    this.writesSecret(piece);
    // Naming it now would give it its number in order.
    const text = `Another ${spaced(names.kindName(piece)).toLowerCase()} comes into play`;
    if (!this.isOff && !this.settingUp) this.write(this.machine.site(index), "update", text);
  }

  removes(index: number, piece: number): void {
    this.event(index, piece, "leaves play");
  }

  reveals(index: number, piece: number, to: number | null): void {
    if (!this.isOff) this.event(index, piece, to === null ? "is revealed" : `is revealed to ${this.nameOf(to)}`);
  }

  /** A `before` or `after` change begins. */
  stepsIn(index: number, since: number): void {
    if (this.isOff) return;
    const site = this.machine.site(index);
    if (site.title)
      this.write(site, "change", `${site.title} applies to ${spaced(site.name)}`, {
        audience: this.knowers(site, since),
      });
  }

  /** Drops the heading of a change or a turn if nothing came of it. */
  stepsOut(index: number): void {
    if (this.drafts.at(-1)?.site === this.machine.program.sites[index]) this.drafts.pop();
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

  explain(index: number, since: number, values: List, why: string, result: Value, ownLooking: number): void {
    const site = this.machine.site(index);
    if (this.isOff || this.settingUp || (why === "" && (site.type.kind !== "int" || this.looking > ownLooking))) return;
    const shown = this.wording.quote(result, site.type, 0);
    const story = why === "" ? [shown] : site.type.kind === "int" && why.includes(",") ? [`${why} = `, shown] : [why];
    const of =
      values.length > 0
        ? ` (${values.map((value, at) => this.machine.names.text(value, itemAt(site.types, at))).join(", ")})`
        : "";
    this.write(site, "value", [`${labelOf(site.name)}${of}: `, ...story], { audience: this.knowers(site, since) });
  }

  private event(index: number, piece: number, what: string): void {
    if (!this.isOff && !this.settingUp) this.write(this.machine.site(index), "update", `${this.nameOf(piece)} ${what}`);
  }

  private byChange(site: Site, what: string): void {
    const heading = this.drafts.at(-1);
    const replacesHeading =
      heading?.line.kind === "change" && heading.site.at === site.at && heading.site.names.length === 0;
    if (replacesHeading) this.drafts.pop();
    this.write(site, "change", `${site.title ?? "A change"} ${what}`, {
      audience: this.knowers({ ...site, holdsPrivate: true }, this.clock),
    });
  }

  private change(type: Type, old: Value, next: Value): Phrase {
    const show = (value: Value, slot: number): Phrase[number] =>
      typeof value === "boolean" ? (value ? "yes" : "no") : this.wording.quote(value, type, slot);
    return [show(old, 1), " → ", show(next, 0)];
  }

  /** Truths that don't hold are left out. */
  private picks({ types, names }: Site, values: List, player: number | null): Pick[] {
    return values.flatMap((value, slot): Pick[] => {
      const type = required(itemAt(types, slot));
      const sortOf = (): Pick["sort"] => {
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

  /** Null also where that is a secret. */
  private openOwnerOf(piece: number): number | null {
    const { pieces, program } = this.machine;
    const fields = pieces.layoutOf(piece).fields.map((index) => itemAt(program.weave.bundle.fields, index));
    return fields.some(({ name, secret }) => name === "owner" && secret) ? null : pieces.ownerOf(piece);
  }

  private parameters(site: Site, values: List): Phrase {
    const picks = this.picks(site, values, null);
    const worded = picks.flatMap(({ name, quote, sort }, index) => [
      index === 0 ? "" : ", ",
      ...(sort === "flag" ? [spaced(name)] : picks.length === 1 ? [quote] : [`${spaced(name)}: `, quote]),
    ]);
    return picks.length === 0 ? [] : picks.length === 1 ? [": ", ...worded] : [" (", ...worded, ")"];
  }

  private write(
    site: Site,
    kind: LogLine["kind"],
    phrase: string | Phrase,
    extra: { player?: number; dice?: DieView[] } & Partial<Omit<Draft, "line">> = {},
  ): void {
    const { player, dice, audience = EVERYONE, otherwise = null, sealedBut = site.echoesSecret ? 0 : null } = extra;
    const [opening = "", ...rest] = typeof phrase === "string" ? [phrase] : phrase;
    const { text, figures, places } = compose([typeof opening === "string" ? capitalised(opening) : opening, ...rest]);
    const line: LogLine = {
      kind,
      text,
      depth: this.depth,
      at: site.at,
      ...(player !== undefined && { player: this.machine.names.playerName(player) }),
      ...(dice && { dice }),
      ...(figures.length > 0 && { figures }),
    };
    const draft = {
      line,
      site,
      audience,
      otherwise,
      sealedBut,
    };
    this.drafts.push(draft);
    this.listener?.wrote(draft, places);
  }

  private deeper(): number {
    return this.enabled ? this.depth++ : 0;
  }

  private touch(audience: number): void {
    if (audience === EVERYONE) return;
    this.clock++;
    this.lastHidden = this.lastHidden.map((time, bit) => (audience & (1 << bit) ? time : this.clock));
  }

  /** Who could see all that was touched since then; or, if private values may have been passed in, since the action began. */
  private knowers(site: Site, since: number): number {
    return this.knowersSince(site.holdsPrivate ? Math.min(since, this.running?.clock ?? 0) : since);
  }

  private audienceOf(piece: number | null): number {
    return piece === null ? 0 : this.machine.pieces.audience(piece);
  }

  private bitOf(player: number): number {
    return 1 << this.machine.pieces.seatOf(player);
  }

  private nameOf(piece: number): string {
    return this.machine.names.text(piece, PLAYER);
  }
}
