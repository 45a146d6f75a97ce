/** Puts values into words. */

import { BOARD_KIND, CELL_KIND, EDGE_KIND, PLAYER_KIND, type Table } from "../bundle/bundle";
import type { Expression, Type } from "../bundle/code";
import { required } from "../bundle/types";
import { variableOf } from "../bundle/variables";
import { LIMITS } from "../limits";
import { EVERYONE, PIECE } from "../link/layout";
import { itemAt } from "../problem";
import { Pool } from "../values/dice";
import { Roll, RolledDie } from "../values/roll";
import { asList, asNumber, isList, type List, type Value } from "../values/value";
import { grouped, labelOf, listed, quoted, spaced } from "../values/words";
import type { Machine } from "./machine";
import { asPile, type PileRef } from "./piles/store";

export class Names {
  constructor(private readonly machine: Machine) {}

  sentence(parts: List, types: readonly Type[], room: number = LIMITS.shownText): string {
    return parts.map((part, index) => this.text(part, itemAt(types, index), room)).join("");
  }

  /** A value as it reads inside a text. Once a list has taken more letters than there is `room` for, the rest is counted. */
  text(value: Value, declared: Type, room: number = LIMITS.shownText): string {
    const type = required(declared);
    if (value === null || value === undefined) return "none";
    if (type.kind === "row") return this.row(type.table, asNumber(value));
    if (type.kind === "piece") return this.piece(asNumber(value));
    if (type.kind === "pile") return this.pile(asPile(value));
    if (value instanceof Pool) return value.key;
    if (value instanceof Roll) return `${value.total()}`;
    if (value instanceof RolledDie) return `${value.value}`;
    if (!isList(value)) return `${value}`;
    if (type.kind === "map") {
      return fitting(
        this.entries(value, type.table),
        room,
        ([row, item], left) => `${this.row(type.table, row)}: ${this.text(item, type.item, left)}`,
      ).join(", ");
    }
    const inner = type.kind === "list" ? type.item : type;
    return listed(fitting(value, room, (item, left) => this.text(item, inner, left))) || "nothing";
  }

  /** A value as a designer would write it in the rules, as far as that can be done. */
  source(value: Value, declared: Type): string {
    const type = required(declared);
    if (typeof value === "string") return quoted(value);
    if (typeof value === "number" && type.kind === "row") return itemAt(this.table(type.table).rows, value).name;
    if (!isList(value)) return this.text(value, type);
    if (type.kind !== "map")
      return `[${value.map((item) => this.source(item, type.kind === "list" ? type.item : type)).join(", ")}]`;
    const { rows } = this.table(type.table);
    return `[${this.entries(value, type.table)
      .map(([row, item]) => `${itemAt(rows, row).name}: ${this.source(item, type.item)}`)
      .join(", ")}]`;
  }

  /** Names a pile, or any other field or state. */
  pile([index, piece]: PileRef): string {
    const name = spaced(variableOf(this.machine.program.weave.bundle, index, piece).name);
    return piece === null ? `the ${name}` : `${this.piece(piece)}’s ${name}`;
  }

  playerName(player: number): string {
    const { layout, program, pieces } = this.machine;
    return itemAt(program.weave.bundle.players, itemAt(layout.players, pieces.seatOf(player))).name;
  }

  kindName(piece: number): string {
    return itemAt(this.machine.program.weave.bundle.kinds, this.machine.pieces.kindOf(piece)).name;
  }

  /** The rows in play that a map has something for. */
  entries(map: List, table: number): [number, Value][] {
    const { layers } = this.machine.program.weave;
    return [...map.entries()].filter(
      ([row, item]) => item !== undefined && layers.isOn(itemAt(this.table(table).rows, row).group),
    );
  }

  /** A row is called by its cell in a column `name`, if that is plain text, and otherwise by its own name. */
  row(table: number, row: number): string {
    const { rows, columns } = this.table(table);
    const column = columns.findIndex(({ name }) => name === "name");
    return plainText(this.machine.program.weave.cells[table]?.[column]?.[row] ?? null) ?? itemAt(rows, row).name;
  }

  /**
   * A piece is called by its field `name`, if all may see that; or by the state that it was spawned into; or by its
   * kind and number.
   */
  piece(piece: number): string {
    const { machine } = this;
    const { bundle } = machine.program.weave;
    const kind = machine.pieces.kindOf(piece);
    if (kind === PLAYER_KIND) return this.playerName(piece);

    const { name: named, hasSecrets } = machine.pieces.layoutOf(piece);
    const name =
      named && (!named.secret || machine.pieces.audience(piece, named.field) === EVERYONE)
        ? machine.read(named.slot, piece)
        : null;
    if (named && name !== null && name !== undefined && name !== "") return this.text(name, named.slot.type);
    if (kind === CELL_KIND) return this.cell(piece);
    if (kind === EDGE_KIND) return this.edge(piece);
    if (kind === BOARD_KIND) return labelOf(this.board(piece, " "));

    const origin = machine.program.origins[machine.word(piece + PIECE.origin)];
    const state = bundle.states.findIndex(
      (it, index) => it.name === origin && !it.secret && it.value.kind === "spawn" && machine.layout.states.has(index),
    );
    const declared = bundle.states[state]?.value;
    const isThatState = declared?.kind === "spawn" && declared.of === kind && !hasSecrets;
    return isThatState && origin
      ? labelOf(origin)
      : `${labelOf(this.kindName(piece))} ${this.machine.numbers.of(piece)}`;
  }

  /** A board is called by its declared name, with a number if it was laid out in play. */
  board(board: number, beforeNumber: string = "#"): string {
    const { boards, program, firstSpawned } = this.machine;
    const { declaration } = boards.grid(board);
    const { name } = itemAt(program.weave.bundle.boards, declaration);
    if (board < firstSpawned) return name;
    return `${name}${beforeNumber}${boards.all.filter((grid) => grid.declaration === declaration && grid.address <= board).length}`;
  }

  private cell(cell: number): string {
    const { boards, values } = this.machine;
    const { address, shape } = boards.gridOf(cell);
    if (shape === "track") return `${this.piece(address)} ${boards.x(cell)}`;
    return `${asList(values[BOARD_KIND]).length > 1 ? `${this.piece(address)} ` : ""}(${boards.x(cell)}, ${boards.y(cell)})`;
  }

  private edge(edge: number): string {
    const grid = this.machine.boards.gridOf(edge);
    const { x, y, isTop } = grid.sideOf(edge);
    if (grid.has(x, y)) return `the ${isTop ? "north" : "west"} side of ${this.cell(grid.cell(x, y))}`;
    return `the ${isTop ? "south" : "east"} side of ${this.cell(isTop ? grid.cell(x, y - 1) : grid.cell(x - 1, y))}`;
  }

  private table(index: number): Table {
    return itemAt(this.machine.program.weave.bundle.tables, index);
  }
}

function fitting<Item>(items: readonly Item[], room: number, write: (item: Item, left: number) => string): string[] {
  const written: string[] = [];
  let left = room;
  for (const item of items) {
    if (left < 0) return [...written, `${grouped(items.length - written.length)} more`];
    const text = write(item, left);
    written.push(text);
    left -= text.length + ", ".length;
  }
  return written;
}

function plainText(expression: Expression | null): string | null {
  if (expression?.kind === "constant") return typeof expression.value === "string" ? expression.value : null;
  return expression?.kind === "text" && expression.parts.every((part) => typeof part === "string")
    ? expression.parts.join("")
    : null;
}
