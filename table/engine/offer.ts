/** Works out what the start screen shows. A clash or a bad setting is part of the answer, never a failure. */

import { type Bundle, describeGame, describeSeats, describeSelection } from "../../runtime/index";
import type { Fault, HouseOffer, Offer, SettingOffer, Setup } from "./api";
import { attempt, bundleOf, type CompileWith, errorsOf, located } from "./faults";
import { selectionOf } from "./selection";

type Game = ReturnType<typeof describeGame>;
type Scenario = Game["scenarios"][number];
type Group = Bundle["groups"][number];
type Selected = ReturnType<typeof describeSelection>;

export function offerFor(compileWith: CompileWith, asked: Setup): Offer {
  const bundle = bundleOf(compileWith({}));
  const game = describeGame(bundle);
  const usual = game.scenarios.find(({ isDefault }) => isDefault);
  const [needed] = asked.houses.flatMap((house) => scenarioLacking(bundle, house, usual?.name) ?? []);
  const named = game.scenarios.find(({ name }) => name === (asked.scenario ?? needed?.name));
  const scenario = named ?? usual;
  const onlyIn = (house: string): string | null => scenarioLacking(bundle, house, scenario?.name)?.title ?? null;
  const chosen: Setup = {
    ...asked,
    scenario: named?.name ?? null,
    houses: asked.houses.filter((name) => game.houses.some((house) => house.name === name) && onlyIn(name) === null),
    without: asked.without.filter((name) => scenario?.with.includes(name)),
  };
  const houses = houseOffers(game, scenario, chosen)
    .map((house) => ({ ...house, onlyIn: onlyIn(house.name) }))
    .sort((a, b) => fileOrder(bundle, a.name) - fileOrder(bundle, b.name));

  const described = attempt(() => describe(bundle, chosen));
  // While house rules clash, the seats and settings of the bare scenario keep the screen steady.
  const selected = described.ok ? described : attempt(() => describe(bundle, { ...chosen, houses: [] }));
  const { players, settings } = selected.ok ? selected.value : { players: game.players, settings: [] };
  const typed = Object.entries(asked.settings).filter(([name]) => settings.some((each) => each.name === name));
  const setup: Setup = {
    ...chosen,
    settings: Object.fromEntries(typed),
    bots: asked.bots.filter((name) => players.includes(name)),
  };
  const settingOffers = settings.map(
    ({ name, label, doc, source }): SettingOffer => ({
      name,
      label,
      doc,
      usual: source,
      fault: settingFault(compileWith, name, setup, described.ok),
    }),
  );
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

/** A scenario that the house rule needs, itself or by another, and that the chosen one neither is nor extends. */
function scenarioLacking({ groups }: Bundle, house: string, chosen: string | undefined): Group | undefined {
  const reached = (name: string | undefined, next: (group: Group) => readonly (number | null)[]): Group[] => {
    const found = new Set(groups.filter((group) => group.name === name));
    for (const group of found) for (const index of next(group)) found.add(groups[index ?? -1] ?? group);
    return [...found];
  };
  const played = reached(chosen, (group) => [group.extends]);
  return reached(house, ({ needs }) => needs).find((group) => group.kind === "scenario" && !played.includes(group));
}

function describe(bundle: Bundle, setup: Setup): Selected {
  return located(bundle, () => describeSelection(bundle, selectionOf(setup)));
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

function houseOffers(game: Game, scenario: Scenario | undefined, setup: Setup): Omit<HouseOffer, "onlyIn">[] {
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
