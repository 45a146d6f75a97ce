/** Moves paused rules to other rules: each by its name and the ordinal of the call that it stands at. */

import type { Type } from "../bundle/code";
import { PLAYER } from "../bundle/types";
import { AUDIENCE, LOG_NUMBER, LOG_TEXT, type Point, type Program } from "../emit/program";
import { WATCH_TOPIC } from "../emit/woven";
import { type Routine, routineName } from "../link/effects";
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
  const asker = innermost && itemAt(next.program.points, innermost.point).asker;
  next.restack({
    frames,
    question: old.question && carryQuestion(next, old.question, asker ?? -1, translate),
  });
}

interface Declared {
  /** What the designer calls it. */
  readonly name: string;
  /** Tells it from every other function, and stays the same when declarations are added before it. */
  readonly key: string;
}

const declaredByProgram = new WeakMap<Program, Map<string, Declared>>();

/** The declaration behind each generated function that is numbered, by the function's name. */
function declarationsOf(program: Program): Map<string, Declared> {
  const known = declaredByProgram.get(program);
  if (known) return known;
  const { rules, actions, fields, boards } = program.weave.bundle;
  const declared = new Map<string, Declared>();
  function add(kind: Exclude<Routine["kind"], "endings">, index: number, name: string, turn: string = ""): void {
    declared.set(routineName({ kind, index }), { name, key: JSON.stringify([kind, name, turn]) });
  }
  for (const [index, { name }] of rules.entries())
    for (const kind of ["rule", "usualRule"] as const) add(kind, index, name);
  for (const [index, { name, passes, turns }] of actions.entries()) {
    // Every turn has a `pass` of its own.
    const turn = passes ? rules[turns[0] ?? -1]?.name : "";
    for (const kind of ["action", "usualAction"] as const) add(kind, index, name, turn);
  }
  for (const [index, { name }] of fields.entries()) add("field", index, name);
  for (const [index, { name }] of boards.entries()) add("legend", index, name);
  declaredByProgram.set(program, declared);
  return declared;
}

function declaredAs(program: Program, routine: string): Declared {
  return declarationsOf(program).get(routine) ?? { name: routine, key: routine };
}

/** The points of a program that stand in the function with that key, at a call of the one with the other. */
function pointsLike(program: Program, routine: string, callee: string): number[] {
  const isLike = (point: Point): boolean =>
    declaredAs(program, point.routine).key === routine && declaredAs(program, point.callee).key === callee;
  return program.points.flatMap((point, index) => (isLike(point) ? [index] : []));
}

function carryFrame(old: Program, next: Program, frame: Frame, translate: Translate): Frame {
  const from = itemAt(old.points, frame.point);
  const [{ key, name }, callee] = [declaredAs(old, from.routine), declaredAs(old, from.callee).key];
  const point = pointsLike(next, key, callee)[pointsLike(old, key, callee).indexOf(frame.point)];
  const misfit = (): Error => fault(`\`${name}\` is running, and has changed too much to go on.`);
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
