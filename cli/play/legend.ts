/** Gives each piece, and each look of a cell, a short mark of its own, and says what the marks mean. */
import type { CellView, PieceView, Shown } from "../../runtime/index";

const POINTERS = "↑↗→↘↓↙←↖";

function initial(text: string): string {
  return /[\p{L}\p{N}]/u.exec(text.replace(/^(?:the|an?) /i, ""))?.[0] ?? "?";
}

function isBlank(value: Shown): boolean {
  if (value.kind === "bool" || value.kind === "number") return !value.value;
  if (value.kind === "list") return value.items.length === 0;
  return ["none", "hidden", "piece", "cell", "map"].includes(value.kind) || value.text === "";
}

/** What sets a cell apart, in words. */
export function featuresOf({ fields, label, look }: CellView): string[] {
  const features = fields.filter(({ value }) => !isBlank(value) && value.text !== label);
  return [
    ...features.map((field) => (field.value.kind === "bool" ? field.label : `${field.label} ${field.value.text}`)),
    ...(look.badges ?? []),
  ];
}

export function describePiece({ label, owner, facing, fields, look }: PieceView): string {
  const tracks = fields.flatMap(({ label, value, track }) =>
    track?.onToken ? `${label} ${value.text}/${track.most}` : [],
  );
  const facts = [...(facing === null ? [] : [`facing ${facing}`]), ...tracks, ...(look.badges ?? [])];
  return [owner === null ? label : `${label} (${owner})`, ...facts].join(", ");
}

export class Legend {
  private readonly marks = new Map<string, string>();
  private readonly meanings = new Map<string, string>();
  private rooms = 0;

  /** Each mark with its meaning, pieces first. */
  rows(): string[][] {
    return [...this.meanings];
  }

  piece(piece: PieceView, place: string): string {
    const letter = piece.look.symbol ?? initial(piece.label).toUpperCase();
    const number = /\s(\d+)$/.exec(piece.label)?.[1] ?? "";
    // Rooms are many and never move, so they are simply numbered.
    const isRoom = piece.flat && piece.footprint > 1;
    const meaning = `${describePiece(piece)}, at ${place}`;
    const mark = isRoom
      ? this.mark(piece.id, `${++this.rooms}`, "", meaning)
      : this.mark(piece.id, letter, number, meaning);
    return piece.facing === null ? mark : mark + POINTERS.at(Math.round(piece.facing / 45) % POINTERS.length);
  }

  /**
   * Gives a cell's symbol, or null for plain floor. Where a board's looks give symbols, cells without one are plain.
   */
  cell(cell: CellView, hasSymbols: boolean): string | null {
    const meaning = featuresOf(cell).join(", ");
    const { symbol, icon } = cell.look;
    if (symbol !== undefined) {
      // The ruleset chose it, so it stays the same wherever it stands.
      const words = meaning || icon?.replaceAll("-", " ");
      if (words && !this.meanings.has(symbol)) this.meanings.set(symbol, words);
      return symbol;
    }
    const first = cell.fields.find(({ value }) => !isBlank(value) && value.text !== cell.label);
    if (!first || hasSymbols) return null;
    return this.mark(
      meaning,
      initial(first.value.kind === "bool" ? first.label : first.value.text).toLowerCase(),
      "",
      meaning,
    );
  }

  note(mark: string, meaning: string): void {
    this.meanings.set(mark, meaning);
  }

  private mark(thing: string, letter: string, number: string, meaning: string): string {
    let mark = this.marks.get(thing) ?? letter + number;
    for (let copy = 2; !this.marks.has(thing) && this.meanings.has(mark); copy++)
      mark = `${letter}${/\d$/.test(letter) ? "." : ""}${copy}`;
    this.marks.set(thing, mark);
    this.meanings.set(mark, meaning);
    return mark;
  }
}
