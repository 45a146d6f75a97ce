/**
 * Follows lists, rolls and pieces through the code that a question can reach, and notes what is asked of them.
 *
 * Invariant: a value that goes anywhere that this doesn't know about `escapes`, which rules out every shortcut for it.
 * Guarded by tests/properties/shortcuts.test.ts.
 */
import type { Conditional, Target } from "../../bundle/bundle";
import type { Expression, Local, Place, Selector, Span, Statement } from "../../bundle/code";
import { INT, required } from "../../bundle/types";
import { expressionParts, innerStatements, statementParts, visitStatements } from "../../bundle/walk";
import { itemAt } from "../../problem";
import { bodyChanges, type Effects } from "../effects";
import { readsFaceAlone, rollPickedByFace } from "../faces";
import { parametersOf } from "../parameters";
import { ACTS, type Code, summaryOf } from "../summary";
import { actionsOf, changesTo, type Weave } from "../weave";
import {
  BLIND_TO_IDENTITY,
  CONTENTS,
  ESCAPE,
  Holder,
  IDENTITY,
  isFollowed,
  NARROWINGS,
  OF_ROLLS,
  type Owner,
  PATTERNS,
  TALLIES,
  type Use,
} from "./holders";
import { aspectOf, aspectOfItem, cappedIn, commutes, type Gathering, gatheringIn, WHOLE, yardstickIn } from "./shapes";

type Of<Kind extends Expression["kind"]> = Extract<Expression, { kind: Kind }>;
type Subject = Pick<Target, "kind" | "index">;

export class UseGraph {
  readonly rolls = new Map<Of<"operate">, Holder>();
  /** The deck that each `draw` takes from. */
  readonly decks = new Map<Of<"draw">, Holder>();
  /** The lists that grow, each with the item of the gathering that it belongs to, if any. */
  readonly joins = new Map<Expression, readonly [list: Holder, item: Expression | null]>();
  readonly gatherings = new Map<
    Statement | Expression,
    Gathering & { readonly list: Holder; readonly target: Holder | null }
  >();
  /** Each `for` maps to code that stands for its question. */
  readonly loops = new Map<Statement, Expression>();
  /** The lists of dice that are picked by their faces, by the item of their selector. */
  readonly facePicks = new Map<Local, Holder>();
  /** Numbers that are only compared with a constant, by the least from which on they are all the same. */
  readonly caps = new Map<Expression, number>();
  readonly piles: Holder = new Holder();
  /** The places where an item of a shuffled pile may be settled. */
  readonly pileOperations = new Set<Span>();
  readonly calls: Of<"call">[] = [];
  readonly callers = new Map<Owner, Set<Owner>>();
  readonly assignedFields = new Set<number>();

  private readonly variables = new Map<string, Holder>();
  private readonly reached = new Set<string>();
  private readonly waiting: (() => void)[] = [];
  private readonly yardsticks = new Set<Expression>();
  private owner: Owner = "top";
  private result: Holder = new Holder();
  private current: Holder | null = null;

  constructor(
    private readonly weave: Weave,
    private readonly effects: Effects,
    roots: readonly Code[],
  ) {
    const { bundle, layers } = weave;
    this.result.uses.push(ESCAPE);
    for (const code of roots) this.code(code);
    for (const { body } of layers.active(bundle.setups)) this.code(body);
    for (const state of layers.order(bundle.states))
      this.flows(this.value(itemAt(bundle.states, state).value), this.variable(`state ${state}`));
    this.owner = "fixed";
    for (const field of layers.order(bundle.fields)) {
      const { initial, name } = itemAt(bundle.fields, field);
      if (initial) this.flows(this.value(initial.value), this.variable(`field ${field}`));
      if (name === "footprint") this.variable(`field ${field}`).uses.push(ESCAPE);
    }
    for (const { bounds } of [...layers.active(bundle.fields), ...layers.active(bundle.states)])
      for (const bound of [bounds?.low, bounds?.high]) if (bound) this.code(bound);
    for (const { body } of layers.active(bundle.legends)) this.code(body);
    for (const rule of bundle.scores) if (layers.isOn(itemAt(bundle.rules, rule).group)) this.call(rule);
    for (const work of this.waiting) work();
  }

  private call(rule: number): void {
    this.callers.set(rule, (this.callers.get(rule) ?? new Set<Owner>()).add(this.owner));
    this.enter({ kind: "rule", index: rule });
  }

  onlyLooks(code: Expression): boolean {
    return !this.effects.find(code, ACTS, null) && !summaryOf(code).calls.some(({ kind }) => kind === "usual");
  }

  private variable(name: string): Holder {
    const holder = this.variables.get(name) ?? new Holder();
    this.variables.set(name, holder);
    return holder;
  }

