/** Works out what the start screen shows. A clash or a bad setting is part of the answer, never a failure. */

import {
  type Bundle,
  describeGame,
  describeSeats,
  describeSelection,
  labelOf,
  overriddenSets,
} from "../../runtime/index";
import { quoted } from "../../ui/words";
import type { Fault, HouseOffer, Offer, SettingOffer, Setup } from "./api";
import { attempt, bundleOf, type CompileWith, errorsOf, located } from "./faults";
import { type GameChoice, selectionOf } from "./selection";

type Game = ReturnType<typeof describeGame>;
type Scenario = Game["scenarios"][number];
type Group = Bundle["groups"][number];
type Selected = ReturnType<typeof describeSelection>;

/** The choice, less the names that the rules lack and the house rules that its scenario can't have. */
export function playable<T extends GameChoice>(bundle: Bundle, asked: T): T {
  const game = describeGame(bundle);
  const usual = game.scenarios.find(({ isDefault }) => isDefault);
  const [needed] = asked.houses.flatMap((house) => scenarioLacking(bundle, house, usual?.name) ?? []);
  const named = [asked.scenario, needed?.name].flatMap((name) =>
    game.scenarios.filter((each) => each.name === name),
  )[0];
  const scenario = named ?? usual;
  const isAllowed = (name: string): boolean =>
    game.houses.some((house) => house.name === name) && whyBarred(bundle, name, scenario?.name) === null;
  return {
    ...asked,
    scenario: named?.name ?? null,
    houses: asked.houses.filter(isAllowed),
    without: asked.without.filter((name) => scenario?.with.includes(name)),
  };
}

export function offerFor(compileWith: CompileWith, asked: Setup): Offer {
  const bundle = bundleOf(compileWith({}));
  const game = describeGame(bundle);
  const chosen = playable(bundle, asked);
  const scenario = game.scenarios.find(({ name, isDefault }) =>
    chosen.scenario === null ? isDefault : name === chosen.scenario,
  );

  const described = attempt(() => describe(bundle, chosen));
  // While house rules clash, the seats and settings of the bare scenario keep the screen steady.
  const selected = described.ok ? described : attempt(() => describe(bundle, { ...chosen, houses: [] }));
  const { players, settings } = selected.ok ? selected.value : { players: game.players, settings: [] };
  // A bundle may have been built with a cell of a table changed, as `--set Rifle.range=3` does.
  const cells = Object.keys(asked.settings).filter((name) => name.includes("."));
  const listed = [
    ...settings.map(({ name, label, doc, source, value }) => ({
      ...{ name, label, doc },
      usual: source,
      isYesNo: typeof value === "boolean",
    })),
    ...cells.map((name) => ({ name, label: name, doc: null, usual: "", isYesNo: false })),
  ];
  const typed = Object.entries(asked.settings).filter(([name]) => listed.some((each) => each.name === name));
  const setup: Setup = {
    ...chosen,
    settings: Object.fromEntries(typed),
    bots: asked.bots.filter((name) => players.includes(name)),
  };
  const withTyped = described.ok ? compileWith(setup.settings).bundle : null;
  const overridden = withTyped ? overriddenSets(withTyped, selectionOf(setup)) : [];
  const settingOffers = listed.map(
    (setting): SettingOffer => ({
      ...setting,
      overrides: overridden.flatMap((each) => (each.setting === setting.name ? each.houseTitle : [])),
      fault: settingFault(compileWith, setting.name, setup, described.ok),
    }),
  );
  const houses = houseOffers(game, scenario, chosen)
    .map((house) => ({
      ...house,
      barred: whyBarred(bundle, house.name, scenario?.name),
      overriddenBy: overridden.flatMap((each) => (each.house === house.name ? labelOf(each.setting) : [])),
    }))
    .sort((a, b) => fileOrder(bundle, a.name) - fileOrder(bundle, b.name));
  const seats = attempt(() => describeSeats(bundle, selectionOf(described.ok ? chosen : { ...chosen, houses: [] })));
  const saidInPlace = houses.some((house) => house.clashesWith.length > 0);
  return {
    title: game.title,
    doc: game.doc,
    scenarios: game.scenarios.map(({ name, title, doc }) => ({ name, title, doc })),
    houses,
    settings: settingOffers,
    players: seats.ok ? seats.value : players.map((name) => ({ name, label: name, look: {} })),
    setup,
    scenario: scenario?.name ?? null,
    faults: described.ok || saidInPlace ? [] : described.faults,
  };
}

