/** Values and fields as one viewer sees them. Invariant: no secret is read without first asking whether they may. */

import { CELL_KIND, EDGE_KIND, PLAYER_KIND } from "../bundle/bundle";
import type { Type } from "../bundle/code";
import { itemType, required } from "../bundle/types";
import { variableOf } from "../bundle/variables";
import { boundName } from "../emit/bounds";
import { ONLOOKER, variableSlot } from "../link/layout";
import type { Machine } from "../machine/machine";
import { damaged, fault, itemAt } from "../problem";
import { Pool } from "../values/dice";
import { Roll, RolledDie } from "../values/roll";
import { isList, type List, type Value } from "../values/value";
import { labelOf } from "../values/words";
import { HIDDEN, isDrawnAsCards, layingOf, pileValue } from "./card-views";
import { Faces } from "./faces";
import { Looks, last, type Properties, REFEREE } from "./looks";
import type { DieView, FieldView, Shown, Viewer } from "./view";

export class Sight {
  /** The viewer's, as in an audience. Once the game is over, anyone may see everything. */
  readonly bit: number;
  readonly looks: Looks;
  readonly faces: Faces;

  constructor(
    readonly machine: Machine,
    viewer: Viewer,
  ) {
    const bit = bitOf(machine, viewer);
    this.bit = machine.isOver ? REFEREE : bit;
    this.looks = new Looks(machine, this.bit);
    this.faces = new Faces(this);
  }

  idOf(piece: number): string {
    return this.machine.keys.key(piece, { kind: "piece", of: this.machine.pieces.kindOf(piece) });
  }

  /** The ids of a look's cells. */
  idsIn(properties: Properties, name: "sees" | "path" | "area"): string[] {
    const cells = last(properties, name);
    return isList(cells) ? cells.map((cell) => this.idOf(Number(cell))) : [];
  }

  /** Gives undefined where the value is secret, or not yet there. `piece` is null for a state. */
  read(index: number, piece: number | null): Value {
    const { machine } = this;
    const slot = variableSlot(machine.layout, index, piece);
    return this.maySee(index, piece) ? machine.read(slot, piece) : undefined;
  }

  fields(piece: number): FieldView[] {
    return this.machine.pieces.layoutOf(piece).fields.flatMap((index) => this.variable(index, piece));
  }

  /** A field, or with no piece a state. Nothing, if a look keeps it off the sheets. */
  variable(index: number, piece: number | null): FieldView[] {
    const { name, doc, secret, type, bounds, pile } = variableOf(this.machine.program.weave.bundle, index, piece);
    const of = piece === null ? "state" : "field";
    const look = this.looks.of(of, index, [piece]);
    if (last(look, "shown") === false) return [];
    const asCards = isDrawnAsCards(this, [index, piece], look);
    const plain = (): Shown =>
      this.maySee(index, piece) ? this.shown(this.read(index, piece), type, asCards) : HIDDEN;
    const value = pile ? pileValue(this, [index, piece]) : plain();
    const view: FieldView = { name, label: labelOf(name), doc, secret, value, ...(pile && { pile: true }) };
    if (asCards) return [{ ...view, cards: true, ...layingOf(this, [index, piece], look) }];
    if (value.kind !== "number") return [view];

    const bound = (end: "low" | "high"): Value => bounds && this.looks.ask(boundName(of, index, end), [piece]);
    const written = last(look, "boxes");
    const boxes = isList(written) ? written.map(String) : [];
    const most = last(look, "most") ?? bound("high") ?? (boxes.length || null);
    if (typeof most !== "number") return [view];
    return [
      { ...view, track: { least: Number(bound("low") ?? 0), most, boxes, onToken: last(look, "on_token") === true } },
    ];
  }

  /** The places of a list's items in the order in which to show them: pieces with secrets stand by their numbers. */
  order(items: List, declared: Type): number[] {
    const { pieces, numbers } = this.machine;
    const places = [...items.keys()];
    if (required(declared).kind !== "piece") return places;
    const isCoy = (place: number): boolean =>
      typeof items[place] === "number" && pieces.layoutOf(items[place]).hasSecrets && !pieces.revealed(items[place]);
    const rank = (place: number): number =>
      pieces.kindOf(Number(items[place])) * 2 ** 32 + numbers.of(Number(items[place]));
    const coy = places.filter(isCoy).sort((a, b) => rank(b) - rank(a));
    return places.map((place) => (isCoy(place) ? (coy.pop() ?? place) : place));
  }

  /** With `faceUp`, a piece brings its face, since it may have no `PieceView` to be drawn from. */
  shown(value: Value, declared: Type, faceUp: boolean = false): Shown {
    const { names, program } = this.machine;
    const type = required(declared);
    const text = names.text(value, type);
    if (value === null || value === undefined) return { kind: "none", text };
    if (typeof value === "boolean") return { kind: "bool", value, text: value ? "yes" : "no" };
    if (typeof value === "string") return { kind: "text", text };
    if (value instanceof Pool) return { kind: "dice", text };
    if (value instanceof Roll) return { kind: "roll", total: value.total(), dice: value.dice().map(dieView), text };
    if (value instanceof RolledDie)
      return { kind: "roll", total: value.value, dice: [dieView(value)], text: `${value.die.name} showing ${text}` };
    if (isList(value)) {
      if (type.kind !== "map")
        return { kind: "list", items: value.map((item) => this.shown(item, itemType(type), faceUp)), text };
      const entries = names
        .entries(value, type.table)
        .map(([row, item]) => ({ key: names.row(type.table, row), value: this.shown(item, type.item) }));
      return { kind: "map", entries, text };
    }
    if (typeof value !== "number") throw damaged();
    if (type.kind === "row") {
      const { name, doc } = itemAt(itemAt(program.weave.bundle.tables, type.table).rows, value);
      const look = this.faces.ofRow(type.table, value, faceUp && this.faces.isOfCards(type));
      return { kind: "row", name, doc, look, text: text === name ? labelOf(name) : text };
    }
    if (type.kind !== "piece") return { kind: "number", value, text };
    if (type.of === PLAYER_KIND) return { kind: "player", name: text, text };
    const kind = type.of === CELL_KIND ? "cell" : type.of === EDGE_KIND ? "edge" : "piece";
    const face = faceUp && kind === "piece" ? this.faces.ofPiece(value) : {};
    return { kind, id: this.idOf(value), text, ...(Object.keys(face).length > 0 && { look: face }) };
  }

  maySee(index: number, piece: number | null): boolean {
    return this.bit === REFEREE || (this.machine.knowledge.seersOfVariable(index, piece) & this.bit) !== 0;
  }
}

function bitOf(machine: Machine, viewer: Viewer): number {
  if (typeof viewer !== "string") return viewer === null ? ONLOOKER : REFEREE;
  const seat = machine.pieces.players.findIndex((player) => machine.names.playerName(player) === viewer);
  if (seat < 0) throw fault(`There is no player called \`${viewer}\` in this game.`);
  return 1 << seat;
}

export function dieView({ die, value }: RolledDie): DieView {
  return { die: die.name, face: value, dropped: false };
}
