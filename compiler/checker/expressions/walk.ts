/** What the compiler's analyses need beyond the bundle's own walk. */
import type { Bundle } from "../../../runtime/bundle/bundle";
import type { Expression, Statement } from "../../../runtime/bundle/code";
import { expressionParts } from "../../../runtime/bundle/walk";
import { isUnknown } from "../types/types";

/** Whether an error has been reported anywhere inside it. */
export function isDamaged(value: Expression): boolean {
  return isUnknown(value.type) || expressionParts(value).some(isDamaged);
}

/** An action's lists and requirements as the statements that they amount to, with its body inside. */
export function actionAsStatements(action: Bundle["actions"][number]): readonly Statement[] {
  const { at } = action;
  const checks = action.checks.map(
    (check): Statement =>
      check.kind === "let"
        ? check
        : { kind: "if", test: check.test, ifTrue: [], ifFalse: [{ kind: "return", value: check.reason, at }], at },
  );
  return action.parameters.reduceRight<readonly Statement[]>(
    (body, selector) => [{ kind: "for", selector, body, at }],
    [...checks, ...action.body],
  );
}
