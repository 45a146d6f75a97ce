/** Sets a replay beside the game as it was played: the same moves, seen by the same eyes. */
import type { FieldView, LogLine, Playtest, View, Viewer } from "../../runtime/index";
import type { Contrast } from "./api";

const MOST_ROWS = 40;
const GONE = "not in play";

export function contrastOf(played: Playtest, replay: Playtest, viewer: Viewer): Contrast {
  const standing = played.moves;
  played.seek(Math.min(replay.moves, played.length));
  try {
    const [was, now] = [played.view(viewer), replay.view(viewer)];
    return { values: changedValues(was, now).slice(0, MOST_ROWS), lines: changedLines(was, now).slice(0, MOST_ROWS) };
  } finally {
    played.seek(standing);
  }
}

function valuesIn({ state, players, pieces, boards, waiting }: View): Map<string, Map<string, string>> {
  const texts = (fields: readonly FieldView[]): [string, string][] =>
    fields.map(({ label, value }) => [label, value.text]);
  const winners = waiting.kind === "over" ? waiting.winners.join(", ") || "nobody" : "not decided";
  const cells = boards.flatMap((board) => board.cells);
  return new Map([
    ["", new Map([["Winner", winners], ...texts(state)])],
    ...[...players, ...pieces, ...cells].map(({ label, fields }) => [label, new Map(texts(fields))] as const),
  ]);
}

export function changedValues(before: View, after: View): Contrast["values"][number][] {
  const [was, now] = [valuesIn(before), valuesIn(after)];
  return [...new Set([...was.keys(), ...now.keys()])].flatMap((subject) => {
    const [old, fresh] = [was.get(subject), now.get(subject)];
    if (!old || !fresh) return { label: subject, was: old ? "in play" : GONE, now: fresh ? "in play" : GONE };
    return [...fresh].flatMap(([field, text]) => {
      const earlier = old.get(field);
      const label = subject === "" ? field : `${subject}: ${field.toLowerCase()}`;
      return earlier === undefined || earlier === text ? [] : { label, was: earlier, now: text };
    });
  });
}

/** Move by move, the lines that only one of the two logs has, paired up within their kind. */
function changedLines(before: View, after: View): Contrast["lines"][number][] {
  const byMove = new Map<string, { move: number; was: string[]; now: string[] }>();
  function gather(log: readonly LogLine[], side: "was" | "now"): void {
    for (const { move = 0, kind, text } of log) {
      if (kind === "remark") continue;
      const key = `${move} ${kind}`;
      const group = byMove.get(key) ?? { move, was: [], now: [] };
      const twin = side === "now" ? group.was.indexOf(text) : -1;
      if (twin >= 0) group.was.splice(twin, 1);
      else group[side].push(text);
      byMove.set(key, group);
    }
  }
  gather(before.log, "was");
  gather(after.log, "now");
  return [...byMove.values()]
    .sort((a, b) => a.move - b.move)
    .flatMap(({ move, was, now }) =>
      Array.from({ length: Math.max(was.length, now.length) }, (_, index) => ({
        move,
        was: was[index] ?? null,
        now: now[index] ?? null,
      })),
    );
}
