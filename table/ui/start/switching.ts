/** Changes to a choice of scenario, house rules and settings, and the words for it. */
import { allOf, quoted } from "../../../ui/words";
import type { GameChoice, HouseOffer, Offer, SettingOffer } from "../../engine/index";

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

export function isYes(choice: GameChoice, { name, usual }: SettingOffer): boolean {
  return (typedFor(choice, name) ?? usual).trim() === "true";
}

/** Ticking a yes-or-no setting back to its usual value leaves nothing typed. */
export function withYesNo<T extends GameChoice>(choice: T, { name, usual }: SettingOffer, yes: boolean): T {
  return withSetting(choice, name, String(yes) === usual ? "" : String(yes));
}

/** What ties a house rule to the rest of the choice. */
export function houseNote({ barred, startsOn, neededBy, needs, excludes, clashesWith }: HouseOffer): string {
  if (barred !== null) return barred;
  const notes = [
    startsOn && "The scenario starts with this on.",
    neededBy.length > 0 && `Needed by ${quoted(neededBy)}.`,
    needs.length > 0 && `Needs ${quoted(needs)}.`,
    excludes.length > 0 && clashesWith.length === 0 && `Excludes ${quoted(excludes)}.`,
  ];
  return notes.filter((note) => note !== false).join(" ");
}

export function overriddenNote({ overriddenBy }: HouseOffer): string | null {
  const settings = allOf(overriddenBy.map((label) => label.toLowerCase()));
  return overriddenBy.length > 0 ? `Your own value for ${settings} overrides this house rule's.` : null;
}

export function overridingNote({ overrides, usual, isYesNo }: SettingOffer): string | null {
  const value = isYesNo ? (usual === "true" ? "yes" : "no") : usual;
  return overrides.length > 0 ? `This overrides ${quoted(overrides)}, under which it would be ${value}.` : null;
}

/** Repeats in brief what is said in place, which may be scrolled out of sight. */
export function obstacleIn({ houses, settings }: Offer): string | null {
  const house = houses.find(({ clashesWith }) => clashesWith.length > 0);
  if (house) return `Switch off “${house.title}” or “${house.clashesWith[0]}” to start.`;
  const setting = settings.find(({ fault }) => fault !== null);
  return setting ? `Mend the setting “${setting.label}” to start.` : null;
}
