/**
 * Quick fixes.
 *
 * Invariant: a fix is offered only after it has been tried, and has removed its problem and written no new error.
 * Guarded by tests/properties/fixes.test.ts.
 */
import type { Diagnostic } from "../../language/index";
import { bundleAround } from "../sources/paths";
import { type Analysis, analyse, applyEdits, type Edit } from "./analysis";
import { distantFixes } from "./distant-fixes";

/** Each try compiles the rules again, so an editor asks only when the fix is about to be shown. */
export function fixFor(analysis: Analysis, diagnostic: Diagnostic): Edit | null {
  const { fix, severity } = diagnostic;
  for (const edit of fix ? [fix] : severity === "error" ? distantFixes(analysis, diagnostic) : [])
    if (edit && mends(analysis, diagnostic, edit)) return edit;
  return null;
}

function mends(before: Analysis, mended: Diagnostic, edit: Edit): boolean {
  const [entry, edited] = [before.sources[0], before.sources[edit.at.file]];
  if (!entry || !edited || bundleAround(edited.path)) return false;
  const text = applyEdits(edited.text, [edit]);
  const after = analyse(entry.path, (path) => (path === edited.path ? text : before.read(path)));

  const keyIn = ({ sources }: Analysis, { at, message }: Diagnostic, growth: number): string => {
    const isMoved = at?.file === edit.at.file && at.start >= edit.at.end;
    return `${sources[at?.file ?? -1]?.path} ${(at?.start ?? 0) + (isMoved ? growth : 0)} ${message}`;
  };
  const growth = text.length - edited.text.length;
  const others = before.diagnostics.filter((each) => each !== mended).map((each) => keyIn(before, each, growth));
  const isNew = (each: Diagnostic): boolean => !others.includes(keyIn(after, each, 0));
  // While a file is missing, errors that it might explain are held back. Finding the file doesn't write those.
  if (after.absent.length < before.absent.length) return true;
  return !after.diagnostics.some(
    (each) => isNew(each) && (each.severity === "error" || each.message === mended.message),
  );
}
