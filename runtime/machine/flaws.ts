import { BOARD_KIND, CELL_KIND } from "../bundle/bundle";
import type { Span, Type } from "../bundle/code";
import { placeInText, placeOfText } from "../bundle/texts";
import { required } from "../bundle/types";
import { FlawError, problem } from "../problem";
import type { Value } from "../values/value";
import type { Machine } from "./machine";

/** An error at the place where the subject was written. */
export function flawIn(machine: Machine, subject: Value, why: string, site: number): FlawError {
  const { at, type } = machine.site(site);
  const place = placeOf(machine, subject, required(type));
  return new FlawError({
    ...problem(why, place ?? at),
    ...(place && { related: [{ at, label: "this is the rule that it breaks" }] }),
  });
}

function placeOf(machine: Machine, subject: Value, type: Type): Span | undefined {
  const { bundle } = machine.program.weave;
  if (typeof subject === "string") {
    const whole = placeOfText(bundle, subject);
    return whole && placeInText(bundle, whole);
  }
  if (typeof subject !== "number") return undefined;
  if (type.kind === "row") return bundle.tables[type.table]?.rows[subject]?.at;
  if (type.kind !== "piece") return undefined;
  if (type.of === CELL_KIND) return machine.boards.placeOf(subject);
  if (type.of === BOARD_KIND) return machine.boards.placeOfPlan(subject);
  const birth = machine.pieces.births.get(subject);
  return birth === undefined ? undefined : machine.site(birth).at;
}
