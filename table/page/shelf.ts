import type { GameShelf } from "../ui/index";

/** Pages that are opened as files may all share one storage, so `key` tells their games apart. */
export function browserShelf(key: string, onFailure: () => void): GameShelf {
  const name = `rulewright ${key}`;
  return {
    async read(): Promise<string | null> {
      try {
        return localStorage.getItem(name);
      } catch {
        return null;
      }
    },
    write(game): void {
      const value = game();
      try {
        if (value === null) localStorage.removeItem(name);
        else localStorage.setItem(name, JSON.stringify(value));
      } catch {
        if (value !== null) onFailure();
      }
    },
  };
}
