/** Short ways to write the bundle's expressions. */

import type { Expression, Local, Operation, Span, Type } from "../../../runtime/bundle/code";
import { BOOL, INT, listOf, NONE, TEXT, UNKNOWN } from "../types/types";
import { sparingPiles } from "./piles";

/** Stands in for code whose error is already reported. */
export function unknown(at: Span): Expression {
  return { kind: "constant", value: null, type: UNKNOWN, at };
}

export function constant(value: number | boolean | string | null, at: Span): Expression {
  const type = value === null ? NONE : typeof value === "number" ? INT : typeof value === "string" ? TEXT : BOOL;
  return { kind: "constant", value, type, at };
}

export function operate(operation: Operation, operands: readonly Expression[], type: Type, at: Span): Expression {
  return sparingPiles({ kind: "operate", operation, operands, type, at });
}

export function readLocal(local: Local, at: Span): Expression {
  return { kind: "local", id: local.id, type: local.type, at };
}

export function listOfOne(item: Expression): Expression {
  return { kind: "list", items: [item], type: listOf(item.type), at: item.at };
}

/** The first operand, if this is that operation. */
export function operandOf(value: Expression | undefined, operation: Operation): Expression | undefined {
  return value?.kind === "operate" && value.operation === operation ? value.operands[0] : undefined;
}

/** A narrowed name as it was declared, for code that asks about `none` itself. */
export function unnarrowed(value: Expression): Expression {
  return operandOf(value, "unwrap") ?? value;
}
