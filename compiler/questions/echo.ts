/** Says a typed question back as it was read, since dice rollers don't all read the same text alike. */
import type { Bundle } from "../../runtime/bundle/bundle";
import type { DiceLiteral, DiceStep, Expression, FaceTest, Operation } from "../../runtime/bundle/code";
import { visitExpression } from "../../runtime/bundle/walk";
import type { Selection } from "../../runtime/link/selection";
import { itemAt } from "../../runtime/problem";
import { writeStep } from "../../runtime/values/steps";
import { Edition } from "../export/rulebook/edition";
import { textOf } from "../export/rulebook/markup";
import { Words } from "../export/rulebook/words";

export interface Echo {
  readonly words: string;
  /** Where other rollers read the same text otherwise: what they mean, and how to write that here. */
  readonly notes: readonly string[];
}

export function echoOf(bundle: Bundle, index: number, selection: Selection = {}): Echo {
  const { value } = itemAt(bundle.questions, index);
  const said = textOf(new Words(new Edition(bundle, selection), false).say(value));
  const notes = new Set<string>();
  visitExpression(value, (part) => {
    for (const note of part.kind === "dice" ? notesOnDice(part.dice) : notesOnComparison(part)) notes.add(note);
  });
  return { words: value.type.kind === "bool" ? `whether ${said}` : said, notes: [...notes] };
}

function spelled({ count, sides }: DiceLiteral, steps: readonly DiceStep[]): string {
  return `${count === 1 ? "" : count}d${sides === "fudge" ? "F" : sides}${steps.map(writeStep).join("")}`;
}

function* notesOnDice(dice: DiceLiteral): Generator<string> {
  const { steps } = dice;
  const instead = (index: number, step: DiceStep): string => `\`${spelled(dice, steps.with(index, step))}\``;
  const firstKeep = steps.findIndex(({ kind }) => kind === "keep");
  for (const [index, step] of steps.entries()) {
    const test = "test" in step ? step.test : null;
    if ("test" in step && (test?.sign === "<" || test?.sign === ">")) {
      const other = instead(index, { ...step, test: { ...test, sign: `${test.sign}=` } });
      yield `Some rollers let \`${test.sign}${test.face}\` take in the ${test.face} itself. For that, write ${other}.`;
    }
    if (step.kind === "reroll" && !step.once)
      yield `Some rollers reroll only once. For that, write ${instead(index, { ...step, once: true })}.`;
    if (step.kind !== "explode") continue;
    if (!step.compounds && steps.slice(index).some(({ kind }) => kind === "keep"))
      yield `Some rollers add an explosion to its own die before keeping. For that, write ${instead(index, { ...step, compounds: true })}.`;
    if (test && index === steps.length - 1) {
      const isUnequal = test.sign === "=" && !step.compounds && !step.penetrates;
      const bare = spelled(dice, isUnequal ? steps.slice(0, -1) : steps.with(index, { ...step, test: null }));
      const sign = isUnequal ? "!=" : test.sign === "=" ? "==" : test.sign;
      yield `To compare the total, leave spaces: \`${bare} ${sign} ${test.face}\`.`;
    }
  }
  const isThrown = ({ kind }: DiceStep): boolean => kind === "reroll" || kind === "explode";
  if (firstKeep >= 0 && steps.slice(firstKeep).some(isThrown)) {
    const reordered = [...steps.filter(isThrown), ...steps.filter((step) => !isThrown(step))];
    yield `Some rollers always keep or drop last. For that, write \`${spelled(dice, reordered)}\`.`;
  }
}

const SIGNS: Partial<Record<Operation, FaceTest["sign"]>> = {
  equal: "=",
  less: "<",
  atMost: "<=",
  greater: ">",
  atLeast: ">=",
};

function keepsOne(step: DiceStep): boolean {
  return step.kind === "keep" && step.mode.startsWith("k") && step.count === 1;
}

/** `5d10>=8` compares the total here, and counts successes in some rollers. */
function* notesOnComparison(part: Expression): Generator<string> {
  const sign = part.kind === "operate" && SIGNS[part.operation];
  if (!sign) return;
  const [total, target] = part.operands;
  const roll = total?.kind === "operate" && total.operation === "total" ? total.operands[0] : undefined;
  const pool = roll?.kind === "operate" && roll.operation === "roll" ? roll.operands[0] : undefined;
  if (pool?.kind !== "dice" || target?.kind !== "constant" || typeof target.value !== "number") return;
  const { dice } = pool;
  const isBare = pool.at.start === roll?.at.start && dice.steps.at(-1)?.kind !== "successes";
  const isFace = typeof dice.sides === "number" ? target.value <= dice.sides : target.value <= 1;
  if (!isBare || !isFace || dice.count < 2 || dice.steps.some(keepsOne)) return;
  const counting = spelled(dice, [...dice.steps, { kind: "successes", test: { sign, face: target.value } }]);
  yield `This compares the total. Some rollers count the dice that pass instead. For that, write \`${counting}\`.`;
}
