/**
 * Generates expressions. Each function adds the steps that must come first, and gives code for the value, which its
 * caller uses exactly once, or holds. That code never rolls, asks or writes: whatever does is a step.
 */

import type { Argument, DiceLiteral, Expression, Type } from "../bundle/code";
import { BOOL, INT, isSimple, itemType, PLAYER, required, TEXT } from "../bundle/types";
import { present } from "../bundle/walk";
import { LIMITS } from "../limits";
import { HEADER, playerAt, slotOf } from "../link/layout";
import { isAnothersSecret } from "../link/secrecy/blind";
import { CHOOSES, summaryOf } from "../link/summary";
import { damaged, itemAt } from "../problem";
import { Die, FUDGE_DIE, Pool, termOf } from "../values/dice";
import { endlessness } from "../values/steps";
import { layOut, probe } from "./boards";
import { drawFrom, spawn } from "./changes-of-state";
import { match } from "./matches";
import { note, noted } from "./notes";
import { operate } from "./operations";
import { int, type Output } from "./output";
import { callRoutine } from "./routines";
import { collect } from "./selectors";
import { readSlot } from "./slots";
import { ALL, SEEN } from "./tracking";
import type { Writer } from "./writer";

type Of<Kind extends Expression["kind"]> = Extract<Expression, { kind: Kind }>;

export function value(w: Writer, expression: Expression): string {
  const { notes } = w.out;
  const plain = (): string => plainValue(w, expression);
  const write = notes ? (): string => noted(w, notes, expression, plain) : plain;
  return w.tracking ? w.tracking.value(expression, write) : write();
}

function plainValue(w: Writer, expression: Expression): string {
  const { out } = w;
  const { bundle, layers } = out.weave;
  const { at, type } = expression;
  const known = literal(out, expression) ?? out.shortcuts?.value(w, expression) ?? null;
  if (known !== null) return known;

  switch (expression.kind) {
    case "constant":
    case "dice":
    case "row":
    case "isOn":
      throw damaged();
    case "player":
      return `L.absent(${out.site(at, { name: itemAt(bundle.players, expression.player).name })})`;
    case "local":
      w.tracking?.reads(expression.id);
      return w.local(expression.id);
    case "current":
      if (!w.around.current) throw damaged();
      return w.around.current();
    case "usual":
      if (!w.around.usual) throw damaged();
      return w.around.usual(expression);
    case "state":
      checkReady(w, expression);
      if (itemAt(bundle.states, expression.state).secret) readsSecret(w, expression.state, null);
      return readSlot(slotOf(out.layout.states, expression.state), null);
    case "setting":
      return (
        literal(out, out.weave.settings[expression.setting] ?? expression) ??
        `fixed(${int(expression.setting)},${out.site(at)})`
      );
    case "field": {
      let piece = value(w, expression.of);
      if (out.secrecy && itemAt(bundle.fields, expression.field).secret) {
        piece = w.hold(piece, expression.of.type);
        readsSecret(w, expression.field, piece);
      }
      return readSlot(slotOf(out.layout.fields, expression.field), piece);
    }
    case "column":
      return `fixed(${itemAt(itemAt(out.columnStarts, expression.table), expression.column)}+${value(w, expression.of)},${out.site(at)})`;
    case "index": {
      const site = out.site(at, { type: expression.index.type });
      return `L.${expression.of.type.kind === "map" ? "entry" : "item"}(${operands(w, [expression.of, expression.index])},${site})`;
    }
    case "pieces":
      return `V[${int(expression.of)}]`;
    case "rows":
      return out.constant(layers.order(itemAt(bundle.tables, expression.table).rows).sort((a, b) => a - b));
    case "cells":
      return `cells${int(expression.board)}`;
    case "board":
      return `board${int(expression.board)}`;
    case "layOut":
      return layOut(w, expression);
    case "probe":
      return probe(w, expression);
    case "cellAt":
      return `at${int(expression.board)}(${operands(w, [expression.x, expression.y])})`;
    case "list":
      return weighed(w, `[${operands(w, expression.items)}]`, expression);
    case "map":
      return weighed(w, map(w, expression), expression);
    case "text":
      return `L.text(${textParts(w, expression)})`;
    case "select":
      return expression.value ? weighed(w, collect(w, expression), expression) : collect(w, expression);
    case "operate":
      return expression.operation === "concat"
        ? weighed(w, operate(w, expression), expression)
        : operate(w, expression);
    case "and":
    case "or":
    case "orElse":
      return shortCircuit(w, expression);
    case "if":
      return branch(
        w,
        value(w, expression.test),
        type,
        () => value(w, expression.ifTrue),
        () => value(w, expression.ifFalse),
      );
    case "chain": {
      const subject = value(w, expression.subject);
      const local = w.declare(expression.local);
      w.set(local, subject);
      note(w, { kind: "subject", id: expression.local.id, given: expression.subject });
      return branch(
        w,
        `${local}===null`,
        type,
        () => "null",
        () => value(w, expression.rest),
      );
    }
    case "match": {
      const result = w.variable(type);
      match(w, expression, (body) => w.set(result, value(w, body)));
      return result;
    }
    case "call":
      return call(w, expression);
    case "spawn":
      return spawn(w, expression);
    case "draw":
      return drawFrom(w, expression);
    case "choice":
      return choice(w, expression);
  }
}

