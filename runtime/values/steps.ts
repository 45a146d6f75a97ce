/** What is done to dice after they are thrown: the modifiers of `4d6r1kh3!`, in written order. */
import type { DiceStep, FaceTest } from "../bundle/code";

/** `again` has no notation. Odds put it in place of a rule's reroll of the dice that show those faces. */
export type PoolStep = DiceStep | { readonly kind: "again"; readonly faces: readonly number[] };

export type Keep = Omit<Extract<DiceStep, { kind: "keep" }>, "kind">;

/** Rerolls and explosions that stand together act together: every die that is thrown meets them all. */
export interface Throwing {
  readonly kind: "throw";
  rerolls(face: number): "always" | "once" | null;
  explodes(face: number): boolean;
  readonly mayExplode: boolean;
  readonly compounds: boolean;
  /** What an added die counts less than it shows. */
  readonly penalty: number;
}

export type PoolStage =
  Throwing | ({ readonly kind: "keep" } & Keep) | { readonly kind: "count"; as(face: number): number };

export function passes({ sign, face }: FaceTest, shown: number): boolean {
  if (shown === face) return sign.endsWith("=");
  return sign.startsWith(shown < face ? "<" : ">");
}

/** The first stage is always the throw itself. `highest` is the face that a bare `!` explodes on. */
export function stagesOf(steps: readonly PoolStep[], highest: number): readonly [Throwing, ...PoolStage[]] {
  const runs: PoolStep[][] = [[]];
  const isThrown = ({ kind }: PoolStep): boolean => kind === "reroll" || kind === "explode";
  for (const step of steps) {
    const run = runs.at(-1) ?? [];
    if (isThrown(step) && run.every(isThrown)) run.push(step);
    else runs.push([step]);
  }
  const [first = [], ...later] = runs;
  return [throwing(first, highest), ...later.map((run) => stageOf(run, highest))];
}

function stageOf(run: readonly PoolStep[], highest: number): PoolStage {
  const [step] = run;
  switch (step?.kind) {
    case "keep":
      return step;
    case "min":
    case "max":
      return { kind: "count", as: (face) => (step.kind === "min" ? Math.max : Math.min)(face, step.face) };
    case "successes":
      return { kind: "count", as: (face) => Number(passes(step.test, face)) };
    case "again":
      return { ...throwing([], highest), rerolls: (face) => (step.faces.includes(face) ? "once" : null) };
    default:
      return throwing(run, highest);
  }
}

function throwing(run: readonly PoolStep[], highest: number): Throwing {
  const rerolls = run.filter((step) => step.kind === "reroll").sort((a, b) => Number(a.once) - Number(b.once));
  const explosions = run.filter((step) => step.kind === "explode");
  return {
    kind: "throw",
    rerolls(face) {
      for (const { test, once } of rerolls) if (passes(test, face)) return once ? "once" : "always";
      return null;
    },
    explodes(face) {
      for (const { test } of explosions) if (test ? passes(test, face) : face === highest) return true;
      return false;
    },
    mayExplode: explosions.length > 0,
    compounds: explosions.some(({ compounds }) => compounds),
    penalty: Number(explosions.some(({ penetrates }) => penetrates)),
  };
}

/** Why dice with these steps would never come to rest, or null. */
export function endlessness(stages: readonly PoolStage[], faces: readonly number[]): "rerolled" | "explodes" | null {
  for (const stage of stages) {
    if (stage.kind !== "throw") continue;
    const staying = faces.filter((face) => stage.rerolls(face) !== "always");
    if (staying.length === 0) return "rerolled";
    if (staying.every(stage.explodes)) return "explodes";
  }
  return null;
}

export function writeStep(step: PoolStep): string {
  const test = ({ sign, face }: FaceTest): string => `${sign}${face}`;
  switch (step.kind) {
    case "reroll":
      return `${step.once ? "ro" : "r"}${test(step.test).replace(/^=/, "")}`;
    case "explode":
      return `!${step.compounds ? "!" : ""}${step.penetrates ? "p" : ""}${step.test ? test(step.test) : ""}`;
    case "keep":
      return `${step.mode}${step.count}`;
    case "successes":
      return `cs${test(step.test)}`;
    case "again":
      return `(again ${step.faces})`;
    default:
      return `${step.kind}${step.face}`;
  }
}
