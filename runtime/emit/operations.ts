import { CELL_KIND } from "../bundle/bundle";
import { type Expression, MEASURINGS, type Operation, PILE_OPERATIONS, type Span, type Type } from "../bundle/code";
import { INT, isSimple, itemType, ROLL, required } from "../bundle/types";
import { diceRerolledByFace } from "../link/faces";
import { CELL, HEADER, NO_WORD, PIECE, slotOf } from "../link/layout";
import { isAbsent } from "../link/seating";
import { ENDS_GAME, ROLLS } from "../link/summary";
import { damaged, itemAt } from "../problem";
import { held, operands, value } from "./expressions";
import { int } from "./output";
import { pileOperation } from "./piles";
import { leaders } from "./scores";
import { fused } from "./selectors";
import { rawSlot } from "./slots";
import type { Writer } from "./writer";

type Operate = Extract<Expression, { kind: "operate" }>;

/** `site` numbers the operation's place, for one that can fail. */
type Template = (a: string, b: string, site: () => string) => string;

const library =
  (name: string): Template =>
  (a, b, site) =>
    `L.${name}(${b ? `${a},${b}` : a},${site()})`;
const keeping =
  (mode: string): Template =>
  (a, b) =>
    `L.sorting(${a}).filter({mode:"${mode}",count:${b}})`;
const whole = (code: string, site: string): string => `((t=${code})===(t|0)?t|0:L.overflow(${site}))`;
const optionalWord = (offset: number): string => `((t=S[${offset}])<0?null:t)`;

/** The operations that only look at their operands. */
const TEMPLATES: Partial<Record<Operation, Template>> = {
  add: (a, b, site) => whole(`${a}+${b}`, site()),
  subtract: (a, b, site) => whole(`${a}-${b}`, site()),
  multiply: (a, b, site) => whole(`${a}*${b}`, site()),
  negate: (a, _, site) => whole(`0-${a}`, site()),
  abs: (a, _, site) => whole(`Math.abs(${a})`, site()),
  divide: library("divide"),
  remainder: library("remainder"),
  divideUp: library("divideUp"),
  not: (a) => `(!${a})`,
  joinText: library("joinText"),
  range: library("range"),
  concat: library("concat"),
  has: library("has"),
  startingWith: library("startingWith"),
  without: library("without"),
  count: (a) => `${a}.length`,
  exists: (a) => `(${a}.length>0)`,
  first: (a) => `(${a}[0]??null)`,
  any: (a, _, site) => `L.has(${a},true,${site()})`,
  all: (a, _, site) => `(!L.has(${a},false,${site()}))`,
  sum: library("sum"),
  min: library("min"),
  max: library("max"),
  largestSet: library("largestSet"),
  longestRun: library("longestRun"),
  nthHighest: library("nthHighest"),
  pairsWon: library("pairsWon"),
  times: library("times"),
  pool: library("pool"),
  modify: library("modify"),
  sides: library("sides"),
  total: (a, _, site) => whole(`L.read(${a}).total()`, site()),
  highest: (a) => `L.read(${a}).highest()`,
  lowest: (a) => `L.read(${a}).lowest()`,
  faces: (a) => `L.sorting(${a}).faces()`,
  dice: (a) => `${a}.dice()`,
  countFaces: library("countFaces"),
  only: library("only"),
  keepHighest: keeping("kh"),
  keepLowest: keeping("kl"),
  dropHighest: keeping("dh"),
  dropLowest: keeping("dl"),
  dieValue: (a) => `${a}.value`,
  dieOf: library("dieOf"),
  cellX: (a) => `S[${a}+${CELL.x}]`,
  cellY: (a) => `S[${a}+${CELL.y}]`,
  boardOf: (a) => `S[${a}+${CELL.board}]`,
  covered: (a) => `M.pieces.covered(${a})`,
  linkBetween: (a, b) => `P.linkBetween(${a},${b})`,
  removed: (a) => `(S[${a}+${PIECE.seenBy}]<0)`,
  revealed: (a) => `M.pieces.revealed(${a})`,
  fail: library("fail"),
  winner: () => optionalWord(HEADER.winner),
  onTurn: () => optionalWord(HEADER.onTurn),
  over: () => `(S[${HEADER.over}]===1)`,
  unwrap: (a, _, site) => `(${a}??L.isNone(${site()}))`,
};

export const COMPARISONS: Partial<Record<Operation, string>> = { less: "<", atMost: "<=", greater: ">", atLeast: ">=" };

