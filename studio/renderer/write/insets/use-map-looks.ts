import { useEffect, useState } from "react";
import { useStore } from "zustand";
import type { MapLooks } from "../../../worker/map-looks";
import type { Session } from "../../shell/session";

const TYPING_PAUSE = 500;

/** For the maps in that file, or in none. What is known stays while the rules have errors, and from file to file. */
export function useMapLooks({ checker, sampler }: Session, path: string | null): MapLooks {
  const rules = useStore(checker.store, ({ good }) => good);
  const [looks, setLooks] = useState<MapLooks>(() => new Map());
  useEffect(() => {
    if (!rules || path === null) return undefined;
    const timer = setTimeout(async () => {
      const found = await sampler.run((worker) => worker.mapLooks(rules, path)).catch(() => null);
      if (found) setLooks((known) => new Map([...known, ...found]));
    }, TYPING_PAUSE);
    return () => {
      clearTimeout(timer);
      sampler.cancel();
    };
  }, [sampler, rules, path]);
  return looks;
}
