/** Tells whether two imagined worlds have come to the same position. */
import type { Position, Question } from "../machine/position";
import { equal, isList, type List, type Value } from "../values/value";

export function hashOf({ words, values, frames }: Position): number {
  let hash = 0;
  for (let address = 0; address < words.length; address++) hash = (Math.imul(hash, 31) + (words[address] ?? 0)) | 0;
  for (const { point, slots } of frames) hash = mixed(hash + point, slots);
  return mixed(hash, values);
}

export function isSamePosition(a: Position, b: Position): boolean {
  return (
    a.words.length === b.words.length &&
    a.words.every((word, address) => word === b.words[address]) &&
    equal(a.values, b.values) &&
    equal(stackOf(a), stackOf(b))
  );
}

function stackOf({ frames, question }: Position): List {
  return [frames.map(({ point, slots }) => [point, slots]), question && offerOf(question)];
}

/** What a question holds that the frames may have let go of. */
export function offerOf(question: Question): Value {
  if (question.kind === "action") return question.context;
  if (question.kind === "roll") return question.pool;
  if (question.kind === "lot") return question.options;
  const amount = question.kind === "some" ? question.sizes : question.kind === "share" ? question.points : null;
  return [question.options, question.usually, amount];
}

function mixed(hash: number, value: Value): number {
  if (isList(value)) return value.reduce<number>(mixed, Math.imul(hash, 37) + value.length);
  const text = typeof value === "object" ? value?.key : value;
  if (typeof text !== "string") return (Math.imul(hash, 31) + Number(text ?? -1)) | 0;
  let sum = hash;
  for (let place = 0; place < text.length; place++) sum = (Math.imul(sum, 31) + text.charCodeAt(place)) | 0;
  return sum;
}
