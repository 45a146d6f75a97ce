/**
 * Several seats behind one curtain: whose seat a screen shows, when the people of a match share it.
 *
 * Invariant: it shows what only one person may know only if nobody else has played at it, or if that person has lifted
 * the curtain since anyone else was looking. Guarded by table/engine/curtain.test.ts.
 */
import { digestOf } from "../bundle/digest";
import type { LogReader } from "../playtest/readers";
import type { View, Viewer, Waiting } from "../views/view";
import { deltaOf } from "./delta";
import { type Match, REFEREE } from "./match";
import type { Seat } from "./seat";

export interface Showing {
  readonly seat: Seat;
  /** The person who must take the screen before play goes on. Until then, `seat` is an onlooker's. */
  readonly curtain: string | null;
  /** The seat of the person who may answer now. */
  readonly asked: Seat | null;
  /** Their question, where it is put in front of everyone, on an onlooker's view. */
  readonly askedOpenly: Waiting | null;
}

/** A question is put behind the curtain, on the asked person's own view, or on an onlooker's. */
type Manner = "curtained" | "plain" | "onlooking";

export class SharedScreen {
  /** The referee is at the screen, and it shows everything. */
  refereeing: boolean = false;
  /** The person who has the screen to themselves. */
  holder: string | null;
  private readonly sitters: Set<string>;
  private readonly seats = new Map<Viewer, Seat>();
  private readonly stories = new Map<string, LogDigest>();

  /** `earlier` are those who played at this screen before, whose seats a bot may have taken since. */
  constructor(
    readonly match: Match,
    earlier: readonly string[] = [],
  ) {
    this.sitters = new Set(earlier);
    this.holder = this.lonePerson;
  }

  /** Every player whose seat a person has had at this screen. Any of them may still be looking. */
  get people(): string[] {
    for (const person of this.match.people) this.sitters.add(person);
    return this.match.playtest.players.filter((player) => this.sitters.has(player));
  }

  seatOf(viewer: Viewer): Seat {
    const seat = this.seats.get(viewer) ?? this.match.seat(viewer);
    this.seats.set(viewer, seat);
    return seat;
  }

  /** Draws the curtain if the question at hand needs it, and says what the screen may show. */
  showing(): Showing {
    const { match, people } = this;
    const { deciding } = match;
    const person = match.isPerson(deciding) ? deciding : null;
    const asked = person === null ? null : this.seatOf(person);
    const shown = (viewer: Viewer): Showing => ({ seat: this.seatOf(viewer), curtain: null, asked, askedOpenly: null });
    if (this.refereeing || people.length === 0) return shown(REFEREE);
    // Everyone gathers round for the result.
    this.holder = this.lonePerson ?? (deciding === null ? null : this.holder);
    if (person === null || person === this.holder) return shown(this.holder);

    const manner = this.mannerFor(person);
    if (manner === "curtained") return { ...shown(null), curtain: person, asked: null };
    // Everyone may be looking now, so whoever next has a secret must take the screen anew.
    this.holder = null;
    return manner === "plain" ? shown(person) : { ...shown(null), askedOpenly: match.positionFor(person).waiting };
  }

  liftCurtain(): void {
    this.holder = this.showing().curtain ?? this.holder;
  }

  private get lonePerson(): string | null {
    const [first = null, ...others] = this.people;
    return others.length === 0 ? first : null;
  }

  private mannerFor(person: string): Manner {
    const { match } = this;
    const own = match.positionFor(person);
    if (own.asksInPrivate) return "curtained";
    const others = this.people.filter((other) => other !== person);
    const seesTheSame = (other: string): boolean => deltaOf(sheetsOf(own), sheetsOf(match.positionFor(other))) === null;
    if (others.every(seesTheSame))
      return others.every((other) => this.storyOf(other) === this.storyOf(person)) ? "plain" : "onlooking";
    // For a whole turn one needs one's secrets at hand, but hardly for one answer.
    return own.waiting.kind === "action" && !own.waiting.isReaction ? "curtained" : "onlooking";
  }

  private storyOf(person: string): string {
    const story = this.stories.get(person) ?? new LogDigest(this.match.playtest.followLog(person));
    this.stories.set(person, story);
    return story.digest();
  }
}

function sheetsOf({ waiting: _, asksInPrivate: __, ...rest }: View): object {
  return rest;
}

/** Stands for all that one person's log says, so that two logs compare at once however long they are. */
class LogDigest {
  /** The digest of the log up to each line. */
  private readonly digests: string[] = [];

  constructor(private readonly log: LogReader) {}

  digest(): string {
    const { digests } = this;
    const { kept, added } = this.log.read();
    digests.length = kept;
    for (const { text } of added) digests.push(digestOf([digests.at(-1), text]));
    return digests.at(-1) ?? "";
  }
}
