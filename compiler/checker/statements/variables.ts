/** `let`, `var` and assignment. */

import type * as Syntax from "../../../language/index";
import type { Expression, Statement, Type } from "../../../runtime/bundle/code";
import { LIMITS } from "../../../runtime/limits";
import { grouped } from "../../../runtime/values/words";
import { capitalised } from "../../messages/wording";
import { addOrSubtract } from "../expressions/arithmetic";
import { listOfOne, operate } from "../expressions/build";
import { checkAs, checkValue } from "../expressions/check";
import { forgetting } from "../expressions/narrowing";
import { pileOf } from "../expressions/piles";
import { assignToPile } from "../library/piles";
import { type Context, withVariable } from "../names/context";
import { convert, fit, subject } from "../types/convert";
import { resolveType } from "../types/resolve";
import { innermost, UNKNOWN } from "../types/types";
import { type CheckedPlace, placeOf } from "./places";

export type StatementOf<Kind extends Syntax.Statement["kind"]> = Syntax.Statement & { readonly kind: Kind };

export function checkLet(
  context: Context,
  syntax: StatementOf<"let">,
): { statement: Statement & { kind: "let" }; after: Context } {
  const { program } = context;
  const { name, at } = syntax;
  const known = syntax.type ? resolveType(context, syntax.type) : program.inference.typeOf(syntax);
  const value = known ? checkAs(context, syntax.value, known, `\`${name.text}\``) : checkValue(context, syntax.value);
  const local = program.newLocal(name.text, known ?? value.type);
  program.notes?.declare(name, local);
  const widen = syntax.mutable && !syntax.type ? program.inference.widener(syntax, local.type) : undefined;
  const statement = { kind: "let", local, value, at } as const;
  if ((context.scope?.count ?? 0) < LIMITS.variables)
    return { statement, after: withVariable(context, local, syntax.mutable ? "var" : "let", widen) };
  const message = `At most ${grouped(LIMITS.variables)} variables can be in sight at once.`;
  program.report.error(
    name.at,
    message,
    "Move some of these lines into a rule of their own, or keep the values in a list.",
  );
  program.doubt(name.at);
  return { statement, after: context };
}

export function checkAssignment(
  context: Context,
  syntax: StatementOf<"assign">,
): { statement: Statement | null; after: Context } {
  const written = checkValue(context, syntax.target);
  const pile = pileOf(written);
  if (pile) {
    const value = assignToPile(
      context,
      pile,
      syntax.operator,
      checkValue(context, syntax.value, written.type),
      syntax.at,
    );
    return { statement: { kind: "do", value, at: syntax.at }, after: context };
  }
  const target = placeOf(context, written, "assign");
  const given = checkValue(context, syntax.value, target?.place.type ?? UNKNOWN);
  if (!target) return { statement: null, after: context };

  const { place, widen } = target;
  const stored = syntax.operator === "=" ? given : combine(context, syntax, target, given);
  const what = capitalised(subject(context.program, place));
  const value = fit(context, stored, place.type, what, widen);
  const after = place.kind === "local" && value.type.kind === "optional" ? forgetting(context, [place.id]) : context;
  return { statement: { kind: "assign", place, value, at: syntax.at }, after };
}

function combine(context: Context, syntax: StatementOf<"assign">, target: CheckedPlace, given: Expression): Expression {
  const { type, at } = target.place;
  const held: Expression = { kind: "current", type, at };
  const current = target.value.type === type ? held : operate("unwrap", [held], target.value.type, at);
  if (syntax.operator === "-=") return addOrSubtract(context, "-", current, given, syntax.at);
  if (current.type.kind !== "list" || isListOfItems(context, given, current.type.item)) {
    return addOrSubtract(context, "+", current, given, syntax.at);
  }
  const widen = target.widen && ((item: Type): boolean => target.widen?.({ kind: "list", item }) ?? false);
  const item = fit(context, given, current.type.item, "What is added to this list", widen);
  return operate("concat", [current, listOfOne(item)], current.type, syntax.at);
}

/** Whether this is `xs += ys` rather than `xs += x`. */
function isListOfItems({ program }: Context, given: Expression, item: Type): boolean {
  if (given.type.kind !== "list") return false;
  return (
    item.kind === "never" ||
    (innermost(item).kind === "never" && given.type.item.kind === "list") ||
    !convert(program, given, item)
  );
}
