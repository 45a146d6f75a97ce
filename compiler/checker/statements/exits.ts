/** The statements that leave: `break`, `continue`, `end turn`, `return` and `cancel`. */
import type * as Syntax from "../../../language/index";
import type { Expression, Statement } from "../../../runtime/bundle/code";
import { resultWidener } from "../declarations/rules";
import { checkValue } from "../expressions/check";
import type { Context, Site } from "../names/context";
import { fit } from "../types/convert";
import { describeType, typeName } from "../types/describe";
import { isUnknown, UNKNOWN } from "../types/types";
import type { StatementOf } from "./variables";

/** Gives null once it has reported an error. */
export function checkExit(
  context: Context,
  syntax: StatementOf<"break" | "continue" | "endTurn" | "return" | "cancel">,
): Statement | null {
  const { program, site, loop } = context;
  const { at } = syntax;
  if ("value" in syntax) return syntax.kind === "return" ? checkReturn(context, syntax) : checkCancel(context, syntax);
  if (syntax.kind === "endTurn") {
    if (site.kind !== "flow" && site.kind !== "setup") return { kind: "endTurn", at };
    program.report.error(
      at,
      `There is no turn to end in the \`${site.kind}\` itself.`,
      "`end turn` belongs in an action, or in a rule that an action calls.",
    );
    return null;
  }
  if (!loop) {
    program.report.error(
      at,
      `\`${syntax.kind}\` only stands inside \`for\`, \`while\` or \`repeat\`.`,
      "To leave a rule, write `return`.",
    );
    return null;
  }
  if (syntax.kind === "break") loop.hasBreak = true;
  return { kind: syntax.kind, at };
}

export function givesResult({ kind, result }: Site): boolean {
  return kind !== "before" && kind !== "after" && result.kind !== "nothing";
}

export function checkResult(context: Context, syntax: Syntax.Expression): Expression {
  const { program, site } = context;
  const value = checkValue(context, syntax, site.result);
  return fit(context, value, site.result, `The result of \`${site.owner?.name}\``, resultWidener(program, site.owner));
}

type Leaving = StatementOf<"return" | "cancel">;

function checkReturn(context: Context, syntax: Leaving): Statement | null {
  const { program, site } = context;
  const { at } = syntax;
  if (givesResult(site)) return withResult(context, syntax, "return");
  if (!syntax.value) return { kind: "return", value: null, at };
  const { type } = checkValue(context, syntax.value);
  if (site.kind === "before" || site.kind === "after") {
    const hint =
      site.kind === "before"
        ? "To give the result from here, write `cancel with …`."
        : "To change the result, use `amend`.";
    program.report.error(at, `${site.kind === "before" ? "A `before`" : "An `after`"} gives no result.`, hint);
  } else if (site.kind === "rule") {
    const hint = `Declare one after its parameters: \`: ${isUnknown(type) ? "Int" : typeName(program, type)}\`.`;
    program.report.error(at, `\`${site.owner?.name}\` has no type of result, so it can't return a value.`, hint);
  } else
    program.report.error(
      at,
      `${site.owner ? `\`${site.owner.name}\`` : `This \`${site.kind}\``} has no result to return.`,
      "Write `return` alone.",
    );
  return null;
}

function checkCancel(context: Context, syntax: Leaving): Statement | null {
  const { program, site } = context;
  if (site.kind === "before" && site.result.kind !== "nothing") return withResult(context, syntax, "cancel with");
  if (syntax.value) checkValue(context, syntax.value, UNKNOWN);
  if (site.kind !== "before") {
    program.report.error(syntax.at, "`cancel` only stands in a `before`.", "To leave early from here, write `return`.");
  } else if (syntax.value) {
    program.report.error(syntax.at, `\`${site.owner?.name}\` has no result to cancel with.`, "Write `cancel` alone.");
  } else return { kind: "cancel", value: null, at: syntax.at };
  return null;
}

function withResult(context: Context, { kind, value, at }: Leaving, words: string): Statement | null {
  const { program, site } = context;
  if (value) return { kind, value: checkResult(context, value), at };
  if (isUnknown(site.result)) return null;
  const hint = site.kind === "amend" ? "To leave it as it is, write `return result`." : `Write \`${words} …\`.`;
  program.report.error(
    at,
    `\`${site.owner?.name}\` gives ${describeType(program, site.result)}, so this needs a value.`,
    hint,
  );
  return null;
}
