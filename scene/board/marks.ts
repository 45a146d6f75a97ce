/** Decides how the fields of cells are drawn, from their values alone. Where looks draw the terrain, it is left to them. */
import type { BoardView, CellView, FieldView, Shown } from "../../runtime/index";
import { isBlank, isZero } from "../shown";

export interface MarkedCell {
  readonly cell: CellView;
  /** The places of its true fields among the cell's Bool fields. */
  readonly tints: readonly number[];
  readonly players: readonly string[];
  readonly texts: readonly string[];
}

export interface LegendEntry extends Pick<FieldView, "name" | "label" | "doc"> {
  readonly tint: number | null;
  /** The value of the many cells that are left unmarked. */
  readonly usual: string | null;
}

export interface Marks {
  readonly cells: readonly MarkedCell[];
  readonly legend: readonly LegendEntry[];
}

const COUNTERS: readonly Shown["kind"][] = ["player", "number"];
const DRAWN: readonly Shown["kind"][] = [...COUNTERS, "bool", "row", "text"];

export function marksOf(board: BoardView): Marks {
  const usual = usualTexts(board.cells);
  const painted = board.cells.some(({ look }) => look.colour !== undefined || look.icon !== undefined);
  const flags: string[] = [];
  const legend = new Map<string, LegendEntry>();
  const cells: MarkedCell[] = [];
  for (const cell of board.cells) {
    const [tints, players, texts]: [number[], string[], string[]] = [[], [], [...(cell.look.badges ?? [])]];
    for (const { name, label, doc, value } of cell.fields) {
      if (value.kind === "bool" && !flags.includes(name)) flags.push(name);
      if (isBlank(value) || isZero(value) || !(painted ? COUNTERS : DRAWN).includes(value.kind)) continue;
      if (value.text === cell.label) {
        if (board.shape !== "track") texts.push(value.text);
        continue;
      }
      if (value.kind === "player") {
        players.push(value.name);
        continue;
      }
      const tint = value.kind === "bool" ? flags.indexOf(name) : null;
      if (tint !== null) tints.push(tint);
      else if (value.text !== usual.get(name)) texts.push(value.text);
      if (!legend.has(name)) legend.set(name, { name, label, doc, tint, usual: usual.get(name) ?? null });
    }
    if (tints.length + players.length + texts.length > 0) cells.push({ cell, tints, players, texts });
  }
  return { cells, legend: [...legend.values()] };
}

/** A row that most cells share, such as plain floor, would only be noise. */
function usualTexts(cells: readonly CellView[]): Map<string, string> {
  const counts = new Map<string, number>();
  const usual = new Map<string, string>();
  for (const { name, value } of cells.flatMap(({ fields }) => fields)) {
    if (value.kind !== "row") continue;
    const key = `${name} ${value.name}`;
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    if (count > cells.length / 2) usual.set(name, value.text);
  }
  return usual;
}
