import type { Finding, Texts } from "../../worker/findings";
import type { Project } from "../project/project";

type Fix = NonNullable<Finding["fix"]>;

const TITLE_ROOM = 32;

export function fixTitle({ at, text }: Fix, source: string): string {
  const quote = (code: string): string => {
    const line = code.trim().replace(/\s+/g, " ");
    return `“${line.length > TITLE_ROOM ? `${line.slice(0, TITLE_ROOM)}…` : line}”`;
  };
  if (text.trim() === "") return text === "" ? `Remove ${quote(source.slice(at.start, at.end))}` : "Mend the spacing";
  return `${at.start === at.end ? "Insert" : "Change to"} ${quote(text)}`;
}

/** Does nothing if the file has changed since `texts`, for which the fix was made. */
export function applyFix(project: Project, { at, text }: Fix, texts: Texts): void {
  const source = project.state.files.get(at.path)?.text;
  if (source === undefined || source !== texts.get(at.path)) return;
  project.open(at.path);
  project.update(at.path, { text: source.slice(0, at.start) + text + source.slice(at.end) });
  project.show({ path: at.path, start: at.start + text.length, end: at.start + text.length });
}
