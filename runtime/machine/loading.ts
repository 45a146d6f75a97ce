/** Turns a program's source into a function: with `eval`, unless an exported module has brought it ready-made. */
import { digestOf } from "../bundle/digest";
import { damaged, fault } from "../problem";
import type { Value } from "../values/value";
import type { Random } from "./random";

export interface Code {
  /** Tells it that `words` has been replaced. */
  bind(): void;
  readonly routines: Readonly<Record<string, (depth: number, ...values: readonly (Value | Random)[]) => Value>>;
}

export type Build = (machine: object, library: object, tracer: object, data: readonly Value[]) => Code;

/** What a source calls the arguments of `Build`. */
export const PARAMETERS = "M, L, T, D";

/** The ready-made builds, keyed by the digest of their source. */
const readyMade = new Map<string, Build>();
let loaded: Set<string> | null = null;

export function provideCode(builds: Readonly<Record<string, Build>>): void {
  for (const [digest, build] of Object.entries(builds)) readyMade.set(digest, build);
}

/** The sources that must be ready-made for `work` to run without `eval`. */
export function sourcesLoadedBy(work: () => void): string[] {
  loaded = new Set();
  try {
    work();
    return [...loaded];
  } finally {
    loaded = null;
  }
}

export function loadCode(source: string): Build {
  loaded?.add(source);
  const ready = readyMade.size > 0 ? readyMade.get(digestOf(source)) : undefined;
  if (ready) return ready;
  try {
    const made = new Function(PARAMETERS, source);
    return (...parts) => made(...parts);
  } catch (error) {
    if (error instanceof SyntaxError) throw damaged();
    if (!(error instanceof EvalError)) throw error;
    throw fault(
      "These rules must be linked before they can run, and `eval` is forbidden here.",
      undefined,
      "Build a module with just this scenario, these house rules and these settings: `rulewright build --format module`.",
    );
  }
}
