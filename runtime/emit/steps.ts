/**
 * The statements of one generated function, before they are printed.
 *
 * Invariant: the code in a step comes from our own templates and checked integers alone, and names a variable only as
 * `v` and a number. So a bundle can't put code of its own there, and the variables that a step reads can be found in it.
 */
export type CodeStep =
  | { readonly kind: "do"; readonly code: string }
  | { readonly kind: "set"; readonly target: string; readonly code: string }
  /** A call that may pause. It is made again to resume, so its arguments must be plain variables and constants. */
  | { readonly kind: "wait"; readonly target: string; readonly code: string }
  | { readonly kind: "if"; readonly test: string; readonly ifTrue: Steps; readonly ifFalse: Steps }
  /** A loop runs until something breaks out of it. */
  | { readonly kind: "block" | "loop"; readonly label: string; readonly body: Steps }
  | { readonly kind: "break" | "continue"; readonly label: string }
  | { readonly kind: "return"; readonly code: string };

export type Steps = readonly CodeStep[];

const LITERAL = /^(\d+|\(-\d+\)|true|false|null|undefined|D\[\d+\])$/;
const VARIABLE = /^v\d+$/;
/** A noted atom counts as what is inside it, and so may be evaluated late, often or never. */
const NOTED_ATOM = /^W\.atom\(d,\d+,([\w[\]]+|\(-\d+\))\)$/;

function bare(code: string): string {
  return NOTED_ATOM.exec(code)?.[1] ?? code;
}

export function isLiteral(code: string): boolean {
  return LITERAL.test(bare(code));
}

/** A literal or a variable. */
export function isAtom(code: string): boolean {
  return isLiteral(code) || VARIABLE.test(bare(code));
}

export function isNotedAtom(code: string): boolean {
  return NOTED_ATOM.test(code);
}

/** Prints a jump that leaves the steps being printed, or gives null for an ordinary one. */
export type FarJump = (kind: "break" | "continue", label: string) => string | null;

export function printSteps(steps: Steps, farJump: FarJump = () => null): string {
  return steps.map((step) => printStep(step, farJump)).join("\n");
}

function printStep(step: CodeStep, farJump: FarJump): string {
  switch (step.kind) {
    case "do":
      return `${step.code};`;
    case "set":
    case "wait":
      return `${step.target}=${step.code};`;
    case "if": {
      const otherwise = step.ifFalse.length > 0 ? `else{${printSteps(step.ifFalse, farJump)}}` : "";
      return `if(${step.test}){${printSteps(step.ifTrue, farJump)}}${otherwise}`;
    }
    case "block":
      return `${step.label}:{${printSteps(step.body, farJump)}}`;
    case "loop":
      return `${step.label}:for(;;){${printSteps(step.body, farJump)}}`;
    case "break":
    case "continue":
      return farJump(step.kind, step.label) ?? `${step.kind} ${step.label};`;
    case "return":
      return `return ${step.code};`;
  }
}

export function waits(step: CodeStep): boolean {
  if (step.kind === "if") return step.ifTrue.some(waits) || step.ifFalse.some(waits);
  return step.kind === "wait" || ("body" in step && step.body.some(waits));
}
