/** The parameters of rules, turns and actions, as their callers count them. */
import type { Rule, Target } from "../bundle/bundle";
import type { Local } from "../bundle/code";
import { damaged, itemAt } from "../problem";
import type { Weave } from "./weave";

export function parametersOf({ bundle }: Weave, target: Pick<Target, "kind" | "index">): readonly Local[] {
  if (target.kind === "rule") return itemAt(bundle.rules, target.index).parameters;
  const { context, parameters } = itemAt(bundle.actions, target.index);
  return [...context, ...parameters.map((parameter) => parameter.item)];
}

/** Where each of an action's context comes from, among a turn's player and parameters. */
export function contextIndexes(turn: Rule, context: readonly Local[]): number[] {
  return context.map(({ name }, index) => {
    const found = index === 0 ? 0 : turn.parameters.findIndex((parameter) => parameter.name === name) + 1;
    if (index > 0 && found === 0) throw damaged();
    return found;
  });
}
