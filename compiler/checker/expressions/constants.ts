/** Works out numbers that are written out in full. Settings don't count: house rules change them. */
import type { Expression } from "../../../runtime/bundle/code";
import { LIMITS } from "../../../runtime/limits";

export function constantNumber(value: Expression | undefined): number | null {
  if (value?.kind === "constant") return typeof value.value === "number" ? value.value : null;
  if (value?.kind !== "operate") return null;
  const a = constantNumber(value.operands[0]);
  if (a === null) return null;
  if (value.operation === "negate") return 0 - a;
  const b = constantNumber(value.operands[1]);
  if (b === null) return null;
  const result = calculate(value.operation, a, b);
  return result !== null && result === (result | 0) ? result | 0 : null;
}

function calculate(operation: string, a: number, b: number): number | null {
  if (operation === "add") return a + b;
  if (operation === "subtract") return a - b;
  if (operation === "multiply") return a * b;
  return operation === "divide" ? Math.floor(a / b) : null;
}

export function constantNumbers(value: Expression | undefined): number[] | null {
  if (value?.kind === "list") {
    const items = value.items.map(constantNumber);
    return items.every((item) => item !== null) ? items : null;
  }
  if (value?.kind !== "operate") return null;
  if (value.operation === "concat") {
    const [left, right] = value.operands.map(constantNumbers);
    return left && right ? left.concat(right) : null;
  }
  if (value.operation !== "range") return null;
  const [low, high] = [constantNumber(value.operands[0]), constantNumber(value.operands[1])];
  return low === null || high === null || high - low >= LIMITS.dieSides ? null : numbersFrom(low, high);
}

export function numbersFrom(low: number, high: number): number[] {
  return Array.from({ length: Math.max(0, high - low + 1) }, (_, index) => low + index);
}
