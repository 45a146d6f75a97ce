/** Lines things up: the cells of every table, and whatever else the author had lined up. */
import { widthOf } from "../width";
import type { Line, Word } from "./lines";
import { spaced } from "./spacing";

function isRow({ words }: Line): boolean {
  return (
    words[0]?.text === "|" && words.findLast(({ kind }) => kind !== "comment")?.text !== "}" && !words.some(isLong)
  );
}

function isLong({ text }: Word): boolean {
  return /[\r\n]/.test(text);
}

/** The text of each line, without its indentation. */
export function layOut(lines: readonly Line[]): string[] {
  const parts = new Map(lines.map((line) => [line, spaced(line.words)]));
  let rows: Line[] = [];
  for (const line of [...lines, null]) {
    if (line && isRow(line)) rows.push(line);
    else if (line?.words[0]?.kind !== "comment") {
      for (const [row, text] of alignTable(rows)) parts.set(row, [text]);
      rows = [];
    }
  }
  keepColumns(lines, parts);
  return lines.map((line) => parts.get(line)?.join("") ?? "");
}

function alignTable(rows: readonly Line[]): Map<Line, string> {
  const table = rows.map((row) => {
    const cells: Word[][] = [];
    const comment = row.words.find(({ kind }) => kind === "comment");
    for (const word of row.words) {
      if (word.text === "|") cells.push([]);
      else if (word !== comment) cells.at(-1)?.push(word);
    }
    const isRuler =
      cells.flat().every(({ text }) => "-:".includes(text)) && cells.flat().some(({ text }) => text === "-");
    return { row, comment, isRuler, cells: cells.map((cell) => spaced(cell).join("")) };
  });
  const widths: number[] = [];
  for (const { cells, isRuler } of table)
    for (const [index, cell] of cells.entries())
      widths[index] = Math.max(widths[index] ?? 0, isRuler ? 1 : widthOf(cell));
  return new Map(
    table.map(({ row, cells, comment, isRuler }) => {
      const padded = cells.map((cell, index) => {
        const width = widths[index] ?? 0;
        return isRuler && cell !== "" ? "-".repeat(width) : cell + " ".repeat(width - widthOf(cell));
      });
      return [row, `| ${padded.join(" | ")}`.trimEnd() + (comment ? ` ${comment.text.trimEnd()}` : "")];
    }),
  );
}

/**
 * Neighbouring lines that each have a word at one column, with padding before at least one, keep those words in line.
 * Columns are taken from the left, so that mending one never upsets another.
 */
function keepColumns(lines: readonly Line[], parts: ReadonlyMap<Line, string[]>): void {
  const placeOf = (line: Line | undefined, column: number): number =>
    line && !isRow(line) && !line.words.some(isLong)
      ? line.words.findIndex(
          (word, index) => index > 0 && word.column === column && parts.get(line)?.[index]?.startsWith(" "),
        )
      : -1;
  const padded = lines
    .flatMap((line, row) =>
      line.words.flatMap(({ gap, column }, index) => (index > 0 && gap > 1 ? [{ row, column }] : [])),
    )
    .sort((a, b) => a.column - b.column || a.row - b.row);

  let done = { row: -1, column: -1 };
  for (const { row, column } of padded) {
    const line = lines[row];
    const word = line?.words[placeOf(line, column)];
    if (!line || !word || (column === done.column && row <= done.row)) continue;
    const joins = (other: Line | undefined): boolean => {
      const fellow = other?.words[placeOf(other, column)];
      return fellow !== undefined && other?.indent === line.indent && sortOf(fellow) === sortOf(word);
    };
    let [first, last] = [row, row];
    while (!lines[first]?.afterBlank && joins(lines[first - 1])) first -= 1;
    while (!lines[last + 1]?.afterBlank && joins(lines[last + 1])) last += 1;
    done = { row: last, column };

    const group = lines.slice(first, last + 1).map((each) => {
      const [own, index] = [parts.get(each) ?? [], placeOf(each, column)];
      return { own, index, width: widthOf(own.slice(0, index).join("")) };
    });
    const widest = Math.max(...group.map(({ width }) => width));
    for (const { own, index, width } of group) own[index] = " ".repeat(widest - width) + own[index];
  }
}

function sortOf({ kind, text }: Word): string {
  if (kind === "comment") return kind;
  return kind === "sign" && !"([-".includes(text) ? text : "value";
}
