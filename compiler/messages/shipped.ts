import type { Diagnostic, Span } from "../../language/index";
import type { Source } from "../../runtime/bundle/bundle";
import { isShippedPath } from "../sources/paths";

/** A shipped file can't be edited, so a warning in one points at the designer's own line, or says what they can do. */
export function awayFromShipped(diagnostic: Diagnostic, sources: readonly Source[]): Diagnostic {
  const isShipped = ({ file }: Pick<Span, "file">): boolean => isShippedPath(sources[file]?.path ?? "");
  const { severity, message, at, related = [] } = diagnostic;
  if (severity !== "warning" || !at || !isShipped(at) || isShipped({ file: 0 })) return diagnostic;
  const own = related.find((each) => !isShipped(each.at));
  const hint = "The shipped game stays as it is. Change your own rule, or `replace` the game's line from a house rule.";
  if (!own) return { severity, message, at, related, hint };
  const others = related.filter((each) => each !== own);
  return { severity, message, hint, at: own.at, related: [{ at, label: "the game's line is here" }, ...others] };
}
