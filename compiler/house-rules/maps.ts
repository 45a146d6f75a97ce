import { symbolsOf } from "../../runtime/boards/repaint";
import type { Program } from "../checker/names/program";
import type { Placed, SyntaxOf } from "../checker/names/symbols";
import { canBeOnTogether, layerOf } from "../checker/names/visibility";
import { clause, quoted, type RulesDifference, sentence } from "./difference";

/** With more changed symbols than this, the whole drawing is easier to read. */
const MOST_SYMBOLS = 12;

/** One difference for each cell and edge. Null where the map is better drawn again. */
export function compareMap(
  old: Program,
  placed: Placed<SyntaxOf<"map">>,
  after: SyntaxOf<"map">,
): RulesDifference[] | null {
  const { board, text, withEdges } = placed.syntax;
  const [was, now] = [symbolsOf(text), symbolsOf(after.text)];
  const isCovered = old
    .placedOf("map")
    .some(
      (other) =>
        other.syntax.board.text === board.text &&
        canBeOnTogether(other.group, placed.group) &&
        layerOf(other) > layerOf(placed),
    );
  const isSameSize = was.length === now.length && was.every((row, line) => row.length === now[line]?.length);
  if (isCovered || !isSameSize || withEdges !== after.withEdges) return null;

  const differences = now.flatMap((row, down) =>
    row.flatMap((symbol, across): RulesDifference[] => {
      const before = was[down]?.[across];
      const [column, line] = withEdges ? [across, down] : [2 * across + 1, 2 * down + 1];
      if (before === symbol || (column % 2 === 0 && line % 2 === 0)) return [];
      const [x, y, nextX, nextY] = [(column + 1) >> 1, (line + 1) >> 1, (column + 2) >> 1, (line + 2) >> 1];
      const isCell = x === nextX && y === nextY;
      const spot = isCell ? `cell (${x}, ${y})` : `edge between (${x}, ${y}) and (${nextX}, ${nextY})`;
      const path = isCell ? `cell(${x}, ${y})` : `edge(${x}, ${y}, ${nextX}, ${nextY})`;
      const told = `the ${spot} of \`${board.text}\` goes from \`${before}\` to \`${symbol}\``;
      return [
        {
          sentence: sentence(placed, told),
          clauses: [clause(placed, `set ${board.text}.${path} = ${quoted(symbol)}`)],
        },
      ];
    }),
  );
  return differences.length <= MOST_SYMBOLS ? differences : null;
}
