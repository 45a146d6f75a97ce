/** The chance of an example's test. */
import type { Expression } from "../bundle/code";
import { generate } from "../emit/link";
import { Machine } from "../machine/machine";
import type { List, Value } from "../values/value";
import { explore } from "./explore";
import { TooLargeError } from "./meter";
import type { Distribution } from "./search";
import type { OddsTask } from "./steps";

/** About what it costs to generate a program of its own for the test. */
const FIRST_EFFORT = 0.05;

/**
 * An example's program takes no shortcuts, since it must also log and take `rolls` and `picks`. So a test that is not
 * small is tried again on a program that does. `values` are the example's variables that it reads.
 */
export function exploreTest(
  machine: Machine,
  inquiry: OddsTask<Value>,
  test: Expression,
  values: List,
): Distribution<Value> {
  try {
    return explore(machine, { ...inquiry, effort: FIRST_EFFORT });
  } catch (error) {
    if (!(error instanceof TooLargeError)) throw error;
  }
  const variant = { pauses: true, shortened: true, traced: false };
  const own = new Machine(generate(machine.program.weave, variant, { setup: true, chance: test }));
  return explore(own, { ...inquiry, stages: [{ begin: () => own.start("chance", values) }] });
}
