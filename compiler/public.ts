/** `rulewright/compiler`. What is exported here is kept for ever; index.ts is only for Rulewright's own layers. */

import { read as readWorkbook } from "@e965/xlsx";
import { decodeText } from "../language/index";
import { isArtPath } from "../runtime/bundle/art";
import {
  describeSelection,
  layeredOn,
  overriddenSets,
  overriddenWarning,
  type Problem,
  RulesError,
  writeBundle,
} from "../runtime/index";
import { check as checkRules } from "./check";
import { describeCrash } from "./compile";
import type { Check, Compile, ReadFile } from "./embedding/api";
import { placed } from "./embedding/placing";
import { withPlainLines } from "./export/files";
import { artText } from "./sources/art";
import { selectionOfUsedBundles } from "./sources/bundles";
import type { ReadSource } from "./sources/load";
import { isWorkbookPath } from "./sources/paths";
import { workbookText } from "./sources/sheets/workbook-text";

export type * from "./embedding/api";

export const compile: Compile = (file, read, { settings = {}, ...asked } = {}) => {
  const { bundle, diagnostics, sources } = checkRules(file, withPlainLines(asTexts(read)), { settings });
  const problems: Problem[] = [...diagnostics];
  let text: string | null = null;
  try {
    if (bundle) {
      const selection = layeredOn(selectionOfUsedBundles(sources), asked);
      describeSelection(bundle, selection);
      problems.push(...overriddenSets(bundle, selection).map(overriddenWarning));
      text = writeBundle({ bundle, selection });
    }
  } catch (error) {
    problems.push(...(error instanceof RulesError ? error.problems : [describeCrash(error)]));
  }
  return { bundle: text, diagnostics: problems.map((problem) => placed(problem, sources)) };
};

export const check: Check = (file, read, choice) => compile(file, read, choice).diagnostics;

function asTexts(read: ReadFile): ReadSource {
  return (path) => {
    const content = read(path);
    if (typeof content !== "object") return content;
    if (isArtPath(path)) return artText(content);
    return isWorkbookPath(path) ? workbookText(content, readWorkbook) : decodeText(content).text;
  };
}
