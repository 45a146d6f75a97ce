/** Prints what one player may see of a game. */
import type { BoardView, FieldView, LogLine, Shown, View } from "../../../runtime/index";
import type { Terminal } from "../terminal";

const DETAILS: ReadonlySet<LogLine["kind"]> = new Set(["value", "change", "update"]);

export function showLog(terminal: Terminal, lines: readonly LogLine[], detailed: boolean): void {
  for (const { kind, depth, text } of lines) {
    if (!detailed && DETAILS.has(kind)) continue;
    const style = kind === "phase" || kind === "outcome" ? "bold" : kind === "roll" ? "cyan" : undefined;
    terminal.say(`${"  ".repeat(Math.min(depth, 8))}${text}`, DETAILS.has(kind) || kind === "turn" ? "dim" : style);
  }
}

/** The short form that stands above each menu. */
export function showTable(terminal: Terminal, view: View): void {
  for (const board of view.boards) showBoard(terminal, board, view);
  const isShort = (fields: readonly FieldView[]): boolean => fields.length > 0 && summary(fields).length <= 100;
  const state = view.state.filter(({ value }) => value.kind !== "piece" && value.kind !== "hidden");
  const rows = [
    ...view.players.filter(({ fields }) => isShort(fields)).map(({ label, fields }) => [label, summary(fields)]),
    ...(isShort(state) ? [["Game", summary(state)]] : []),
  ];
  if (rows.length > 0) terminal.print("");
  terminal.table(rows);
}

export function showSheets(terminal: Terminal, view: View): void {
  for (const { label, fields } of [{ label: "Game", fields: view.state }, ...view.players, ...view.pieces]) {
    if (fields.length === 0) continue;
    terminal.heading(label);
    terminal.table(fields.map((field) => [field.label, field.value.text]));
  }
}

function summary(fields: readonly FieldView[]): string {
  return fields.map(({ label, value }) => `${label} ${value.text}`).join(", ");
}

function isBlank(value: Shown): boolean {
  if (value.kind === "bool" || value.kind === "number") return !value.value;
  return value.kind === "none" || value.kind === "hidden" || value.text === "" || value.text === "[]";
}

/** Each piece, and each look of a square, gets a letter of its own, and a line in the legend. */
function showBoard(terminal: Terminal, board: BoardView, view: View): void {
  const legend = new Map<string, string>();
  const marks = new Set<string>();

  function markFor(meaning: string, letter: string): string {
    let mark = legend.get(meaning) ?? letter;
    for (let copy = 2; !legend.has(meaning) && marks.has(mark); copy++)
      mark = `${letter}${/\d$/.test(letter) ? "." : ""}${copy}`;
    legend.set(meaning, mark);
    marks.add(mark);
    return mark;
  }

  const initial = (text: string): string => [...text][0] ?? "?";
  const squares = board.cells.map(({ id, fields }) => {
    const pieces = view.pieces.filter(({ cell }) => cell === id);
    const standing = pieces.map(({ label, owner }) =>
      markFor(owner ? `${label} (${owner})` : label, initial(label).toUpperCase() + (/\d+$/.exec(label)?.[0] ?? "")),
    );
    if (standing.length > 0) return standing.join("+");
    const features = fields.filter(({ value }) => !isBlank(value));
    const [first] = features;
    if (!first) return "·";
    const meaning = features.map(({ label, value }) => (value.kind === "bool" ? label : `${label} ${value.text}`));
    return markFor(
      meaning.join(", "),
      initial(
        (first.value.kind === "bool" ? first.label : first.value.text).replace(/^(?:the|an?) /i, ""),
      ).toLowerCase(),
    );
  });
  const columns = Array.from({ length: board.width }, (_, x) => String(x + 1));
  const rows = Array.from({ length: board.height }, (_, y) => [
    String(y + 1),
    ...squares.slice(y * board.width, (y + 1) * board.width),
  ]);
  terminal.heading(board.name);
  terminal.table([["", ...columns], ...rows], "r");
  if (legend.size > 0) terminal.print("");
  terminal.table([...legend].map(([meaning, mark]) => [mark, meaning]));
}
