/** The designer's pictures. A view only names them, so each comes from the worker once, when it is first drawn. */
import { createContext, use } from "react";
import { useStore } from "zustand";
import { createStore } from "zustand/vanilla";

export class Pictures {
  readonly store = createStore<ReadonlyMap<string, string>>(() => new Map());
  private readonly asked = new Set<string>();

  constructor(private readonly fetch: (art: string) => Promise<string | null>) {}

  /** A picture's address is undefined until the picture has come. */
  get(art: string): string | undefined {
    if (!this.asked.has(art)) {
      this.asked.add(art);
      void this.fetch(art).then((address) => {
        if (address === null) this.asked.delete(art);
        else this.store.setState((known) => new Map(known).set(art, address), true);
      });
    }
    return this.store.getState().get(art);
  }
}

export const PicturesContext = createContext(new Pictures(() => Promise.resolve(null)));

export function usePictures(): (art: string) => string | undefined {
  const pictures = use(PicturesContext);
  useStore(pictures.store);
  return (art) => pictures.get(art);
}
