/** What a game offers, before it is played. */

import type { Bundle, Group } from "../bundle/bundle";
import { generate } from "../emit/link";
import { seated } from "../link/seating";
import { groupsOfKind, type Layers, layersOf, lineage, type Selection, switchesOf } from "../link/selection";
import { weave } from "../link/weave";
import { Machine } from "../machine/machine";
import { itemAt, RulesError } from "../problem";
import { labelOf } from "../values/words";
import { lookView } from "./looks";
import { type Plain, plainOf } from "./plain";
import type { PlayerView } from "./view";

type SeatView = Omit<PlayerView, "fields">;

interface Offer {
  readonly name: string;
  readonly title: string;
  readonly doc: string | null;
  readonly needs: readonly string[];
}

export interface GameSummary {
  readonly title: string;
  readonly doc: string | null;
  readonly players: readonly string[];
  readonly actions: readonly string[];
  readonly scenarios: readonly (Offer & { readonly isDefault: boolean; readonly with: readonly string[] })[];
  readonly houses: readonly (Offer & { readonly excludes: readonly string[] })[];
}

export interface SettingView {
  readonly name: string;
  readonly label: string;
  readonly doc: string | null;
  readonly value: Plain;
  /** The value as one would type it. */
  readonly source: string;
}

export interface SelectionSummary {
  readonly scenario: string | null;
  /** All the house rules that end up on. */
  readonly houses: readonly string[];
  readonly players: readonly string[];
  readonly settings: readonly SettingView[];
}

export function describeGame(bundle: Bundle): GameSummary {
  const group = (index: number): Group => itemAt(bundle.groups, index);
  const names = (indexes: readonly number[]): string[] => [...new Set(indexes.map((index) => group(index).name))];
  const offer = (index: number): Offer => ({
    name: group(index).name,
    title: group(index).title,
    doc: group(index).doc,
    needs: names(group(index).needs),
  });
  const outsideExamples = ({ group: owner }: { readonly group: number | null }): boolean =>
    owner === null || group(owner).kind !== "example";
  const houses = groupsOfKind(bundle, "house");
  return {
    title: bundle.title,
    doc: bundle.doc,
    players: [...new Set(bundle.players.filter(outsideExamples).map((player) => player.name))],
    actions: [
      ...new Set(
        bundle.actions.filter((action) => !action.passes && outsideExamples(action)).map((action) => action.name),
      ),
    ],
    scenarios: groupsOfKind(bundle, "scenario").map((index) => ({
      ...offer(index),
      isDefault: index === bundle.defaultScenario,
      needs: names(lineage(bundle, index).flatMap((ancestor) => group(ancestor).needs)),
      with: names(lineage(bundle, index).flatMap((ancestor) => group(ancestor).with)),
    })),
    houses: houses.map((index) => ({
      ...offer(index),
      excludes: names([...group(index).excludes, ...houses.filter((other) => group(other).excludes.includes(index))]),
    })),
  };
}

export function describeSelection(bundle: Bundle, selection: Selection): SelectionSummary {
  const layers = layersOf(bundle, switchesOf(bundle, selection));
  return {
    scenario: layers.scenario === null ? null : itemAt(bundle.groups, layers.scenario).name,
    houses: groupsOfKind(bundle, "house").flatMap((index) =>
      layers.isOn(index) ? [itemAt(bundle.groups, index).name] : [],
    ),
    players: seated(weave(bundle, layers)).map((player) => itemAt(bundle.players, player).name),
    settings: settingsUnder(bundle, layers, true),
  };
}

/** Every setting: as it stands in the selection, or else in the scenario or house rule that declares it. */
export function describeSettings(bundle: Bundle, selection: Selection = {}): SettingView[] {
  const found = new Map(
    settingsUnder(bundle, layersOf(bundle, switchesOf(bundle, selection)), false).map((view) => [view.name, view]),
  );
  for (const { name, group } of bundle.settings.filter(({ isArea }) => !isArea)) {
    const kind = group === null ? null : itemAt(bundle.groups, group).kind;
    if (found.has(name) || group === null || kind === "example") continue;
    for (const scenario of kind === "scenario" ? [group] : [null, ...groupsOfKind(bundle, "scenario")]) {
      try {
        const views = settingsUnder(
          bundle,
          layersOf(bundle, { scenario, houses: kind === "house" ? [group] : [] }),
          false,
        );
        for (const view of views) if (!found.has(view.name)) found.set(view.name, view);
        break;
      } catch (error) {
        // This house rule doesn't go with that scenario.
        if (!(error instanceof RulesError)) throw error;
      }
    }
  }
  return [...found.values()];
}

/** How the players are drawn before there is a game: by their looks that depend on nothing. */
export function describeSeats(bundle: Bundle, selection: Selection): SeatView[] {
  const layers = layersOf(bundle, switchesOf(bundle, selection));
  const looks = layers.order(bundle.looks).map((index) => itemAt(bundle.looks, index));
  return seated(weave(bundle, layers)).map((player) => {
    const { name } = itemAt(bundle.players, player);
    const constants = looks
      .filter(({ subject, index, when }) => subject === "player" && index === player && when === null)
      .flatMap(({ properties }) => properties)
      .flatMap(({ name, value }) => (value.kind === "constant" ? [[name, [value.value]] as const] : []));
    return { name, label: labelOf(name), look: lookView(new Map(constants)) };
  });
}

function settingsUnder(bundle: Bundle, layers: Layers, refuseClashes: boolean): SettingView[] {
  const woven = weave(bundle, layers);
  const [clash] = woven.clashes;
  if (clash && refuseClashes) throw new RulesError(clash.problem);
  const machine = new Machine(generate(woven, { pauses: false, traced: false }, { settings: true }));
  const offered = layers.order(bundle.settings).filter((index) => !itemAt(bundle.settings, index).isArea);
  return offered.map((index) => {
    const { name, doc, type } = itemAt(bundle.settings, index);
    const value = machine.query(`setting${index}`, []);
    return {
      name,
      label: labelOf(name),
      doc,
      value: plainOf(machine, value, type),
      source: machine.names.source(value, type),
    };
  });
}