/** The house rules of the opened file stand before a used game's dozens. */
function fileOrder({ groups }: Bundle, house: string): number {
  return groups.find(({ name }) => name === house)?.at.file === 0 ? 0 : 1;
}

/** The named group, and all that `next` leads to from it. */
function reached({ groups }: Bundle, name: string | undefined, next: (group: Group) => (number | null)[]): Group[] {
  const found = new Set(groups.filter((group) => group.name === name));
  for (const group of found) for (const index of next(group)) found.add(groups[index ?? -1] ?? group);
  return [...found];
}

/** A scenario that the house rule needs, itself or by another, and that the chosen one neither is nor extends. */
function scenarioLacking(bundle: Bundle, house: string, chosen: string | undefined): Group | undefined {
  const played = reached(bundle, chosen, (group) => [group.extends]);
  const needed = reached(bundle, house, ({ needs }) => [...needs]);
  return needed.find((group) => group.kind === "scenario" && !played.includes(group));
}

/** A scenario bars a house rule that needs another, and one that is at odds with itself or with what it needs. */
function whyBarred(bundle: Bundle, house: string, chosen: string | undefined): string | null {
  const lacking = scenarioLacking(bundle, house, chosen);
  if (lacking) return `Only in the scenario ${quoted([lacking.title || lacking.name])}.`;
  const fixed = reached(bundle, chosen, (group) => [group.extends, ...group.needs]);
  const excludes = (a: Group, b: Group): boolean => a.excludes.some((index) => bundle.groups[index] === b);
  const isAtOdds = reached(bundle, house, ({ needs }) => [...needs]).some((brought) =>
    fixed.some((group) => excludes(group, brought) || excludes(brought, group)),
  );
  const [scenario] = fixed;
  return isAtOdds && scenario ? `Not in the scenario ${quoted([scenario.title || scenario.name])}.` : null;
}

const descriptions = new WeakMap<Bundle, Map<string, Selected>>();

/**
 * Describing links the game, and the table and each view of the studio ask about the same choice, so the answers are
 * kept.
 */
function describe(bundle: Bundle, setup: Setup): Selected {
  const known = descriptions.get(bundle) ?? new Map<string, Selected>();
  const key = JSON.stringify(selectionOf(setup));
  const selected = known.get(key) ?? located(bundle, () => describeSelection(bundle, selectionOf(setup)));
  descriptions.set(bundle, known.set(key, selected));
  return selected;
}

/** Each typed value is tried alone, so that a fault is told beside the setting that has it. */
function settingFault(compileWith: CompileWith, name: string, setup: Setup, links: boolean): string | null {
  const text = Object.hasOwn(setup.settings, name) ? setup.settings[name] : undefined;
  if (text === undefined) return null;
  const compilation = compileWith({ [name]: text });
  const { bundle } = compilation;
  if (bundle === null) return sentence(errorsOf(compilation));
  if (!links) return null;
  const described = attempt(() => describe(bundle, setup));
  return described.ok ? null : sentence(described.faults);
}

function sentence([first]: readonly Fault[]): string | null {
  return first ? [first.message, first.hint ?? ""].join(" ").trim() : null;
}

type HouseSwitch = Omit<HouseOffer, "barred" | "overriddenBy">;

function houseOffers(game: Game, scenario: Scenario | undefined, setup: Setup): HouseSwitch[] {
  const started = (scenario?.with ?? []).filter((name) => !setup.without.includes(name));
  const on = new Set([...started, ...(scenario?.needs ?? []), ...setup.houses]);
  for (const name of on) {
    for (const needed of game.houses.find((house) => house.name === name)?.needs ?? []) on.add(needed);
  }
  const inPlay = [...(scenario ? [scenario] : []), ...game.houses.filter(({ name }) => on.has(name))];
  const titleOf = (name: string): string =>
    [...game.houses, ...game.scenarios].find((group) => group.name === name)?.title ?? name;

  return game.houses.map(({ name, title, doc, needs, excludes }) => {
    const rivals = game.houses.filter((other) => excludes.includes(other.name) || other.excludes.includes(name));
    return {
      name,
      title,
      doc,
      on: on.has(name),
      startsOn: scenario?.with.includes(name) ?? false,
      needs: needs.map(titleOf),
      excludes: rivals.map((rival) => rival.title),
      neededBy: inPlay.filter((group) => group.name !== name && group.needs.includes(name)).map((group) => group.title),
      clashesWith: on.has(name) ? rivals.filter((rival) => on.has(rival.name)).map((rival) => rival.title) : [],
    };
  });
}
