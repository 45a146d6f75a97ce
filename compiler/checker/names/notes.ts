/**
 * What an editor wants to know from a pass: what each written name means, and what could have stood in its place.
 *
 * Invariant: whatever resolves a written name mentions it here. Guarded by editor/shipped.test.ts.
 */
import type { Argument, Name, Span } from "../../../language/index";
import type { Expression, Local, Type } from "../../../runtime/bundle/code";
import type { LibraryFunction } from "../library/entry";
import type { Context } from "./context";
import type * as Symbols from "./symbols";

export type Declared =
  | Symbols.ValueSymbol
  | Symbols.RowSymbol
  | Symbols.ColumnSymbol
  | Symbols.FieldSymbol
  | Symbols.Changeable
  | Symbols.GroupSymbol;

export type Meaning =
  | Declared
  | { readonly kind: "local"; readonly local: Local }
  | { readonly kind: "requirement"; readonly name: string; readonly of: Symbols.ActionSymbol }
  /** A function, a member, a value or a type that every game has. */
  | { readonly kind: "library"; readonly name: string; readonly entry?: LibraryFunction; readonly isMember?: boolean };

export interface Mention {
  readonly at: Span;
  readonly meaning: Meaning;
  /** In `spawn Unit(owner)`, one word is both a field and its value. */
  readonly isShorthand?: boolean;
}

/** Where a value's name, or a member's, stands. */
export interface Slot {
  readonly context: Context;
  readonly wanted?: Type | undefined;
  /** What stands before the dot. */
  readonly receiver?: Expression;
}

export class Notes {
  readonly mentions: Mention[] = [];
  /** The name that declares a local. One that the game gives, such as `me`, has none. */
  readonly origins = new Map<Local, Span>();
  /** A change's parameter, or a turn's in an action, goes by the name of the ones that it stands for. */
  readonly standsFor = new Map<Local, readonly Local[]>();
  /** The slot of the name that the notes were asked to watch for. */
  slot: Slot | null = null;

  constructor(private readonly watched: string | null = null) {}

  mention({ at }: Name, meaning: Meaning | null | undefined, isShorthand?: boolean): void {
    if (meaning) this.mentions.push({ at, meaning, isShorthand });
  }

  mentionLocal(name: Name, local: Local | undefined): void {
    if (local) this.mention(name, { kind: "local", local });
  }

  declare(name: Name, local: Local): void {
    this.origins.set(local, name.at);
    this.mentionLocal(name, local);
  }

  mentionLabels(written: readonly Argument[], parameters: readonly Local[]): void {
    for (const { label } of written) {
      const parameter = parameters.find(({ name }) => name === label?.text);
      if (label) this.mentionLocal(label, parameter);
    }
  }

  visit(name: Name, slot: Slot): void {
    if (name.text === this.watched) this.slot = slot;
  }
}
