/** Puts the lines of the log together, and keeps track of where their values and numbers stand. */
import type { Type } from "../bundle/code";
import { isNumeric, required } from "../bundle/types";
import { itemAt } from "../problem";
import { isList, type List, type Value } from "../values/value";
import type { TextRange } from "./log-line";
import type { Names } from "./names";

/** A value in a line. `slot` says which of the line's values it is. */
export interface Quote {
  readonly text: string;
  readonly figures: readonly TextRange[];
  readonly slot: number;
}

export type Phrase = readonly (string | Quote)[];

export interface Worded {
  readonly text: string;
  /** Where the numbers that can be asked about stand in the text. A number in a piece's name is not among them. */
  readonly figures: readonly TextRange[];
  /** Where each value stands in the text, by its slot. */
  readonly places: ReadonlyMap<number, TextRange>;
}

const NUMBER = /(?<![\p{L}\p{N}])\d+(?:[.,]\d+)*(?![\p{L}\p{N}])/gu;
const MOST_REMEMBERED = 1000;

export function compose(phrase: Phrase): Worded {
  let text = "";
  const figures: TextRange[] = [];
  const places = new Map<number, TextRange>();
  for (const part of phrase) {
    const start = text.length;
    text += typeof part === "string" ? part : part.text;
    if (typeof part === "string") continue;
    places.set(part.slot, [start, text.length]);
    for (const [from, to] of part.figures) figures.push([start + from, start + to]);
  }
  return { text, figures, places };
}

/** Quotes a whole text as one number. */
export function figure(text: string, slot: number): Quote {
  return { text, figures: [[0, text.length]], slot };
}

export class Wording {
  /** The texts that rules have lately put together, which may yet go into the log. */
  private readonly made = new Map<string, Worded>();

  constructor(private readonly names: () => Names) {}

  quote(value: Value, type: Type, slot: number): Quote {
    const text = this.names().text(value, type);
    if (typeof value === "string") return { text, figures: this.made.get(value)?.figures ?? numbersIn(text), slot };
    if (value === null || !isNumeric(type)) return { text, figures: [], slot };
    return isList(value) ? { text, figures: this.itemsIn(text, value, type), slot } : figure(text, slot);
  }

  sentence(parts: List, types: readonly Type[]): Phrase {
    return parts.map((part, slot) => this.quote(part, itemAt(types, slot), slot));
  }

  remember(parts: List, types: readonly Type[]): void {
    if (this.made.size >= MOST_REMEMBERED) this.forget();
    const worded = compose(this.sentence(parts, types));
    this.made.set(worded.text, worded);
  }

  recall(text: string): Worded | undefined {
    return this.made.get(text);
  }

  forget(): void {
    this.made.clear();
  }

  /** Where each item of a flat list stands. Any other list, and a map, is asked about as a whole. */
  private itemsIn(text: string, items: List, declared: Type): TextRange[] {
    const type = required(declared);
    if (type.kind !== "list" || items.some(isList)) return [[0, text.length]];
    const figures: TextRange[] = [];
    for (const item of items) {
      const written = this.names().text(item, type.item);
      const start = text.indexOf(written, figures.at(-1)?.[1] ?? 0);
      if (start < 0) break;
      figures.push([start, start + written.length]);
    }
    return figures;
  }
}

function numbersIn(text: string): TextRange[] {
  return /\d/.test(text) ? [...text.matchAll(NUMBER)].map(({ index, 0: found }) => [index, index + found.length]) : [];
}
