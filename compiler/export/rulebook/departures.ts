/** Where a game departs from what its scenario and house rules say, which players who know them must be told. */
import { overriddenSets } from "../../../runtime/link/overridden";
import { lineage } from "../../../runtime/link/selection";
import { spaced } from "../../../runtime/values/words";
import type { Edition } from "./edition";
import { head, passage } from "./entry";
import { type Content, el } from "./markup";

/** The house rules that the scenario starts with, and that are off. */
export function switchedOff({ bundle, layers }: Edition): number[] {
  const usual = lineage(bundle, layers.scenario).flatMap((index) => bundle.groups[index]?.with ?? []);
  return [...new Set(usual)].filter((index) => !layers.isOn(index));
}

export function switchedOffPassages(edition: Edition): Content {
  const houses = switchedOff(edition);
  return (
    houses.length > 0 && [
      el("p", "This scenario usually has the following. In this game, play without."),
      houses.map((index) => passage(head(edition.titleOf(index), "Switched off"), edition.group(index).doc)),
    ]
  );
}

export function overriddenNotes(edition: Edition, house: number): Content {
  return overriddenSets(edition.bundle, edition.selection)
    .filter((set) => set.house === edition.group(house).name)
    .map(({ setting, houseValue, value }) => {
      const name = setting.split(".").map(spaced).join(", ");
      return el("p.note", `A setting overrides this house rule: ${name} is ${value} in this game, not ${houseValue}.`);
    });
}