/** Lists can share their items, so a few short lines could make one that nothing can walk through. */
export function weighed(w: Writer, list: string, { type, at }: Pick<Expression, "type" | "at">): string {
  const item = required(itemType(type));
  return isSimple(item) && item.kind !== "text" ? list : `L.nested(${list},${w.out.site(at)})`;
}

/** Code for a value that is known while linking, or null. */
export function literal(out: Output, expression: Expression): string | null {
  switch (expression.kind) {
    case "constant": {
      const given = expression.value;
      if (typeof given === "number") return int(given);
      return typeof given === "string" ? out.constant(given) : given === null ? "null" : given ? "true" : "false";
    }
    case "text":
      return expression.parts.every((part) => typeof part === "string")
        ? out.constant(expression.parts.join(""))
        : null;
    case "dice":
      return out.constant(poolOf(out, expression.dice));
    case "row":
      return int(expression.row);
    case "player": {
      const seat = out.layout.players.indexOf(expression.player);
      return seat < 0 ? null : int(playerAt(out.layout, seat));
    }
    case "isOn":
      return `${out.weave.layers.isOn(expression.group)}`;
    default:
      return null;
  }
}

/** Evaluates several values from left to right: those before one that needs steps are evaluated before those steps. */
export function operands(w: Writer, expressions: readonly Expression[]): string[] {
  const [first, second] = expressions;
  if (first && second && isCurrent(first)) {
    // `hand += draw(hand)` adds to the hand as the draw leaves it.
    const right = w.hold(value(w, second), second.type);
    return [value(w, first), right];
  }
  const codes: string[] = [];
  let settled = 0;
  for (const expression of expressions) {
    const [steps, code] = w.aside(() => value(w, expression));
    for (; steps.length > 0 && settled < codes.length; settled++) {
      codes[settled] = w.keep(itemAt(codes, settled), itemAt(expressions, settled).type);
    }
    w.add(steps);
    codes.push(code);
  }
  return codes;
}

function isCurrent(expression: Expression): boolean {
  const isUnwrapped = expression.kind === "operate" && expression.operation === "unwrap";
  return isUnwrapped ? expression.operands.some(isCurrent) : expression.kind === "current";
}

/** Evaluates the operands and holds each, so that they are safe to use in any order. */
export function held(w: Writer, expressions: readonly Expression[]): string[] {
  return operands(w, expressions).map((code, index) => w.hold(code, itemAt(expressions, index).type));
}

/** A value that is only looked at, many times over: the rules that it calls stay out of the log. */
export function quietly(w: Writer, expression: Expression): string {
  if (!w.traced || summaryOf(expression).calls.length === 0) return value(w, expression);
  w.do("T.quiet++");
  const result = w.hold(value(w, expression), expression.type);
  w.do("T.quiet--");
  return result;
}

export function checkReady(w: Writer, { state, at }: Pick<Of<"state">, "state" | "at">): void {
  if (!w.checksReady) return;
  const { bundle, layers } = w.out.weave;
  const site = w.out.site(at, { name: itemAt(bundle.states, state).name });
  w.do(`if(S[${HEADER.statesReady}]<=${layers.order(bundle.states).indexOf(state)})L.tooEarly(${site})`);
}

/** The arguments that `L.text` takes: a site and the parts. They are evaluated even where the text is never made. */
export function textParts(w: Writer, text: Expression, evaluate: typeof operands = operands): string {
  const parts = text.kind === "text" ? text.parts : [text];
  const codes = evaluate(
    w,
    parts.filter((part) => typeof part !== "string"),
  );
  const site = w.out.site(text.at, { types: parts.map((part) => (typeof part === "string" ? TEXT : part.type)) });
  return `${site},[${parts.map((part) => (typeof part === "string" ? w.out.constant(part) : codes.shift()))}]`;
}

/** Tells `Knowledge` that a secret field, or with no piece a secret state, is read. */
export function readsSecret(w: Writer, index: number, piece: string | null): void {
  if (w.out.secrecy) w.do(`O.readsVariable(${int(index)},${piece})`);
}