  private local({ id }: Pick<Local, "id">): Holder {
    return this.variable(`local ${id}`);
  }

  private flows(
    from: Holder | null,
    to: Holder,
    kind: "same" | "joined" | "item" | "into" | "changed" = "same",
  ): Holder {
    from?.edges.push({ kind, to });
    return to;
  }

  private code(code: Code | null): void {
    if (code && "kind" in code) this.value(code)?.uses.push(ESCAPE);
    else for (const statement of code ?? []) this.statement(statement);
  }

  private once(name: string, owner: Owner, work: () => void): void {
    if (this.reached.has(name)) return;
    this.reached.add(name);
    this.waiting.push(() => {
      this.owner = owner;
      this.result = this.variable(`result ${name}`);
      work();
    });
  }

  private enter(subject: Subject): void {
    const { bundle, layers } = this.weave;
    const { kind, index } = subject;
    const rule = kind === "rule" ? itemAt(bundle.rules, index) : null;
    if (rule && rule.kind !== "rule")
      this.once("endings", "fixed", () => {
        for (const { when, body } of layers.active(bundle.endings)) for (const code of [when, body]) this.code(code);
      });
    this.once(`${kind} ${index}`, rule && rule.kind !== "turn" ? index : "fixed", () => {
      if (!rule) {
        const { parameters, checks, body } = itemAt(bundle.actions, index);
        for (const parameter of parameters) this.selector(parameter)?.uses.push(CONTENTS, IDENTITY);
        for (const check of checks) this.code(check.kind === "let" ? [check] : check.test);
        this.code(body);
      } else if (rule.kind === "turn") {
        this.code(rule.by);
        for (const parameter of rule.parameters) this.local(parameter).uses.push(ESCAPE);
        for (const action of actionsOf(this.weave, index)) this.enter({ kind: "action", index: action });
      } else this.code(rule.body);
      const changes = changesTo(this.weave, subject);
      for (const change of [...bodyChanges(changes), ...changes.forbid, ...changes.waive]) this.bind(change);
      for (const { result, body } of bodyChanges(changes)) {
        if (result) this.flows(this.result, this.local(result));
        this.code(body);
      }
    });
  }

  private bind({ target, within, when }: Conditional): void {
    for (const subject of within ? [target, within] : [target]) {
      for (const { local, parameter } of subject.bindings) {
        const given = this.local(itemAt(parametersOf(this.weave, subject), parameter));
        this.flows(this.flows(given, this.local(local)), given);
      }
    }
    this.code(when);
  }

  private statement(statement: Statement): void {
    if (this.gathering(statement)) return;
    switch (statement.kind) {
      case "let":
        return void this.flows(this.value(statement.value), this.local(statement.local));
      case "assign": {
        const place = this.place(statement.place);
        const outer = this.current;
        this.current = place;
        this.flows(this.value(statement.value), place);
        this.current = outer;
        return;
      }
      case "return":
      case "cancel":
        return void this.flows(statement.value && this.value(statement.value), this.result);
      case "do":
        return void this.value(statement.value);
      case "log":
        // Odds write no log, but its values are still worked out, and a roll among them can be read.
        for (const part of statement.text.kind === "text" ? expressionParts(statement.text) : [statement.text])
          this.value(part);
        return;
      case "for":
        return this.loop(statement);
    }
    for (const part of statementParts(statement)) this.code(part);
    this.code(innerStatements(statement));
  }

  /** A loop asks how many there are of each item, and takes those in turn. */
  private loop(statement: Extract<Statement, { kind: "for" }>): void {
    const { selector, body, at } = statement;
    const select = { kind: "select", selector, value: null, type: selector.list.type, at } as const;
    const code: Expression = { kind: "operate", operation: "count", operands: [select], type: INT, at };
    const { owner } = this;
    const list = this.view(select);
    const growing = commutes(body, (part) => this.onlyLooks(part));
    list.uses.push(growing ? { kind: "tally", code, owner } : { kind: "place", code, owner, place: 0, aspect: WHOLE });
    for (const id of growing ?? []) this.flows(list, this.local({ id }), "joined");
    if (selector.item.type.kind === "rolledDie")
      visitStatements(body, (inner) => {
        if (!statementParts(inner).every((part) => readsFaceAlone(part, selector.item))) list.uses.push(CONTENTS);
      });
    this.loops.set(statement, code);
    this.facePicks.delete(selector.item);
    this.code(body);
  }

  /** Gives the list that is gathered, if the code is a gathering. */
  private gathering(code: Statement | Expression): Holder | null {
    const found = gatheringIn(code);
    if (!found || this.onlyLooks(found.item)) return null;
    const { rounds, item, into } = found;
    for (const bound of [rounds.low, rounds.high]) this.code(bound);
    const list = this.flows(this.value(item), new Holder(), "into");
    const target = into && this.flows(list, this.place(into));
    target?.uses.push({ kind: "contents", code: item });
    if (target && found.join) this.joins.set(found.join, [target, item]);
    if (!into && "type" in code) this.joins.set(code, [list, item]);
    this.gatherings.set(code, { ...found, list, target });
    return list;
  }

