/** Remembers what last gave each field and state its number. */

import type { Expression, Place } from "../bundle/code";
import { variableOf } from "../bundle/variables";
import { placeRoot } from "../bundle/walk";
import type { Whence } from "../emit/notes";
import { variableSlot } from "../link/layout";
import type { Machine } from "../machine/machine";
import { equal, type Value } from "../values/value";
import { type Fact, factOf, provided, type Variable } from "./fact";

export class Ledger {
  private readonly last = new Map<string, { readonly fact: Fact; readonly isFirst: boolean }>();

  constructor(private readonly machine: Machine) {}

  /** `of` is the piece, for a field. */
  static variableAt(place: Place, of: Fact | null | undefined): Variable | null {
    if (place.kind === "state") return { index: place.state, piece: null };
    return place.kind === "field" && typeof of?.value === "number" ? { index: place.field, piece: of.value } : null;
  }

  forget(): void {
    this.last.clear();
  }

  valueOf({ index, piece }: Variable): Value {
    return this.machine.read(variableSlot(this.machine.layout, index, piece), piece);
  }

  read(variable: Variable, own: Pick<Fact, "value" | "type" | "at">, of: Fact | null): Fact {
    const { pieces, knowledge, program } = this.machine;
    const { piece } = variable;
    const known = this.last.get(keyOf(variable));
    const last = known && equal(known.fact.value, own.value) ? known.fact : null;
    const audience = knowledge.seersOfVariable(variable.index, piece);
    const isSecret = this.declared(variable).secret;
    // Someone who is shown a secret doesn't learn how it came about, nor which line made a hidden piece.
    const isTelltale = (kind: number): boolean => program.secrecy?.isTelltale(kind) ?? false;
    const isPrivate = piece !== null && known?.isFirst && pieces.layoutOf(piece).ancestry.some(isTelltale);
    const allAlong = isSecret && piece !== null ? pieces.declaredAudience(pieces.ownerOf(piece), variable.index) : null;
    const lastAudience = allAlong ?? (isPrivate ? pieces.audience(piece) : audience);
    return factOf(own, { kind: "read", variable, last, lastAudience }, [of], audience);
  }

  /**
   * Reads a variable as it was until the write that is under way. The value is undefined where that is still its first.
   */
  readBefore(variable: Variable, { type, at }: Place, of: Fact | null): Fact {
    return this.read(variable, { value: this.last.get(keyOf(variable))?.fact.value, type, at }, of);
  }

  write(variable: Variable, fact: Fact): void {
    this.last.set(keyOf(variable), { fact, isFirst: false });
  }

  begin(variable: Variable, given: Fact | undefined, { at, title }: Whence, control: Fact | null): void {
    if (!given) return;
    const origin = { kind: "assigned", variable, given, key: null, before: null, title } as const;
    const fact = factOf({ value: this.valueOf(variable), type: given.type, at }, origin, [given]);
    this.last.set(keyOf(variable), { fact: provided(fact, control), isFirst: true });
  }

  correct(variable: Variable): void {
    const { type, at } = this.declared(variable);
    const audience = this.machine.knowledge.seersOfVariable(variable.index, variable.piece);
    this.write(
      variable,
      factOf({ value: this.valueOf(variable), type, at }, { kind: "corrected", variable }, [], audience),
    );
  }

  /** A draw has changed what is in a place. */
  lose(place: Place, pieceFor: (holder: Expression) => Fact | undefined): void {
    const root = placeRoot(place);
    const variable = Ledger.variableAt(root, root.kind === "field" ? pieceFor(root.of) : null);
    if (variable) this.last.delete(keyOf(variable));
  }

  private declared({ index, piece }: Variable): Pick<Fact, "type" | "at"> & { readonly secret: boolean } {
    return variableOf(this.machine.program.weave.bundle, index, piece);
  }
}

function keyOf({ index, piece }: Variable): string {
  return `${piece} ${index}`;
}
