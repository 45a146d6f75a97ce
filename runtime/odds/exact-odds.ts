import type { Bundle } from "../bundle/bundle";
import { required } from "../bundle/types";
import { link } from "../link/link";
import { type Selection, switchesOf } from "../link/selection";
import { Machine } from "../machine/machine";
import { itemAt } from "../problem";
import { type Plain, plainOf } from "../table/plain";
import { compare, type Value } from "../values/value";
import { explore, type Stage } from "./explore";
import { add, fractionWriter, multiply, toNumber, ZERO } from "./fraction";

export interface Odds {
  /** In order, and none has chance 0. `p` is a fraction in lowest terms, and `chance` the nearest number. */
  readonly outcomes: readonly { readonly value: Plain; readonly p: string; readonly chance: number }[];
  /** Null unless every outcome is a number, or every outcome a truth, which counts as 1 or 0. */
  readonly mean: string | null;
  /** The chance that was cut off in a loop with no bound. */
  readonly unresolved: string;
  /** Whether some decision followed `usually`, and whether some was taken evenly. */
  readonly choices: { readonly usual: boolean; readonly even: boolean };
}

export interface OddsOptions {
  /** By default, the scenario and house rules that the question names. */
  readonly selection?: Selection;
  /** Asks after a whole game, played evenly, and not after setup. */
  readonly played?: boolean;
}

export function exactOdds(bundle: Bundle, index: number, { selection, played = false }: OddsOptions = {}): Odds {
  const question = itemAt(bundle.questions, index);
  const { type, at } = question.value;
  const switches = selection ? switchesOf(bundle, selection) : question;
  const machine = new Machine(
    link(bundle, switches, { pauses: true, traced: false }, { game: true, questions: [index] }),
  );
  const start = (name: string): Stage => ({ begin: () => machine.start(name) });
  const flow: Stage = { begin: () => (machine.isOver ? undefined : machine.start("flow")) };

  const { outcomes, unresolved, choices } = explore(machine, {
    at,
    from: machine.blank,
    stages: [start("setup"), ...(played ? [flow] : []), start(`question${index}`)],
    outcomeOf(value: Value) {
      const plain = plainOf(machine, value, type);
      const ordersItself = typeof value === "number" && ["row", "piece"].includes(required(type).kind);
      return { key: JSON.stringify(plain), outcome: { plain, order: ordersItself ? value : plain } };
    },
  });

  const write = fractionWriter();
  const isNumeric = outcomes.every(([{ plain }]) => typeof plain === "number" || typeof plain === "boolean");
  const mean = isNumeric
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
