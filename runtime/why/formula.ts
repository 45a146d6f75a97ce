/** Writes a sum out with its numbers: `max(0, score - armor(target))` as "max(0, 5 − 2)". */

import type { Expression, Operation } from "../bundle/code";
import type { DieView } from "../views/view";
import { type Fact, partFor } from "./fact";

/** The sign of each operation, and how tightly it binds. */
const SIGNS: Partial<Record<Operation, readonly [sign: string, rank: number]>> = {
  equal: ["=", 0],
  unequal: ["≠", 0],
  less: ["<", 0],
  atMost: ["≤", 0],
  greater: [">", 0],
  atLeast: ["≥", 0],
  add: ["+", 1],
  subtract: ["−", 1],
  pool: ["+", 1],
  modify: ["+", 1],
  multiply: ["×", 2],
  divide: ["÷", 2],
  remainder: ["%", 2],
  times: ["of", 2],
};
const CALLS: Partial<Record<Operation, string>> = { min: "min", max: "max", abs: "abs", divideUp: "divide_up" };
const TIGHTEST = 3;
export const LONGEST_CODE = 90;

export interface Formula {
  readonly text: string;
  /** The values in it, from left to right. */
  readonly terms: readonly Fact[];
}

/** Gives null for anything but arithmetic and comparisons. */
export function formulaOf(fact: Fact, show: (term: Fact) => string): Formula | null {
  const terms: Fact[] = [];

  function inner(term: Fact, expression: Expression, atLeast: number): string {
    // A variable or a call stands for itself, even if it holds a sum.
    const isInline = term.origin.kind === "expression" && term.origin.expression === expression;
    const written = isInline ? write(term) : null;
    if (written) return written.rank < atLeast ? `(${written.text})` : written.text;
    terms.push(term);
    const text = show(term);
    return atLeast > 1 && /^[-−]| /.test(text) && typeof term.value !== "string" ? `(${text})` : text;
  }

  function write({ origin, value }: Fact): { text: string; rank: number } | null {
    if (origin.kind !== "expression" || origin.expression.kind !== "operate") return null;
    const { operation, operands } = origin.expression;
    const [sign, name] = [SIGNS[operation], CALLS[operation]];
    const listed = operands[0]?.kind === "list" && name ? operands[0].items : operands;
    const given = listed.flatMap((operand) => {
      const part = partFor(origin.parts, operand);
      return part ? [[part, operand] as const] : [];
    });
    const [left, right] = given;
    if (!left || given.length < listed.length) return null;
    if (operation === "negate") return { text: `−${inner(...left, TIGHTEST)}`, rank: 2 };
    if (name && (right || operation === "abs"))
      return { text: `${name}(${given.map((each) => inner(...each, 0)).join(", ")})`, rank: TIGHTEST };
    if (!sign || !right) return null;
    const text = `${inner(...left, sign[1])} ${sign[0]} ${inner(...right, sign[1] + 1)}`;
    const isRounded = operation === "divide" && Number(right[0].value) * Number(value) !== left[0].value;
    return isRounded ? { text: `${text}, rounded down`, rank: 0 } : { text, rank: sign[1] };
  }

  const written = write(fact);
  return written && { text: written.text, terms };
}

export function clipped(text: string): string {
  return text.length > LONGEST_CODE ? `${text.slice(0, LONGEST_CODE - 1)}…` : text;
}

/** "6 + 2 + 5", with the modifier last. Null where the total is just one face. */
export function sumOfDice(dice: readonly DieView[], total: number): string | null {
  const faces = dice.filter(({ dropped }) => !dropped).map(({ face }) => face);
  const modifier = faces.reduce((rest, face) => rest - face, total);
  const terms = modifier === 0 ? faces : [...faces, modifier];
  return terms.length > 1 ? clipped(terms.join(" + ").replaceAll("+ -", "− ")) : null;
}
