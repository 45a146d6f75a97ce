/** `set` and `replace` for a field's default, a state's first value, a die's faces and a symbol of a map. */
import type { Name } from "../../../language/index";
import type { Declared, Revision } from "../../../runtime/bundle/bundle";
import { listedNames } from "../../messages/wording";
import { checkAs, checkValue } from "../expressions/check";
import { constantNumber } from "../expressions/constants";
import { type Context, contextAt, withSite } from "../names/context";
import { BUILT_IN_KINDS } from "../names/kinds";
import type { Program } from "../names/program";
import { type DieSymbol, type Placed, pieceOf, type StoredSymbol, type SyntaxOf } from "../names/symbols";
import { reportUnknownField } from "../names/unknown";
import { fit } from "../types/convert";
import { INT } from "../types/types";
import { findDrawnBoard } from "./boards";
import { translateDie } from "./components";
import { boundsOf, typeOfStored, widenerOf } from "./stored";
import { addUpkeep } from "./upkeep";

type SetSyntax = SyntaxOf<"set">;

/** Gives undefined where the path means no variable or die, and null after an error. */
export function findVariableOrDie(
  context: Context,
  path: readonly Name[],
): StoredSymbol | DieSymbol | null | undefined {
  const { program, view } = context;
  const [first, second, third] = path;
  if (!first || third) return undefined;
  const found = program.values.find(first.text, view) ?? program.kinds[BUILT_IN_KINDS.indexOf(first.text)];
  if (!second) {
    if (found?.kind !== "state" && found?.kind !== "die") return undefined;
    program.notes?.mention(first, found);
    return found;
  }
  const isCell = program.rows.named(first.text).some((row) => row.table.columns.find(second.text, view));
  if (found?.kind !== "kind" || isCell) return undefined;
  const field = found.fields.find(second.text, view);
  program.notes?.mention(first, found);
  program.notes?.mention(second, field);
  if (field?.of === found) return field;
  if (!field) reportUnknownField(context, found, second);
  else {
    const hint = `Write \`${field.of.name}.${field.name}\`, which changes it for every \`${field.of.name}\`.`;
    program.report.error(first.at, `\`${field.name}\` is a field of \`${field.of.name}\`.`, hint);
  }
  return null;
}

/** What `replace` writes takes the place of the declaration's own `resets` or `counts`, and so does one that `set` gives. */
export function reviseUpkeep(
  program: Program,
  placed: Placed<SetSyntax>,
  heading: Declared,
  symbol: StoredSymbol,
): Revision[] {
  const { upkeep, replaces } = placed.syntax;
  const index = program.upkeeps.findIndex(({ at }) => at === symbol.syntax.upkeep?.at);
  if (upkeep)
    addUpkeep(program, placed, symbol, upkeep, { type: typeOfStored(program, symbol, symbol.at), hasValue: true });
  const by = upkeep ? [program.upkeeps.length - 1] : [];
  return index >= 0 && (upkeep || replaces)
    ? [{ ...heading, subject: symbol.name, kind: "replace", list: "upkeeps", index, by }]
    : [];
}

export function reviseValue(
  program: Program,
  placed: Placed<SetSyntax>,
  heading: Declared,
  symbol: StoredSymbol | DieSymbol,
): Revision {
  const { syntax, group, game } = placed;
  const common = { ...heading, subject: symbol.name, index: symbol.index, isSet: !syntax.replaces };
  if (symbol.kind === "die") {
    const { faces } = translateDie(program, {
      ...symbol,
      group,
      game,
      syntax: { ...symbol.syntax, faces: syntax.value },
    });
    return { ...common, kind: "die", faces };
  }

  const type = typeOfStored(program, symbol, symbol.at);
  const bounds =
    syntax.bounds || syntax.replaces
      ? boundsOf(program, { ...symbol, group, game, syntax: { ...symbol.syntax, bounds: syntax.bounds } })
      : boundsOf(program, symbol);
  const checked = (context: Context): ReturnType<typeof fit> =>
    fit(context, checkValue(context, syntax.value, type), type, `\`${symbol.name}\``, widenerOf(program, symbol));
  const context = contextAt(program, placed);
  if (symbol.kind !== "field")
    return { ...common, kind: "state", value: checked(withSite(context, { state: symbol })), bounds };
  const self = program.newLocal("self", pieceOf(symbol.of));
  return { ...common, kind: "field", self, value: checked(withSite(context, { field: { symbol, self } })), bounds };
}

const SPOT_USAGE =
  'Write `set Deck.cell(3, 2) = "%"`, or `set Deck.edge(3, 2, 4, 2) = "|"` for the edge between two cells.';

export function reviseSymbol(program: Program, placed: Placed<SetSyntax>, heading: Declared): Revision[] {
  const { path, spot, value } = placed.syntax;
  const context = contextAt(program, placed);
  const [name, of] = path;
  const board = name && findDrawnBoard(context, name);
  const numbers = (spot ?? []).map(
    (each) => constantNumber(checkAs(context, each, INT, "A cell's `x` or `y`")) ?? Number.NaN,
  );
  const [x = 0, y = 0, nextX = x, nextY = y] = numbers;
  const steps = Math.abs(nextX - x) + Math.abs(nextY - y);
  const isSpot =
    of?.text === "cell"
      ? numbers.length === 2 && steps === 0
      : of?.text === "edge" && numbers.length === 4 && steps === 1;
  const [symbol, more] = value.kind === "text" ? value.parts : [];
  if (!board) return [];
  if (!isSpot || path.length !== 2 || typeof symbol !== "string" || more !== undefined || [...symbol].length !== 1) {
    program.report.error(heading.at, "This must name one cell or edge, and give it one symbol.", SPOT_USAGE);
    return [];
  }
  const known = program
    .placedOf("legend")
    .flatMap(({ syntax }) => (syntax.board.text === board.name ? syntax.entries : []))
    .flatMap((entry) => (entry.of.text === of?.text ? entry.symbols.map(({ text }) => text) : []));
  if (![".", " ", ...known].includes(symbol)) {
    const hint = `Add it to a legend, or use ${listedNames([...new Set([".", ...known])], "or")}.`;
    program.report.error(value.at, `No legend says what \`${symbol}\` means here.`, hint);
  }
  const subject = `${board.name}.${of?.text}(${numbers.join(", ")})`;
  return [
    { ...heading, kind: "symbol", subject, index: board.index, column: x + nextX - 1, line: y + nextY - 1, symbol },
  ];
}
