/**
 * Turns steps that may pause into a state machine.
 *
 * A function keeps its variables in JavaScript's own until something pauses. Then each function on the stack saves what
 * it still needs in a frame and returns. To resume, each takes its frame back and repeats the call that it stood at.
 */

import { liveAfterWaits } from "./liveness";
import { SIGNAL } from "./signal";
import { type CodeStep, printSteps, type Steps, waits } from "./steps";

/** `register` numbers a place to pause, given the variables that its frame holds, among which are all `kept`. */
export function printResumable(
  entry: string,
  steps: Steps,
  register: (variables: readonly number[], step: CodeStep, needed: readonly number[]) => number,
  kept: readonly number[],
): string {
  const live = liveAfterWaits(steps);
  const targets = new Map<string, number>();
  const restores: string[] = [];
  const lines: string[] = [];
  let cases = 0;

  const jump = (to: number): string => `pc=${to};continue run;`;

  function farJump(kind: string, label: string): string | null {
    const to = targets.get(`${kind} ${label}`);
    return to === undefined ? null : jump(to);
  }

  function flatten(step: CodeStep): void {
    if (step.kind === "wait") {
      const here = ++cases;
      const variables = [...new Set([...kept, ...(live.get(step) ?? [])])];
      const point = register(variables, step, live.get(step) ?? []);
      restores.push(`case ${point}:pc=${here};${variables.map((n, slot) => `v${n}=f.slots[${slot}];`).join("")}break;`);
      lines.push(`case ${here}:${step.target}=${step.code};`);
      lines.push(
        `if(M.signal===${SIGNAL.pause}){M.frames.push({point:${point},slots:[${variables.map((n) => `v${n}`)}]});return;}`,
      );
    } else if (step.kind === "if" && waits(step)) {
      const [otherwise, end] = [++cases, ++cases];
      lines.push(`if(!(${step.test})){${jump(otherwise)}}`);
      step.ifTrue.forEach(flatten);
      lines.push(jump(end), `case ${otherwise}:`);
      step.ifFalse.forEach(flatten);
      lines.push(`case ${end}:`);
    } else if ("body" in step && waits(step)) {
      const [top, end] = [++cases, ++cases];
      targets.set(`continue ${step.label}`, top).set(`break ${step.label}`, end);
      lines.push(`case ${top}:`);
      step.body.forEach(flatten);
      lines.push(step.kind === "loop" ? jump(top) : "", `case ${end}:`);
    } else lines.push(printSteps([step], farJump));
  }

  steps.forEach(flatten);
  return `let pc=0;
if(M.resuming){const f=M.frames.pop();switch(f.point){${restores.join("\n")}}}else{${entry}}
run:for(;;)switch(pc){case 0:
${lines.join("\n")}
return;}`;
}
