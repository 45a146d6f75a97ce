/** The operations on piles. Each settles what it needs, which may pause; then moves items; then settles what must stay so. */

import type { Expression, Type } from "../bundle/code";
import { BOOL, INT, itemType } from "../bundle/types";
import { EVERYONE, slotOf } from "../link/layout";
import type { Pile } from "../link/piles";
import { CHOOSES, isPileRead, type PileRead, ROLLS } from "../link/summary";
import { damaged, itemAt } from "../problem";
import { checkReady, held, value } from "./expressions";
import { int, type Output } from "./output";
import { readSlot } from "./slots";
import type { Writer } from "./writer";

type Operate = Extract<Expression, { kind: "operate" }>;

const ALL = "Infinity";

export function pileOperation(w: Writer, expression: Operate): string {
  const { operation, operands, at } = expression;
  const first = itemAt(operands, 0);
  if (operation === "pile") return `[${parts(w, first)}]`;
  if (operation === "pileSize") return `${itemsOf(w, first)}.length`;
  if (operation === "show") return showValue(w, expression);
  if (isPileRead(expression)) return read(w, expression);

  const [pile = "", a = "null", b = "null", c = ""] = held(w, operands);
  const site = siteOf(w, expression);
  const settle = settler(w, expression, site);
  switch (operation) {
    case "shuffle":
      settle("contents", pile);
      w.do(`M.piles.shuffle(${site},${pile},null)`);
      break;
    case "deal":
      deal(w, expression, site, pile, a, b);
      return "undefined";
    case "putOn":
    case "putUnder":
      if (operands[2]) settle("contents", b);
      w.do(`M.piles.put(${site},${pile},${a},${b},${operation === "putUnder"})`);
      if (operands[2]) settle("restore", b);
      break;
    case "pileAdd":
      w.do(`M.piles.add(${site},${pile},${a})`);
      break;
    case "pileSet":
      settle("contents", pile);
      w.do(`M.piles.set(${site},${pile},${a})`);
      break;
    case "pileTake":
      settle("contents", pile);
      w.do(`M.piles.take(${site},${pile},${a})`);
      break;
    case "pileDraw": {
      settle("contents", pile);
      if (w.out.secrecy) w.do(`M.piles.reads(${pile},null)`);
      if (w.tracking?.secrecy.isPublished(expression)) w.tracking.settle();
      const place = w.invoke(ROLLS, INT, at, [], () => `M.piles.stretches.lot(${site},M.piles.items(${pile}))`);
      const drawn = w.copy(`M.piles.take(${site},${pile},M.piles.items(${pile})[${place}])`, expression.type);
      settle("restore", pile);
      return drawn;
    }
    case "showPile":
      settle("top", pile, a, `M.piles.log.audienceOf(${b})`);
      w.do(`M.piles.show(${site},${pile},${a},${b})`);
      return "undefined";
    case "arrange": {
      const type: Type = { kind: "list", item: holds(first) };
      settle("top", pile, a, `M.piles.log.audienceOf(${b})`);
      const items = w.copy(`M.piles.show(${site},${pile},${a},${b})`, type);
      const asking = w.out.site(at, { form: "arrange", type, types: [type] });
      if (w.out.secrecy) w.do(`O.reads(M.piles.audience(${pile}),${pile}[1])`);
      const order = w.invoke(
        CHOOSES,
        type,
        at,
        [],
        () => `M.choose(${asking},${b},${c},${items},undefined,undefined,${EVERYONE})`,
      );
      w.do(`M.piles.rearrange(${site},${pile},${order},${b})`);
      return "undefined";
    }
    default:
      throw damaged();
  }
  settle("restore", pile);
  return "undefined";
}

export function pileSites(out: Output): Map<Pile, number> {
  const { states, fields } = out.weave.bundle;
  const piles = [...states, ...fields].filter(({ pile }) => pile);
  return new Map(piles.map((pile) => [pile, Number(out.site(pile.at, { type: itemType(pile.type) }))]));
}

function holds({ type }: Expression): Type {
  if (type.kind !== "pile") throw damaged();
  return type.holds;
}

