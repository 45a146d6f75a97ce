import type { LogLine } from "../../../runtime/index";
import { useTable } from "../state/context";

/** Shows a place in the rules as they were when it ran. Null on a page with no editor. */
export function useSource(): ((place: Pick<LogLine, "at" | "rules">) => void) | null {
  const { session, showSource } = useTable();
  if (!showSource) return null;
  return async (place) => {
    const rule = await session.query((api) => api.ruleBehind(place));
    if (rule) showSource(rule.path, rule.start, rule.end, rule.text);
  };
}
