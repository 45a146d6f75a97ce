/** House rules are also ticked outside the table, beside the odds. One tick serves both. */
import type { Offer, Setup } from "../../engine/index";
import { switched } from "../start/switching";
import type { Connection } from "./connection";

export interface Tick {
  readonly name: string;
  readonly on: boolean;
}

export class Ticks {
  private known: readonly Tick[] | null = null;
  /** Changes that the game on the table doesn't have. The next start screen does. */
  private readonly waiting = new Map<string, boolean>();

  /** The first list only says how things stand, so it is no reason to change a game. */
  hear(ticks: readonly Tick[]): { readonly changes: readonly Tick[]; readonly isFirst: boolean } {
    const namesOn = (list: readonly Tick[]): string[] => list.flatMap(({ name, on }) => (on ? [name] : []));
    const [before, now, isFirst] = [namesOn(this.known ?? []), namesOn(ticks), this.known === null];
    const changes = [...before, ...now]
      .filter((name) => before.includes(name) !== now.includes(name))
      .map((name) => ({ name, on: now.includes(name) }));
    this.known = ticks;
    for (const { name, on } of changes) this.waiting.set(name, on);
    return { changes, isFirst };
  }

  get pending(): Tick[] {
    return [...this.waiting].map(([name, on]) => ({ name, on }));
  }

  settle(): void {
    this.waiting.clear();
  }
}

/** The same scenario, with those of the ticks that it can have. */
export async function tickedSetup(connection: Connection, setup: Setup, ticks: readonly Tick[]): Promise<Setup> {
  if (ticks.length === 0) return setup;
  const before = await connection.ask((api) => api.offer(setup));
  const ticked = withTicks({ ...before.setup, scenario: before.scenario }, ticks, before);
  return { ...(await connection.ask((api) => api.offer(ticked))).setup, scenario: setup.scenario };
}

export function withTicks(setup: Setup, ticks: readonly Tick[], offer: Offer | null): Setup {
  return ticks.reduce((changed, { name, on }) => {
    const startsOn = offer?.houses.some((house) => house.name === name && house.startsOn) ?? false;
    return switched(changed, { name, startsOn }, on);
  }, setup);
}
