import type { Finding, Texts } from "../../worker/findings";
import type { Project } from "../project/project";

type Fix = NonNullable<Finding["fix"]>;

/** Does nothing if the file has changed since `texts`, for which the fix was made. */
export function applyFix(project: Project, { at, text }: Fix, texts: Texts): void {
  const source = project.state.files.get(at.path)?.text;
  if (source === undefined || source !== texts.get(at.path)) return;
  project.open(at.path);
  project.update(at.path, { text: source.slice(0, at.start) + text + source.slice(at.end) });
  project.show({ path: at.path, start: at.start + text.length, end: at.start + text.length });
}
