/** One step of a number's story, and the ways in which one takes in another. */
import type { Span } from "../bundle/code";
import type { Why } from "../views/view";
import type { Fact } from "./fact";

export interface WhyStep extends Omit<Why, "parts"> {
  /** A nameless step takes the name of whatever it is given to. */
  readonly isNameless: boolean;
  readonly fact: Fact | null;
  parts(): readonly WhyStep[];
}

/** This is the span of a step that may not say where it is from. */
export const NOWHERE: Span = { file: -1, start: 0, end: 0 };

export function plainStep(value: string, label: string, at: Span): WhyStep {
  const rest = { working: null, by: null, dice: [], isCode: false, isSecret: false, isNameless: false, fact: null };
  return { value, label, at, ...rest, parts: () => [] };
}

/** A nameless step gets the name, and what it was called moves down to its working. */
export function named(step: WhyStep, label: string, at: Span): WhyStep {
  if (!step.isNameless || label === "") return step;
  const called = step.isCode ? step.label : step.label.replace(/^./, (letter) => letter.toLowerCase());
  const working = (step.working ?? called) || null;
  return { ...step, label, working, isCode: false, isNameless: false, at: step.isSecret ? at : step.at };
}

/** Makes a step that stands for another: a nameless one is taken in, and any other becomes its one part. */
export function within(step: WhyStep): WhyStep {
  if (step.isNameless) return named(step, "-", step.at);
  return { ...plainStep(step.value, "", step.at), parts: () => [step] };
}
