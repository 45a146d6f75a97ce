import type { CodeStep, Steps } from "./steps";

/** What is left to do from some step on: the rest of its list, and then what follows the step around that. */
interface Rest {
  readonly steps: Steps;
  readonly from: number;
  /** The block or loop that these steps are the body of. */
  readonly inside: Extract<CodeStep, { body: Steps }> | null;
  readonly outer: Rest | null;
}

/**
 * The calls after which a function only hands on the result. Their frames make no difference to how a game goes on, so
 * odds leave them out, and "roll again" comes back to the same position. `givesNothing` tells the variables of no type.
 */
export function tailCalls(body: Steps, givesNothing: (variable: string) => boolean): Set<CodeStep> {
  const found = new Set<CodeStep>();

  function onlyReturns(rest: Rest | null, holders: readonly string[]): boolean {
    if (!rest) return false;
    const step = rest.steps[rest.from];
    if (!step) return rest.inside?.kind !== "loop" && onlyReturns(rest.outer, holders);
    const next = { ...rest, from: rest.from + 1 };
    if (step.kind === "return") return holders.includes(step.code) || givesNothing(step.code);
    if (step.kind === "set") return holders.includes(step.code) && onlyReturns(next, [...holders, step.target]);
    if (step.kind === "if") return handsOnSignal(step) && onlyReturns(next, holders);
    // Examples are traced, but nothing is logged while their odds are worked out.
    if (step.kind === "do") return step.code.startsWith("T.explain(") && onlyReturns(next, holders);
    if (step.kind !== "break") return false;
    let left: Rest | null = rest;
    while (left && left.inside?.label !== step.label) left = left.outer;
    return onlyReturns(left?.outer ?? null, holders);
  }

  function visit(steps: Steps, inside: Rest["inside"], outer: Rest | null): void {
    for (const [index, step] of steps.entries()) {
      const rest = { steps, from: index + 1, inside, outer };
      if (step.kind === "wait" && onlyReturns(rest, [step.target])) found.add(step);
      if (step.kind === "if") for (const branch of [step.ifTrue, step.ifFalse]) visit(branch, null, rest);
      if ("body" in step) visit(step.body, step, rest);
    }
  }
  visit(body, null, null);
  return found;
}

function handsOnSignal({ test, ifTrue, ifFalse }: Extract<CodeStep, { kind: "if" }>): boolean {
  return test === "M.signal" && ifFalse.length === 0 && ifTrue[0]?.kind === "return" && ifTrue[0].code === "undefined";
}
