/** Which house rules are ticked. The Odds tab and the table share the answer. */
import { type Bundle, describeSelection, RulesError } from "../../runtime/index";

/** What the designer has switched, by name, the latest last. */
export type Ticks = ReadonlyMap<string, boolean>;

export interface HouseSwitch {
  readonly name: string;
  readonly title: string;
  readonly on: boolean;
  /** Why it lost its tick to a later one. Or, if it is on, why the odds leave it out: it may suit another scenario. */
  readonly fault: string | null;
}

function faultOf(bundle: Bundle, houses: readonly string[]): string | null {
  try {
    describeSelection(bundle, { houses });
    return null;
  } catch (error) {
    if (error instanceof RulesError) return error.problems[0].message;
    throw error;
  }
}

/** Of two that clash, the later wins. */
export function houseSwitches(bundle: Bundle, ticks: Ticks): HouseSwitch[] {
  const houses = bundle.groups.filter(({ kind }) => kind === "house");
  const wanted = [...ticks.keys()].filter((name) => ticks.get(name) && houses.some((house) => house.name === name));
  const together: string[] = [];
  const states = new Map<string, Pick<HouseSwitch, "on" | "fault">>();
  for (const name of wanted.reverse()) {
    const fault = faultOf(bundle, [...together, name]);
    if (fault === null) together.push(name);
    states.set(name, { on: fault === null || faultOf(bundle, [name]) !== null, fault });
  }
  return houses.map(({ name, title }) => ({ name, title: title || name, on: false, fault: null, ...states.get(name) }));
}

export function inPlay(switches: readonly HouseSwitch[]): HouseSwitch[] {
  return switches.filter(({ on, fault }) => on && fault === null);
}
