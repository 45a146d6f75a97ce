import type { CodeStep, Steps } from "./steps";

/** A set of variables: bit n stands for `vn`. */
type Live = bigint;

/** Maps each `wait` to the numbers of the variables that are still needed after it. Only those go into its frame. */
export function liveAfterWaits(steps: Steps): Map<CodeStep, number[]> {
  const found = new Map<CodeStep, Live>();
  const jumps = new Map<string, Live>();

  function beforeAll(body: Steps, after: Live, final: boolean): Live {
    return body.reduceRight((live, step) => before(step, live, final), after);
  }

  function before(step: CodeStep, after: Live, final: boolean): Live {
    switch (step.kind) {
      case "do":
        return after | variablesIn(step.code);
      case "set":
      case "wait": {
        const kept = after & ~variablesIn(step.target);
        if (step.kind === "wait" && final) found.set(step, kept);
        return kept | variablesIn(step.code);
      }
      case "if":
        return variablesIn(step.test) | beforeAll(step.ifTrue, after, final) | beforeAll(step.ifFalse, after, final);
      case "block":
        jumps.set(`break ${step.label}`, after);
        return beforeAll(step.body, after, final);
      case "loop": {
        // What is live at the top of a loop doesn't depend on going round again, so one trial pass finds it.
        jumps.set(`break ${step.label}`, after).set(`continue ${step.label}`, 0n);
        const top = beforeAll(step.body, 0n, false);
        jumps.set(`continue ${step.label}`, top);
        return final ? beforeAll(step.body, top, true) : top;
      }
      case "break":
      case "continue":
        return jumps.get(`${step.kind} ${step.label}`) ?? 0n;
      case "return":
        return variablesIn(step.code);
    }
  }

  beforeAll(steps, 0n, true);
  return new Map([...found].map(([step, live]) => [step, members(live)]));
}

function variablesIn(code: string): Live {
  let live = 0n;
  for (const [name] of code.matchAll(/\bv\d+\b/g)) live |= 1n << BigInt(name.slice(1));
  return live;
}

function members(live: Live): number[] {
  return [...live.toString(2)].reverse().flatMap((bit, index) => (bit === "1" ? [index] : []));
}
