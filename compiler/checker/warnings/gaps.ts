/** A group that adds a row must deal with each `match` that can't know of it. */
import type { Bundle, Change } from "../../../runtime/bundle/bundle";
import type { Expression, Statement } from "../../../runtime/bundle/code";
import { expressionParts, innerStatements } from "../../../runtime/bundle/walk";
import { capitalised } from "../../messages/wording";
import type { Gap, Program } from "../names/program";
import type { RowSymbol } from "../names/symbols";
import { viewFrom } from "../names/visibility";

export function warnOfGaps(program: Program, bundle: Bundle): void {
  for (const gap of program.gaps) {
    if (bundle.changes.some((change) => fills(program, change, gap))) continue;
    const { row, owner, at } = gap;
    if (isRevised(program, gap)) continue;
    const where = owner ? `The \`match\` in \`${owner.name}\`` : "A `match`";
    const ways = [
      ...(owner ? [`replace the rule for this row with \`instead of ${owner.name}(…) when …\``] : []),
      ...(program.usedGames.get(at.file)?.isShipped ? [] : ["end that `match` with `_ => …`"]),
    ];
    const advice = capitalised(ways.join(", or ") || "`replace` the declaration that it stands in");
    program.report.warn(row.at, `${where} has no arm for the new row \`${row.name}\`.`, {
      hint: `${advice}. Reaching it with \`${row.name}\` is an error in play.`,
      related: [{ at, label: "this `match`" }],
    });
  }
}

/** The house rule that adds the row also replaces the declaration that the `match` is in. */
function isRevised(program: Program, { row, at }: Gap): boolean {
  return [...program.revised].some(([{ syntax, group }, old]) => {
    if (old.kind !== "declaration" || !["replace", "remove"].includes(syntax.verb) || !group || !row.group)
      return false;
    const { file, start, end } = old.placed.syntax.at;
    return (
      (group.sees.has(row.group) || row.group.sees.has(group)) && file === at.file && start <= at.start && at.end <= end
    );
  });
}

function fills(program: Program, change: Change, { row, owner }: Gap): boolean {
  if ((change.kind !== "instead" && change.kind !== "before") || !owner) return false;
  const group = program.groups[change.group ?? -1];
  const isAction = owner.kind === "action";
  if (group ? !viewFrom(row).groups.has(group) : row.group !== null) return false;
  if (change.target.index !== owner.index || (change.target.kind === "action") !== isAction) return false;
  if (change.when && passesOver(change.when, row)) return false;
  return change.kind === "instead" || canDivert(change.body);
}

/** Whether the test only asks for other rows of the table, as `gun == Bow` or `[Bow, Sling] has gun` do. */
function passesOver(test: Expression, row: RowSymbol): boolean {
  const isOtherRow = (value: Expression): boolean =>
    value.kind === "row" && value.table === row.table.index && value.row !== row.index;
  if (test.kind === "or") return passesOver(test.left, row) && passesOver(test.right, row);
  if (test.kind === "and") {
    const sides = [test.left, test.right];
    return sides.some((side) => passesOver(side, row)) && !sides.some((side) => mentions(side, row));
  }
  if (test.kind !== "operate") return false;
  const [left] = test.operands;
  if (test.operation === "has") return left?.kind === "list" && left.items.every(isOtherRow);
  return test.operation === "equal" && test.operands.some(isOtherRow);
}

function mentions(test: Expression, row: RowSymbol): boolean {
  if (test.kind === "row") return test.table === row.table.index && test.row === row.index;
  return expressionParts(test).some((part) => mentions(part, row));
}

/** A `before` can cancel, or pass another row on. */
function canDivert(body: readonly Statement[]): boolean {
  return body.some(
    (statement) =>
      statement.kind === "cancel" ||
      (statement.kind === "assign" && statement.place.kind === "local") ||
      canDivert(innerStatements(statement)),
  );
}
