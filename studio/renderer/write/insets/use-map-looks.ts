import { useEffect, useRef, useState } from "react";
import { useStore } from "zustand";
import type { MapLooks } from "../../../worker/map-looks";
import type { Session } from "../../shell/session";

const TYPING_PAUSE = 500;

/** How the symbols of that file's maps look on the table. What is known stays while the rules have errors, and from file to file. */
export function useMapLooks({ checker, sampler }: Session, path: string | null): MapLooks {
  const rules = useStore(checker.store, ({ good }) => good);
  const [looks, setLooks] = useState<MapLooks>(() => new Map());
  const hasSeenAll = useRef(false);
  useEffect(() => {
    if (!rules || path === null) return undefined;
    const timer = setTimeout(async () => {
      const pictures = await checker.language.ask((language) => language.pictures());
      if (!pictures) return;
      const sample = (file: string | null): Promise<MapLooks | null> =>
        sampler.run((worker) => worker.mapLooks(rules, pictures, file)).catch(() => null);
      const found = await sample(path);
      if (!found) return;
      setLooks((known) => new Map([...known, ...found]));
      // The game's other maps show the symbols that this one doesn't use yet.
      const others = hasSeenAll.current ? null : await sample(null);
      if (!others) return;
      hasSeenAll.current = true;
      setLooks((known) => new Map([...others, ...known]));
    }, TYPING_PAUSE);
    return () => {
      clearTimeout(timer);
      sampler.cancel();
    };
  }, [checker, sampler, rules, path]);
  return looks;
}
