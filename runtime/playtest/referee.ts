/** A referee's corrections to a position, and the forms that they are made with. */
import { CELL_KIND, EDGE_KIND, isFixture } from "../bundle/bundle";
import type { Type } from "../bundle/code";
import { required } from "../bundle/types";
import { LIMITS } from "../limits";
import { EVERYONE, NO_WORD, type Slot, slotOf } from "../link/layout";
import type { Machine } from "../machine/machine";
import { fault, itemAt } from "../problem";
import { Die, Pool, termOf } from "../values/dice";
import { asList, isList, type Value } from "../values/value";
import { labelOf, spaced } from "../values/words";
import type { Correction, Form, FormField, Typed } from "../views/view";
import { giveFirstValue } from "./carry-over";

/** Screens know things by their keys, and records by their identities. */
export type Naming = "key" | "identity";

type Spawning = Extract<Correction, { kind: "spawn" }>;

export type Assignment = Extract<Correction, { kind: "set" }>;

export interface Meaning {
  readonly piece: number | null;
  readonly given: readonly { readonly name: string; readonly slot: Slot; readonly value: Value }[];
}

interface Variable {
  readonly index: number;
  readonly name: string;
  readonly secret: boolean;
  readonly isNeeded: boolean;
  readonly slot: Slot;
}

/** A field's name may be no noun, as `moved` isn't, so it stands in quotes. */
function inWords(piece: string | null, field: string, from: string, to: string): string {
  if (piece !== null && field === "at") return `moves ${piece} from ${from} to ${to}`;
  if (piece !== null && field === "name") return `renames ${piece} to ${to}`;
  return `changes “${labelOf(field)}”${piece === null ? "" : ` for ${piece}`} from ${from} to ${to}`;
}

export class Referee {
  constructor(private readonly machine: Machine) {}

  /** The fields of a piece, a cell or a player; with null, the states. */
  form(id: string | null): FormField[] {
    const piece = id === null ? null : this.anyPiece(id, "key");
    return this.variables(piece === null ? null : this.machine.pieces.kindOf(piece)).map((variable) =>
      this.formField(variable, this.typed(this.machine.read(variable.slot, piece), variable.slot.type, "key")),
    );
  }

  kinds(): { readonly name: string; readonly label: string; readonly fields: FormField[] }[] {
    const { bundle, layers } = this.machine.program.weave;
    return layers.order(bundle.kinds).flatMap((kind) => {
      const { name } = itemAt(bundle.kinds, kind);
      return isFixture(kind)
        ? []
        : [{ name, label: labelOf(name), fields: this.variables(kind).map((each) => this.formField(each, null)) }];
    });
  }

  /** Every state, and every field of what is in play, as the record would keep a correction that set it. */
  assignments(): Assignment[] {
    const { machine } = this;
    const { layout, pieces, keys } = machine;
    const inPlay = new Set([...layout.kinds.keys()].flatMap((kind) => pieces.members(kind)));
    return [null, ...inPlay].flatMap((holder) => {
      const of = holder === null ? null : pieces.kindOf(holder);
      const piece = holder === null || of === null ? null : keys.identity(holder, { kind: "piece", of });
      return this.variables(of).map(({ name, slot }): Assignment => {
        const value = this.typed(machine.read(slot, holder), slot.type, "identity");
        return { kind: "set", piece, field: name, value };
      });
    });
  }

  /** Gives the correction as the record keeps it. */
  apply(correction: Correction, by: Naming): Correction {
    if (correction.kind === "spawn") return this.spawn(correction, by);
    const { machine } = this;
    const { names, pieces, tracer } = machine;
    const piece = correction.piece === null ? null : this.anyPiece(correction.piece, by);
    const identity =
      piece === null ? null : this.machine.keys.identity(piece, { kind: "piece", of: pieces.kindOf(piece) });
    if (correction.kind === "remove") {
      if (piece === null || identity === null || isFixture(pieces.kindOf(piece)))
        throw fault("Players and cells can't be removed.");
      tracer.remark(`The referee removes ${names.piece(piece)}.`);
      this.quietly(() => pieces.remove(0, piece));
      return { kind: "remove", piece: identity };
    }
    const { slot, name, secret, index } = this.variable(piece === null ? null : pieces.kindOf(piece), correction.field);
    const value = this.value(correction.value, slot.type, by, name);
    const change = inWords(
      piece === null ? null : names.piece(piece),
      name,
      names.text(machine.read(slot, piece), slot.type),
      names.text(value, slot.type),
    );
    tracer.remark(
      `The referee ${change}.`,
      slot.marks
        ? machine.piles.audience([index, piece])
        : !secret
          ? EVERYONE
          : piece === null
            ? 0
            : pieces.audience(piece, index),
    );
    if (slot.marks) machine.piles.correct([index, piece], asList(value));
    else machine.write(slot, piece, value);
    tracer.listener?.corrected(index, piece);
    return { kind: "set", piece: identity, field: name, value: this.typed(value, slot.type, "identity") };
  }

