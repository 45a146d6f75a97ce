/** A game as the list of its answers. Each is kept with its question, and by a name that outlasts an edit of the rules. */
import { z } from "zod/mini";
import { LONG_SEED } from "../machine/random";
import { fault } from "../problem";
import type { Typed } from "../views/view";
import { digestFrom, hashIn } from "./step-digest";

const names = z.optional(z.readonly(z.array(z.string())));

/** What happened between one action and the next, in order. */
const EVENT = z.union([
  z.object({ die: z.string(), face: z.int() }),
  z.object({ drawn: z.string() }),
  /** `answer` holds one key for each option that was picked, or a share's amounts. */
  z.object({ player: z.string(), prompt: z.string(), answer: z.array(z.string()), lone: z.boolean() }),
]);

const SELECTION = z.object({ scenario: z.optional(z.string()), houses: names, without: names });

const TYPED: z.ZodMiniType<Typed> = z.lazy(() =>
  z.union([z.int(), z.boolean(), z.string(), z.null(), z.readonly(z.array(TYPED))]),
);

const CORRECTION = z.union([
  z.object({ kind: z.literal("set"), piece: z.nullable(z.string()), field: z.string(), value: TYPED }),
  z.object({
    kind: z.literal("spawn"),
    of: z.string(),
    fields: z.readonly(z.array(z.object({ name: z.string(), value: TYPED }))),
  }),
  z.object({ kind: z.literal("remove"), piece: z.string() }),
]);

/** A step is an action, a referee's correction or a change of rules. The first is none of these: it is the start. */
const STEP = z.object({
  action: z.nullable(z.object({ player: z.string(), name: z.string(), values: z.array(z.string()) })),
  correction: z.optional(CORRECTION),
  /** `index` counts the rules that the game was played on, from 0. */
  rules: z.optional(z.object({ index: z.int(), selection: SELECTION })),
  events: z.array(EVENT),
  /** The step stopped where people were to roll real dice. */
  awaitsRoll: z.optional(z.literal(true)),
  /** A hash of what the step rolled and changed, by which a replay notices that it came out differently. */
  digest: z.optional(z.string()),
});

export const RECORD_VERSION = 2;

const RECORD = z.object({
  format: z.literal("rulewright-record"),
  version: z.literal([1, RECORD_VERSION]),
  title: z.string(),
  selection: SELECTION,
  seed: z.union([z.number(), z.string().check(z.regex(LONG_SEED))]),
  game: z.int(),
  /** People roll real dice, and type them in. */
  ownDice: z.optional(z.literal(true)),
  steps: z.array(STEP),
  /** How many moves stand, where the later ones are undone. */
  standing: z.optional(z.int()),
  notes: z.optional(z.readonly(z.array(z.object({ move: z.int(), text: z.string(), replaced: z.optional(z.int()) })))),
});

export type RecordedEvent = z.infer<typeof EVENT>;
export type RecordedStep = z.infer<typeof STEP>;
export type PlaytestRecord = z.infer<typeof RECORD>;

/** What one moment adds to a record. With `continues`, it is more of the step before. */
export type StepPart = RecordedStep & { readonly continues?: true };

export function joinSteps(parts: readonly StepPart[]): RecordedStep[] {
  const steps: RecordedStep[] = [];
  for (const { continues, ...part } of parts) {
    const step = continues && steps.at(-1);
    if (!step) steps.push({ ...part, events: [...part.events] });
    else {
      for (const event of part.events) step.events.push(event);
      step.digest = step.digest && part.digest && digestFrom([hashIn(step.digest), hashIn(part.digest)]);
      if (part.awaitsRoll) step.awaitsRoll = true;
      else delete step.awaitsRoll;
    }
  }
  return steps;
}

export function readRecord(data: unknown): PlaytestRecord {
  const parsed = RECORD.safeParse(data);
  if (parsed.success) return parsed.data.version === 1 ? fromVersion1(parsed.data) : parsed.data;
  const { version } = z.object({ version: z.number() }).safeParse(data).data ?? { version: 0 };
  throw fault(
    version > RECORD_VERSION
      ? "This game was saved by a newer Rulewright."
      : "This is not a saved game, or it is damaged.",
  );
}

/** Version 1 hashed the log's sentences, which can't be compared with anything today. */
function fromVersion1(record: PlaytestRecord): PlaytestRecord {
  return { ...record, version: RECORD_VERSION, steps: record.steps.map(({ digest: _, ...step }) => step) };
}

/** The scenario and house rules that the game had in the end. */
export function lastSelection({ steps, selection }: PlaytestRecord): PlaytestRecord["selection"] {
  return steps.findLast(({ rules }) => rules)?.rules?.selection ?? selection;
}
