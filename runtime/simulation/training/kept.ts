/** What trainings came to, and the file that keeps them. */
import { z } from "zod/mini";
import type { Bundle } from "../../bundle/bundle";
import { digestOf } from "../../bundle/digest";
import { layersOf, switchesOf } from "../../link/selection";
import { fault, itemAt } from "../../problem";
import type { Setup } from "../setup";
import type { Standing } from "./trainer";

export const BOTS_VERSION = 1;

/** The bots of one setup, and how they did in their tournament. Standings are by seat. */
export interface Training {
  /** A digest of all that play depends on. */
  readonly rules: string;
  readonly scenario: string | null;
  readonly houses: readonly string[];
  /** A digest of the weights that it went on from. */
  readonly start: string | null;
  readonly effort: number;
  readonly seed: number;
  readonly learners: readonly {
    readonly weights: string;
    readonly againstGreedy: readonly Standing[];
    readonly againstPeers: readonly Standing[];
  }[];
  /** How `greedy` did against itself. */
  readonly greedy: readonly Standing[];
  /** How `search` did against the learners. */
  readonly search: readonly Standing[];
}

/** The oldest trainings are dropped to keep a file under this many letters. */
const MOST_LETTERS = 3_000_000;
/** The parts of a bundle that play doesn't depend on. */
const INERT = new Set(["at", "textAt", "doc", "section", "title", "sources", "examples", "questions", "looks"]);

const STANDINGS = z.array(z.object({ games: z.int().check(z.nonnegative()), mean: z.number(), variance: z.number() }));
const FILE = z.object({
  format: z.literal("rulewright-bots"),
  version: z.literal(BOTS_VERSION),
  trainings: z.array(
    z.object({
      ...{ rules: z.string(), scenario: z.nullable(z.string()), houses: z.array(z.string()) },
      ...{ start: z.nullable(z.string()), effort: z.number().check(z.positive()), seed: z.int() },
      learners: z
        .array(z.object({ weights: z.base64(), againstGreedy: STANDINGS, againstPeers: STANDINGS }))
        .check(z.minLength(1)),
      ...{ greedy: STANDINGS, search: STANDINGS },
    }),
  ),
});

const digests = new WeakMap<Bundle, string>();

/** What a training of this setup is filed under. A comment, an example's wording or a look changes none of it. */
export function subjectOf({ bundle, selection }: Setup): Pick<Training, "rules" | "scenario" | "houses"> {
  const layers = layersOf(bundle, switchesOf(bundle, selection));
  const scenario = layers.scenario === null ? null : itemAt(bundle.groups, layers.scenario).name;
  const houses = layers.groups
    .map((group) => itemAt(bundle.groups, group))
    .flatMap(({ kind, name }) => (kind === "house" ? name : []));
  const digest =
    digests.get(bundle) ?? digestOf(JSON.stringify(bundle, (key, part) => (INERT.has(key) ? undefined : part)));
  digests.set(bundle, digest);
  return { rules: digestOf([digest, scenario, houses]), scenario, houses };
}

/** Gives the oldest training first. `name` is what a fault calls the file. */
export function readTrainings(text: string, name: string): Training[] {
  let data: unknown = null;
  try {
    data = JSON.parse(text);
  } catch {
    // It is reported below, like any other text that is no such file.
  }
  const trainings = FILE.safeParse(data).data?.trainings;
  if (trainings) return trainings;
  if ((z.object({ version: z.number() }).safeParse(data).data?.version ?? 0) > BOTS_VERSION)
    throw fault(`${name} was written by a newer Rulewright.`);
  throw fault(
    `${name} doesn't hold trained bots, or it is damaged.`,
    undefined,
    "Move or delete it, and the bots will train again.",
  );
}

/** The kept trainings and then the fresh ones, which replace those of the same rules, start and effort. */
export function withTrainings(kept: readonly Training[], fresh: readonly Training[]): Training[] {
  const keyOf = ({ rules, start, effort, seed }: Training): string => `${rules} ${start} ${effort} ${seed}`;
  const all = [...kept, ...fresh];
  const newestFirst = all
    .filter((each, index) => all.findLastIndex((other) => keyOf(other) === keyOf(each)) === index)
    .reverse();
  let room = MOST_LETTERS;
  const fits = (training: Training, index: number): boolean => {
    room -= training.learners.reduce((sum, { weights }) => sum + weights.length, 0);
    // The last of each scenario stays, as it may hold hours of work.
    return room >= 0 || newestFirst.findIndex(({ scenario }) => scenario === training.scenario) === index;
  };
  return newestFirst.filter(fits).reverse();
}

export function writeTrainings(trainings: readonly Training[]): string {
  return `${JSON.stringify({ format: "rulewright-bots", version: BOTS_VERSION, trainings })}\n`;
}
