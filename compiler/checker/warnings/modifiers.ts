/** `roll(pool - 2).count(6)`: a modifier only changes the total, so it is lost where no one reads that. */
import type { Bundle } from "../../../runtime/bundle/bundle";
import type { Expression, Operation } from "../../../runtime/bundle/code";
import { operandOf } from "../expressions/build";
import { constantNumber } from "../expressions/constants";
import type { Program } from "../names/program";
import { innermost } from "../types/types";
import { Sources } from "./sources";

const BLIND_READS: Partial<Record<Operation, string>> = {
  countFaces: "count",
  highest: "highest",
  lowest: "lowest",
  faces: "faces",
  only: "only",
  dice: "dice",
};
const KEEPS_MODIFIER: readonly Operation[] = ["reroll", "keepHighest", "keepLowest", "dropHighest", "dropLowest"];
const BUILDS_POOL: readonly Operation[] = ["times", "pool", "modify"];

function through(operations: readonly Operation[]): (value: Expression) => readonly Expression[] {
  return (value) =>
    value.kind === "operate" && operations.includes(value.operation)
      ? value.operands.filter(({ type }) => type.kind === value.type.kind)
      : [];
}

export function refuseLostModifiers(program: Program, bundle: Bundle): void {
  const sources = new Sources(bundle);
  const { expressions } = sources;
  if (!expressions.some(isModifier)) return;
  const totalled = new Set(sources.tracer(through(KEEPS_MODIFIER))(expressions.flatMap(totalsRead)));
  // A table's dice may well be totalled by one rule and counted by another.
  const cells = new Set(bundle.tables.flatMap(({ columns }) => columns.flatMap((column) => column.cells)));
  for (const change of bundle.changes) if (change.kind === "setCell") cells.add(change.value);
  const totalledPools = sources.tracer(through(BUILDS_POOL))(
    [...totalled].flatMap((value) => operandOf(value, "roll") ?? []),
  );
  const excused = new Set(totalledPools.filter((pool) => cells.has(pool)));
  const [newRolls, newPools] = [sources.tracer(through(KEEPS_MODIFIER)), sources.tracer(through(BUILDS_POOL))];

  // `.only` is known to lose the modifier, so it is just a warning, where nothing else is an error.
  const isOnly = (read: Expression): boolean => read.kind === "operate" && read.operation === "only";
  for (const read of [...expressions.filter((read) => !isOnly(read)), ...expressions.filter(isOnly)]) {
    const member = read.kind === "operate" && BLIND_READS[read.operation];
    if (!member) continue;
    const rolls = newRolls(read.operands.slice(0, 1)).filter((value) => !totalled.has(value));
    const pools = rolls.flatMap((value) => operandOf(value, "roll") ?? []);
    for (const modified of newPools(pools).filter(isModifier)) {
      if (excused.has(modified)) continue;
      const text = program.quote(modified.at, "");
      program.report[member === "only" ? "warn" : "error"](
        modified.at,
        `The modifier ${text ? `in \`${text}\`` : "here"} counts for nothing: it changes the total, and only \`.${member}\` is read.`,
        {
          hint: "For more or fewer dice, change the number before `of`, as in `(skill - 2) of d6`. Or apply the modifier to the number that you read.",
          related: [{ at: read.at, label: "the roll is read here" }],
        },
      );
    }
  }
}

function isModifier(value: Expression): boolean {
  return value.kind === "operate" && value.operation === "modify" && constantNumber(value.operands[1]) !== 0;
}

/** A roll in text shows its total too. */
function totalsRead(value: Expression): Expression[] {
  if (value.kind === "text")
    return value.parts.filter((part) => typeof part !== "string").filter(({ type }) => innermost(type).kind === "roll");
  const roll = operandOf(value, "total");
  return roll ? [roll] : [];
}
