/** Changes to a choice of scenario, house rules and settings, and the words for it. */
import type { GameChoice, HouseOffer } from "../../engine/index";

export const USUAL_CHOICE: GameChoice = { scenario: null, houses: [], without: [], settings: {} };

export function including(names: readonly string[], name: string, wanted: boolean): string[] {
  return [...names.filter((each) => each !== name), ...(wanted ? [name] : [])];
}

export function switched<T extends GameChoice>(
  choice: T,
  house: Pick<HouseOffer, "name" | "startsOn">,
  on: boolean,
): T {
  return {
    ...choice,
    houses: including(choice.houses, house.name, on && !house.startsOn),
    without: including(choice.without, house.name, !on && house.startsOn),
  };
}

/** A blank text brings back the usual value. */
export function withSetting<T extends GameChoice>(choice: T, name: string, text: string): T {
  const others = Object.entries(choice.settings).filter(([each]) => each !== name);
  return { ...choice, settings: Object.fromEntries(text.trim() === "" ? others : [...others, [name, text]]) };
}

export function typedFor({ settings }: GameChoice, name: string): string | undefined {
  return Object.hasOwn(settings, name) ? settings[name] : undefined;
}
