/** Prints what one player may see of a game. */
import type { BoardView, FieldView, LogLine, View } from "../../runtime/index";
import type { Terminal } from "../terminal";
import { drawBoard } from "./boards";

const DETAILS: ReadonlySet<LogLine["kind"]> = new Set(["value", "change", "update"]);

export function showLog(terminal: Terminal, lines: readonly LogLine[], detailed: boolean): void {
  for (const { kind, depth, text } of lines) {
    if (!detailed && DETAILS.has(kind)) continue;
    const style = kind === "phase" || kind === "outcome" ? "bold" : kind === "roll" ? "cyan" : undefined;
    terminal.say(`${"  ".repeat(Math.min(depth, 8))}${text}`, DETAILS.has(kind) || kind === "turn" ? "dim" : style);
  }
}

/** The short form that stands above each menu. */
export function showTable(terminal: Terminal, view: View, boards: readonly BoardView[] = busyBoards(view)): void {
  for (const board of boards.filter(({ cells }) => cells.length > 0)) {
    terminal.heading(board.label);
    terminal.print(...drawBoard(board, view));
  }
  const isShort = (fields: readonly FieldView[]): boolean => fields.length > 0 && summary(fields).length <= 100;
  const state = view.state.filter(({ value }) => value.kind !== "piece" && value.kind !== "hidden");
  const scores = view.players.flatMap(({ label, score }) =>
    score === undefined ? [] : `${label} ${score ?? "hidden"}`,
  );
  const rows = [
    ...(scores.length > 0 ? [["Score", scores.join(", ")]] : []),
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

/** The board of the piece whose turn it is, or else all that have something on them. */
function busyBoards({ boards, pieces, waiting }: View): readonly BoardView[] {
  const about = waiting.kind === "action" ? waiting.about.flatMap((value) => ("id" in value ? [value.id] : [])) : [];
  const holding = (some: View["pieces"]): BoardView[] =>
    boards.filter(({ cells }) => cells.some(({ id }) => some.some(({ cell }) => cell === id)));
  const choices = [holding(pieces.filter(({ id }) => about.includes(id))), holding(pieces)];
  return choices.find((found) => found.length > 0) ?? boards;
}
