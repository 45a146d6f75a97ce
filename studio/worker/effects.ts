/** Looks for the effect of a house rule, a little at a time, so that the page can show what is found and can stop. */
import { type ActionEffect, EffectSearch, type Selection } from "../../runtime/index";
import { changedValues } from "../../table/engine/contrast";
import { attempt, located, plainFault, TableError } from "../../table/engine/faults";
import type { Contrast, GameChoice, TableResult } from "../../table/engine/index";
import { offerFor } from "../../table/engine/offer";
import { selectionOf } from "../../table/engine/selection";
import { overriddenNote, switched } from "../../table/ui/start/switching";
import { quoted } from "../../ui/words";
import { compileChoice, compiledWith, type Rules } from "./rules";

const STEP_MILLISECONDS = 500;

export interface Effect {
  /** Whether it touches the flow or an ending. */
  readonly between: boolean;
  /** The largest differences come first. */
  readonly actions: readonly Readonly<ActionEffect>[];
  readonly atStart: Contrast["values"];
  readonly games: number;
  readonly obstacle: string | null;
  /** A typed setting hides a part of the house rule. */
  readonly overridden: string | null;
  readonly isDone: boolean;
}

let advance: (() => Effect) | null = null;

/** Gives what can be told before any game is played. */
export function beginEffect(rules: Rules, choice: GameChoice, name: string): TableResult<Effect> {
  return attempt(() => {
    const asked = switched(choice, { name, startsOn: false }, true);
    const without = asked.without.filter((each) => each !== name);
    const offer = offerFor((settings) => compiledWith(rules, settings), { ...asked, without, bots: [] });
    const house = offer.houses.find((each) => each.name === name);
    const needed = house?.neededBy.length ? `It can't be switched off, as ${quoted(house.neededBy)} needs it.` : null;
    const obstacle = house?.barred ?? needed;
    if (!house || obstacle) throw new TableError([plainFault(obstacle ?? "The rules no longer have it.")]);

    const base = { ...offer.setup, scenario: offer.scenario };
    const { bundle } = compileChoice(rules, base);
    const side = (on: boolean): Selection => selectionOf(switched(base, house, on));
    const search = located(bundle, () => new EffectSearch(bundle, side(false), side(true)));
    const atStart = changedValues(...located(bundle, () => search.starts()));
    const steps = search.search();
    const found = (isDone: boolean): Effect => ({
      between: search.touched.between,
      actions: [...search.actions.values()].sort((a, b) => (b.instances[0]?.size ?? 0) - (a.instances[0]?.size ?? 0)),
      atStart,
      games: search.games,
      obstacle: search.obstacle,
      overridden: overriddenNote(house),
      isDone,
    });
    advance = () => {
      for (const until = performance.now() + STEP_MILLISECONDS; performance.now() < until; )
        if (steps.next().done) return found(true);
      return found(false);
    };
    return found(false);
  });
}

export function continueEffect(): Effect {
  if (!advance) throw new Error("No search has begun.");
  return advance();
}