  private place(place: Place): Holder {
    if (place.kind === "local") return this.local(place);
    if (place.kind === "state") return this.variable(`state ${place.state}`);
    if (place.kind === "field") {
      this.value(place.of)?.uses.push(IDENTITY);
      this.assignedFields.add(place.field);
      return this.variable(`field ${place.field}`);
    }
    this.code(place.index);
    this.place(place.of).uses.push(ESCAPE);
    const element = new Holder();
    element.uses.push(ESCAPE);
    return element;
  }

  /** Gives the list that it picks from. */
  private selector({ item, list, where, sortedBy }: Selector): Holder | null {
    const from = this.value(list);
    if (isFollowed(item.type)) this.flows(from, this.local(item), "item");
    this.code(where);
    this.code(sortedBy);
    return from;
  }

  /** `aspect` is all that will be read of the value. */
  private value(code: Expression, aspect: string = WHOLE): Holder | null {
    const holder = this.holderOf(code, aspect);
    return isFollowed(code.type) ? holder : null;
  }

  private holderOf(code: Expression, aspect: string): Holder | null {
    switch (code.kind) {
      case "constant":
        return null;
      case "local":
        return this.local(code);
      case "state":
        return this.variable(`state ${code.state}`);
      case "current":
        return this.current;
      case "usual":
        return this.result;
      case "field":
        this.value(code.of, aspectOf(code).aspect)?.uses.push({ kind: "field", field: code.field });
        return this.variable(`field ${code.field}`);
      case "column":
        this.value(code.of, aspectOf(code).aspect);
        return null;
      case "index":
        this.code(code.index);
        return this.itemOf(code, code.of, code.index.kind === "constant" ? Number(code.index.value) : 0, aspect);
      case "list":
        return code.items.reduce((list, item) => this.flows(this.value(item), list, "into"), new Holder());
      case "select":
        return this.gathering(code) ?? this.view(code);
      case "if":
        this.code(code.test);
        return this.either([code.ifTrue, code.ifFalse], aspect);
      case "orElse":
        return this.either([code.left, code.right], aspect);
      case "chain":
        this.flows(this.value(code.subject), this.local(code.local));
        return this.value(code.rest);
      case "call":
        for (const { index, value } of code.arguments)
          this.flows(
            this.value(value),
            this.local(itemAt(itemAt(this.weave.bundle.rules, code.rule).parameters, index)),
          );
        this.calls.push(code);
        this.call(code.rule);
        return this.variable(`result rule ${code.rule}`);
      case "draw": {
        const deck = this.place(code.from);
        deck.uses.push({ kind: "contents", code });
        this.decks.set(code, deck);
        return this.flows(deck, new Holder(), "item");
      }
      case "text":
        // A roll is shown as its total.
        for (const part of expressionParts(code))
          this.value(part)?.uses.push(part.type.kind === "roll" ? CONTENTS : ESCAPE);
        return null;
      case "choice": {
        const { form, options, usually } = code;
        if (!options || !["choose", "chooseOrNone", "chooseSome"].includes(form)) return this.unknown(code);
        for (const part of [code.player, code.prompt, code.amount]) this.code(part);
        const [from, usual] = [this.value(options), usually && this.value(usually)];
        for (const given of [from, usual]) given?.uses.push(CONTENTS, IDENTITY);
        return this.flows(from, new Holder(), form === "chooseSome" ? "joined" : "item");
      }
      case "probe": {
        const { owner } = this;
        this.owner = "fixed";
        this.unknown(code);
        this.owner = owner;
        return null;
      }
      case "operate":
        return this.operation(code, aspect);
      default:
        return this.unknown(code);
    }
  }

  private unknown(code: Expression): null {
    for (const part of expressionParts(code)) this.code(part);
    return null;
  }

  private either(choices: readonly Expression[], aspect: string): Holder {
    return choices.reduce((result, choice) => this.flows(this.value(choice, aspect), result), new Holder());
  }

  /** A `place` of 0 is not known beforehand. */
  private itemOf(code: Expression, list: Expression, place: number, aspect: string): Holder {
    const from = this.value(list);
    const use: Use = { kind: "place", code, owner: this.owner, place, aspect };
    from?.uses.push(list.type.kind === "map" ? ESCAPE : this.yardsticks.has(code) ? CONTENTS : use);
    return isFollowed(code.type) ? this.flows(from, new Holder(), "item") : new Holder();
  }

