/** Moves paused rules to other rules: each by its name and the ordinal of the call that it stands at. */

import type { Type } from "../bundle/code";
import { PLAYER } from "../bundle/types";
import { AUDIENCE, LOG_NUMBER, LOG_TEXT, type Point, type Program } from "../emit/program";
import { WATCH_TOPIC } from "../emit/woven";
import { EVERYONE } from "../link/layout";
import { makeChoice } from "../machine/choices";
import type { Machine } from "../machine/machine";
import type { Frame, Question } from "../machine/position";
import { fault, itemAt } from "../problem";
import { asNumber, type Value } from "../values/value";
import type { Translate } from "./carry-over";

export function carryStack(old: Machine, next: Machine, translate: Translate): void {
  const frames = old.frames.map((frame) => carryFrame(old.program, next.program, frame, translate));
  for (const { point, slots } of frames.toReversed()) {
    const { routine } = itemAt(next.program.points, point);
    if (routine === "setup") throw fault("The setup is still under way.");
    const watch = next.layout.watches.get(routine);
    if (watch) next.write(watch.running, null, true);
    const audiences = slots.filter((_, slot) => itemAt(next.program.points, point).types[slot] === AUDIENCE);
    if (watch)
      next.write(
        watch.audience,
        null,
        audiences.reduce((a: number, b) => a & asNumber(b), -1),
      );
    for (const [index, slot] of watch?.parameters.entries() ?? []) next.write(slot, null, slots[index]);
  }
  const [innermost] = frames;
  const call = innermost && itemAt(next.program.points, innermost.point).call;
  next.restack({
    frames,
    question: old.question && carryQuestion(next, old.question, Number(call?.split("(")[1]), translate),
  });
}

/** A generated function's name, with the name of its declaration in place of a number. */
function nameOf({ weave: { bundle } }: Program, routine: string): string {
  const [, kind = routine, digits] = /^(rule|usualRule|action|usualAction|field|legend)(\d+)/.exec(routine) ?? [];
  if (digits === undefined) return routine.replace(/\(.*/, "");
  const list =
    { field: bundle.fields, legend: bundle.boards, action: bundle.actions, usualAction: bundle.actions }[kind] ??
    bundle.rules;
  const declaration = list[Number(digits)];
  const turn =
    declaration && "passes" in declaration && declaration.passes ? bundle.rules[declaration.turns[0] ?? -1]?.name : "";
  return `${kind} ${declaration?.name} ${turn}`;
}

/** The points of a program that stand in a like function, at a like call. */
function pointsLike(program: Program, routine: string, call: string): number[] {
  const isLike = (point: Point): boolean =>
    nameOf(program, point.routine) === routine && nameOf(program, point.call) === call;
  return program.points.flatMap((point, index) => (isLike(point) ? [index] : []));
}

function carryFrame(old: Program, next: Program, frame: Frame, translate: Translate): Frame {
  const from = itemAt(old.points, frame.point);
  const [routine, call] = [nameOf(old, from.routine), nameOf(old, from.call)];
  const point = pointsLike(next, routine, call)[pointsLike(old, routine, call).indexOf(frame.point)];
  const misfit = (): Error =>
    fault(`\`${routine.split(" ")[1] ?? routine}\` is running, and has changed too much to go on.`);
  if (point === undefined) throw misfit();
  const { labels, types } = itemAt(next.points, point);
  const slots = labels.map((label, slot): Value => {
    const type = itemAt(types, slot);
    const place = from.labels.indexOf(label);
    if (label.startsWith(`${WATCH_TOPIC}:`)) return type.kind === "int" ? 0 : undefined;
    if (place < 0 && type === LOG_TEXT) return "";
    // What had no heading has none to leave, and what had no audience was open to all.
    if (place < 0 && (type === LOG_NUMBER || type === AUDIENCE)) return type === AUDIENCE ? -1 : EVERYONE;
    if (place >= 0) return translate(frame.slots[place], itemAt(from.types, place), type);
    // A rule that has just been given an `after` has not yet ended its turn, nor got its result.
    if (label.startsWith(":")) return type.kind === "bool" ? false : undefined;
    throw misfit();
  });
  return { point, slots };
}

/** `number` is the turn, or the site of the roll or choice, under the new rules. */
function carryQuestion(next: Machine, question: Question, number: number, translate: Translate): Question {
  const player = (value: number): number => asNumber(translate(value, PLAYER, PLAYER));
  // It is asked again at once, and so made anew.
  if (question.kind === "action") return { ...question, turn: number, player: player(question.player) };
  const site = next.site(number);
  if (!("prompt" in question)) return { ...question, site };
  if (site.form !== question.site.form) throw fault(`The choice "${question.prompt}" is open, and has changed.`);
  const [from, to]: Type[] = [question.site, site].map(({ types }) => itemAt(types, 0));
  const offered = question.options.filter((option) => option !== null || site.form !== "chooseOrNone");
  const options = from?.kind === "list" && to ? translate(offered, from, to) : undefined;
  const amount = question.kind === "some" ? question.sizes : question.kind === "share" ? question.points : undefined;
  const usually = question.usually === null ? null : translate(question.usually, question.site.type, site.type);
  return makeChoice({ ...question, site, player: player(question.player) }, options, amount, usually);
}
