/** One machine's part of a run, as `--shard` writes it and `merge` reads it. It holds the rules' text, to show faults by. */
import { createHash } from "node:crypto";
import { z } from "zod/mini";
import { version as program } from "../../package.json";
import { mergeResults, shardOf } from "../../runtime/index";
import { itemAt } from "../../runtime/problem";
import { inputFault } from "../files";
import type { FinishedStudy, Plan } from "./plan";

const SHARD_VERSION = 2;

const count = z.int().check(z.nonnegative());
const counts = z.record(z.string(), count);
const texts = z.readonly(z.array(z.string()));
const whole = z.string().check(z.regex(/^-?\d+$/));
const list = <T extends z.ZodMiniType>(item: T): z.ZodMiniReadonly<z.ZodMiniArray<T>> => z.readonly(z.array(item));

const SPAN = z.object({ file: z.int(), start: count, end: count });
const MOMENTS = z.object({ count, sum: whole, squares: whole });
const MEASURES = z.record(z.string(), MOMENTS);
const LENGTH = z.nullable(z.object({ game: count, actions: count }));
const PROBLEM = z.object({
  severity: z.enum(["error", "warning"]),
  message: z.string(),
  hint: z.optional(z.string()),
  at: z.optional(SPAN),
  related: z.optional(list(z.object({ at: SPAN, label: z.string() }))),
});
const NO_MOMENTS = { count: 0, sum: "0", squares: "0" };
const PICK = z.object({
  ...{ games: count, offered: count, taken: count, offeredSquares: count, takenSquares: count, products: count },
  ...{ takers: count, takersWon: count, others: count, othersWon: count },
});
/** Version 2 added whatever has a default here. */
const TOTALS = z.object({
  ...{ games: count, wins: counts, ties: count, unfinished: count, errors: count, actions: counts },
  ...{ offered: counts, measures: MEASURES, length: MOMENTS, lengths: counts, shortest: LENGTH, longest: LENGTH },
  failures: list(z.object({ game: count, problem: PROBLEM })),
  neverRan: list(z.object({ name: z.string(), at: SPAN })),
  losses: z._default(count, 0),
  scores: z._default(MEASURES, {}),
  teams: z._default(list(z.object({ games: count, wins: counts })), []),
  againstRandom: z._default(z.record(z.string(), z.object({ games: count, better: count, worse: count })), {}),
  firstSeat: z._default(MOMENTS, NO_MOMENTS),
  picks: z._default(z.record(z.string(), z.record(z.string(), PICK)), {}),
  leads: z._default(list(z.object({ led: count, won: count })), []),
});
const PAIRS = z.object({
  ...{ gained: counts, lost: counts, measures: MEASURES, length: MOMENTS },
  scores: z._default(MEASURES, {}),
  reached: z._default(z.nullable(count), null),
  change: z._default(z.object({ newActions: texts, overridden: texts, onlyForbids: z.boolean() }), {
    newActions: [],
    overridden: [],
    onlyForbids: false,
  }),
  elsewhere: z._default(z.nullable(z.string()), null),
});
const WINNER = z.object({
  bot: z.enum(["trained", "greedy", "search"]),
  ...{ trained: z.nullable(z.number()), greedy: z.nullable(z.number()), games: count },
});
const PLAIN: z.ZodMiniType<Plan["sides"][number]["swept"][string]> = z.lazy(() =>
  z.union([z.number(), z.boolean(), z.string(), z.null(), list(PLAIN)]),
);
const SIDE = z.object({
  ...{ file: z.string(), scenario: z.nullable(z.string()), houses: texts, bots: texts },
  settings: z.record(z.string(), z.string()),
  swept: z.record(z.string(), PLAIN),
  training: z.optional(z.object({ digest: z.string(), winners: z.record(z.string(), WINNER) })),
  /** `text` is an index into `texts`, which the sides of a sweep share. */
  sources: list(z.object({ path: z.string(), text: count })),
});
const SHARD = z.object({
  format: z.literal("rulewright-shard"),
  version: z.literal([1, SHARD_VERSION]),
  /** The shards of one run have the same value here. */
  run: z.string(),
  ...{ part: count, parts: z.int().check(z.positive()), seconds: z.number(), texts },
  plan: z.object({
    command: z.enum(["simulate", "compare", "sweep"]),
    ...{ first: count, games: count, seed: count, maxActions: count, sides: list(SIDE) },
  }),
  results: z.object({
    totals: list(TOTALS),
    pairs: z.nullable(PAIRS),
  }),
});

