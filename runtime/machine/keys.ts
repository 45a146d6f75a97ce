/** Gives values keys that outlast an edit of the rules. */

import { BOARD_KIND, CELL_KIND, isFixture, PLAYER_KIND } from "../bundle/bundle";
import type { Type } from "../bundle/code";
import { required } from "../bundle/types";
import { PIECE } from "../link/layout";
import { itemAt } from "../problem";
import { Roll } from "../values/roll";
import { contentKey, isList, type Value } from "../values/value";
import type { Machine } from "./machine";

export class Keys {
  constructor(private readonly machine: Machine) {}

  /** A key that anyone may see. A piece's says only its kind and its number there. */
  key(value: Value, type: Type): string {
    return this.keyBy(
      value,
      type,
      (piece) => `${this.machine.names.kindName(piece)}#${this.machine.numbers.of(piece)}`,
    );
  }

  /** A key for the record. A piece's says which declaration spawned it, so that other pieces may come and go. */
  identity(value: Value, type: Type): string {
    const { machine } = this;
    return this.keyBy(value, type, (piece) => {
      const origin = machine.word(piece + PIECE.origin);
      let ordinal = 0;
      for (const other of machine.pieces.spawned()) {
        if (
          machine.word(other + PIECE.origin) === origin &&
          machine.pieces.kindOf(other) === machine.pieces.kindOf(piece)
        )
          ordinal++;
        if (other === piece) break;
      }
      return `${machine.names.kindName(piece)}@${machine.program.origins[origin]}#${ordinal}`;
    });
  }

  /** The key of a board, a cell or an edge. */
  private place(piece: number, kind: number): string {
    const { boards, names } = this.machine;
    if (kind === BOARD_KIND) return names.board(piece);
    const grid = boards.gridOf(piece);
    if (kind === CELL_KIND) return `${names.board(grid.address)} (${boards.x(piece)}, ${boards.y(piece)})`;
    const { x, y, isTop } = grid.sideOf(piece);
    return `${names.board(grid.address)} (${x}, ${y}) ${isTop ? "top" : "left"}`;
  }

  private keyBy(value: Value, declared: Type, spawned: (piece: number) => string): string {
    const { names, pieces, program } = this.machine;
    const type = required(declared);
    if (typeof value === "number" && type.kind === "row")
      return itemAt(itemAt(program.weave.bundle.tables, type.table).rows, value).name;
    if (typeof value === "number" && type.kind === "piece") {
      const kind = pieces.kindOf(value);
      if (kind === PLAYER_KIND) return names.playerName(value);
      return isFixture(kind) ? this.place(value, kind) : spawned(value);
    }
    if (isList(value) && "item" in type) return `[${value.map((item) => this.keyBy(item, type.item, spawned)).join()}]`;
    return value instanceof Roll ? value.key : contentKey(value);
  }
}