export function checkedInt(w: Writer, code: string, at: Span): string {
  return whole(code, w.out.site(at));
}

export function equality(a: string, aType: Type, b: string, bType: Type): string {
  return (isSimple(aType) && isSimple(bType)) || a === "null" || b === "null" ? `(${a}===${b})` : `L.equal(${a},${b})`;
}

export function ordering(a: string, operator: string, b: string, type: Type): string {
  return ["int", "row", "piece"].includes(type.kind) ? `(${a}${operator}${b})` : `(L.compare(${a},${b})${operator}0)`;
}

export function operate(w: Writer, expression: Operate): string {
  const { operation, type, at } = expression;
  const [first, second] = expression.operands;
  if (PILE_OPERATIONS.some((name) => name === operation)) return pileOperation(w, expression);
  const searched = w.out.secrecy?.readsSecret(expression);
  if (searched) w.do(`O.readsEach(${int(searched.index)})`);
  if (first?.kind === "select" && !second) {
    const loop = fused(w, operation, first, type);
    if (loop !== null) return loop;
  }
  if (first && second && (operation === "equal" || operation === "unequal")) {
    const same =
      absentEquality(w, first, second) ?? storedEquality(w, first, second) ?? plainEquality(w, first, second);
    return operation === "equal" ? same : `(!${same})`;
  }
  if (operation === "total" && first?.kind === "operate" && first.operation === "roll")
    return throwDice(w, first, "total", INT);
  if (
    (operation === "min" || operation === "max") &&
    first?.kind === "list" &&
    first.items.length > 0 &&
    type.kind === "int"
  ) {
    return `Math.${operation}(${operands(w, first.items)})`;
  }
  const measuring = MEASURINGS.find((name) => name === operation);
  if (measuring) return `G.${measuring}(${w.out.site(at)},${operands(w, expression.operands)})`;
  const aboutPlace = first && second ? withoutList(w, operation, first, second) : null;
  if (aboutPlace !== null) return aboutPlace;
  if (operation === "flaw" && first)
    return `L.flaw(${operands(w, expression.operands)},${w.out.site(at, { type: first.type })})`;
  if (first && w.out.pickedByFace.has(expression)) return `${value(w, first)}.candidates()`;
  if (operation === "onTurn" && w.isExample) w.do("M.driver.example.look()");

  const template = Object.hasOwn(TEMPLATES, operation) ? TEMPLATES[operation] : undefined;
  const comparison = Object.hasOwn(COMPARISONS, operation) ? COMPARISONS[operation] : undefined;
  if (!template && !comparison) return act(w, expression);
  const [a = "", b = ""] = operands(w, expression.operands);
  if (template) return template(a, b, () => w.out.site(at));
  return ordering(
    a,
    `${comparison}`,
    b,
    first?.type.kind === second?.type.kind ? (first?.type ?? INT) : { kind: "never" },
  );
}

/** What is asked of a whole kind or board, without going through its list. Null for anything else. */
function withoutList(w: Writer, operation: Operation, first: Expression, second: Expression): string | null {
  if (first.kind === "pieces" && (operation === "pieceAt" || operation === "piecesAt")) {
    w.out.indexed.add(first.of);
    return `where${int(first.of)}.${operation === "pieceAt" ? "first" : "all"}(${value(w, second)})`;
  }
  if (first.kind === "pieces" && operation === "numbered")
    return `M.pieces.numbered(${w.out.site(second.at)},${int(first.of)},${value(w, second)})`;
  if (first.kind === "cells" && operation === "has")
    return `((t=${value(w, second)})>=first${int(first.board)}&&t<end${int(first.board)})`;
  if (second.kind !== "pieces" || (operation !== "isKind" && operation !== "asKind")) return null;
  const piece = w.hold(value(w, first), first.type);
  const kinds = w.out.layout.kinds.flatMap(({ ancestry }, kind) => (ancestry.includes(second.of) ? [kind] : []));
  const test = `(${kinds.map((kind) => `S[${piece}+${PIECE.kind}]===${kind}`).join("||")})`;
  return operation === "isKind" ? test : `(${test}?${piece}:null)`;
}

/** A player who takes no part in this game can still be compared, and is nobody who does. */
function absentEquality(w: Writer, left: Expression, right: Expression): string | null {
  const [present, ...others] = [left, right].filter((side) => !isAbsent(w.out.weave, side));
  if (others.length > 0) return null;
  if (present) w.do(value(w, present));
  return `${left.kind === "player" && right.kind === "player" && left.player === right.player}`;
}