/** The site of the lots that settle a pile. */
function siteOf(w: Writer, { operands, at }: Operate): string {
  return w.out.site(at, { type: holds(itemAt(operands, 0)) });
}

type Settle = (what: "top" | "contents" | "restore", ...values: readonly string[]) => void;

function settler(w: Writer, { at }: Operate, site: string): Settle {
  return (what, ...values) => {
    w.invoke(ROLLS, BOOL, at, [], () => `M.piles.stretches.${what}(${site},${values})`);
    // The call is made again to resume, and a frame keeps only what is read after it.
    if (w.out.variant.pauses) w.do(`void[${values}]`);
  };
}

/** The index of a state or a field, and code for its piece. */
function parts(w: Writer, declared: Expression): readonly [string, string] {
  if (declared.kind === "field") return [int(declared.field), value(w, declared.of)];
  if (declared.kind !== "state") throw damaged();
  checkReady(w, declared);
  return [int(declared.state), "null"];
}

function itemsOf(w: Writer, pile: Expression): string {
  if (pile.kind !== "operate") return `M.piles.items(${value(w, pile)})`;
  const [index, piece] = parts(w, itemAt(pile.operands, 0));
  const { states, fields } = w.out.layout;
  const isState = pile.operands[0]?.kind === "state";
  return readSlot(slotOf(isState ? states : fields, Number(index)), isState ? null : piece);
}

function read(w: Writer, expression: PileRead): string {
  const { operation, operands } = expression;
  const draws = w.out.settling.draws(expression);
  if (!draws && !w.out.secrecy && operation !== "pileTop") return itemsOf(w, itemAt(operands, 0));
  const [pile = "", count = ALL] = held(w, operands);
  if (draws) {
    const settle = settler(w, expression, siteOf(w, expression));
    operation === "pileContents" ? settle("contents", pile) : settle("top", pile, count);
  }
  if (w.out.secrecy) w.do(`M.piles.reads(${pile},${operation === "pileContents" ? "null" : count})`);
  return `M.piles.items(${pile})${operation === "pileTop" ? `.slice(0,Math.max(0,${count}))` : ""}`;
}

/** Deals round by round, since the pile may run out and be refilled on the way. */
function deal(w: Writer, expression: Operate, site: string, from: string, to: string, count: string): void {
  const settle = settler(w, expression, site);
  const left = w.copy(count, INT);
  w.labelled("loop", (label) => {
    w.if(`${left}<1`, () => w.jump("break", label));
    const other = w.copy(`M.piles.refill(${from})`, { kind: "optional", inner: itemAt(expression.operands, 0).type });
    w.if(`${other}!==null`, () => {
      settle("contents", other);
      w.do(`M.piles.shuffle(${site},${from},${other})`);
      settle("restore", from);
    });
    const batch = w.copy(`M.piles.batch(${to},${left})`, INT);
    settle("top", from, w.copy(`M.piles.toSettle(${from},${to},${batch})`, INT), `M.piles.audience(${to})`);
    const moved = w.copy(`M.piles.deal(${site},${from},${to},${batch})`, INT);
    w.if(`${moved}===0`, () => w.jump("break", label));
    w.set(left, `${left}-${moved}`);
    settle("restore", from);
    settle("restore", to);
  });
}

/** A field's piece is worked out once. */
function showValue(w: Writer, { operands, at }: Operate): string {
  const [shown, player] = [itemAt(operands, 0), operands[1]];
  const holder = shown.kind === "field" ? w.keep(value(w, shown.of), shown.of.type) : "null";
  const code = shown.kind === "field" ? readSlot(slotOf(w.out.layout.fields, shown.field), holder) : value(w, shown);
  const seen = w.keep(code, shown.type);
  const index = shown.kind === "field" ? shown.field : shown.kind === "state" ? shown.state : null;
  const variable = index === null ? "null" : `[${int(index)},${holder}]`;
  const site = w.out.site(at, { type: shown.type });
  w.do(`M.piles.log.showsValue(${site},${seen},${player ? value(w, player) : "null"},${variable})`);
  return "undefined";
}
