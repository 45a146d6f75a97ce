import type { Bundle } from "../bundle/bundle";
import { Machine } from "../machine/machine";
import { itemAt } from "../problem";
import { add, fractionWriter, multiply, toNumber, ZERO } from "../values/fraction";
import { compare, type Value } from "../values/value";
import type { Plain } from "../views/plain";
import { explore } from "./explore";
import { type AskingOptions, isNumeric, linkQuestion, outcomeOf, stagesOf } from "./outcomes";

export interface Odds {
  /**
   * The outcomes are in order, and none has chance 0. `p` is a fraction in lowest terms, and `chance` the nearest
   * number.
   */
  readonly outcomes: readonly { readonly value: Plain; readonly p: string; readonly chance: number }[];
  /** There is no mean unless every outcome is a number, or every outcome a truth, which counts as 1 or 0. */
  readonly mean: string | null;
  /** The chance that was cut off in a loop with no bound. */
  readonly unresolved: string;
  /** Whether some decision followed `usually`, and whether some was taken evenly. */
  readonly choices: { readonly usual: boolean; readonly even: boolean };
}

export interface OddsOptions extends AskingOptions {
  /** How much work to allow before throwing a `TooLargeError`. The default, 1, is a few seconds' worth. */
  readonly effort?: number;
}

export function exactOdds(bundle: Bundle, index: number, options: OddsOptions = {}): Odds {
  const question = itemAt(bundle.questions, index);
  const machine = new Machine(linkQuestion(bundle, index, options, true));
  const isPlain = ["int", "bool", "row", "text"].includes(question.value.type.kind);
  const known = new Map<Value, ReturnType<typeof outcomeOf>>();
  const { outcomes, unresolved, choices } = explore(machine, {
    at: question.value.at,
    from: machine.blank,
    mergesAlike: true,
    stages: stagesOf(machine, index, options),
    effort: options.effort ?? 1,
    outcomeOf(value) {
      const outcome = known.get(value) ?? outcomeOf(machine, question, value);
      if (isPlain) known.set(value, outcome);
      return outcome;
    },
  });

  const write = fractionWriter();
  const mean = outcomes.every(([outcome]) => isNumeric(outcome))
    ? outcomes.reduce(
        (sum, [{ plain }, chance]) => add(sum, multiply(chance, { top: BigInt(Number(plain)), bottom: 1n })),
        ZERO,
      )
    : null;
  return {
    outcomes: outcomes
      .toSorted(([a], [b]) => compare(a.order, b.order))
      .map(([{ plain }, chance]) => ({ value: plain, p: write(chance), chance: toNumber(chance) })),
    mean: mean && write(mean),
    unresolved: write(unresolved),
    choices,
  };
}
