/** Reports code that rolls, chooses or changes state in a place that may only look. */
import type { Expression, Selector } from "../bundle/code";
import { itemAt, type Problem } from "../problem";
import { callsForBots } from "./advice";
import { bodyChanges, type Effects, type Routine } from "./effects";
import {
  ACTS,
  CHOOSES,
  type Code,
  ENDS_GAME,
  ENDS_TURN,
  OPENS_TURN,
  READS,
  ROLLS,
  summaryOf,
  USES_BOARD,
  WRITES,
} from "./summary";
import type { Changes, Weave } from "./weave";

const DEEDS: Readonly<Record<number, string>> = {
  [ROLLS]: "roll dice or draw lots",
  [CHOOSES]: "ask a player to choose",
  [WRITES]: "change the game",
  [OPENS_TURN]: "open a turn",
  [ENDS_TURN]: "end a turn",
  [ENDS_GAME]: "end the game",
  [READS]: "depend on the state of the game",
  [USES_BOARD]: "depend on a board",
};

const LOOKS_ONLY =
  "It is worked out many times, so it may only look. Do that beforehand, and keep the result in a `let`, a `state` or a field.";
const ONLY_PLAY = CHOOSES | OPENS_TURN | ENDS_TURN | ENDS_GAME;
const IMAGINED = "A bot runs it in its own head. It may roll, and assign to secrets.";
const FIXED = "It is fixed before the game starts. Use a `state` or a rule instead.";

/** Code that may not have some effects. `place` starts the sentence that says so. */
export interface LookingPlace {
  readonly code: Expression;
  readonly place: string;
  readonly forbidden: number;
  readonly owner: Routine | null;
}

/** `extra` is the code of the examples and odds that are linked too. */
export function impurities(weave: Weave, effects: Effects, extra: readonly Code[]): Problem[] {
  return lookingPlaces(weave, extra).flatMap(({ code, place, forbidden, owner }): Problem[] => {
    const found = effects.find(code, forbidden, owner);
    if (!found) return [];
    return [
      {
        severity: "error",
        message: `${place} can't ${DEEDS[found.effect]}.`,
        hint: forbidden === ACTS ? LOOKS_ONLY : forbidden === ONLY_PLAY ? IMAGINED : FIXED,
        at: found.at,
        ...(found.cause !== found.at && { related: [{ at: found.cause, label: "this is where it does that" }] }),
      },
    ];
  });
}

export function lookingPlaces(weave: Weave, extra: readonly Code[]): LookingPlace[] {
  const { bundle, layers } = weave;
  const places: LookingPlace[] = [];
  let owner: Routine | null = null;

  function forbid(code: Expression | null, place: string, forbidden: number = ACTS): void {
    if (!code) return;
    inspect(code);
    places.push({ code, place, forbidden, owner });
  }

  function selector({ where, sortedBy }: Selector): void {
    forbid(where, "A `where` test");
    forbid(sortedBy, "A `sorted by` key");
  }

  const inspected = new Set<Selector | Expression>();
  function inspect(code: Code): void {
    for (const probe of summaryOf(code).probes) {
      if (inspected.has(probe)) continue;
      inspected.add(probe);
      for (const test of probe.tests)
        forbid(test?.value ?? null, probe.form === "inSight" ? "A test of sight" : "The cost of a step");
    }
    for (const found of summaryOf(code).selectors) {
      if (inspected.has(found)) continue;
      inspected.add(found);
      selector(found);
    }
  }

  function changes(list: Changes): void {
    for (const change of bodyChanges(list)) inspect(change.body);
    for (const change of [...bodyChanges(list), ...list.forbid, ...list.waive]) forbid(change.when, "A `when` test");
    for (const change of list.forbid) forbid(change.reason, "The reason for a refusal");
  }

  for (const index of layers.order(bundle.rules)) {
    const rule = itemAt(bundle.rules, index);
    owner = { kind: "rule", index };
    if (rule.kind === "turn") forbid(rule.by, "The `by` of a turn");
    else inspect(rule.body);
    changes(itemAt(weave.rules, index));
  }
  for (const index of layers.order(bundle.actions)) {
    const action = itemAt(bundle.actions, index);
    owner = { kind: "action", index };
    for (const parameter of action.parameters) {
      forbid(parameter.list, "An action's list of options");
      selector(parameter);
    }
    for (const check of action.checks) {
      if (check.kind === "let") forbid(check.value, "A `let` above a `require`");
      else {
        forbid(check.test, "A `require`");
        forbid(check.reason, "The reason for a refusal");
      }
    }
    inspect(action.body);
    changes(itemAt(weave.actions, index));
  }
  owner = null;

  for (const value of weave.settings) forbid(value, "A setting", ACTS | READS);
  for (const cell of weave.cells.flat(2)) forbid(cell, "A table's cell", ACTS | READS);
  for (const { sizes } of layers.active(bundle.boards))
    for (const size of sizes) forbid(size, "A board's size", ACTS | READS | USES_BOARD);
  for (const { bounds } of [...layers.active(bundle.fields), ...layers.active(bundle.states)])
    for (const bound of bounds ? [bounds.low, bounds.high] : []) forbid(bound, "A bound");
  for (const { when, properties } of layers.active(bundle.looks))
    for (const code of [when, ...properties.map(({ value }) => value)]) forbid(code, "A look");
  for (const call of callsForBots(weave, "advice")) forbid(call, "Advice");
  for (const call of callsForBots(weave, "scores")) forbid(call, "A score");
  for (const call of callsForBots(weave, "guesses")) forbid(call, "A guess", ONLY_PLAY);
  for (const measure of layers.active(bundle.measures)) forbid(measure.value, "A `measure`");
  for (const ending of layers.active(bundle.endings)) forbid(ending.when, "A `when` test");
  for (const { body } of [
    ...layers.active(bundle.endings),
    ...layers.active(bundle.setups),
    ...layers.active(bundle.flows),
    ...layers.active(bundle.legends),
  ])
    inspect(body);
  for (const state of layers.active(bundle.states)) inspect(state.value);
  for (const { initial } of layers.active(bundle.fields)) if (initial) inspect(initial.value);
  for (const code of extra) inspect(code);
  return places;
}
