/** What the checker and the examples found, drawn in the editor. */

import { fixTitle } from "../../../../compiler/index";
import type { Finding, Spot, Texts } from "../../../worker/findings";
import type { Checker, CheckState } from "../../analysis/checker";
import type { TrialResult, TrialState } from "../../analysis/trial-runner";
import { follower } from "../../project/offsets";
import type { RulesFile } from "../../project/project";
import { type Models, rangeOf } from "./models";
import { editor, type IRange, type languages, MarkerSeverity, Range } from "./monaco";

const TRIAL_MARK = "trial-mark";

/** Finds places in a model, following any typing since they were found. */
function placer(file: RulesFile, model: editor.ITextModel, texts: Texts | null): (spot: Spot) => IRange {
  const follow = follower(texts?.get(file.path) ?? file.text, file.text);
  return ({ start, end }) => rangeOf(model, follow(start), follow(end));
}

function fullMessage({ message, hint }: Finding): string {
  return hint ? `${message}\n${hint}` : message;
}

export function underlineFindings(models: Models, { findings, texts }: CheckState): void {
  for (const { file, model } of models.all()) {
    const place = placer(file, model, texts);
    const markers = findings.flatMap((finding) => {
      if (finding.at?.path !== file.path) return [];
      const severity = finding.severity === "error" ? MarkerSeverity.Error : MarkerSeverity.Warning;
      return [{ ...place(finding.at), severity, message: fullMessage(finding) }];
    });
    editor.setModelMarkers(model, "checker", markers);
  }
}

export function markExamples(models: Models, { results, texts }: TrialState, outdated: boolean): void {
  for (const { file, model } of models.all()) {
    const place = placer(file, model, texts);
    const marks = results
      .filter(({ kind, at }) => kind === "example" && at.path === file.path)
      .map((result) => ({ range: Range.collapseToStart(place(result.at)), options: markFor(result, outdated) }));
    const old = model.getAllDecorations().filter(({ options }) => options.glyphMarginClassName?.startsWith(TRIAL_MARK));
    model.deltaDecorations(
      old.map(({ id }) => id),
      marks,
    );

    const failures = results.flatMap(({ verdict, current, title }) => {
      const finding = verdict?.kind === "failed" && current && !outdated ? verdict.finding : null;
      if (finding?.at?.path !== file.path) return [];
      return [{ ...place(finding.at), severity: MarkerSeverity.Warning, message: `${title}: ${fullMessage(finding)}` }];
    });
    editor.setModelMarkers(model, "trials", failures);
  }
}

function markFor({ verdict, current }: TrialResult, outdated: boolean): editor.IModelDecorationOptions {
  const state = verdict?.kind === "passed" || verdict?.kind === "failed" ? verdict.kind : "waiting";
  const says = { passed: "This example passes.", failed: "This example fails.", waiting: "This example hasn't run." };
  return {
    glyphMarginClassName: `${TRIAL_MARK} ${TRIAL_MARK}-${state}${current && !outdated ? "" : ` ${TRIAL_MARK}-old`}`,
    glyphMarginHoverMessage: { value: says[state] },
    stickiness: editor.TrackedRangeStickiness.NeverGrowsWhenTypingAtEdges,
  };
}

/** Each fix costs a compilation, and a selection may hold any number of findings. */
const MOST_FIXES = 5;

/** A fix is offered only on the very text that it was made for. */
export async function quickFixes(
  models: Models,
  model: editor.ITextModel,
  range: IRange,
  checker: Checker,
): Promise<languages.CodeAction[]> {
  const { findings, texts } = checker.store.getState();
  const [file, versionId] = [models.fileOf(model), model.getVersionId()];
  if (!file || texts?.get(file.path) !== file.text) return [];
  const here = findings.filter(
    ({ at }) => at?.path === file.path && Range.areIntersectingOrTouching(rangeOf(model, at.start, at.end), range),
  );
  const actions: languages.CodeAction[] = [];
  for (const finding of here.slice(0, MOST_FIXES)) {
    const fix = await checker.language.ask((language) => language.fix(finding));
    if (fix?.at.path !== file.path || model.isDisposed() || model.getVersionId() !== versionId) continue;
    const textEdit = { range: rangeOf(model, fix.at.start, fix.at.end), text: fix.text };
    const edits = [{ resource: model.uri, versionId, textEdit }];
    actions.push({ title: fixTitle(fix, file.text), kind: "quickfix", isPreferred: true, edit: { edits } });
  }
  return actions;
}
