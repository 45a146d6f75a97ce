import type { Rules } from "../../worker/engine";
import type { Ticks } from "../../worker/ticks";
import { ownHouses } from "../project/own-houses";

/**
 * Remembers what is ticked. A house rule that the designer writes starts on, and so do those in a file of house rules.
 * Those that a game already had are its options, and start off.
 */
export class Ticker {
  private readonly ticked = new Map<string, boolean>();
  private entry: string | null = null;
  private known: readonly string[] = [];

  /** `builtWith` are the house rules of an opened bundle, which starts with just those. */
  constructor(private readonly builtWith?: readonly string[]) {
    for (const name of builtWith ?? []) this.set(name, true);
  }

  get ticks(): Ticks {
    return new Map(this.ticked);
  }

  set(name: string, on: boolean): void {
    this.ticked.delete(name);
    this.ticked.set(name, on);
  }

  follow(rules: Rules): void {
    const own = ownHouses(rules);
    const opensGame = rules.entry !== this.entry && /^\s*game\s+"/m.test(rules.texts.get(rules.entry) ?? "");
    const opensBundle = this.entry === null && this.builtWith !== undefined;
    for (const [index, name] of opensGame || opensBundle ? [] : own.entries()) {
      if (this.known.includes(name) || this.ticked.has(name)) continue;
      const former = this.known[index];
      const isRenamed = former !== undefined && !own.includes(former) && rules.entry === this.entry;
      this.set(name, !isRenamed || this.ticked.get(former) === true);
    }
    this.entry = rules.entry;
    this.known = own;
  }
}
