/** Tells whether two expressions give the same constant, however each is written. */
import type { Expression } from "../bundle/code";
import { LIMITS } from "../limits";
import { Die, FUDGE_DIE, Pool, termOf } from "../values/dice";

/** A text that is equal only for equal constants, or null for anything that may vary in a game. */
export function constantKey(expression: Expression): string | null {
  const folded = wholeNumber(expression) ?? poolOf(expression)?.key;
  if (folded !== undefined) return String(folded);
  switch (expression.kind) {
    case "constant":
      return JSON.stringify(expression.value);
    case "text":
      return expression.parts.every((part) => typeof part === "string")
        ? JSON.stringify(expression.parts.join(""))
        : keyOfParts("text", expression.parts);
    case "row":
      return `row ${expression.table} ${expression.row}`;
    case "player":
      return `player ${expression.player}`;
    case "setting":
      return `setting ${expression.setting}`;
    case "column":
      return keyOfParts(`column ${expression.column}`, [expression.of]);
    case "list":
      return keyOfParts("list", expression.items);
    case "map": {
      const entries = expression.entries.toSorted((a, b) => a.index - b.index);
      return keyOfParts("map", [...entries.flatMap(({ index, value }) => [`${index}`, value]), expression.rest ?? ""]);
    }
    case "operate":
      return ARITHMETIC.has(expression.operation) || BUILDERS.has(expression.operation)
        ? keyOfParts(expression.operation, expression.operands)
        : null;
    default:
      return null;
  }
}

const ARITHMETIC = new Map<string, (a: number, b: number) => number>([
  ["negate", (a) => 0 - a],
  ["add", (a, b) => a + b],
  ["subtract", (a, b) => a - b],
  ["multiply", (a, b) => a * b],
  ["divide", (a, b) => Math.floor(a / b)],
]);
const BUILDERS: ReadonlySet<string> = new Set(["times", "pool", "modify", "range", "concat"]);

function keyOfParts(head: string, parts: readonly (string | Expression)[]): string | null {
  const keys = parts.map((part) => (typeof part === "string" ? JSON.stringify(part) : constantKey(part)));
  return keys.includes(null) ? null : `${head}(${keys})`;
}

/** A setting counts only where the values of `settings` are given. */
export function wholeNumber(
  expression: Expression | undefined,
  settings: readonly (Expression | null)[] = [],
): number | undefined {
  if (expression?.kind === "setting") {
    const given = settings[expression.setting];
    return given ? wholeNumber(given, settings.with(expression.setting, null)) : undefined;
  }
  if (expression?.kind === "constant") return typeof expression.value === "number" ? expression.value : undefined;
  if (expression?.kind !== "operate") return undefined;
  const calculate = ARITHMETIC.get(expression.operation);
  const [a = Number.NaN, b = Number.NaN] = calculate
    ? expression.operands.map((operand) => wholeNumber(operand, settings))
    : [];
  const result = calculate?.(a, b);
  return Number.isSafeInteger(result) ? result : undefined;
}

function poolOf(expression: Expression | undefined): Pool | undefined {
  if (expression?.kind === "dice") {
    const { sides, count, steps } = expression.dice;
    // Only the name of a declared die goes into a pool's key.
    const die =
      sides === "fudge"
        ? FUDGE_DIE
        : typeof sides === "number"
          ? Die.numbered(sides)
          : new Die(`#${sides.die}`, 1, [0]);
    return new Pool([termOf(die, count, steps)], 0);
  }
  if (expression?.kind !== "operate") return undefined;
  const [left, right] = expression.operands;
  if (expression.operation === "times") {
    const [copies, pool] = [wholeNumber(left), poolOf(right)];
    return pool && copies !== undefined && copies * Math.max(1, pool.size) <= LIMITS.poolSize
      ? pool.times(copies)
      : undefined;
  }
  const modifier = expression.operation === "modify" ? wholeNumber(right) : undefined;
  const added =
    expression.operation === "pool" ? poolOf(right) : modifier === undefined ? undefined : new Pool([], modifier);
  return added && poolOf(left)?.plus(added);
}