function plainEquality(w: Writer, left: Expression, right: Expression): string {
  const [a = "", b = ""] = operands(w, [left, right]);
  return equality(a, left.type, b, right.type);
}

/** Compares optional fields as they are stored, which keeps the hottest loops in whole numbers. */
function storedEquality(w: Writer, left: Expression, right: Expression): string | null {
  const stored = (side: Expression): string | null => {
    if (side.kind === "constant" && side.value === null) return `${NO_WORD}`;
    if (side.kind !== "field" || w.traced || w.out.secrecy?.readsSecret(side)) return null;
    const piece = side.of.kind === "operate" && side.of.operation === "unwrap" ? side.of.operands[0] : side.of;
    const slot = slotOf(w.out.layout.fields, side.field);
    return slot.form === "optionalWord" && piece?.kind === "local" ? rawSlot(slot, value(w, side.of)) : null;
  };
  const [a, b] = [stored(left), stored(right)];
  return a !== null && b !== null ? `(${a}===${b})` : null;
}

function throwDice(w: Writer, roll: Operate, method: "roll" | "total", type: Type): string {
  const pool = itemAt(roll.operands, 0);
  const site = w.out.site(roll.at, {
    isTotalled: method === "total" || w.out.isTotalled(roll),
  });
  const thrown = (dice: string): string =>
    w.invoke(ROLLS, type, roll.at, [[dice, pool.type]], ([held]) => `M.${method}(${site},${held})`);
  if (roll.operands.length === 1) return thrown(value(w, pool));
  const [dice = "", seers = ""] = held(w, roll.operands);
  return w.tracking ? w.tracking.showing(seers, () => thrown(dice)) : thrown(dice);
}

function reroll(w: Writer, expression: Operate): string {
  const { at } = expression;
  const [roll, chosen] = [itemAt(expression.operands, 0), itemAt(expression.operands, 1)];
  const dice = diceRerolledByFace(roll, chosen);
  if (dice) w.out.pickedByFace.add(dice);
  // A variable of its own lets odds see whether the rules themselves still hold the first roll.
  const a = w.copy(value(w, roll), ROLL);
  const b = w.hold(value(w, chosen), chosen.type);
  const site = (): string => w.out.site(at, { type: ROLL });
  const pool = [`L.poolToReroll(${a},${b},${site()})`, { kind: "dice" }] as const;
  const fresh = w.invoke(ROLLS, ROLL, at, [pool], ([thrown]) => `M.reroll(${site()},${thrown})`);
  return w.copy(`${a}.rerolled(${b},${fresh})`, ROLL);
}

/** Code for the index of an item drawn from a list that is held. */
export function drawLot(w: Writer, list: string, expression: Expression): string {
  const { at, type } = expression;
  if (w.tracking?.secrecy.isPublished(expression)) w.tracking.settle();
  const site = w.out.site(at, {
    type,
  });
  return w.invoke(ROLLS, INT, at, [], () => `M.lot(${site},${list})`);
}

/** The operations that roll or change something. */
function act(w: Writer, expression: Operate): string {
  const { operation, type, at } = expression;
  if (operation === "roll") return throwDice(w, expression, "roll", ROLL);
  if (operation === "reroll") return reroll(w, expression);
  const [a = "", b = "null"] = held(w, expression.operands);
  const site = (): string => w.out.site(at, { type: expression.operands[0]?.type ?? type });
  switch (operation) {
    case "random":
      return w.copy(`${a}[${drawLot(w, a, expression)}]`, itemType(itemAt(expression.operands, 0).type));
    case "remove":
    case "hide":
    case "reveal": {
      const subject = required(itemAt(expression.operands, 0).type);
      w.out.revealsCells ||= subject.kind === "piece" && subject.of === CELL_KIND;
      w.do(`M.pieces.${operation}(${site()},${a},${b})`);
      return "undefined";
    }
    case "win":
    case "tie":
      w.do(`M.endGame(${site()},${operation === "win" ? a : "[]"})`);
      w.unwind(at, { kind: "nothing" }, ENDS_GAME);
      return "undefined";
    case "lose":
    case "winByScore":
      w.do(`M.endGame(${site()},${operation === "lose" ? "[],true" : leaders(w, at)})`);
      w.unwind(at, { kind: "nothing" }, ENDS_GAME);
      return "undefined";
    default:
      throw damaged();
  }
}
