import type { GameStorage } from "./shelf";

/** A browser may refuse even a look at its storage, as it does in a private window or for a blocked site. */
function orElse<Result>(fallback: Result, work: () => Result): Result {
  try {
    return work();
  } catch {
    return fallback;
  }
}

export const BROWSER_STORAGE: GameStorage = {
  keys: async () => orElse([], () => Object.keys(localStorage)),
  read: async (key) => orElse(null, () => localStorage.getItem(key)),
  async write(key, text) {
    const isStored = orElse(text === null, () => {
      if (text === null) localStorage.removeItem(key);
      else localStorage.setItem(key, text);
      return true;
    });
    return isStored ? { ok: true } : { ok: false, reason: "This browser won’t keep the game." };
  },
  tab: {
    getItem: (key) => orElse(null, () => sessionStorage.getItem(key)),
    setItem: (key, slot) => orElse(undefined, () => sessionStorage.setItem(key, slot)),
  },
};
