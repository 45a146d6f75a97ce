/** Of two house rules that can't be played together, the one that was ticked last stays. */
import { type Bundle, describeSelection, RulesError } from "../../runtime/index";
import type { GameChoice } from "../../table/engine/index";
import { playable } from "../../table/engine/offer";
import { selectionOf } from "../../table/engine/selection";

export interface Displaced {
  readonly name: string;
  readonly title: string;
  readonly reason: string;
}

export function displacedIn(bundle: Bundle, asked: GameChoice): Displaced[] {
  const choice = playable(bundle, asked);
  function faultOf(houses: readonly string[]): string | null {
    try {
      describeSelection(bundle, selectionOf({ ...choice, houses }));
      return null;
    } catch (error) {
      if (error instanceof RulesError) return error.problems[0].message;
      throw error;
    }
  }
  if (choice.houses.length < 2 || faultOf(choice.houses) === null) return [];
  const kept: string[] = [];
  // One that fails by itself clashes with no other, and keeps its tick and its own fault.
  const sound = choice.houses.filter((name) => faultOf([name]) === null);
  return sound.reverse().flatMap((name) => {
    const reason = faultOf([...kept, name]);
    if (reason === null) kept.push(name);
    const title = bundle.groups.find((group) => group.name === name)?.title || name;
    return reason === null ? [] : { name, title, reason };
  });
}
