/** Dice literals and `n of dice`. */

import type { DiceLiteral } from "../../../language/index";
import type { Expression } from "../../../runtime/bundle/code";
import { LIMITS } from "../../../runtime/limits";
import { grouped } from "../../../runtime/values/words";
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
  const [lowest, highest] = dice.sides === "fudge" ? [-1, 1] : [1, dice.sides];
  if (dice.reroll && (dice.reroll.face < lowest || dice.reroll.face > highest)) {
    report.warn(at, `This die has no ${dice.reroll.face} to reroll.`, `Its faces run from ${lowest} to ${highest}.`);
  }
  if (dice.sides === 66 && context.site.rollsEachTerm) {
    const hint = "For two six-sided dice read as tens and units, 11 to 66, write `10*d6 + d6`.";
    report.warn(at, "`d66` is read as one die with 66 sides, 1 to 66.", hint);
  }
  return asTerm(context, { kind: "dice", dice, type: DICE, at });
}

function faultIn({ count, sides, reroll, explodes }: DiceLiteral): readonly [string, string] | null {
  if (count > LIMITS.poolSize) return TOO_MANY;
  if (sides !== "fudge" && sides > LIMITS.dieSides)
    return [`This die has more than ${grouped(LIMITS.dieSides)} sides.`, "Use a smaller die."];
  if (explodes && sides === 2 && reroll?.face === 1 && !reroll.once) {
    return ["This die would explode for ever: it always shows its highest face.", "Leave out the `!`."];
  }
  return null;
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