function call(w: Writer, expression: Of<"call">): string {
  const { rule, arguments: given, type, at } = expression;
  const routine = { kind: "rule", index: rule } as const;
  const tracking = w.tracking?.secrecy.follows(routine) ? w.tracking : null;
  const { parameters } = itemAt(w.out.weave.bundle.rules, rule);
  tracking?.setApart(given.map((argument) => argument.value));
  const values = inParameterOrder(w, given);
  const hidden = given.filter(({ index }) => tracking?.secrecy.isTaintedVariable(itemAt(parameters, index).id));
  tracking?.handOver(
    routine,
    expression,
    hidden.map((argument) => [argument.index, tracking.operandAudience(argument.value)]),
  );
  return callRoutine(w, routine, type, at, values);
}

function inParameterOrder(w: Writer, given: readonly Argument[]): (readonly [string, Type])[] {
  const inOrder = given.every((argument, position) => argument.index === position);
  const codes = (inOrder ? operands : held)(
    w,
    given.map((argument) => argument.value),
  );
  return given
    .map((argument, position) => ({ argument, code: itemAt(codes, position) }))
    .sort((a, b) => a.argument.index - b.argument.index)
    .map(({ argument, code }) => [code, argument.value.type]);
}

function branch(w: Writer, test: string, type: Type, ifTrue: () => string, ifFalse: () => string): string {
  const [[trueSteps, trueCode], [falseSteps, falseCode]] = [w.aside(ifTrue), w.aside(ifFalse)];
  if (trueSteps.length + falseSteps.length === 0) return `(${test}?${trueCode}:${falseCode})`;
  const result = w.variable(type);
  w.if(
    test,
    () => w.add([...trueSteps, { kind: "set", target: result, code: trueCode }]),
    () => w.add([...falseSteps, { kind: "set", target: result, code: falseCode }]),
  );
  return result;
}

function shortCircuit(w: Writer, { kind, left, right, type }: Of<"and" | "or" | "orElse">): string {
  const first = value(w, left);
  const [steps, second] = w.aside(() => value(w, right));
  if (steps.length === 0) return `(${first}${{ and: "&&", or: "||", orElse: "??" }[kind]}${second})`;
  const result = w.copy(first, kind === "orElse" ? type : BOOL);
  const goesOn = { and: result, or: `!${result}`, orElse: `${result}===null` }[kind];
  w.if(goesOn, () => w.add([...steps, { kind: "set", target: result, code: second }]));
  return result;
}

function map(w: Writer, { table, entries, rest }: Of<"map">): string {
  const codes = held(w, present([...entries.map((entry) => entry.value), rest]));
  const filler = rest ? itemAt(codes, entries.length) : "undefined";
  const { bundle, layers } = w.out.weave;
  const cells = itemAt(bundle.tables, table).rows.map((row, index) =>
    layers.isOn(row.group) ? (codes[entries.findIndex((entry) => entry.index === index)] ?? filler) : "undefined",
  );
  return `[${cells}]`;
}

function choice(w: Writer, expression: Of<"choice">): string {
  const { form, player, prompt, options, amount, usually, type, at } = expression;
  const { tracking } = w;
  tracking?.setApart([player, options, usually]);
  const who = w.keep(value(w, player), PLAYER);
  const parts = textParts(w, prompt, held);
  const asked = w.out.variant.pauses ? w.keep(`L.text(${parts})`, TEXT) : "undefined";
  const written = present(form === "share" ? [amount, options, usually] : [options, amount, usually]);
  const codes = held(w, written);
  const rest = [options, amount, usually].map((given) => (given ? codes[written.indexOf(given)] : "undefined"));
  const keepsCopies = options !== null && isAnothersSecret(w.out.weave, options, [player]);
  const site = w.out.site(at, { keepsCopies, form, type, types: [options?.type ?? INT] });
  const listed = tracking?.operandAudience(options) ?? ALL;
  if (listed !== ALL && !tracking?.secrecy.isPublished(expression)) w.do(`${SEEN}&=${listed}`);
  const faces = options && tracking?.secrecy.carriesSecret(options) ? listed : ALL;
  return w.invoke(CHOOSES, type, at, [], () => `M.choose(${site},${who},${asked},${rest},${faces})`);
}

function poolOf(out: Output, { count, sides, steps }: DiceLiteral): Pool {
  const declared = typeof sides === "object" ? itemAt(out.weave.bundle.dice, sides.die) : null;
  const die = declared
    ? Die.withFaces(declared.name, declared.faces)
    : typeof sides === "number"
      ? Die.numbered(sides)
      : FUDGE_DIE;
  if (!(die.sides >= 1 && die.sides <= LIMITS.dieSides && count <= LIMITS.poolSize)) throw damaged();
  const term = termOf(die, count, steps);
  if (steps.length > 0 && endlessness(term.stages, die.allFaces())) throw damaged();
  return new Pool([term], 0);
}
