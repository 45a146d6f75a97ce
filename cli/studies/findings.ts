/** What a run shows about the rules themselves: those that never ran, and those that failed. */

import { placeOf } from "../../compiler/embedding/placing";
import { itemAt } from "../../runtime/problem";
import { counted } from "../../runtime/values/words";
import type { Session } from "../session";
import type { FinishedStudy } from "./plan";

const MOST_LISTED = 15;

/** A comparison speaks for its variant, where the new rules are, and a sweep for all its values together. */
export function showNeverRan(session: Session, { plan, results }: FinishedStudy): void {
  const lists = results.totals
    .map(({ neverRan }, index) =>
      neverRan.map(({ name, at }) => {
        const { file, line } = placeOf(at, itemAt(plan.sides, index).sources);
        return [name, `${file}:${line}`];
      }),
    )
    .slice(plan.command === "compare" ? 1 : 0);
  const idle = lists.reduce((common, list) => {
    const keys = new Set(list.map(String));
    return common.filter((row) => keys.has(String(row)));
  });
  if (idle.length === 0) return;
  const { terminal } = session;
  terminal.heading(`${counted(idle.length, "rule")} never ran${plan.command === "compare" ? " in the variant" : ""}`);
  terminal.table(idle.slice(0, MOST_LISTED));
  if (idle.length > MOST_LISTED) terminal.say(`  and ${idle.length - MOST_LISTED} more, which --json lists.`);
}

export function showFailures(session: Session, { plan, results }: FinishedStudy): void {
  const { terminal } = session;
  const shown = new Set<string>();
  for (const [index, { failures }] of results.totals.entries()) {
    const { sources, swept, settings } = itemAt(plan.sides, index);
    const where = {
      simulate: "",
      compare: index === 0 ? " in the base" : " in the variant",
      sweep: ` with ${Object.keys(swept).map((name) => `${name}=${settings[name]}`)}`,
    };
    for (const { game, problem } of failures) {
      const text = session.render(problem, sources);
      const { file, line, column } = placeOf(problem.at, sources);
      if (shown.has(`${file} ${line} ${column}`)) continue;
      shown.add(`${file} ${line} ${column}`);
      const others = failures
        .filter((other) => other.problem.at?.file === problem.at?.file && other.problem.at?.start === problem.at?.start)
        .map((other) => other.game + 1)
        .slice(1);
      terminal.heading(`Game ${game + 1} failed${where[plan.command]}`);
      terminal.print(text);
      terminal.say(`To play it alone: --seed ${plan.seed} --first ${game + 1} --games 1`);
      if (others.length > 0) terminal.say(`Next to fail here: ${others.join(", ")}.`);
    }
  }
}
