import type { GameChoice } from "../../../table/engine/index";
import { including } from "../../../table/ui/start/switching";
import type { Rules } from "../../worker/rules";

type Opened = Pick<Rules, "entry" | "ownHouses" | "isGame">;

/**
 * Ticks the house rules that the designer writes, and those in a file of house rules. Those that a game already had
 * are its options, and start off.
 */
export class NewHouses {
  private readonly seen = new Set<string>();
  private last: Opened | null = null;

  /** A bundle, a playtest or a recovered game `startsAsGiven`, so none of the house rules that it came with is ticked here. */
  constructor(private readonly startsAsGiven: boolean) {}

  /** Gives the same object if nothing is to be ticked. */
  ticked(choice: GameChoice, rules: Opened): GameChoice {
    const { entry, ownHouses, isGame } = rules;
    const before = this.last?.entry === entry ? this.last.ownHouses : null;
    const areOptions = this.last ? before === null && isGame : this.startsAsGiven || isGame;
    let { houses } = choice;
    for (const [index, name] of areOptions ? [] : ownHouses.entries()) {
      if (before?.includes(name)) continue;
      const former = before?.length === ownHouses.length ? before[index] : undefined;
      const isRenamed = former !== undefined && !ownHouses.includes(former);
      if (isRenamed) houses = including(including(houses, former, false), name, houses.includes(former));
      else if (!this.seen.has(name)) houses = including(houses, name, true);
    }
    for (const name of ownHouses) this.seen.add(name);
    this.last = { entry, ownHouses, isGame };
    return houses === choice.houses ? choice : { ...choice, houses };
  }
}
