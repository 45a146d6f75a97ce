/**
 * Where everything lives in a position.
 *
 * Numbers, truths, rows and pieces are `words` in one Int32Array: a header, the states, and then every piece in order
 * of creation. A piece is the address of its first word. Lists, texts, dice and rolls stand in `values` beside it.
 */

import { BOARD_KIND, CELL_KIND, EDGE_KIND, type Field, PLAYER_KIND, type State } from "../bundle/bundle";
import type { Type } from "../bundle/code";
import { ancestry } from "../bundle/kinds";
import { BOOL, INT, required } from "../bundle/types";
import { damaged, itemAt } from "../problem";
import { parametersOf } from "./parameters";
import { seated } from "./seating";
import type { Weave } from "./weave";

export const HEADER = {
  over: 0,
  winners: 1,
  winner: 2,
  ending: 3,
  onTurn: 4,
  statesReady: 5,
  lost: 6,
  /** Two audiences, which `emit/tracking.ts` explains. */
  control: 7,
  seen: 8,
  size: 9,
} as const;

/** `seenBy` has a bit for each player, then `ONLOOKER`; its sign says that the piece was removed. */
export const PIECE = { kind: 0, seenBy: 1, serial: 2, values: 3, origin: 4, size: 5 } as const;
export const CELL = { board: 5, x: 6, y: 7, size: 8 } as const;
export const EDGE = { board: CELL.board, size: 6 } as const;
/** A board is followed by its cells, and then by its edges. `left` is its lowest `x`. */
export const BOARD = { declaration: 5, left: 6, width: 7, height: 8, size: 9 } as const;

const BUILT_IN_WORDS: ReadonlyMap<number, number> = new Map([
  [CELL_KIND, CELL.size],
  [EDGE_KIND, EDGE.size],
  [BOARD_KIND, BOARD.size],
]);

export const ONLOOKER = 1 << 30;
export const EVERYONE = 0x7fffffff;
export const REMOVED = 1 << 31;

/** This stands for `none` in a word, and is what a word holds before it is first written. */
export const NO_WORD = -1;

export interface Slot {
  readonly type: Type;
  /** How it is stored: in a word as it is, as 0 or 1, or with `NO_WORD` for none; or among the values. */
  readonly form: "word" | "truth" | "optionalWord" | "value";
  /** The offset counts from the start of the position, or of the slot's piece. */
  readonly offset: number;
  /** The slot that keeps who knows each item of a pile. Only a pile has one. */
  readonly marks?: Slot;
}

export interface KindLayout {
  readonly words: number;
  readonly values: number;
  /** Indexes into `Bundle.fields`, in order. Those of a kind that it extends come first, at the same offsets. */
  readonly fields: readonly number[];
  /** The kinds whose lists its pieces stand in. */
  readonly ancestry: readonly number[];
  /** The word that counts how many were ever made. Its list of members is the value with the kind's own index. */
  readonly counter: number;
  readonly owner: Slot | null;
  readonly name: { readonly slot: Slot; readonly secret: boolean; readonly field: number } | null;
  readonly at: Slot | null;
  readonly footprint: Slot | null;
  readonly hasSecrets: boolean;
}

/** Where a rule that some change applies `within` shows that it is running, and with what. */
export interface Watch {
  readonly running: Slot;
  readonly parameters: readonly Slot[];
  /** Who knows that the rule is running, and with what. */
  readonly audience: Slot;
}

export interface Layout {
  readonly words: number;
  readonly values: number;
  readonly kinds: readonly KindLayout[];
  readonly states: ReadonlyMap<number, Slot>;
  readonly fields: ReadonlyMap<number, Slot>;
  /** The watches are keyed by their rule or action, as in "rule3" or "action3". */
  readonly watches: ReadonlyMap<string, Watch>;
  /** Indexes into `Bundle.players`, in seating order. They are the first pieces. */
  readonly players: readonly number[];
  /** Where among the values `Knowledge` keeps the secrets that have just been shown. */
  readonly glimpses: number;
}

