import { useEffect, useState } from "react";
import type { Finding, Texts } from "../../worker/findings";
import type { TextEdit } from "../../worker/language";
import type { Checker } from "../analysis/checker";
import type { Project } from "../project/project";

/** Each fix is tried by compiling, which must not hold up the next keystroke's errors. */
const TYPING_PAUSE = 300;
const MOST_TRIED = 20;

/** The fixes for the first of these findings, as they come in. */
export function useFixes({ language }: Checker, findings: readonly Finding[]): ReadonlyMap<Finding, TextEdit> {
  const [fixes, setFixes] = useState<ReadonlyMap<Finding, TextEdit>>(() => new Map());
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(async () => {
      const found = new Map<Finding, TextEdit>();
      for (const finding of findings.slice(0, MOST_TRIED)) {
        const fix = wanted && (await language.ask((worker) => worker.fix(finding)));
        if (fix && wanted) setFixes(new Map(found.set(finding, fix)));
      }
    }, TYPING_PAUSE);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [language, findings]);
  return fixes;
}

/** Does nothing if the file has changed since `texts`, for which the fix was made. */
export function applyFix(project: Project, { at, text }: TextEdit, texts: Texts): void {
  const source = project.state.files.get(at.path)?.text;
  if (source === undefined || source !== texts.get(at.path)) return;
  project.open(at.path);
  project.update(at.path, { text: source.slice(0, at.start) + text + source.slice(at.end) });
  project.show({ path: at.path, start: at.start + text.length, end: at.start + text.length });
}
