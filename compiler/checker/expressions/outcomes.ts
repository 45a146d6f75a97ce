/** The numbers that a constant pool, rolled in place, can show. */
import type { DiceLiteral, Expression } from "../../../runtime/bundle/code";
import { keptEnd } from "../../../runtime/values/roll";
import { stagesOf } from "../../../runtime/values/steps";
import type { Program } from "../names/program";
import { operandOf } from "./build";
import { constantNumber, numbersFrom } from "./constants";

/** Beyond this many sums, a `match` simply needs its `_`. */
const MOST_WORK = 2_000_000;

interface Pool {
  /** The faces of each die that counts. */
  readonly dice: readonly (readonly number[])[];
  readonly modifier: number;
}

/** Gives null if the outcomes aren't known before play. */
export function outcomesOf(program: Program, value: Expression | undefined): number[] | null {
  const number = constantNumber(value);
  if (value?.kind !== "operate" || number !== null) return null;
  const [first, second] = value.operands;
  if (value.operation === "add" || value.operation === "subtract") {
    const [left, right] = [first, second].map((side) => {
      const fixed = constantNumber(side);
      return fixed === null ? outcomesOf(program, side) : [fixed];
    });
    return left && right ? sums([left, value.operation === "add" ? right : right.map((face) => -face)], 0) : null;
  }
  const pool = poolOf(program, operandOf(first, "roll"));
  if (!pool) return null;
  if (value.operation === "total") return sums(pool.dice, pool.modifier);
  if (value.operation === "countFaces") return numbersFrom(0, pool.dice.length);
  if (value.operation !== "highest" && value.operation !== "lowest") return null;
  if (pool.dice.length === 0) return [0];
  const sign = value.operation === "highest" ? 1 : -1;
  const kinds = [...new Set(pool.dice)];
  const canTop = (face: number): boolean => kinds.every((faces) => faces.some((other) => sign * other <= sign * face));
  return [...new Set(kinds.flat())].filter(canTop);
}

function sums(dice: Pool["dice"], start: number): number[] | null {
  let totals = [start];
  let work = 0;
  for (const faces of dice) {
    work += totals.length * faces.length;
    if (work > MOST_WORK) return null;
    totals = [...new Set(totals.flatMap((total) => faces.map((face) => total + face)))];
  }
  return totals;
}

function poolOf(program: Program, value: Expression | undefined): Pool | null {
  if (value?.kind === "dice") return literalPool(program, value.dice);
  if (value?.kind !== "operate") return null;
  const [first, second] = value.operands;
  if (value.operation === "times") {
    const [count, pool] = [constantNumber(first), poolOf(program, second)];
    if (count === null || !pool || pool.modifier !== 0 || count * pool.dice.length > MOST_WORK) return null;
    return { dice: pool.dice.flatMap((faces) => Array.from({ length: count }, () => faces)), modifier: 0 };
  }
  const pool = poolOf(program, first);
  if (value.operation === "modify") {
    const amount = constantNumber(second);
    return pool && amount !== null ? { dice: pool.dice, modifier: pool.modifier + amount } : null;
  }
  const other = value.operation === "pool" ? poolOf(program, second) : null;
  return pool && other ? { dice: [...pool.dice, ...other.dice], modifier: pool.modifier + other.modifier } : null;
}

function literalPool(program: Program, { count, sides, steps }: DiceLiteral): Pool | null {
  const all =
    sides === "fudge" ? [-1, 0, 1] : typeof sides === "number" ? numbersFrom(1, sides) : program.dice[sides.die]?.faces;
  let [faces, length] = [[...new Set(all)], count];
  for (const [index, stage] of stagesOf(steps, 0).entries()) {
    if (stage.kind === "keep") length = keptEnd(stage, length).count;
    else if (stage.kind === "count") faces = [...new Set(faces.map(stage.as))];
    else if (stage.mayExplode) return null;
    else
      faces = [...new Set(index > 0 ? [...faces, ...(all ?? [])] : faces)].filter(
        (face) => stage.rerolls(face) !== "always",
      );
  }
  return { dice: Array.from({ length }, () => faces), modifier: 0 };
}
