/** Moves a position to other rules: pieces, fields and states by name. What has no counterpart is an error. */

import { isFixture, LINK_KIND, type Named } from "../bundle/bundle";
import type { Type } from "../bundle/code";
import { required } from "../bundle/types";
import { variableOf } from "../bundle/variables";
import { firstValueName } from "../emit/first-values";
import { SIGNAL } from "../emit/signal";
import { TOGETHER } from "../emit/together";
import { HEADER, NO_WORD, PIECE, type Slot, slotOf } from "../link/layout";
import { mapOf } from "../link/maps";
import type { Machine } from "../machine/machine";
import { asPile, type PileRef } from "../machine/piles/store";
import { fault, itemAt, RulesError } from "../problem";
import { isList, type Value } from "../values/value";
import { carryStack } from "./carry-stack";

/** Says of a value under the old rules what it is under the new. */
export type Translate = (value: Value, from: Type, to: Type) => Value;

/** `next` holds its blank position. */
export function carryOver(old: Machine, next: Machine): void {
  const now = old.snapshot();
  const begun = now.together?.begun.map(({ audience, start }) => {
    if (!start) return { audience, start };
    old.load(start);
    new Carrier(old, next).run();
    const carried = next.snapshot();
    old.load(now);
    next.load(next.blank);
    return { audience, start: carried };
  });
  new Carrier(old, next).run();
  next.together.rounds = now.together && begun ? { ...now.together, begun } : null;
  const isInTogether = next.frames.some(({ point }) =>
    next.program.points[point]?.labels.some((label) => label.startsWith(TOGETHER)),
  );
  if (begun && !isInTogether) next.together.end();
}

/** Runs the code that gives a field or a state its first value. */
export function giveFirstValue(machine: Machine, index: number, piece: number | null): void {
  const { bundle } = machine.program.weave;
  const { name, at } = variableOf(bundle, index, piece);
  if (piece !== null && !bundle.fields[index]?.initial) throw fault(`\`${name}\` has no default.`, at);
  const stack = { frames: machine.frames, question: machine.question };
  machine.tracer.quiet++;
  machine.start(firstValueName(piece === null ? "state" : "field", index), [piece]);
  machine.tracer.quiet--;
  if (machine.signal !== SIGNAL.none)
    throw fault(`The first value of \`${name}\` can't be worked out in the middle of a game.`, at);
  machine.restack(stack);
}

class Carrier {
  /** Maps each piece's old address to its new one. */
  private readonly pieces = new Map<number, number>();

  constructor(
    private readonly old: Machine,
    private readonly next: Machine,
  ) {}

  run(): void {
    const { old, next } = this;
    const sameness = [scenarioOf, playersOf, boardsOf].find((aspect) => aspect(old).text !== aspect(next).text);
    if (sameness) throw fault(`The ${sameness(old).name} changed.`);
    if (old.word(HEADER.statesReady) < old.layout.states.size) throw fault("The setup is still under way.");

    for (const [seat, player] of old.pieces.players.entries())
      this.pieces.set(player, itemAt(next.pieces.players, seat));
    this.makeBoards();
    this.makePieces();
    next.rebind();
    for (const word of [HEADER.over, HEADER.winners, HEADER.lost, HEADER.control, HEADER.seen])
      next.words[word] = old.word(word);
    for (const word of [HEADER.winner, HEADER.onTurn]) next.words[word] = this.pieces.get(old.word(word)) ?? NO_WORD;
    next.words[HEADER.ending] = this.counterpart("endings", old.word(HEADER.ending)) ?? NO_WORD;
    next.words[HEADER.statesReady] = next.layout.states.size;

    const lacking = [...this.pieces].flatMap(([from, to]) => this.copyFields(from, to));
    const newStates = [...next.layout.states.keys()].filter((index) => !this.copy("states", index, null, null));
    for (const index of newStates) giveFirstValue(next, index, null);
    for (const [index, piece] of lacking) giveFirstValue(next, index, piece);
    next.piles.restoreAll();
    carryStack(old, next, this.translate);
  }

  private makeBoards(): void {
    const { old, next } = this;
    for (const grid of old.boards.all) {
      const declaration = this.counterpart("boards", grid.declaration) ?? NO_WORD;
      const twin =
        next.boards.all.find((other) => other.declaration === declaration && grid.address < old.firstSpawned) ??
        next.boards.add(declaration, grid, 0);
      this.pieces.set(grid.address, twin.address);
      for (const [place, cell] of grid.cells.entries()) this.pieces.set(cell, itemAt(twin.cells, place));
      if (grid.edges.length !== twin.edges.length) throw fault("The board's edges changed.");
      for (const [place, edge] of grid.edges.entries()) this.pieces.set(edge, itemAt(twin.edges, place));
    }
  }

  private makePieces(): void {
    const { old, next } = this;
    const members = next.layout.kinds.map((): number[] => []);
    for (const piece of old.pieces.spawned()) {
      const kind = this.counterpart("kinds", old.pieces.kindOf(piece));
      if (kind === undefined) continue;
      const origin = next.program.origins.indexOf(old.program.origins[old.word(piece + PIECE.origin)] ?? "");
      const twin = next.pieces.allocate(kind, origin, 0);
      next.words[twin + PIECE.serial] = old.word(piece + PIECE.serial);
      this.pieces.set(piece, twin);
      if (!old.pieces.isRemoved(piece))
        for (const each of next.pieces.layoutOf(twin).ancestry) members[each]?.push(twin);
    }
    for (const [kind, list] of members.entries()) if (!isFixture(kind)) next.values[kind] = list;
  }

