/** Sets of rules mostly share their files, so a stored one holds each text once. */
import type { Source } from "../../../runtime/index";

export interface Pooled {
  readonly texts: readonly string[];
  /** Each file gives the place of its text. */
  readonly sets: readonly (readonly { readonly path: string; readonly text: number }[])[];
}

export function pooled(sets: readonly (readonly Source[])[]): Pooled {
  const texts = [...new Set(sets.flatMap((sources) => sources.map(({ text }) => text)))];
  const places = new Map(texts.map((text, place) => [text, place]));
  return {
    texts,
    sets: sets.map((sources) => sources.map(({ path, text }) => ({ path, text: places.get(text) ?? 0 }))),
  };
}

export function unpooled({ texts, sets }: Pooled): Source[][] {
  return sets.map((sources) => sources.map(({ path, text }) => ({ path, text: texts[text] ?? "" })));
}
