import type { Type } from "../bundle/code";
import { required } from "../bundle/types";
import type { Machine } from "../machine/machine";
import { Roll, RolledDie } from "../values/roll";
import { isList, type Value } from "../values/value";

/** A value for other programs: rows and players by name, `none` as null, dice and pieces as text. */
export type Plain = number | boolean | string | null | readonly Plain[];

export function plainOf(machine: Machine, value: Value, declared: Type): Plain {
  const type = required(declared);
  if (value === null || value === undefined) return null;
  if (value instanceof Roll) return value.total();
  if (value instanceof RolledDie) return value.value;
  if (isList(value) && type.kind === "list") return value.map((item) => plainOf(machine, item, type.item));
  if (typeof value === "object" || type.kind === "row" || type.kind === "piece")
    return machine.names.source(value, type);
  return value;
}
