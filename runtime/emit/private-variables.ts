import type { CodeStep, Steps } from "./steps";

type Setting = Extract<CodeStep, { target: string }>;

/**
 * The variables of a function that may hold a secret or a player's answer: the `named` ones, the results of choices,
 * what is worked out from either, and the lists that such a variable loops over.
 */
export function privateVariables(steps: Steps, named: readonly string[]): Set<string> {
  const found = new Set(named);
  const follows = new Map<string, string[]>();
  const link = (from: string, to: string): void => void (follows.get(from)?.push(to) ?? follows.set(from, [to]));
  for (const { target, code } of settingsIn(steps)) {
    if (code.startsWith("M.choose(")) found.add(target);
    const list = /^(v\d+)\[v\d+\]$/.exec(code)?.[1];
    if (list) link(target, list);
    // What a call gives is known by the variable that takes it, since few of its arguments go into that.
    if (!/^[\w.]+\(/.test(code) || code.startsWith("L."))
      for (const [source] of code.matchAll(/\bv\d+\b/g)) link(source, target);
  }
  for (const variable of found) for (const next of follows.get(variable) ?? []) found.add(next);
  return found;
}

function settingsIn(steps: Steps): Setting[] {
  return steps.flatMap((step) => {
    if (step.kind === "if") return settingsIn([...step.ifTrue, ...step.ifFalse]);
    return "body" in step ? settingsIn(step.body) : "target" in step ? [step] : [];
  });
}
