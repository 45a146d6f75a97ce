/**
 * The least that a number can be, as far as its text and the changes that are on show. A search uses it to leave out
 * the steps that can't be worth pricing. Invariant: it errs towards "anything". Guarded by step-costs.test.ts.
 */
import type { Expression, Statement } from "../bundle/code";
import { placeRoot, present, visitStatements } from "../bundle/walk";
import { itemAt } from "../problem";
import type { BodyChange, Weave } from "./weave";

const ANYTHING = Number.NEGATIVE_INFINITY;
const NO_NUMBER = Number.POSITIVE_INFINITY;
/** At most this many rules and settings are looked into, which also ends recursion. */
const MOST_VISITS = 100;

/** The floors of the variables that are known, by their ids. */
type Known = ReadonlyMap<number, number>;
const NOTHING_KNOWN: Known = new Map();

/** The floor is infinite where the value is always `none`, or could be any number. */
export function floorOf(weave: Weave, root: Expression): number {
  let visits = 0;

  function lowest(expressions: readonly Expression[], known: Known): number {
    return expressions.reduce((least, each) => Math.min(least, floor(each, known)), NO_NUMBER);
  }

  function floor(expression: Expression, known: Known): number {
    switch (expression.kind) {
      case "constant":
        return typeof expression.value === "number" ? expression.value : NO_NUMBER;
      case "local":
        return known.get(expression.id) ?? ANYTHING;
      case "if":
        return lowest([expression.ifTrue, expression.ifFalse], known);
      case "orElse":
        return lowest([expression.left, expression.right], known);
      case "match":
        return lowest(
          expression.arms.map(({ body }) => body),
          known,
        );
      case "operate": {
        if (expression.operation !== "add") return ANYTHING;
        const floors = expression.operands.map((operand) => floor(operand, known));
        return floors.includes(ANYTHING) ? ANYTHING : floors.reduce((sum, each) => sum + each, 0);
      }
      case "setting":
        return ofConstants([weave.settings[expression.setting] ?? null]);
      case "column":
        return ofConstants(weave.cells[expression.table]?.[expression.column] ?? []);
      case "call":
        return ++visits > MOST_VISITS ? ANYTHING : ofRule(expression.rule);
      default:
        return ANYTHING;
    }
  }

  function ofConstants(values: readonly (Expression | null)[]): number {
    return ++visits > MOST_VISITS ? ANYTHING : lowest(present(values), NOTHING_KNOWN);
  }

  function ofRule(index: number): number {
    const rule = itemAt(weave.bundle.rules, index);
    if (rule.kind !== "rule") return ANYTHING;
    const { before, instead, amend } = itemAt(weave.rules, index);
    const given = Math.min(...[rule, ...before, ...instead].map(({ body }) => ofResults(body, NOTHING_KNOWN)));
    const amended = (least: number, { body, result }: BodyChange): number =>
      Math.min(least, ofResults(body, new Map(result ? [[result.id, least]] : [])));
    return amend.reduce(amended, given);
  }

  function ofResults(body: readonly Statement[], given: Known): number {
    const known = new Map(given);
    const results: Expression[] = [];
    visitStatements(body, (statement) => {
      const assigned = statement.kind === "assign" ? placeRoot(statement.place) : null;
      if (assigned?.kind === "local") known.delete(assigned.id);
      if ((statement.kind === "return" || statement.kind === "cancel") && statement.value)
        results.push(statement.value);
    });
    return lowest(results, known);
  }

  return floor(root, NOTHING_KNOWN);
}
