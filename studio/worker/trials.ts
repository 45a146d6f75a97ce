/** Runs examples and answers odds questions, one at a time, in a worker that may be ended at any moment. */
import { check, compile } from "../../compiler/index";
import { type Bundle, type LogLine, runExamples, type Span } from "../../runtime/index";
import type { Rules } from "./engine";
import { type Finding, findingOf, type Report, reportOf, type Spot, spotOf } from "./findings";
import { type MapLooks, mapLooks } from "./map-looks";
import { type HouseSwitch, houseSwitches, type Ticks } from "./ticks";
import { answer, answerScratch, type OddsAnswer } from "./trials-odds";

export interface Trial {
  readonly kind: "example" | "odds";
  /** Among those of its kind. */
  readonly index: number;
  readonly title: string;
  readonly at: Spot;
}

export type Verdict =
  | { readonly kind: "passed" }
  | OddsAnswer
  | { readonly kind: "failed"; readonly finding: Finding | null; readonly log: readonly LogLine[] };

export interface Listing {
  readonly trials: readonly Trial[];
  readonly houses: readonly HouseSwitch[];
}

export interface Trials {
  /** Lists the trials of rules that have no errors. */
  load(rules: Rules, ticks: Ticks): Listing;
  /** Sets the order in which `next` takes them. */
  queue(trials: readonly Trial[]): void;
  next(): Verdict;
  /** All that `rulewright check` finds. */
  audit(rules: Rules): Report;
  scratch(rules: Rules, text: string, ticks: Ticks): Verdict;
  mapLooks(rules: Rules, path: string | null): MapLooks;
}

export function createTrials(): Trials {
  let bundle: Bundle | null = null;
  let verdicts: Iterator<Verdict> | null = null;
  let houses: readonly HouseSwitch[] = [];
  return {
    scratch: answerScratch,
    mapLooks,
    audit: ({ entry, texts }) =>
      reportOf(
        check(entry, (path) => texts.get(path)),
        texts,
        [],
      ),
    load({ entry, texts }: Rules, ticks: Ticks): Listing {
      bundle = compile(entry, (path) => texts.get(path)).bundle;
      houses = bundle ? houseSwitches(bundle, ticks) : [];
      const trials = bundle
        ? [...list(bundle, "example", bundle.examples), ...list(bundle, "odds", bundle.questions)]
        : [];
      return { trials, houses };
    },
    queue(trials: readonly Trial[]): void {
      verdicts = bundle && judge(bundle, trials, houses);
    },
    next(): Verdict {
      const step = verdicts?.next();
      if (!step || step.done) throw new Error("Nothing is queued.");
      return step.value;
    },
  };
}

function list(bundle: Bundle, kind: Trial["kind"], items: readonly { title: string; at: Span }[]): Trial[] {
  return items.flatMap((item, index) => {
    const at = spotOf(item.at, bundle.sources);
    return at ? [{ kind, index, title: item.title, at }] : [];
  });
}

function* judge(bundle: Bundle, trials: readonly Trial[], houses: readonly HouseSwitch[]): Generator<Verdict> {
  const examples = trials.flatMap(({ kind, index }) => (kind === "example" && bundle.examples[index]) || []);
  // One run for them all, so that examples with the same house rules share their linking.
  const results = runExamples({ ...bundle, examples })[Symbol.iterator]();
  for (const trial of trials) {
    if (trial.kind === "odds") {
      yield answer(bundle, trial.index, houses);
      continue;
    }
    const step = results.next();
    if (step.done) return;
    const { ok, problem, log } = step.value;
    yield ok ? { kind: "passed" } : { kind: "failed", finding: problem && findingOf(problem, bundle.sources), log };
  }
}
