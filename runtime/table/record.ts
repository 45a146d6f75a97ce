/** A game as the list of its answers. Each is kept with its question, and by a name that outlasts an edit of the rules. */
import { z } from "zod/mini";
import { fault } from "../problem";

const names = z.optional(z.readonly(z.array(z.string())));

/** What happened between one action and the next, in order. */
const EVENT = z.union([
  z.object({ die: z.string(), face: z.int() }),
  z.object({ drawn: z.string() }),
  /** `answer` holds one key for each option that was picked, or a share's amounts. */
  z.object({ player: z.string(), prompt: z.string(), answer: z.array(z.string()), lone: z.boolean() }),
]);

const STEP = z.object({
  /** Null for the first step, which is the setup and the flow up to the first action. */
  action: z.nullable(z.object({ player: z.string(), name: z.string(), values: z.array(z.string()) })),
  events: z.array(EVENT),
  /** A digest of what the step rolled and changed, by which a replay notices that it came out differently. */
  digest: z.string(),
});

export const RECORD_VERSION = 1;

const RECORD = z.object({
  format: z.literal("rulewright-record"),
  version: z.literal(RECORD_VERSION),
  title: z.string(),
  selection: z.object({ scenario: z.optional(z.string()), houses: names, without: names }),
  seed: z.number(),
  game: z.int(),
  steps: z.array(STEP),
});

export type RecordedEvent = z.infer<typeof EVENT>;
export type RecordedStep = z.infer<typeof STEP>;
export type PlaytestRecord = z.infer<typeof RECORD>;

export function readRecord(data: unknown): PlaytestRecord {
  const parsed = RECORD.safeParse(data);
  if (parsed.success) return parsed.data;
  const { version } = z.object({ version: z.number() }).safeParse(data).data ?? { version: 0 };
  throw fault(
    version > RECORD_VERSION
      ? "This game was saved by a newer Rulewright."
      : "This is not a saved game, or it is damaged.",
  );
}