  /** Gives the fields that are still without a value. */
  private copyFields(from: number, to: number): [index: number, piece: number][] {
    this.next.words[to + PIECE.seenBy] = this.old.word(from + PIECE.seenBy);
    return this.next.pieces
      .layoutOf(to)
      .fields.flatMap((index) => (this.copy("fields", index, from, to) ? [] : [[index, to]]));
  }

  /** Gives false if the field or state is new, or can't hold what it held. */
  private copy(list: "fields" | "states", index: number, from: number | null, to: number | null): boolean {
    const { old, next } = this;
    const { name } = itemAt<Named>(next.program.weave.bundle[list], index);
    const candidates = from === null ? [...old.layout.states.keys()] : old.pieces.layoutOf(from).fields;
    const earlier = candidates.find((other) => old.program.weave.bundle[list][other]?.name === name);
    if (earlier === undefined) return false;
    const [source, target] = [slotOf(old.layout[list], earlier), slotOf(next.layout[list], index)];
    try {
      next.write(target, to, this.translate(old.read(source, from), source.type, target.type));
      if (source.marks) this.copyMarks(source.marks, from, target, to);
      return true;
    } catch (error) {
      if (!(error instanceof RulesError) || required(source.type).kind === required(target.type).kind) throw error;
      return false;
    }
  }

  private copyMarks(source: Slot, from: number | null, target: Slot, to: number | null): void {
    const marks = this.old.read(source, from);
    if (target.marks) this.next.write(target.marks, to, marks);
    else if (isList(marks) && marks.some((mark) => Number(mark) < 0))
      throw fault("A shuffled pile is no longer a pile.");
  }

  /** Finds an old pile's twin under the new rules. */
  private pile([index, piece]: PileRef): PileRef {
    const holder = piece === null ? null : this.pieces.get(piece);
    const { name } = this.old.piles.declaration([index, piece]);
    const twin =
      holder !== undefined &&
      this.next.piles.heldBy(holder).find((pile) => this.next.piles.declaration(pile).name === name);
    if (!twin) throw fault(`The game in progress uses the pile \`${name}\`, which the rules no longer have.`);
    return twin;
  }

  private readonly translate: Translate = (value, declared, wanted) => {
    const [from, to] = [required(declared), required(wanted)];
    if (value === undefined || (value === null && (wanted.kind === "optional" || declared.kind !== "optional")))
      return value;
    if (value === null || from.kind !== to.kind) throw fault("A value no longer fits its type.");
    if (from.kind === "pile") return this.pile(asPile(value));
    if (from.kind === "row" && to.kind === "row")
      return this.row(Number(value), from.table, to.table) ?? this.gone(value, from);
    if (from.kind === "piece" && to.kind === "piece") {
      if (value === NO_WORD) return value;
      const twin = this.pieces.get(Number(value));
      return twin !== undefined && this.next.pieces.layoutOf(twin).ancestry.includes(to.of)
        ? twin
        : this.gone(value, from);
    }
    if (!isList(value) || !("item" in from) || !("item" in to)) return value;
    if (from.kind === "list" || to.kind === "list")
      return value.map((item) => this.translate(item, from.item, to.item));
    const entries = new Map(value.map((item, row) => [this.row(row, from.table, to.table), item]));
    return itemAt(this.next.program.weave.bundle.tables, to.table).rows.map((_, row) =>
      this.translate(entries.get(row), from.item, to.item),
    );
  };

  private gone(value: Value, type: Type): never {
    throw fault(`The game in progress uses ${this.old.names.text(value, type)}, which the rules no longer have.`);
  }

  private row(row: number, from: number, to: number): number | undefined {
    const name = this.old.program.weave.bundle.tables[from]?.rows[row]?.name;
    return indexNamed(this.next, itemAt(this.next.program.weave.bundle.tables, to).rows, name);
  }

  private counterpart(list: "kinds" | "boards" | "endings", index: number): number | undefined {
    if (list === "kinds" && index === LINK_KIND) return index;
    return indexNamed(
      this.next,
      this.next.program.weave.bundle[list],
      this.old.program.weave.bundle[list][index]?.name,
    );
  }
}

function indexNamed({ program }: Machine, candidates: readonly Named[], name: string | undefined): number | undefined {
  const index = candidates.findLastIndex((other) => other.name === name && program.weave.layers.isOn(other.group));
  return index < 0 ? undefined : index;
}

interface Aspect {
  readonly name: string;
  readonly text: string;
}

function scenarioOf({ program: { weave } }: Machine): Aspect {
  return { name: "scenario", text: weave.bundle.groups[weave.layers.scenario ?? -1]?.name ?? "" };
}

function playersOf({ pieces, names }: Machine): Aspect {
  return { name: "players", text: pieces.players.map((player) => names.playerName(player)).join() };
}

function boardsOf({ program: { weave }, boards, firstSpawned }: Machine): Aspect {
  const drawn = weave.layers
    .order(weave.bundle.boards)
    .map((index) => [weave.bundle.boards[index]?.name, mapOf(weave, index)?.text]);
  const sizes = boards.all
    .filter(({ address }) => address < firstSpawned)
    .map(({ shape, left, width, height }) => [shape, left, width, height]);
  return { name: "board", text: JSON.stringify([drawn, sizes]) };
}
