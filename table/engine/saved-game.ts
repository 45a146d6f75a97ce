/** A game as it is kept between runs, and the copy of it that outlasts the worker which plays it. */
import { z } from "zod/mini";
import type { Pooled } from "../../compiler/index";
import {
  applyListChange,
  BOT_NAMES,
  type Delta,
  deltaOf,
  joinSteps,
  type ListChange,
  type PlaytestRecord,
  patched,
  type StepPart,
} from "../../runtime/index";
import type { GameSetup } from "./api";

/** Enough to bring a game back, on the same rules or on changed ones. It holds every secret. */
export interface SavedGame {
  readonly version: 2;
  readonly setup: GameSetup;
  /** Moves that were undone stay in it until a new move is made. */
  readonly record: PlaytestRecord;
  /** The players whose seats a person has had at this screen. */
  readonly people: readonly string[];
  /** The person whose secrets are on the screen. */
  readonly viewer: string | null;
  /** The rules that it was played on. Without them, it is replayed on the present ones. */
  readonly rules?: Pooled;
  /** A pinned game stays on its own rules, which differ from the newest, until a person says otherwise. */
  readonly pinned?: boolean;
}

export type SavedHeading = Omit<SavedGame, "record"> & { readonly record: Omit<PlaytestRecord, "steps"> };

/** What a saved game has gained or lost since this was last asked. */
export interface Unsaved {
  readonly heading: Delta<SavedHeading>;
  readonly steps: ListChange<StepPart>;
}

export class SafetyCopy {
  private heading: SavedHeading | null = null;
  private readonly steps: StepPart[] = [];
  private hasChanged: boolean = false;

  take({ heading, steps }: Unsaved): void {
    const before = this.heading;
    this.heading = patched(before, heading);
    // Who is at the screen matters only to a new worker, and is no reason to store the game again.
    const differs = deltaOf(before && { ...before, viewer: this.heading.viewer }, this.heading) !== null;
    this.hasChanged ||= differs || steps.added.length > 0 || steps.kept < this.steps.length;
    applyListChange(this.steps, steps);
  }

  /** Whether the game has changed since this was last asked. */
  takeChange(): boolean {
    const { hasChanged } = this;
    this.hasChanged = false;
    return hasChanged;
  }

  /** Whether there is anything in it to lose. */
  get hasBegun(): boolean {
    return this.steps.length > 1 || this.heading?.record.notes !== undefined;
  }

  get hasPeople(): boolean {
    return (this.heading?.people.length ?? 0) > 0;
  }

  /** This takes time in step with the game's length, so it is for when the game is stored or brought back. */
  game(): SavedGame | null {
    const { heading, steps } = this;
    return heading && { ...heading, record: { ...heading.record, steps: joinSteps(steps) } };
  }
}

const names = z.array(z.string());

/** Version 1 also had the seed in its `setup`, and `movers` and `standing`, which its record says too. */
const KEPT = z.object({
  version: z.literal([1, 2]),
  setup: z.object({
    scenario: z.nullable(z.string()),
    houses: names,
    without: names,
    settings: z.record(z.string(), z.string()),
    bots: names,
    minds: z.optional(z.record(z.string(), z.enum(BOT_NAMES))),
    ownDice: z.optional(z.boolean()),
  }),
  // The runtime checks a record before it replays it.
  record: z.custom<PlaytestRecord>(),
  people: z._default(names, []),
  viewer: z.nullable(z.string()),
  rules: z.optional(
    z.object({ texts: names, sets: z.array(z.array(z.object({ path: z.string(), text: z.number() }))) }),
  ),
  pinned: z.optional(z.boolean()),
});

/** Gives null if the text is damaged, or a later release's. */
export function readSavedGame(text: string): SavedGame | null {
  try {
    return { ...KEPT.parse(JSON.parse(text)), version: 2 };
  } catch {
    return null;
  }
}