class Space {
  constructor(
    public words: number,
    public values: number,
  ) {}

  slot(type: Type): Slot {
    const form = formOf(type);
    return { type, form, offset: form === "value" ? this.values++ : this.words++ };
  }

  variable({ type, pile }: Field | State): Slot {
    return pile ? { ...this.slot(type), marks: this.slot({ kind: "list", item: INT }) } : this.slot(type);
  }
}

function formOf(type: Type): Slot["form"] {
  const { kind } = required(type);
  if (kind === "row" || kind === "piece") return type.kind === "optional" ? "optionalWord" : "word";
  if (type.kind === "int") return "word";
  return type.kind === "bool" ? "truth" : "value";
}

export function layOut(weave: Weave): Layout {
  const { bundle, layers } = weave;
  const top = new Space(HEADER.size, bundle.kinds.length);
  const fields = new Map<number, Slot>();
  const activeFields = layers.order(bundle.fields);

  const kinds = bundle.kinds.map((_, kind): KindLayout => {
    const space = new Space(BUILT_IN_WORDS.get(kind) ?? PIECE.size, 0);
    const line = ancestry(bundle, kind);
    const own = line.flatMap((of) => activeFields.filter((index) => itemAt(bundle.fields, index).of === of));
    const byName = new Map<string, Slot>();
    for (const index of own) {
      const { name } = itemAt(bundle.fields, index);
      const slot = space.variable(itemAt(bundle.fields, index));
      fields.set(index, slot);
      byName.set(name, slot);
    }
    const holding = (name: string, of: number): Slot | null => {
      const slot = byName.get(name);
      const held = slot && required(slot.type);
      return slot && held?.kind === "piece" && held.of === of ? slot : null;
    };
    const name = own.map((index) => itemAt(bundle.fields, index)).find((field) => field.name === "name");
    const nameSlot = name && ["text", "row"].includes(required(name.type).kind) ? byName.get("name") : undefined;
    const footprint = byName.get("footprint");
    return {
      words: space.words,
      values: space.values,
      fields: own,
      ancestry: line,
      counter: top.words++,
      owner: holding("owner", PLAYER_KIND),
      name: name && nameSlot ? { slot: nameSlot, secret: name.secret, field: bundle.fields.indexOf(name) } : null,
      at: holding("at", CELL_KIND),
      footprint: footprint?.type.kind === "int" ? footprint : null,
      hasSecrets: own.some((index) => itemAt(bundle.fields, index).secret),
    };
  });

  const states = new Map(
    layers.order(bundle.states).map((index) => [index, top.variable(itemAt(bundle.states, index))]),
  );
  const watches = new Map<string, Watch>();
  for (const [kind, lists] of [
    ["rule", weave.rules],
    ["action", weave.actions],
  ] as const) {
    for (const [index, changes] of lists.entries()) {
      if (!changes.watched) continue;
      const parameters = parametersOf(weave, { kind, index }).map((parameter) => top.slot(parameter.type));
      watches.set(`${kind}${index}`, { running: top.slot(BOOL), parameters, audience: top.slot(INT) });
    }
  }
  return {
    glimpses: top.values++,
    words: top.words,
    values: top.values,
    kinds,
    states,
    fields,
    watches,
    players: seated(weave),
  };
}

export function playerAt(layout: Layout, seat: number): number {
  return layout.words + seat * itemAt(layout.kinds, PLAYER_KIND).words;
}

export function slotOf(slots: ReadonlyMap<number, Slot>, index: number): Slot {
  const slot = slots.get(index);
  if (!slot) throw damaged();
  return slot;
}

/** The slot of a field or, where there is no piece, of a state. */
export function variableSlot({ fields, states }: Layout, index: number, piece: number | null): Slot {
  return slotOf(piece === null ? states : fields, index);
}
