/** Fields and states, where it makes no difference which of the two one is. */
import { itemAt } from "../problem";
import type { Bundle, Field, State } from "./bundle";
import type { Expression, Place } from "./code";

/** A field; or, where there is no piece, a state. */
export function variableOf({ fields, states }: Bundle, index: number, piece: number | null): Field | State {
  return piece === null ? itemAt(states, index) : itemAt(fields, index);
}

/** Whether this is itself a secret field or state. */
export function isSecret({ fields, states }: Bundle, place: Expression | Place): boolean {
  if (place.kind === "state") return itemAt(states, place.state).secret;
  return place.kind === "field" && itemAt(fields, place.field).secret;
}