  /** What a recorded correction is about, in the position that it was made in. A new piece has no address yet. */
  meaningOf(correction: Correction): Meaning {
    const piece =
      correction.kind === "spawn" || correction.piece === null ? null : this.anyPiece(correction.piece, "identity");
    if (correction.kind === "remove") return { piece, given: [] };
    const [kind, fields] =
      correction.kind === "spawn"
        ? [this.kindCalled(correction.of), correction.fields]
        : [
            piece === null ? null : this.machine.pieces.kindOf(piece),
            [{ name: correction.field, value: correction.value }],
          ];
    return { piece, given: this.given(kind, fields, "identity") };
  }

  private kindCalled(name: string): number {
    const { bundle, layers } = this.machine.program.weave;
    const kind = layers.order(bundle.kinds).find((index) => !isFixture(index) && bundle.kinds[index]?.name === name);
    if (kind === undefined) throw fault(`There is no kind called \`${name}\`.`);
    return kind;
  }

  private given(kind: number | null, fields: Spawning["fields"], by: Naming): Meaning["given"] {
    return fields.map(({ name, value }) => {
      const { slot } = this.variable(kind, name);
      return { name, slot, value: this.value(value, slot.type, by, name) };
    });
  }

  private spawn({ of, fields }: Spawning, by: Naming): Correction {
    const { machine } = this;
    const kind = this.kindCalled(of);
    const given = this.given(kind, fields, by);
    const piece = machine.pieces.allocate(kind, NO_WORD, 0);
    machine.rebind();
    for (const { slot, value } of given) machine.write(slot, piece, value);
    for (const { index, name, isNeeded } of this.variables(kind)) {
      if (given.some((field) => field.name === name)) machine.tracer.listener?.corrected(index, piece);
      else if (isNeeded) throw fault(`A new ${labelOf(of)} needs its ${spaced(name)}.`);
      else giveFirstValue(machine, index, piece);
    }
    this.quietly(() => machine.pieces.enlist(0, piece));
    machine.tracer.remark(`The referee adds ${machine.names.piece(piece)}.`);
    return {
      kind: "spawn",
      of,
      fields: given.map(({ name, slot, value }) => ({ name, value: this.typed(value, slot.type, "identity") })),
    };
  }

  private quietly(work: () => void): void {
    this.machine.tracer.quiet++;
    work();
    this.machine.tracer.quiet--;
  }

  private variables(kind: number | null): Variable[] {
    const { layout, program } = this.machine;
    const { fields, states } = program.weave.bundle;
    if (kind === null)
      return [...layout.states].map(([index, slot]) => ({ ...itemAt(states, index), index, slot, isNeeded: false }));
    return itemAt(layout.kinds, kind).fields.map((index) => {
      const field = itemAt(fields, index);
      return { ...field, index, slot: slotOf(layout.fields, index), isNeeded: field.initial === null };
    });
  }

  private variable(kind: number | null, name: string): Variable {
    const found = this.variables(kind).find((variable) => variable.name === name);
    if (!found) throw fault(`There is no ${kind === null ? "state" : "field"} called \`${name}\` here.`);
    return found;
  }

  private formField({ name, slot, isNeeded }: Variable, value: Typed): FormField {
    return { name, label: labelOf(name), form: this.formOf(slot.type), value, isNeeded };
  }

  private formOf(declared: Type): Form {
    const { names } = this.machine;
    const [type, optional] = [required(declared), declared.kind === "optional"];
    if (type.kind === "int" || type.kind === "bool" || type.kind === "text" || type.kind === "dice")
      return { kind: type.kind === "int" ? "number" : type.kind, optional };
    if (type.kind === "list") return { kind: "list", item: this.formOf(type.item), optional };
    if (type.kind === "map")
      return { kind: "map", keys: this.rowLabels(type.table), item: this.formOf(type.item), optional };
    if (type.kind === "piece" && (type.of === CELL_KIND || type.of === EDGE_KIND)) return { kind: "place", optional };
    if (type.kind !== "row" && type.kind !== "piece") return { kind: "fixed", optional };
    return {
      kind: "one",
      options: this.members(type).map((each) => ({
        key: this.machine.keys.key(each, type),
        text: names.text(each, type),
      })),
      optional,
    };
  }

