/**
 * Generates what tells which actions are legal. For action 3, given its context and its first `k` parameters:
 * `list3_k` gives the next stage's options, `open3_k` those that can be completed, `can3_k` whether any can, and, with
 * all parameters, `why3` the reason for a refusal.
 *
 * Requirements are only ever tested on a full set of parameters, in written order, so an earlier one guards a later one.
 * A refusal says how many parameters it rests on, and the search gives up on all sets that start with those.
 */

import type { Action, Change, Conditional } from "../bundle/bundle";
import type { Expression, Selector } from "../bundle/code";
import { INT } from "../bundle/types";
import { localsIn, present } from "../bundle/walk";
import { contextIndexes } from "../link/parameters";
import { isAnothersSecret } from "../link/secrecy/blind";
import { reading } from "../link/secrecy/flows";
import { actionsOf } from "../link/weave";
import { itemAt } from "../problem";
import { probe } from "./boards";
import { applies } from "./conditions";
import { value } from "./expressions";
import { markChange } from "./marks";
import { int, type Output } from "./output";
import { LEGAL, NO_ACTION } from "./program";
import { eachPassing, eachSelected, selected } from "./selectors";
import { statements } from "./statements";
import { Writer } from "./writer";

/**
 * Names a turn's menu functions: `any` says whether it has a legal action, and `pick` picks one evenly, stage by stage.
 */
export function wantMenu(out: Output, turn: number): { any: string; pick: string } {
  const names = { any: `any${int(turn)}`, pick: `pick${int(turn)}` };
  out.want(names.pick, () => generateMenu(out, turn, names));
  return names;
}

function generateMenu(out: Output, index: number, names: { any: string; pick: string }): void {
  const turn = itemAt(out.weave.bundle.rules, index);
  const context = ["me", ...turn.parameters.map((_, position) => `p${position}`)];
  const countOffer = (action: number): string => (out.variant.marked ? `offered[${action}]++;` : "");
  const entries = actionsOf(out.weave, index).map((action) => {
    const declared = itemAt(out.weave.bundle.actions, action);
    out.want(`can${action}`, () => generateAction(out, action, declared));
    const known = ["d", ...contextIndexes(turn, declared.context).map((from) => itemAt(context, from))];
    const stages = declared.parameters.map((selector, stage) => {
      const options = `open${action}_${stage}(${known})`;
      known.push(`a${stage}`);
      const [list, count] = gathers(out, selector) ? ["gathered", "t"] : ["t", "t.length"];
      return `t=${options};if(${count}===0)return ${NO_ACTION};const a${stage}=${list}[${count}===1?0:bot.below(${count})];M.picked[${stage}]=a${stage};`;
    });
    const can = `can${action}_0(${known.slice(0, declared.context.length + 1)})===${LEGAL}`;
    return {
      action,
      can,
      counts: !declared.passes,
      stages: stages.join("\n"),
    };
  });

  const any = entries.flatMap(({ can, counts }) => (counts ? [can] : []));
  out.functions.push(`function ${names.any}(d,${context}){return ${any.join("||") || "false"};}`);

  const [only] = entries;
  const listing = entries.map(
    ({ action, can, counts }) =>
      `${counts ? "" : `if(n===0)return ${NO_ACTION};`}if(${can}){menu[n++]=${action};${countOffer(action)}}`,
  );
  const body =
    entries.length === 1 && only?.stages
      ? `${only.stages}${countOffer(only.action)}return ${only.action};`
      : `let n=0;${listing.join("\n")}if(n===0)return ${NO_ACTION};
switch(menu[n===1?0:bot.below(n)]){${entries.map(({ action, stages }) => `case ${action}:{${stages}return ${action};}`).join("\n")}}`;
  out.functions.push(`function ${names.pick}(d,${context},bot){let t;${body}}`);
  out.places.set(names.any, turn.at).set(names.pick, turn.at);
}

