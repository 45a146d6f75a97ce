/** Writes the values of a position as rules would. */

import { BOARD_KIND, CELL_KIND, isFixture, PLAYER_KIND } from "../bundle/bundle";
import type { Type } from "../bundle/code";
import { required } from "../bundle/types";
import type { Machine } from "../machine/machine";
import { itemAt } from "../problem";
import { isList, type Value } from "../values/value";
import { quoted } from "../values/words";

export class SourceWriter {
  /** The pieces that a `let` has named. */
  readonly named = new Map<number, string>();

  constructor(private readonly machine: Machine) {}

  /** Where a bare row could be of several tables, it needs `qualified`. */
  value(value: Value, declared: Type, qualified: boolean = false): string {
    const { names, program } = this.machine;
    const type = required(declared);
    if (typeof value === "number" && type.kind === "piece") return this.piece(value);
    if (typeof value === "number" && type.kind === "row" && qualified)
      return `${itemAt(program.weave.bundle.tables, type.table).name}.${names.source(value, type)}`;
    if (!isList(value) || !("item" in type)) return names.source(value, type);
    if (type.kind === "list") return `[${value.map((item) => this.value(item, type.item, qualified)).join(", ")}]`;
    const entries = names
      .entries(value, type.table)
      .map(
        ([row, item]) =>
          `${names.source(row, { kind: "row", table: type.table })}: ${this.value(item, type.item, qualified)}`,
      );
    return `[${entries.join(", ")}]`;
  }

  piece(piece: number): string {
    const { names, pieces, boards, program, firstSpawned } = this.machine;
    const kind = pieces.kindOf(piece);
    if (!isFixture(kind))
      return this.named.get(piece) ?? `numbered(${names.kindName(piece)}, ${pieces.everMade(kind).indexOf(piece) + 1})`;
    if (kind === PLAYER_KIND) return names.playerName(piece);
    if (kind === BOARD_KIND) return `Board[${pieces.members(kind).indexOf(piece) + 1}]`;
    const grid = boards.gridOf(piece);
    const board =
      grid.address < firstSpawned
        ? itemAt(program.weave.bundle.boards, grid.declaration).name
        : this.piece(grid.address);
    if (kind === CELL_KIND) return `${board}.cell(${boards.x(piece)}, ${boards.y(piece)})`;
    const cell = itemAt(this.machine.geometry.cellsBeside(0, piece), 0);
    return `${this.piece(cell)}.edges[${this.machine.geometry.edgesOf(0, cell).indexOf(piece) + 1}]`;
  }

  /** Gives a piece a name that is made from its label, and that nothing else has. */
  name(piece: number): string {
    const { bundle } = this.machine.program.weave;
    const words =
      this.machine.names
        .piece(piece)
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu) ?? [];
    // No reserved word or die has a `_` in it.
    const stem = words.length > 1 && /^\p{L}/u.test(words[0] ?? "") ? words.join("_") : ["the", ...words].join("_");
    const taken = [
      ...this.named.values(),
      ...[...bundle.states, ...bundle.settings, ...bundle.rules].map(({ name }) => name),
    ];
    let name = stem;
    for (let copy = 2; taken.includes(name); copy++) name = `${stem}_${copy}`;
    this.named.set(piece, name);
    return name;
  }
}

export function quotedTitle(text: string): string {
  return quoted(text.replace(/\s*[\r\n]\s*/g, " "));
}