  private view(code: Of<"select">): Holder {
    const { selector, value: each } = code;
    const { list, where, sortedBy } = selector;
    const from = this.selector(selector);
    const to = new Holder();
    if (each) this.joins.set(code, [this.flows(this.value(each), to, "into"), null]);
    if (each && !this.onlyLooks(each)) from?.uses.push(ESCAPE);
    // An unopened roll has faces to try a test on, but no dice to tell apart.
    if (list.type.kind === "list" && list.type.item.kind === "rolledDie" && !rollPickedByFace(selector, each))
      from?.uses.push(CONTENTS);
    if (!each && rollPickedByFace(selector)) this.facePicks.set(selector.item, to);
    const key = sortedBy?.kind === "operate" && sortedBy.operation === "negate" ? sortedBy.operands[0] : sortedBy;
    const sorts = key ? (aspectOfItem(key, selector) ?? "other") : null;
    const takes = each ? (aspectOfItem(each, selector) ?? "another") : WHOLE;
    from?.edges.push({ kind: "view", to, code, owner: this.owner, filters: where !== null, sorts, takes });
    return to;
  }

  /** All piles are followed as one. */
  private pileOperation(code: Of<"operate">): Holder {
    for (const operand of code.operands) this.code(operand);
    if (!BLIND_TO_IDENTITY.includes(code.operation)) this.piles.uses.push(IDENTITY);
    if (code.operation !== "pileDraw") this.pileOperations.add(code.at);
    return this.flows(this.piles, new Holder());
  }

  private operation(code: Of<"operate">, aspect: string): Holder | null {
    const { operation, operands } = code;
    const [first, second] = operands;
    const { owner } = this;
    if (!first) return null;
    if (first.type.kind === "pile") return this.pileOperation(code);
    const capped = cappedIn(code);
    if (capped) this.caps.set(...capped);
    const yardstick = yardstickIn(code);
    if (yardstick) this.yardsticks.add(yardstick);
    if (TALLIES.includes(operation) || OF_ROLLS.includes(operation) || operation === "has") {
      // A sum of fresh rolls is best added up as they come, with no list at all.
      const isFused = first.kind === "select" && operation !== "min" && operation !== "max" && operation !== "has";
      const from = isFused ? this.view(first) : this.value(first, aspectOf(code).aspect);
      from?.uses.push({ kind: "tally", code, owner });
      if (operation === "has") from?.uses.push(IDENTITY);
      if (second) this.code(second);
      // Lists are compared item by item, and dice by their places.
      if (["has", "min", "max"].includes(operation) && first.type.kind === "list" && isFollowed(first.type.item))
        from?.uses.push(required(first.type.item).kind === "piece" && operation === "has" ? IDENTITY : ESCAPE);
      return null;
    }
    if (PATTERNS.includes(operation)) {
      for (const operand of operands) this.value(operand)?.uses.push({ kind: "tally", code, owner }, IDENTITY);
      return null;
    }
    if (NARROWINGS.includes(operation)) {
      this.code(second ?? null);
      return this.flows(this.value(first), new Holder(), "changed");
    }
    switch (operation) {
      case "roll": {
        this.code(first);
        const roll = new Holder();
        this.rolls.set(code, roll);
        return roll;
      }
      case "reroll":
        if (second) this.value(second)?.uses.push({ kind: "contents", code });
        return this.flows(this.value(first), new Holder(), "changed");
      case "faces":
      case "dice": {
        const to = new Holder();
        const sorts = operation === "faces" ? WHOLE : null;
        this.value(first)?.edges.push({ kind: "view", to, code, owner, filters: false, sorts, takes: WHOLE });
        return to;
      }
      case "dieValue":
      case "dieOf":
        this.value(first, aspectOf(code).aspect);
        return null;
      case "first":
        return this.itemOf(code, first, 1, aspect);
      case "unwrap":
        return this.value(first, aspect);
      case "random": {
        const from = this.value(first);
        from?.uses.push(CONTENTS);
        return this.flows(from, new Holder(), "item");
      }
      case "concat": {
        const joined = operands.reduce((list, part) => this.flows(this.value(part), list, "joined"), new Holder());
        this.joins.set(code, [joined, null]);
        return joined;
      }
      case "without": {
        const from = this.value(first);
        const isPlain = second && ["piece", "rolledDie"].includes(required(second.type).kind);
        from?.uses.push(second && isFollowed(second.type) && !isPlain ? ESCAPE : IDENTITY);
        if (second) this.value(second)?.uses.push(isPlain ? IDENTITY : ESCAPE);
        return this.flows(from, new Holder(), "joined");
      }
      case "equal":
      case "unequal":
        if (!operands.some((side) => side.kind === "constant")) return this.unknown(code);
        for (const side of operands) this.value(side);
        return null;
      default:
        return this.unknown(code);
    }
  }
}