type Shard = z.infer<typeof SHARD>;

/** A fingerprint leaves out paths, which may differ between machines. */
function fingerprint({ command, first, games, seed, maxActions, sides }: Plan, parts: number): string {
  const setups = sides.map(({ scenario, houses, settings, bots, training, sources }) => [
    ...[scenario, houses, settings, bots, training?.digest],
    sources.map(({ text }) => text),
  ]);
  const run = [program, parts, command, first, games, seed, maxActions, setups];
  return createHash("sha256").update(JSON.stringify(run)).digest("hex");
}

export function shardRecord(
  { plan, results, seconds }: FinishedStudy,
  { part, parts }: Pick<Shard, "part" | "parts">,
): Shard {
  const texts = [...new Set(plan.sides.flatMap(({ sources }) => sources.map(({ text }) => text)))];
  const sides = plan.sides.map((side) => ({
    ...side,
    sources: side.sources.map(({ path, text }) => ({ path, text: texts.indexOf(text) })),
  }));
  const head = { format: "rulewright-shard", version: SHARD_VERSION, run: fingerprint(plan, parts) } as const;
  return { ...head, part, parts, seconds, plan: { ...plan, sides }, results, texts };
}

function readShard(name: string, text: string): Shard & { readonly name: string } {
  let data: unknown = null;
  try {
    data = JSON.parse(text);
  } catch {
    // It is reported below, like any other text that is no shard.
  }
  const shard = z.object({ shard: SHARD }).safeParse(data).data?.shard;
  if (shard && shard.part >= 1 && shard.part <= shard.parts && shard.results.totals.length === shard.plan.sides.length)
    return { ...shard, name };
  const version = z.object({ shard: z.object({ version: z.number() }) }).safeParse(data).data?.shard.version ?? 0;
  if (version > SHARD_VERSION) throw inputFault(`\`${name}\` was written by a newer Rulewright.`);
  throw inputFault(`\`${name}\` is not a shard, or it is damaged.`, "A shard is all that a run with --shard prints.");
}

/** Refuses anything but each part of one run, whole, exactly once. */
export function mergeShards(files: readonly { readonly name: string; readonly text: string }[]): FinishedStudy {
  const shards = files.map(({ name, text }) => readShard(name, text)).sort((a, b) => a.part - b.part);
  const { name, run, parts, plan, texts } = itemAt(shards, 0);
  const stranger = shards.find((shard) => shard.run !== run);
  if (stranger) {
    throw inputFault(
      `\`${name}\` and \`${stranger.name}\` come from different runs.`,
      "Every shard needs the same rules and kept bots, the same version of Rulewright, and the same flags but for --jobs.",
    );
  }
  for (const [index, shard] of shards.entries()) {
    const label = `${shard.part}/${parts}`;
    const before = shards[index - 1];
    if (before?.part === shard.part)
      throw inputFault(`\`${before.name}\` and \`${shard.name}\` are both shard ${label}.`);
    if (shard.results.totals.some(({ games }) => games !== shardOf(plan, shard.part, parts).games))
      throw inputFault(`\`${shard.name}\` was stopped before its last game.`, `Run --shard ${label} again.`);
  }
  if (shards.length < parts) {
    const present = new Set(shards.map(({ part }) => part));
    const missing = Array.from({ length: Math.min(parts, shards.length + 10) }, (_, index) => index + 1).filter(
      (part) => !present.has(part),
    );
    const more = shards.length + missing.length < parts ? " and more" : "";
    throw inputFault(`Of the ${parts} shards, these are missing: ${missing.join(", ")}${more}.`);
  }
  const sides = plan.sides.map((side) => ({
    ...side,
    sources: side.sources.map(({ path, text }) => ({ path, text: texts[text] ?? "" })),
  }));
  return {
    plan: { ...plan, sides },
    results: shards.map(({ results }): FinishedStudy["results"] => results).reduce(mergeResults),
    seconds: shards.reduce((sum, { seconds }) => sum + seconds, 0),
    stopped: false,
  };
}