function generateAction(out: Output, index: number, action: Action): void {
  const { context, parameters } = action;

  function begin(name: string, stage: number): [Writer, string[]] {
    const w = new Writer(out, name, action.at, action.name);
    return [w, [...context, ...parameters.slice(0, stage).map(({ item }) => item)].map((local) => w.parameter(local))];
  }

  for (const [stage, selector] of parameters.entries()) {
    const listType = { kind: "list", item: selector.item.type } as const;
    const unique = (code: string): string => (hasNoRepeats(selector) ? code : `L.distinct(${code})`);
    const rest = (known: readonly string[], item: string): string => `can${index}_${stage + 1}(d,${known},${item})`;

    const [can, knownToCan] = begin(`can${index}_${stage}`, stage);
    const tryEach = (among: Selector): void =>
      eachPassing(can, among, (item) => {
        const answer = can.copy(rest(knownToCan, item), INT);
        can.if(`${answer}!==${stage + 1}`, () => can.leave(answer));
      });
    if (selector.list.kind === "probe" && selector.list.form === "reach") {
      const nearest = { id: -1, name: "", type: listType };
      can.set(can.declare(nearest), probe(can, selector.list, "nearest"));
      tryEach({ ...selector, list: { kind: "local", ...nearest, at: selector.list.at } });
    }
    tryEach(selector);
    can.leave(int(stage));
    can.finish();

    const [open, knownToOpen] = begin(`open${index}_${stage}`, stage);
    const inPlace = gathers(out, selector);
    const options = inPlace ? open.copy("0", INT) : open.copy("[]", listType);
    eachSelected(open, selector, true, (item, loop) => {
      const answer = open.copy(rest(knownToOpen, item), INT);
      open.if(`${answer}===${LEGAL}`, () =>
        open.do(inPlace ? `gathered[${options}++]=${item}` : `${options}.push(${item})`),
      );
      open.if(`${answer}<=${stage}`, () => open.jump("break", loop));
    });
    // Of cards that are picked blind, each copy is as likely as another.
    open.leave(isAnothersSecret(out.weave, selector.list, pickersOf(out, action)) ? options : unique(options));
    open.finish();

    if (!out.variant.pauses) continue;
    const [list] = begin(`list${index}_${stage}`, stage);
    list.leave(unique(selected(list, selector)));
    list.finish();

    if (!out.picks[index]?.[stage]?.hasSecretOptions) continue;
    // `Knowledge` runs these two to learn which secrets the list reads, and which the test of one item does.
    const [listed] = begin(`listed${index}_${stage}`, stage);
    listed.leave(value(listed, selector.list));
    listed.finish();
    if (!selector.where) continue;
    const [kept] = begin(`kept${index}_${stage}`, stage + 1);
    kept.leave(value(kept, selector.where));
    kept.finish();
  }

  const [can, known] = begin(`can${index}_${parameters.length}`, parameters.length);
  requirements(can, index, known, (restsOn) => can.leave(int(restsOn)));
  can.leave(int(LEGAL));
  can.finish();

  if (!out.variant.pauses) return;
  const [why, given] = begin(`why${index}`, parameters.length);
  requirements(why, index, given, (_, reason) => why.leave(value(why, reason)));
  why.leave("null");
  why.finish();
}

/** `me`, and each parameter of the turn that names the same player. */
function pickersOf({ weave }: Output, { context, turns }: Action): Expression[] {
  const names = turns.flatMap((index) => {
    const turn = itemAt(weave.bundle.rules, index);
    const by = turn.kind === "turn" ? turn.by : null;
    return turn.parameters.flatMap(({ id, name }) => (by?.kind === "local" && by.id === id ? [name] : []));
  });
  return context.filter(({ name }, place) => place === 0 || names.includes(name)).map(reading);
}

/** Where only `pick` asks for the open options, they go into one shared list, and `open` gives how many there are. */
function gathers(out: Output, selector: Selector): boolean {
  return !out.variant.pauses && hasNoRepeats(selector);
}

function hasNoRepeats({ list }: Selector): boolean {
  if (list.kind === "select") return list.value === null && hasNoRepeats(list.selector);
  return (
    ["pieces", "rows", "cells"].includes(list.kind) ||
    (list.kind === "probe" && list.form === "reach") ||
    (list.kind === "operate" && ["range", "neighbors", "around", "block", "arc"].includes(list.operation))
  );
}

function requirements(
  w: Writer,
  index: number,
  known: readonly string[],
  refuse: (restsOn: number, reason: Expression) => void,
): void {
  const { context, parameters, checks } = itemAt(w.out.weave.bundle.actions, index);
  const { forbid, waive } = itemAt(w.out.weave.actions, index);
  const stageOf = new Map(parameters.map(({ item }, stage) => [item.id, stage + 1]));

  function restsOn(expressions: readonly Expression[], changes: readonly Conditional[] = []): number {
    for (const { parameter, local } of changes.flatMap((change) => change.target.bindings)) {
      stageOf.set(local.id, parameter + 1 - context.length);
    }
    const read = present([...expressions, ...changes.map((change) => change.when)]).flatMap((expression) => [
      ...localsIn(expression),
    ]);
    return read.reduce((most, id) => Math.max(most, stageOf.get(id) ?? 0), 0);
  }

  function whenApplies(change: Change & Conditional, write: () => void): void {
    w.if(applies(w, change, known), () => {
      markChange(w, change);
      write();
    });
  }

  for (const check of checks) {
    if (check.kind === "let") {
      statements(w, [check]);
      stageOf.set(check.local.id, restsOn([check.value]));
      continue;
    }
    const waivers = waive.filter((change) => change.requirement === check.name);
    w.labelled("block", (lifted) => {
      for (const waiver of waivers) whenApplies(waiver, () => w.jump("break", lifted));
      w.if(`!${value(w, check.test)}`, () => refuse(restsOn([check.test], waivers), check.reason));
    });
  }
  for (const change of forbid) whenApplies(change, () => refuse(restsOn([], [change]), change.reason));
}
