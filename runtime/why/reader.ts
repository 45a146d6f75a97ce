/** Tells which facts one viewer knows, or could work out from the rules and from the audiences that they are in. */
import type { LogEntry } from "../machine/entry";
import { REFEREE } from "../views/looks";
import type { Fact } from "./fact";

export class Asker {
  private readonly known = new Set<Fact>();

  /** `bit` is the viewer's. */
  constructor(
    private readonly bit: number,
    private readonly canRead: (line: LogEntry) => boolean,
  ) {}

  isAmong(audience: number): boolean {
    return this.bit === REFEREE || (audience & this.bit) !== 0;
  }

  /** Whether this reader knows the fact's value. */
  knows(fact: Fact): boolean {
    const met = new Set([fact]);
    for (const each of met) {
      if (each.isPublic || this.known.has(each) || each.toldBy.some(this.canRead)) continue;
      if (!this.isAmong(each.audience)) return false;
      for (const input of each.inputs) met.add(input);
    }
    for (const each of met) this.known.add(each);
    return true;
  }

  /** Whether this reader can follow how the fact came about. */
  follows(fact: Fact): boolean {
    return this.isAmong(fact.audience) && fact.inputs.every((input) => this.knows(input));
  }
}
