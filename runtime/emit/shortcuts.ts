/**
 * In a program for exact odds, the places where the driver may take a shortcut. Each is offered to `M.driver.odds`,
 * and the ordinary code stands beside it for when that declines.
 */
import type { Expression, Selector, Statement, Type } from "../bundle/code";
import { INT, itemType } from "../bundle/types";
import { routineName } from "../link/effects";
import { ROLLS } from "../link/summary";
import { PATTERNS } from "../link/uses/holders";
import type { GatheringPlan, OddsPlan } from "../link/uses/plan";
import { itemAt } from "../problem";
import { locate } from "./changes-of-state";
import { held, value } from "./expressions";
import { int } from "./output";
import { ask, ODDS, unopenedPattern } from "./patterns";
import { eachPassing } from "./selectors";
import { statements } from "./statements";
import { valueFunction } from "./value-functions";
import type { Writer } from "./writer";

const ANY_LIST: Type = { kind: "list", item: INT };

/** The ids of stand-ins lie below every id that other code makes up. */
const FIRST_STAND_IN = -1000;

/** The ordinary code is written from a copy of the expression, which the plan doesn't know. */
export class Shortcuts {
  private standIns: number = 0;

  constructor(readonly plan: OddsPlan) {}

  /** Gives the code of the expression's shortcut, or null if it has none. */
  value(w: Writer, code: Expression): string | null {
    const { plan } = this;
    const gathering = plan.gatherings.get(code);
    if (gathering) return this.gather(w, code, gathering);
    if (plan.readers.has(code) && code.kind === "operate" && PATTERNS.includes(code.operation)) {
      const operands = code.operands.map((operand) => this.kept(w, operand));
      return unopenedPattern(w, code, operands, () => value(w, { ...code, operands }));
    }
    if (plan.readers.has(code)) return this.read(w, code);
    if (code.kind === "select" && plan.facePicks.has(code.selector.item)) w.out.pickedByFace.add(code.selector.list);
    const counted = code.kind === "operate" && ["count", "exists"].includes(code.operation) && code.operands[0];
    if (counted && itemType(counted.type).kind === "rolledDie") {
      if (counted.kind === "select" && !plan.facePicks.has(counted.selector.item)) return null;
      return `(${ODDS}.countDice(${value(w, counted)})${code.type.kind === "bool" ? ">0" : ""})`;
    }
    const end = plan.unorderedJoins.get(code);
    if (end !== undefined) return `${ODDS}.unordered(${value(w, { ...code })},${int(end)})`;
    if (code.kind === "operate" && plan.unopenedRolls.has(code)) {
      const operands = code.operands.map((pool) => this.kept(w, pool));
      return this.offer(w, `roll(${w.out.site(code.at)},${held(w, operands)})`, { ...code, operands });
    }
    if (code.kind !== "call" || !plan.solvableCalls.has(code)) return null;
    const given = code.arguments.map((argument) => ({ ...argument, value: this.kept(w, argument.value) }));
    const inOrder = given.toSorted((a, b) => a.index - b.index).map((argument) => value(w, argument.value));
    const name = routineName({ kind: "rule", index: code.rule });
    return this.offer(w, `call(${w.out.site(code.at)},"${name}",[${inOrder}])`, { ...code, arguments: given });
  }

  /** Whether it has written the statement. */
  statement(w: Writer, code: Statement): boolean {
    const gathering = this.plan.gatherings.get(code);
    if (gathering) this.gather(w, code, gathering);
    const list = this.plan.unopenedListOf(code);
    if (list && code.kind === "for") this.loop(w, code, list);
    return gathering !== undefined || list !== null;
  }

  /** Emits a loop that takes each different item of an unopened list as many times as the list turns out to have it. */
  private loop(w: Writer, { selector, body, at }: Extract<Statement, { kind: "for" }>, select: Expression): void {
    const list = w.copy(value(w, select), select.type);
    const items = `(${list}.isUnopened?${list}.distinct():${list})`;
    const [next, left] = [w.copy("0", INT), w.copy("0", INT)];
    const item = w.declare(selector.item);
    w.labelled("loop", (label) => {
      w.spend(at);
      w.if(`${left}===0`, () => {
        w.if(`${next}>=${items}.length`, () => w.jump("break", label));
        w.set(next, `${next}+1`);
        w.set(left, "1");
        w.if(`${list}.isUnopened`, () => {
          w.set(left, ask(w, { type: INT, at }, list, "copies", `${items}[${next}-1]`));
          w.if(`${left}===0`, () => w.jump("continue", label));
        });
      });
      w.set(left, `${left}-1`);
      w.set(item, `${items}[${next}-1]`);
      w.inside({ loop: { label } }, () => statements(w, body));
    });
  }

  /** A selector's list so far, as it is kept across a pause. */
  tidied(list: string, { item }: Selector): string {
    const end = this.plan.unorderedSelectors.get(item);
    return end === undefined ? list : `${ODDS}.unordered(${list},${int(end)})`;
  }

  /** The deck as it is drawn from: pieces that differ in nothing that is read are one. */
  deck(w: Writer, list: string, draw: Expression): string {
    return this.plan.decks.get(draw.at)?.fields ? `${ODDS}.alike(${w.out.site(draw.at)},${list})` : list;
  }

