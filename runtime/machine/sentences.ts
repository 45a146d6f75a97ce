/** An action's own sentence for the log, from the `log` of its looks. */
import { localsIn } from "../bundle/walk";
import { lookName } from "../emit/looks";
import { itemAt, RulesError } from "../problem";
import type { List, Value } from "../values/value";
import type { Machine } from "./machine";

/** An action as it is taken. Its values are `me`, the turn's parameters and its own, each with those who observe it. */
export type Taken = readonly [action: number, values: List, audiences: readonly number[]];

/** The last sentence that all of `readers` may be told: they observe each value that its look names, and all that it reads. */
export function sentenceFor(machine: Machine, [action, values, audiences]: Taken, readers: number): string | null {
  const { bundle, layers } = machine.program.weave;
  const isKnown = (audience: number): boolean => (machine.knowledge.whole(audience) & readers) === readers;
  for (const look of layers.order(bundle.looks).toReversed()) {
    const { subject, index, bindings, when, properties } = itemAt(bundle.looks, look);
    const part = properties.findLastIndex(({ name }) => name === "log");
    if (subject !== "action" || index !== action || part < 0 || !machine.program.places.has(lookName(look, part)))
      continue;
    const used = new Set([when, itemAt(properties, part).value].flatMap((code) => (code ? [...localsIn(code)] : [])));
    if (bindings.some(({ parameter, local }) => used.has(local.id) && !isKnown(itemAt(audiences, parameter)))) continue;
    const given = bindings.map(({ parameter }) => values[parameter]);
    const [sentence, seers] = machine.knowledge.watching(() =>
      when === null || tried(machine, lookName(look, "when"), given) === true
        ? tried(machine, lookName(look, part), given)
        : null,
    );
    if (typeof sentence === "string" && sentence !== "" && isKnown(seers)) return sentence;
  }
  return null;
}

/** A look that fails is left out. It runs in the middle of a move, so it must leave no rule half begun. */
function tried(machine: Machine, routine: string, given: List): Value {
  const [words, values, { looking }] = [
    machine.words.slice(0, machine.firstSpawned),
    machine.values.slice(),
    machine.tracer,
  ];
  try {
    return machine.query(routine, given);
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    machine.words.set(words);
    Object.assign(machine.values, values);
    machine.tracer.looking = looking;
    return null;
  }
}
