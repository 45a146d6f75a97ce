/**
 * Types that a first value leaves open.
 *
 * `var best = none`, `state hand = []` and `var total = roll(d6)` are settled by what is stored in them later. When a
 * pass learns such a type, the ruleset is checked again with it, and the diagnostics of that pass are dropped.
 */
import type { Type } from "../../../runtime/bundle/code";
import { INT, isNumber, isUnknown, listOf, optional, present, sameType } from "./types";

/** Asks a variable to hold this type too. True if it will, in the next pass. */
export type Widen = (stored: Type) => boolean;

const MOST_PASSES = 8;

export class Inference {
  private readonly learned = new Map<object, Type>();
  private changed = false;
  private passes = 1;

  /** `declaration` is a node of the syntax tree, which all passes share. */
  typeOf(declaration: object): Type | undefined {
    return this.learned.get(declaration);
  }

  learn(declaration: object, type: Type): boolean {
    if (this.passes >= MOST_PASSES || isUnknown(type)) return false;
    this.learned.set(declaration, type);
    this.changed = true;
    return true;
  }

  widener(declaration: object, held: Type): Widen {
    return (stored) => {
      const wider = widened(this.typeOf(declaration) ?? held, stored);
      return wider !== null && !sameType(wider, held) && this.learn(declaration, wider);
    };
  }

  needsAnotherPass(): boolean {
    const { changed } = this;
    this.changed = false;
    this.passes += 1;
    return changed;
  }
}

function widened(held: Type, stored: Type): Type | null {
  if (held.kind === "never") return stored;
  if (stored.kind === "never") return held;
  if (held.kind === "optional") {
    const inner = widened(held.inner, present(stored));
    return inner && optional(inner);
  }
  if (held.kind === "list" && stored.kind === "list") {
    const item = widened(held.item, stored.item);
    return item && listOf(item);
  }
  if (held.kind === "map") {
    const item = widened(held.item, stored.kind === "map" ? stored.item : stored);
    return item && { ...held, item };
  }
  if (sameType(held, stored)) return held;
  return isNumber(held) && isNumber(stored) ? INT : null;
}
