/** A group that adds a row must deal with each `match` that can't know of it. */
import type { Bundle, Change } from "../../runtime/bundle/bundle";
import type { Statement } from "../../runtime/bundle/code";
import { blocksIn } from "../expressions/walk";
import type { Gap, Program } from "../names/program";
import { viewFrom } from "../names/visibility";

export function warnOfGaps(program: Program, bundle: Bundle): void {
  for (const gap of program.gaps) {
    if (bundle.changes.some((change) => fills(program, change, gap))) continue;
    const { row, owner, at } = gap;
    const where = owner ? `The \`match\` in \`${owner.name}\`` : "A `match`";
    const replace = owner ? `Replace the rule for this row with \`instead of ${owner.name}(…) when …\`, or end` : "End";
    program.report.warn(row.at, `${where} has no arm for the new row \`${row.name}\`.`, {
      hint: `${replace} that \`match\` with \`_ => …\`. Reaching it with \`${row.name}\` is an error in play.`,
      related: [{ at, label: "this `match`" }],
    });
  }
}

function fills(program: Program, change: Change, { row, owner }: Gap): boolean {
  if ((change.kind !== "instead" && change.kind !== "before") || !owner) return false;
  const group = program.groups[change.group ?? -1];
  const isAction = owner.kind === "action";
  if (!group || !viewFrom(row).has(group)) return false;
  if (change.target.index !== owner.index || (change.target.kind === "action") !== isAction) return false;
  return change.kind === "instead" || canDivert(change.body);
}

/** A `before` can cancel, or pass another row on. */
function canDivert(body: readonly Statement[]): boolean {
  return body.some(
    (statement) =>
      statement.kind === "cancel" ||
      (statement.kind === "assign" && statement.place.kind === "local") ||
      blocksIn(statement).some(canDivert),
  );
}