  /** Rows that are called alike go by their own names, or the referee couldn't tell them apart. */
  private rowLabels(table: number): string[] {
    const { names } = this.machine;
    const rows = this.rows(table);
    const labels = rows.map((row) => names.row(table, row));
    return labels.map((label, place) =>
      labels.indexOf(label) === labels.lastIndexOf(label)
        ? label
        : labelOf(names.source(rows[place], { kind: "row", table })),
    );
  }

  private rows(table: number): number[] {
    const { bundle, layers } = this.machine.program.weave;
    return layers.order(itemAt(bundle.tables, table).rows).sort((a, b) => a - b);
  }

  private members(type: Extract<Type, { kind: "row" | "piece" }>): readonly number[] {
    return type.kind === "row" ? this.rows(type.table) : this.machine.pieces.members(type.of);
  }

  private anyPiece(id: string, by: Naming): number {
    const { layout, pieces, keys } = this.machine;
    for (const of of [...layout.kinds.keys()].reverse()) {
      const piece = pieces.members(of).find((each) => keys[by](each, { kind: "piece", of }) === id);
      if (piece !== undefined) return piece;
    }
    throw fault("That piece is not in play.");
  }

  private typed(value: Value, declared: Type, by: Naming): Typed {
    const type = required(declared);
    if (value === null || value === undefined) return null;
    if (type.kind === "row" || type.kind === "piece") return this.machine.keys[by](value, type);
    if (!isList(value) || !("item" in type))
      return typeof value === "object" ? this.machine.names.text(value, type) : value;
    const items = type.kind === "map" ? this.rows(type.table).map((row) => value[row]) : value;
    return items.map((item) => this.typed(item, type.item, by));
  }

  /** Plain dice and a modifier, written as a sheet shows them: `2d6 + 1 of Red - 1`. */
  private dice(text: string): Pool {
    const { bundle, layers } = this.machine.program.weave;
    const [, dice = "", sign = "", modifier = "0"] = /^(.*?)(?:([+-])\s*(\d{1,9}))?$/s.exec(text.trim()) ?? [];
    const refusal = fault(`“${text}” can't be read as dice. Try \`d8\` or \`2d6 + 1\`.`);
    const terms = (dice.trim() === "no dice" ? [] : dice.split("+")).map((term) => {
      const [, count = "1", name = ""] = /^(?:(\d+)(?: of )?)?(.*)$/s.exec(term.trim()) ?? [];
      const declared = layers.active(bundle.dice).find((die) => die.name === name);
      const sides = Number(/^d(\d+)$/i.exec(name)?.[1]);
      if (!declared && !(sides >= 1 && sides <= LIMITS.dieSides)) throw refusal;
      return termOf(declared ? Die.withFaces(name, declared.faces) : Die.numbered(sides), Number(count));
    });
    const pool = new Pool(terms, Number(sign + modifier));
    if (pool.size > LIMITS.poolSize) throw refusal;
    return pool;
  }

  private value(typed: Typed, declared: Type, by: Naming, name: string): Value {
    const type = required(declared);
    if (typed === null && declared.kind === "optional") return null;
    if (type.kind === "int" && typeof typed === "number" && (typed | 0) === typed) return typed;
    if ((type.kind === "bool" && typeof typed === "boolean") || (type.kind === "text" && typeof typed === "string"))
      return typed;
    if (type.kind === "dice" && typeof typed === "string") return this.dice(typed);
    if (typeof typed === "object" && typed !== null && "item" in type) {
      const items = typed.map((item) => this.value(item, type.item, by, name));
      if (type.kind === "list") return items;
      const rows = this.rows(type.table);
      if (items.length === rows.length)
        return itemAt(this.machine.program.weave.bundle.tables, type.table).rows.map(
          (_, row) => items[rows.indexOf(row)],
        );
    }
    const member =
      type.kind === "row" || type.kind === "piece"
        ? this.members(type).find((each) => this.machine.keys[by](each, type) === typed)
        : undefined;
    if (member === undefined) throw fault(`That is no value for ${spaced(name)}.`);
    return member;
  }
}
