import type { LogLine, Playtest, View } from "../../../runtime/index";

/** These differ by viewer in any game, with secrets or without. */
const OWN_LINES: ReadonlySet<LogLine["kind"]> = new Set(["choice", "value", "change"]);

/** Whether the screen of the person who decides would tell one of the others something. */
export function needsCurtain(playtest: Playtest, deciding: string, people: readonly string[]): boolean {
  const own = playtest.view(deciding);
  if (own.asksInPrivate) return true;
  const known = knownIn(own);
  return people.some((other) => other !== deciding && knownIn(playtest.view(other)) !== known);
}

function knownIn({ state, players, pieces, boards, links, areas, log }: View): string {
  const story = log.flatMap(({ kind, text }) => (OWN_LINES.has(kind) ? [] : [text]));
  return JSON.stringify([state, players, pieces, boards, links, areas, story]);
}
