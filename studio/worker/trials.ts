/** Runs examples and answers odds questions, one at a time, in a worker that may be ended at any moment. */
import type { Picture } from "../../compiler/index";
import { type Bundle, type LogLine, runExamples, type Span } from "../../runtime/index";
import type { GameChoice } from "../../table/engine/index";
import { type Finding, findingOf, linkFindings, type Spot, spotOf } from "./findings";
import { type MapLooks, mapLooks } from "./map-looks";
import { bundleIn, type Rules } from "./rules";
import { answerQuestion, answerScratch, type OddsAnswer } from "./trials-odds";

export interface Trial {
  readonly kind: "example" | "odds";
  /** The place among the bundle's examples, or among its questions. */
  readonly index: number;
  readonly title: string;
  readonly at: Spot;
}

export type Verdict =
  | { readonly kind: "passed" }
  | OddsAnswer
  | { readonly kind: "failed"; readonly finding: Finding | null; readonly log: readonly LogLine[] };

export interface Trials {
  /** Lists the trials. Odds are then worked out as written, and again with the choice. */
  load(rules: Rules, choice: GameChoice): Trial[];
  /** Sets the order in which `next` takes them. */
  queue(trials: readonly Trial[]): void;
  next(): Verdict;
  /** What `rulewright check` finds beyond the compiler. */
  audit(rules: Rules): Finding[];
  scratch(rules: Rules, text: string, choice: GameChoice): Verdict;
  mapLooks(rules: Rules, pictures: readonly Picture[], path: string | null): MapLooks;
}

export function createTrials(): Trials {
  let loaded: { readonly rules: Rules; readonly choice: GameChoice } | null = null;
  let verdicts: Iterator<Verdict> | null = null;
  return {
    scratch: answerScratch,
    mapLooks,
    audit: (rules) => linkFindings(bundleIn(rules)),
    load(rules: Rules, choice: GameChoice): Trial[] {
      loaded = { rules, choice };
      const bundle = bundleIn(rules);
      return [...list(bundle, "example", bundle.examples), ...list(bundle, "odds", bundle.questions)];
    },
    queue(trials: readonly Trial[]): void {
      verdicts = loaded && judge(loaded.rules, loaded.choice, trials);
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

function* judge(rules: Rules, choice: GameChoice, trials: readonly Trial[]): Generator<Verdict> {
  const bundle = bundleIn(rules);
  const examples = trials.flatMap(({ kind, index }) => (kind === "example" && bundle.examples[index]) || []);
  // They are all in one run, so that examples with the same house rules share their linking.
  const results = runExamples({ ...bundle, examples })[Symbol.iterator]();
  for (const trial of trials) {
    if (trial.kind === "odds") {
      yield answerQuestion(rules, trial.index, choice);
      continue;
    }
    const step = results.next();
    if (step.done) return;
    const { ok, problem, log } = step.value;
    yield ok ? { kind: "passed" } : { kind: "failed", finding: problem && findingOf(problem, bundle.sources), log };
  }
}
