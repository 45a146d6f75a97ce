import type { Bundle, Example } from "../bundle/bundle";
import type { Span } from "../bundle/code";
import { link } from "../emit/link";
import { Machine } from "../machine/machine";
import { itemAt, type Problem, RulesError } from "../problem";
import type { LogLine } from "../views/view";
import { ExampleRunner } from "./runner";

export interface ExampleResult {
  readonly title: string;
  readonly at: Span;
  readonly ok: boolean;
  readonly problem: Problem | null;
  /** What happened up to a failure. */
  readonly log: readonly LogLine[];
}

/** Runs the examples one by one, in source order. Those on the same rules share one program. */
export function* runExamples(bundle: Bundle): Generator<ExampleResult> {
  const keyOf = ({ scenario, houses, own }: Example): string =>
    `${scenario ?? bundle.defaultScenario} ${houses.toSorted()} ${own}`;
  const keys = bundle.examples.map(keyOf);
  const machines = new Map<string, Machine>();

  function machineFor(index: number): Machine {
    const key = itemAt(keys, index);
    const build = (examples: readonly number[]): Machine =>
      new Machine(
        link(bundle, itemAt(bundle.examples, index), { pauses: true, traced: true }, { game: true, examples }),
      );
    try {
      const machine =
        machines.get(key) ?? build([...keys.keys()].filter((other) => other >= index && keys[other] === key));
      if (keys.lastIndexOf(key) > index) machines.set(key, machine);
      else machines.delete(key);
      return machine;
    } catch {
      // The fault may lie in another example.
      return build([index]);
    }
  }

  for (const [index, { title, at }] of bundle.examples.entries()) {
    let runner: ExampleRunner | null = null;
    try {
      runner = new ExampleRunner(machineFor(index));
      runner.run(index);
      yield { title, at, ok: true, problem: null, log: [] };
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      const problem = withProgress(error.problems[0], runner?.reached ?? null);
      yield { title, at, ok: false, problem, log: runner?.log.map((entry) => entry.line) ?? [] };
    }
  }
}

/** A fault inside a rule doesn't say which of the example's lines led to it. */
function withProgress(problem: Problem, reached: Span | null): Problem {
  const { at, related = [] } = problem;
  if (!reached || (at?.file === reached.file && at.start >= reached.start && at.end <= reached.end)) return problem;
  return { ...problem, related: [...related, { at: reached, label: "the example had come this far" }] };
}
