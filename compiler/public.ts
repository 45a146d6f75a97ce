/** `rulewright/compiler`. What is exported here is kept for ever; index.ts is only for Rulewright's own layers. */
import { describeSelection, type Problem, RulesError, writeBundle } from "../runtime/index";
import { check as checkRules } from "./check";
import { describeCrash } from "./compile";
import type { Check, Compile } from "./embedding/api";
import { placed } from "./embedding/placing";
import { withPlainLines } from "./export/files";

export type * from "./embedding/api";

export const compile: Compile = (file, read, { settings = {}, ...selection } = {}) => {
  const { bundle, diagnostics, sources } = checkRules(file, withPlainLines(read), { settings });
  const problems: Problem[] = [...diagnostics];
  let text: string | null = null;
  try {
    if (bundle) {
      describeSelection(bundle, selection);
      text = writeBundle({ bundle, selection });
    }
  } catch (error) {
    problems.push(...(error instanceof RulesError ? error.problems : [describeCrash(error)]));
  }
  return { bundle: text, diagnostics: problems.map((problem) => placed(problem, sources)) };
};

export const check: Check = (file, read, choice) => compile(file, read, choice).diagnostics;