  /** Works a part out now, for both ways to use. */
  private kept(w: Writer, part: Expression): Expression {
    const { type, at } = part;
    const [code, id] = [value(w, part), FIRST_STAND_IN - this.standIns++];
    w.set(w.declare({ id, name: "", type }), code);
    return { kind: "local", id, type, at };
  }

  private answer(w: Writer, type: Type, at: Expression["at"]): string {
    return w.invoke(ROLLS, type, at, [], () => `${ODDS}.answer()`);
  }

  private offer(w: Writer, offer: string, ordinary: Expression): string {
    const result = w.variable(ordinary.type);
    w.if(
      `${ODDS}.${offer}`,
      () => w.set(result, this.answer(w, ordinary.type, ordinary.at)),
      () => w.set(result, value(w, ordinary)),
    );
    return result;
  }

  private gather(w: Writer, code: Expression | Statement, plan: GatheringPlan): string {
    const { rounds, item, into, places, mayStayUnopened, readsState } = plan;
    const type = into?.type ?? ("type" in code ? code.type : ANY_LIST);
    const low = rounds.low && this.kept(w, rounds.low);
    const high = this.kept(w, rounds.high);
    const times = low ? `${value(w, high)}-${value(w, low)}+1` : value(w, high);
    const ordinary = (): string => {
      if (code.kind === "repeat") statements(w, [{ ...code, times: high }]);
      if (!low || (code.kind !== "for" && code.kind !== "select")) return "undefined";
      const range: Expression = {
        kind: "operate",
        operation: "range",
        operands: [low, high],
        type: ANY_LIST,
        at: high.at,
      };
      const selector = { ...code.selector, list: range };
      if (code.kind === "select") return value(w, { ...code, selector });
      statements(w, [{ ...code, selector }]);
      return "undefined";
    };
    const list = into && locate(w, into);
    const deck = item.kind === "draw" ? locate(w, item.from) : null;
    const cards = deck && w.copy(this.deck(w, deck.read(), item), type);
    const name = `item${this.standIns++}`;
    const passed = cards ? [cards] : valueFunction(w.out, name, item, w);
    const site = w.out.site(item.at, { types: passed.map((variable) => w.typeOf(variable)) });
    const shared = `${site},${times},${places},${mayStayUnopened},${list?.read() ?? "[]"}`;
    const test = cards ? `draws(${shared},${cards})` : `repeats(${shared},"${name}",[${passed}],${readsState})`;
    const result = w.variable(type);
    w.if(
      `${ODDS}.${test}`,
      () => {
        w.set(result, this.answer(w, type, item.at));
        deck?.write(`${ODDS}.rest(${site},${cards},${result})`);
        list?.write(`${ODDS}.joined(${list.read()},${result})`);
      },
      () => w.set(result, ordinary()),
    );
    return result;
  }

  /** A question about a list or a roll, or a list that is made from one. */
  private read(w: Writer, code: Expression): string {
    const { type } = code;
    const isView = (part: Expression): boolean => this.plan.readers.get(part) === false;
    const views = isView(code) ? [code] : [];
    let base = sourceOf(code);
    for (; isView(base); base = sourceOf(base)) views.unshift(base);
    const source = this.kept(w, base);
    const whole = value(w, source);
    const result = w.variable(type);
    w.if(
      `${whole}.isUnopened`,
      () => {
        const view = views.reduce((from, each) => w.copy(this.view(w, each, from), each.type), whole);
        if (isView(code)) return w.set(result, view);
        const [operation, other] =
          code.kind === "operate" ? [code.operation, code.operands[1]] : ["index", code.kind === "index" && code.index];
        const cap = this.plan.capOf(code);
        const asked = `${other ? value(w, other) : "null"}${cap === null ? "" : `,${int(cap)}`}`;
        w.set(result, ask(w, code, view, operation, asked));
      },
      () => w.set(result, value(w, (isView(code) ? views : [...views, code]).reduce(withSource, source))),
    );
    return result;
  }

  /** Tries a selector on all that the items may be. */
  private view(w: Writer, code: Expression, from: string): string {
    if (code.kind !== "select")
      return `${from}.${code.kind === "operate" && code.operation === "faces" ? "faces" : "dice"}()`;
    const { selector, value: each } = code;
    const { list, where, sortedBy, descending } = selector;
    const local = { id: -1, name: "", type: list.type };
    w.set(w.declare(local), `${from}.items`);
    const taken = w.copy("[]", { kind: "list", item: itemType(code.type) });
    const keys = sortedBy ? w.copy("[]", ANY_LIST) : "null";
    const every = { ...selector, list: { kind: "local", ...local, at: list.at }, where: null } as const;
    eachPassing(w, every, (item) =>
      w.if(
        where ? value(w, where) : "true",
        () => {
          if (sortedBy) w.do(`${keys}.push(${value(w, sortedBy)})`);
          w.do(`${taken}.push(${each ? value(w, each) : item})`);
        },
        () => w.do(`${taken}.push(undefined)`),
      ),
    );
    return `${from}.select(${taken},${keys},${descending})`;
  }
}

function withSource(source: Expression, code: Expression): Expression {
  if (code.kind === "select") return { ...code, selector: { ...code.selector, list: source } };
  if (code.kind === "operate") return { ...code, operands: code.operands.with(0, source) };
  return code.kind === "index" ? { ...code, of: source } : code;
}

function sourceOf(code: Expression): Expression {
  if (code.kind === "select") return code.selector.list;
  return code.kind === "index" ? code.of : itemAt(code.kind === "operate" ? code.operands : [], 0);
}
