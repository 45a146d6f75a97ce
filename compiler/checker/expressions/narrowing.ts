/** What a test says about which names are not `none`. */
import type { Expression } from "../../../runtime/bundle/code";
import { type Context, variablesInSight } from "../names/context";
import { isDamaged } from "./walk";

/** The context in which `test` is known to have come out as `outcome`. */
export function assuming(context: Context, test: Expression, outcome: boolean): Context {
  // A test with an error in it might have been about any name.
  const isUnsure = context.program.hasErrors && isDamaged(test);
  return knowing(
    context,
    isUnsure ? variablesInSight(context).map(({ local }) => local.id) : presentWhen(test, outcome),
  );
}

/** The context in which these locals are not `none`. */
export function knowing(context: Context, ids: readonly number[]): Context {
  return ids.every((id) => context.narrowed.has(id))
    ? context
    : { ...context, narrowed: new Set([...context.narrowed, ...ids]) };
}

export function forgetting(context: Context, ids: readonly number[]): Context {
  if (!ids.some((id) => context.narrowed.has(id))) return context;
  const narrowed = new Set(context.narrowed);
  for (const id of ids) narrowed.delete(id);
  return { ...context, narrowed };
}

function presentWhen(test: Expression, outcome: boolean): number[] {
  if (test.kind === "and" || test.kind === "or") {
    const left = presentWhen(test.left, outcome);
    const right = presentWhen(test.right, outcome);
    return (test.kind === "and") === outcome ? [...left, ...right] : left.filter((id) => right.includes(id));
  }
  if (test.kind === "orElse") {
    return test.right.kind === "constant" && test.right.value === !outcome ? rootOf(test.left) : [];
  }
  if (test.kind !== "operate") return [];
  const [left, right] = test.operands;
  if (test.operation === "not" && left) return presentWhen(left, !outcome);
  if ((test.operation !== "equal" && test.operation !== "unequal") || !left || !right) return [];
  const areEqual = (test.operation === "equal") === outcome;
  const shows = (other: Expression): boolean =>
    areEqual ? other.type.kind !== "optional" : other.kind === "constant" && other.value === null;
  return [...(shows(right) ? rootOf(left) : []), ...(shows(left) ? rootOf(right) : [])];
}

/** The name that can't be `none` if this isn't. */
export function rootOf(value: Expression): number[] {
  if (value.kind === "chain") return rootOf(value.subject);
  return value.kind === "local" && value.type.kind === "optional" ? [value.id] : [];
}
