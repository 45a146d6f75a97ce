/** The table shares its choice of scenario, house rules and settings with the other views of the studio. */
import type { Frame, GameChoice, Offer, Setup } from "../../engine/index";
import { obstacleIn } from "../start/switching";
import type { Connection } from "./connection";

export interface SharedChoice {
  readonly current: GameChoice;
  choose(choice: GameChoice): void;
  /** The listener is called some time after a change. It gives the way to stop listening. */
  subscribe(listener: () => void): () => void;
}

export function choiceIn({ scenario, houses, without, settings }: GameChoice): GameChoice {
  return { scenario, houses, without, settings };
}

/** The order of ticking and typing makes no difference to a game. */
export function isSameChoice(a: GameChoice, b: GameChoice): boolean {
  const key = ({ scenario, houses, without, settings }: GameChoice): string =>
    JSON.stringify([scenario, houses.toSorted(), without.toSorted(), Object.entries(settings).sort()]);
  return key(a) === key(b);
}

export interface Comparison {
  readonly offer: Offer;
  /** Whether the game on the table has the chosen things, could go on with them, or would have to start anew. */
  readonly game: "has it" | "can take it" | "can't take it";
}

export async function compared(connection: Connection, setup: Setup, frame: Frame): Promise<Comparison> {
  const offer = await connection.ask((api) => api.offer(setup));
  const played = await connection.ask((api) => api.offer(frame.setup));
  if (offer.scenario !== played.scenario) return { offer, game: "can't take it" };
  if (isSameChoice({ ...offer.setup, scenario: null }, { ...frame.setup, scenario: null }))
    return { offer, game: "has it" };
  const isPlayable = offer.faults.length === 0 && obstacleIn(offer) === null;
  return { offer, game: isPlayable && frame.deciding !== null && !frame.pinned ? "can take it" : "can't take it" };
}
