/**
 * Keeps the lines of one move, with who may read each. `Tracer` puts them into words.
 *
 * Invariant: it has no idea of a secret of its own. Each entry goes to the audience that `Knowledge` gives at that moment,
 * and nothing that is hidden from a player moves, drops or indents a line that they can read.
 */

import { isFixture } from "../bundle/bundle";
import type { Span } from "../bundle/code";
import { type Site, START } from "../emit/program";
import { LIMITS } from "../limits";
import { EVERYONE } from "../link/layout";
import { itemAt } from "../problem";
import { capitalised } from "../values/words";
import { type LogEntry, narrowed } from "./entry";
import type { DieView, LogLine } from "./log-line";
import type { Machine } from "./machine";
import { Sweeps } from "./piles/sweeps";
import { compose, type Phrase, type Worded, Wording } from "./wording";

export interface DraftEntry extends LogEntry {
  readonly site: Site;
  audience: number;
  /** The piece that an update is about. */
  readonly subject: number | null;
  /** The dice that a roll was made with, as they are written. */
  readonly pool: string | null;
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
  readonly pool?: string;
}

export class LogBook {
  /** Nothing is written while this is above 0, or before `restore` is first called. */
  quiet: number = 0;
  /** How many rules that only look are running. What they give each other is written only where a change altered it. */
  looking: number = 0;
  headings: readonly Heading[] = [];
  settingUp: boolean = false;
  sweeps: Sweeps = FRESH_TRACER.sweeps;
  listener: Listener | null = null;
  readonly wording: Wording = new Wording(() => this.machine.names);
  protected enabled: boolean = false;
  private drafts: DraftEntry[] = [];
  private withheld: readonly DraftEntry[] = [];
  protected announcements: Announcement[] = [];

  constructor(protected readonly machine: Machine) {}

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

  get level(): number {
    return this.headings.length;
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

  /** A `together` is over, so everyone gets the lines that were written in the others' rounds. */
  releases(): void {
    const first = this.drafts.findIndex(({ round }) => round !== null);
    for (const draft of this.drafts) draft.round = null;
    this.drafts.splice(first < 0 ? this.drafts.length : first, 0, ...this.withheld);
    this.withheld = [];
  }

  stepsOut(index: number): void {
    const site = this.machine.site(index);
    const place = this.isOff ? -1 : this.announcements.findLastIndex(({ draft }) => draft.site.at === site.at);
    while (place >= 0 && this.announcements.length > place) this.conclude();
  }

  /** A line for all of an audience. Only those who `follow` how the rules came here learn which line of them wrote it. */
  protected observed(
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

  protected write(site: Site, kind: LogLine["kind"], phrase: string | Phrase, extra: Extra = {}): void {
    const { audience, otherwise } = this.draft(site, kind, phrase, extra);
    this.announce(audience | (otherwise?.audience ?? 0), kind === "change" ? site : null);
  }

  protected draft(site: Site, kind: LogLine["kind"], phrase: string | Phrase, extra: Extra): DraftEntry {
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
    const draft = {
      line,
      site,
      audience,
      otherwise,
      subject,
      pool: extra.pool ?? null,
      round: this.machine.together.readersOf(kind),
    };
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

  protected enter(heading: Heading): number {
    if (!this.enabled) return 0;
    this.headings = [...this.headings, heading];
    return this.level - 1;
  }

  /** A heading that some can't see indents nothing. */
  private get depth(): number {
    return this.headings.reduce((depth, { audience }) => depth + Number(audience === EVERYONE), 0);
  }

  /** The place of the innermost heading that everyone sees. */
  protected get openPlace(): Span {
    return this.headings.findLast(({ audience }) => audience === EVERYONE)?.at ?? START;
  }
}

/** Repeats a line for those who had to wait. Its numbers can be asked about only where it first stood. */
function repeated(draft: DraftEntry, readers: number): DraftEntry {
  const { figures: _, ...line } = draft.line;
  return { ...narrowed(draft, readers), line, round: null, isRepeat: true };
}

export function worded([opening = "", ...rest]: Phrase): Worded {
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
