import type * as Syntax from "../../../language/index";
import type { Span, Statement } from "../../../runtime/bundle/code";
import { checkExpression } from "../expressions/check";
import type { Context } from "../names/context";
import { describeType } from "../types/describe";
import { isUnknown } from "../types/types";
import { checkBlock, checkEffect } from "./block";
import { checkResult, givesResult } from "./exits";

/** The body of a rule or a change. `heading` is blamed if it can end without its result. */
export function checkBody(context: Context, body: Syntax.Body, heading: Span): readonly Statement[] {
  const { program, site } = context;
  if (body.kind !== "block") {
    if (!givesResult(site)) return checkEffect(context, body).statements;
    const value = isUnknown(site.result) ? checkExpression(context, body, site.result) : checkResult(context, body);
    return [{ kind: "return", value, at: body.at }];
  }
  const { statements, exits } = checkBlock(context, body);
  if (givesResult(site) && !exits && !isUnknown(site.result) && !program.hasSyntaxErrorIn(body.at)) {
    const what =
      site.kind === "rule" ? `\`${site.owner?.name}\`` : site.kind === "amend" ? "This `amend`" : "This `instead of`";
    const ending =
      site.kind === "amend"
        ? "`return result` leaves it as it is"
        : site.kind === "instead"
          ? "`return usual()` gives the usual result"
          : 'use `fail("why")` where there is no answer';
    const message = `${what} must give ${describeType(program, site.result)}, but can reach its end without a \`return\`.`;
    program.report.error(heading, message, `End every path with \`return\`; ${ending}.`);
  }
  return statements;
}
