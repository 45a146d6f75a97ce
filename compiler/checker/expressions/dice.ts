/** Dice literals and `n of dice`. */

import type { DiceLiteral } from "../../../language/index";
import type { Expression } from "../../../runtime/bundle/code";
import { LIMITS } from "../../../runtime/limits";
import { Die, FUDGE_DIE } from "../../../runtime/values/dice";
import { endlessness, passes, stagesOf, writeStep } from "../../../runtime/values/steps";
import { grouped } from "../../../runtime/values/words";
import { facesInWords } from "../../messages/dice";
import { type Context, withSite } from "../names/context";
import { DICE, INT, ROLL } from "../types/types";
import { operate, unknown } from "./build";
import { checkAs, type ExpressionOf } from "./check";
import { constantNumber } from "./constants";

const TOO_MANY = [`This pool has more than ${grouped(LIMITS.poolSize)} dice.`, "Roll fewer at once."] as const;

export function checkDiceLiteral(context: Context, { dice, at }: ExpressionOf<"dice">): Expression {
  const { report } = context.program;
  const fault = faultIn(dice);
  if (fault) {
    report.error(at, ...fault);
    return unknown(at);
  }
  warnOfIdleTests(context, dice, at);
  if (dice.sides === 66 && context.site.rollsEachTerm) {
    const hint = "For two six-sided dice read as tens and units, 11 to 66, write `10*d6 + d6`.";
    report.warn(at, "`d66` is read as one die with 66 sides, 1 to 66.", hint);
  }
  return asTerm(context, { kind: "dice", dice, type: DICE, at });
}

function dieOf({ sides }: DiceLiteral): Die {
  return sides === "fudge" ? FUDGE_DIE : Die.numbered(sides);
}

function faultIn(dice: DiceLiteral): readonly [string, string] | null {
  const { count, sides, steps } = dice;
  if (count > LIMITS.poolSize) return TOO_MANY;
  if (sides !== "fudge" && sides > LIMITS.dieSides)
    return [`This die has more than ${grouped(LIMITS.dieSides)} sides.`, "Use a smaller die."];
  if (steps.length === 0) return null;
  const die = dieOf(dice);
  const endless = endlessness(stagesOf(steps, die.highest), die.allFaces());
  if (endless === "rerolled")
    return ["Every face of this die is rolled again, so it would be rolled for ever.", "Let some face stand."];
  if (endless) return ["Every face of this die explodes, so it would be rolled for ever.", "Let some face stand."];
  const styles = steps.flatMap((step) => (step.kind === "explode" ? writeStep({ ...step, test: null }) : []));
  if (new Set(styles).size > 1) return ["These dice explode in two different ways.", "Use one of `!`, `!!` and `!p`."];
  if (steps.slice(0, -1).some(({ kind }) => kind === "successes"))
    return ["Once successes are counted, there are no faces left to change.", "Put `cs` last."];
  return null;
}

/** A reroll or explosion on a face that no die can show is a slip. Earlier steps may have made other faces, though. */
function warnOfIdleTests({ program }: Context, dice: DiceLiteral, at: Expression["at"]): void {
  const { highest, sides } = dieOf(dice);
  const lowest = highest - sides + 1;
  for (const step of dice.steps) {
    if (step.kind === "keep") continue;
    if (step.kind !== "reroll" && step.kind !== "explode") return;
    const { test } = step;
    if (test && ![lowest, highest, Math.min(highest, Math.max(lowest, test.face))].some((face) => passes(test, face))) {
      const deed = step.kind === "reroll" ? "reroll" : "explode on";
      const message = `This die has no ${facesInWords(test)} to ${deed}.`;
      program.report.warn(at, message, `Its faces run from ${lowest} to ${highest}.`);
    }
    if (step.kind === "explode" && (step.compounds || step.penetrates)) return;
  }
}

export function checkTimes(context: Context, syntax: ExpressionOf<"binary">): Expression {
  const count = checkAs(context, syntax.left, INT, "The number before `of`");
  const dice = checkAs(unrolled(context), syntax.right, DICE, "What follows `of`");
  const pool = operate("times", [count, dice], DICE, syntax.at);
  if (leastDice(pool) <= LIMITS.poolSize || leastDice(dice) > LIMITS.poolSize) return asTerm(context, pool);
  context.program.report.error(syntax.at, ...TOO_MANY);
  return unknown(syntax.at);
}

export function joinPools({ program }: Context, left: Expression, right: Expression, at: Expression["at"]): Expression {
  const pool = operate("pool", [left, right], DICE, at);
  if (leastDice(pool) <= LIMITS.poolSize) return pool;
  program.report.error(at, ...TOO_MANY);
  return unknown(at);
}

function leastDice(pool: Expression | undefined): number {
  if (pool?.kind === "dice") return pool.dice.count;
  if (pool?.kind !== "operate") return 0;
  const [left, right] = pool.operands;
  if (pool.operation === "times") return Math.max(0, constantNumber(left) ?? 0) * leastDice(right);
  return pool.operation === "pool" || pool.operation === "modify" ? leastDice(left) + leastDice(right) : 0;
}

/** Where dice are wanted, they stay dice even as players type them. */
export function unrolled(context: Context): Context {
  return context.site.rollsEachTerm ? withSite(context, { rollsEachTerm: false }) : context;
}

function asTerm(context: Context, pool: Expression): Expression {
  return context.site.rollsEachTerm ? operate("roll", [pool], ROLL, pool.at) : pool;
}
