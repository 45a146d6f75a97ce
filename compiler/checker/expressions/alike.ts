/** Checks values that must have one type, letting the clear ones decide for those that could be read two ways. */
import type * as Syntax from "../../../language/index";
import type { Expression, Type } from "../../../runtime/bundle/code";
import type { Context } from "../names/context";
import { adviseOnMismatch, convert, subject } from "../types/convert";
import { describeType } from "../types/describe";
import { innermost, isUnknown, join, NEVER, UNKNOWN } from "../types/types";
import { unknown } from "./build";
import { checkValue } from "./check";
import { readingsOf, typeOfReading } from "./names";

export interface Item {
  readonly context: Context;
  readonly syntax: Syntax.Expression;
}

/** The types that the names in an expression might have, if it takes the type at hand to choose. */
export function openReadings(context: Context, syntax: Syntax.Expression): Type[] | null {
  switch (syntax.kind) {
    case "name": {
      const readings = readingsOf(context, syntax.name.text);
      return readings.length > 1 ? readings.flatMap((reading) => typeOfReading(reading) ?? []) : null;
    }
    case "brackets":
      return openReadings(context, syntax.inner);
    case "list":
      return sharedReadings(syntax.items.map((item) => openReadings(context, item)));
    case "if":
      return sharedReadings([openReadings(context, syntax.ifTrue), openReadings(context, syntax.ifFalse)]);
    case "match":
      return sharedReadings(syntax.arms.map(({ body }) => openReadings(context, body)));
    default:
      return null;
  }
}

function sharedReadings(all: readonly (Type[] | null)[]): Type[] | null {
  const [first] = all;
  if (!first || all.includes(null)) return null;
  return first.filter((type) => all.every((types) => types?.some((other) => join(type, other))));
}

/** Checks all the items, in any order, and leaves their types as they are. */
export function checkTogether(items: readonly Item[], hint: Type | undefined, check = checkValue): Expression[] {
  const open = items.map(({ context, syntax }) => openReadings(context, syntax));
  let known = hint && innermost(hint).kind !== "never" ? hint : undefined;
  const values = items.map(({ context, syntax }, index) => {
    if (open[index]) return null;
    const value = check(context, syntax, known);
    if (!known && (innermost(value.type).kind !== "never" || isUnknown(value.type))) known = value.type;
    return value;
  });
  if (!known) {
    const shared = sharedReadings(open.filter((types) => types !== null));
    if (shared?.length === 1) known = shared[0];
  }
  return items.map(({ context, syntax }, index) => {
    const value = values[index] ?? check(context, syntax, known);
    known ??= value.type;
    return value;
  });
}

/** `what` starts the sentence "… must be of one type". */
export function checkAlike(
  context: Context,
  items: readonly Item[],
  hint: Type | undefined,
  what: string,
  check = checkValue,
): { values: Expression[]; type: Type } {
  const { program } = context;
  const values = checkTogether(items, hint, check);
  let type: Type = NEVER;
  for (const value of values) {
    const joined: Type | null = join(type, value.type);
    if (joined) {
      type = joined;
      continue;
    }
    const converted = values.map((each) => (hint ? convert(program, each, hint) : null));
    if (hint && converted.every((each) => each !== null)) return { values: converted, type: hint };
    const message = `${what} must be of one type, but ${subject(program, value)} is ${describeType(program, value.type)}, after ${describeType(program, type)}.`;
    program.report.error(value.at, message, adviseOnMismatch(context, value, type));
    return { values: values.map(({ at }) => unknown(at)), type: UNKNOWN };
  }
  return { values: values.map((value) => convert(program, value, type) ?? value), type };
}
