/**
 * Hears an `explained` program work, and makes facts of what it hears. Generated code knows it as `W`.
 *
 * Invariant: a fact's inputs hold the values that it was worked out from. Who knows the rest of what it rests on, such as
 * the conditions that led to it, is the machine's `Knowledge` to say. Guarded by tests/programs/why.test.ts.
 */

import type { Expression, Place, Span, Type } from "../bundle/code";
import { isNumeric } from "../bundle/types";
import { placeRoot } from "../bundle/walk";
import type { Notes, StepNote, ValueNote } from "../emit/notes";
import { EVERYONE } from "../link/layout";
import type { LogEntry } from "../machine/entry";
import type { DraftEntry, Listener } from "../machine/log-book";
import type { Machine } from "../machine/machine";
import type { Worded } from "../machine/wording";
import { compose } from "../machine/wording";
import { itemAt } from "../problem";
import { asNumber, equal, isList, type List, type Value } from "../values/value";
import type { LogLine } from "../views/view";
import { condition, type Fact, factOf, PASSED, type Part, partFor, provided, readerOf, tell } from "./fact";
import { Ledger } from "./ledger";
import { Scope } from "./scope";

type NoteOf<Kind extends StepNote["kind"]> = Extract<StepNote, { kind: Kind }>;

/** The facts behind a line, by the slots of its `places`. */
export interface Behind {
  readonly places: Worded["places"];
  readonly facts: readonly (Fact | undefined)[];
}

/** Past this many values in one move, the rest of it isn't followed. */
const MOST_IN_A_MOVE = 300_000;

export class Workings implements Listener {
  /** How much of the tracer's `quiet` doesn't count here. */
  despite: number = 0;
  heard: number = 0;
  readonly behind = new WeakMap<LogEntry, Behind>();
  private readonly ledger: Ledger;
  /** There is a scope for each depth of calls. */
  private scopes: Scope[] = [];
  /** Functions this deep were called quietly, and aren't followed. */
  private mutedFrom: number = Number.POSITIVE_INFINITY;
  private left: number = 0;
  /** The latest line of each kind that the statement at hand has written. */
  private readonly lines = new Map<
    LogLine["kind"],
    { readonly entry: DraftEntry; readonly places: Worded["places"] }
  >();
  /** The id of the parameter that each argument is for. */
  private readonly arguments = new Map<Expression, number>();

  constructor(
    private readonly machine: Machine,
    private readonly notes: Notes,
  ) {
    this.ledger = new Ledger(machine);
    const calls = notes.values.flatMap(({ expression }) => (expression.kind === "call" ? [expression] : []));
    for (const { rule, arguments: given } of calls) {
      const { parameters } = itemAt(machine.program.weave.bundle.rules, rule);
      for (const { index, value } of given) this.arguments.set(value, itemAt(parameters, index).id);
    }
  }

  beginMove(): void {
    if (this.left < 0) this.forget();
    this.left = MOST_IN_A_MOVE;
    this.despite = 0;
    this.lines.clear();
  }

  forget(): void {
    this.scopes = [];
    this.heard = 0;
    this.ledger.forget();
  }

  // For the tracer.

  wrote(entry: DraftEntry, places: Worded["places"]): void {
    this.lines.set(entry.line.kind, { entry, places });
  }

  corrected(index: number, piece: number | null): void {
    this.ledger.correct({ index, piece });
  }

  // For generated code.

  atom(depth: number, index: number, value: Value): Value {
    // A call that is made again, to resume, only repeats its arguments.
    return this.machine.resuming ? value : this.value(depth, index, value, true);
  }

  value(depth: number, index: number, value: Value, isAtom: boolean = false): Value {
    const scope = this.scopeAt(depth);
    if (!scope) return value;
    const note = itemAt(this.notes.values, index);
    const parts = note.first < index ? scope.take((part) => part.note >= note.first && part.note < index) : [];
    const fact = this.factFor(scope, note, value, parts);
    scope.add({
      note: index,
      expression: note.expression,
      fact: scope.isWhole ? fact : provided(fact, condition([], 0)),
      isAtom,
    });
    return value;
  }

  hears(depth: number, index: number, values: List): void {
    const note = itemAt(this.notes.steps, index);
    if (note.kind === "enter") return this.enter(depth, note, values);
    const scope = this.scopeAt(depth);
    if (!scope) return;
    switch (note.kind) {
      case "statement":
        scope.clear();
        scope.isWhole = true;
        return this.lines.clear();
      case "let": {
        const { name, whence } = note;
        const given = scope.takeLast();
        const origin = given && ({ kind: "let", name, given, title: whence.title } as const);
        return void (origin && scope.variables.set(note.id, factOf({ ...given, at: whence.at }, origin, [given])));
      }
      case "subject":
        return bind(scope, note.id, scope.find(note.given));
      case "alias":
        return this.alias(scope, note);
      case "loop":
        return void scope.lists.set(note.list, provided(scope.find(note.list) ?? condition([]), scope.pendingDoubt));
      case "item": {
        const { list, item } = note;
        const of = scope.lists.get(list) ?? null;
        const origin = { kind: "item", name: item.name, of, key: asNumber(values[1]) + 1 } as const;
        return bind(
          scope,
          item.id,
          of ? factOf({ value: values[0], type: item.type, at: list.at }, origin, [of]) : undefined,
        );
      }
      case "passes": {
        const fact = scope.variables.get(note.id);
        return fact && scope.add({ note: note.among, expression: PASSED, fact, isAtom: false });
      }
      case "assign":
        return this.assign(scope, note, values[0]);
      case "first": {
        const given = note.given ? scope.find(note.given) : scope.callee?.takeLast();
        const piece = values[0] === null ? null : asNumber(values[0]);
        this.ledger.begin({ index: note.index, piece }, given, note.whence, this.control);
        return piece === null ? scope.clear() : undefined;
      }
      case "result": {
        const fact = scope.callee?.entry?.of === "usual" ? this.resultOf(scope) : scope.takeLast();
        return void (fact && scope.results.push({ ...note.whence, by: note.by, fact: provided(fact, this.doubt) }));
      }
      case "say":
        this.claim("say", () => note.parts.map((part) => scope.find(part ?? undefined)));
        return scope.clear();
      case "heading":
        return this.claim(scope.entry?.of === "action" ? "action" : "phase", () =>
          note.ids.map((id) => scope.variables.get(id)),
        );
      case "explain":
        return this.claim("value", () => [outcomeOf(scope)]);
    }
  }

  /** The scope at this depth, or null where what runs isn't followed. */
  private scopeAt(depth: number): Scope | null {
    const { tracer } = this.machine;
    if (depth >= this.mutedFrom) {
      if (tracer.quiet > this.despite) return null;
      this.mutedFrom = Number.POSITIVE_INFINITY;
    }
    if (tracer.quiet === 0 && tracer.isOff) this.left = 0;
    if (--this.left < 0) return null;
    this.heard++;
    this.scopes[depth] ??= new Scope(null, false);
    return this.scopes[depth];
  }

  private enter(depth: number, entry: NoteOf<"enter">, values: List): void {
    if (this.machine.tracer.quiet > this.despite) {
      this.mutedFrom = Math.min(this.mutedFrom, depth);
      return;
    }
    this.mutedFrom = Number.POSITIVE_INFINITY;
    if (this.left < 0) return;
    const caller = this.scopes[depth - 1];
    const wanted = new Set(entry.parameters.map(({ id }) => id));
    // The arguments of an unfinished call of the same rule may stand before these.
    const given = caller?.take(({ expression }) => wanted.delete(this.arguments.get(expression) ?? Number.NaN)) ?? [];
    const scope = new Scope(entry);
    for (const [index, { id, name, type }] of entry.parameters.entries()) {
      const argument = given.find(({ expression }) => this.arguments.get(expression) === id);
      if (argument) {
        const fact = provided(argument.fact, this.control);
        const origin = { kind: "parameter", name, given: fact, title: null } as const;
        bind(scope, id, factOf({ value: values[index], type, at: entry.at }, origin, [fact]));
      } else if (entry.of === "usual") bind(scope, id, caller?.variables.get(id));
      else if (entry.of === "action") bind(scope, id, this.pick(caller, entry, index, values));
    }
    scope.given = entry.parameters.flatMap(({ id }) => scope.variables.get(id) ?? []);
    this.scopes[depth] = scope;
    this.scopes.length = depth + 1;
    if (caller) caller.callee = scope;
  }

  /** An action's parameter: `me`, one of its turn's, or one that was picked. */
  private pick(turn: Scope | undefined, entry: NoteOf<"enter">, index: number, values: List): Fact | undefined {
    const { name, type } = itemAt(entry.parameters, index);
    if (index === 0) return undefined;
    if (index < entry.context)
      return turn?.variables.get(turn.entry?.parameters.find((own) => own.name === name)?.id ?? Number.NaN);
    const player = asNumber(values[0]);
    const picked = { value: values[index], type, at: entry.at };
    return factOf(picked, { kind: "picked", name, player }, [], this.machine.knowledge.ofParameter(index));
  }

  private factFor(scope: Scope, note: ValueNote, value: Value, parts: readonly Part[]): Fact {
    const { expression, place } = note;
    const { tracer, pieces } = this.machine;
    const own = { value, type: expression.type, at: expression.at };
    const inputs = parts.map(({ fact }) => fact);
    const plain = (audience: number, needs: readonly Fact[] = inputs, line: DraftEntry | null = null): Fact => {
      const worded =
        expression.kind === "text" && typeof value === "string" ? (tracer.wording.recall(value) ?? null) : null;
      return factOf(
        own,
        { kind: "expression", expression, parts: worthKeeping(expression, parts), line, worded },
        needs,
        audience,
      );
    };
    const unfollowed = this.machine.knowledge.audience;
    if (expression.kind === "local") return this.variable(scope, expression.id, own, unfollowed);
    if (place) return this.held(scope, place, own, unfollowed);
    if (expression.kind === "state") return this.ledger.read({ index: expression.state, piece: null }, own, null);
    if (expression.kind === "field") return this.field(expression.field, partFor(parts, expression.of), own);

    if (expression.kind === "call" || expression.kind === "usual" || expression.kind === "probe") {
      const result = expression.kind === "probe" ? undefined : this.resultOf(scope);
      if (result) return provided(result, this.doubt);
      // What a search's tests, or a quiet `usual`, read of the variables around them isn't heard.
      return plain(
        unfollowed,
        expression.kind === "call" ? inputs : [...inputs, ...note.sees.flatMap((id) => scope.variables.get(id) ?? [])],
      );
    }
    if (expression.kind === "spawn") {
      const piece = asNumber(value);
      return plain(pieces.layoutOf(piece).hasSecrets ? pieces.audience(piece) : EVERYONE, []);
    }
    const kind = lineKindOf(expression);
    const line = kind && this.lines.get(kind);
    if (expression.kind === "draw") this.ledger.lose(expression.from, (holder) => partFor(parts, holder));
    if (!kind || !line) return plain(expression.kind === "draw" ? unfollowed : EVERYONE);
    const isReroll = expression.kind === "operate" && expression.operation === "reroll";
    const fact = plain(EVERYONE, [readerOf(line.entry), ...(isReroll ? inputs : [])], line.entry);
    this.lines.delete(kind);
    const prompt = expression.kind === "choice" ? this.prompt(expression.prompt, parts, line.entry) : undefined;
    this.behind.set(line.entry, { places: line.places, facts: [fact, prompt] });
    return fact;
  }

  /** A prompt that is written in place has no note of its own, only its parts have. Its line gives those away. */
  private prompt(expression: Expression, parts: readonly Part[], line: LogEntry): Fact | undefined {
    const written = expression.kind === "text" ? expression.parts : [expression];
    const told = written.map((part) => (typeof part === "string" ? part : partFor(parts, part)));
    const facts = told.filter((part) => typeof part === "object");
    for (const fact of facts) tell(fact, line);
    if (expression.kind !== "text") return facts[0];
    const { wording } = this.machine.tracer;
    const worded = compose(
      told.map((part = "", slot) => (typeof part === "string" ? part : wording.quote(part.value, part.type, slot))),
    );
    const origin = { kind: "expression", expression, parts, line: null, worded } as const;
    return factOf({ value: worded.text, type: expression.type, at: expression.at }, origin, facts);
  }

  private variable(scope: Scope, id: number, own: Own, unfollowed: number): Fact {
    const fact = scope.variables.get(id);
    if (!fact || !equal(fact.value, own.value)) return factOf(own, { kind: "unknown", name: "" }, [], unfollowed);
    return this.notes.assigned.has(id) ? provided(fact, this.doubt) : fact;
  }

  private field(index: number, of: Fact | undefined, own: Own): Fact {
    return typeof of?.value === "number"
      ? this.ledger.read({ index, piece: of.value }, own, of)
      : factOf(own, { kind: "unknown", name: "" }, [], 0);
  }

  /** What a place holds before it is assigned. */
  private held(scope: Scope, place: Place, own: Own, unfollowed: number): Fact {
    if (place.kind === "local") return this.variable(scope, place.id, own, unfollowed);
    if (place.kind === "state") return this.ledger.read({ index: place.state, piece: null }, own, null);
    if (place.kind === "field") return this.field(place.field, scope.find(place.of), own);
    const key = scope.find(place.index);
    const of = this.holder(scope, place.of);
    return of && key ? itemOf(of, key, own) : factOf(own, { kind: "unknown", name: "" }, [], 0);
  }

  /** The list or map that an item is assigned in. Null for one inside another. */
  private holder(scope: Scope, place: Place): Fact | null {
    if (place.kind === "element") return null;
    if (place.kind === "local") {
      const fact = scope.variables.get(place.id);
      return fact ? provided(fact, this.doubt) : null;
    }
    const of = place.kind === "field" ? scope.find(place.of) : null;
    const variable = Ledger.variableAt(place, of);
    return variable && this.ledger.readBefore(variable, place, of ?? null);
  }

  private assign(scope: Scope, { place, given: expression, whence, name }: NoteOf<"assign">, local: Value): void {
    const root = placeRoot(place);
    const of = root.kind === "field" ? scope.find(root.of) : null;
    const variable = root.kind === "local" ? name : Ledger.variableAt(root, of);
    const isItem = place.kind === "element";
    const key = isItem && place.of === root ? (scope.find(place.index) ?? null) : null;
    const given = isItem && !key ? null : (scope.find(expression) ?? null);
    const before = root.kind === "local" && !isItem ? null : this.holder(scope, root);
    const inputs = [scope.pendingDoubt, isItem ? (before ?? condition([], 0)) : null];
    scope.clear();
    if (variable === null) return;

    const value = typeof variable === "string" ? local : this.ledger.valueOf(variable);
    const origin = {
      kind: "assigned",
      variable,
      given,
      key,
      before: isItem ? before : null,
      title: whence.title,
    } as const;
    const fact = factOf({ value, type: root.type, at: whence.at }, origin, inputs);
    if (typeof variable === "string") return root.kind === "local" ? bind(scope, root.id, fact) : undefined;
    const control = this.control;
    // Otherwise its story would tell of a write that nothing else does.
    if (isNumeric(root.type) && (this.lines.has("update") || this.machine.tracer.settingUp || control === null))
      this.ledger.write(variable, provided(fact, control));
    // The log shows a change to a map as the one row that changed.
    const old = root.type.kind === "map" && key && before ? itemOf(before, key, place) : before;
    this.claim("update", () => [fact, old ?? undefined]);
  }

  private alias(scope: Scope, { id, of }: NoteOf<"alias">): void {
    const owner = of === null ? scope : (this.scopes.findLast((outer) => outer?.variables.has(of)) ?? scope);
    const fact = of === null ? scope.results.at(-1)?.fact : owner.variables.get(of);
    // Whether a `before` has altered a parameter, or which result stands, may rest on a secret.
    if (of === null || this.notes.assigned.has(of)) this.notes.assigned.add(id);
    bind(scope, id, fact);
  }

  /** The result of the function that `scope` has just called. */
  private resultOf(scope: Scope): Fact | undefined {
    const { callee } = scope;
    scope.callee = null;
    if (callee?.entry?.of !== "usual") return callee ? outcomeOf(callee) : undefined;
    return callee.takeLast();
  }

  /** The fact that the statement at hand is running, or null if everyone knows it. */
  private get control(): Fact | null {
    return knownTo(this.machine.knowledge.control);
  }

  /** All that the value at hand rests on. Null if everyone knows. */
  private get doubt(): Fact | null {
    return knownTo(this.machine.knowledge.audience);
  }

  private claim(kind: LogLine["kind"], factsOf: () => Behind["facts"]): void {
    const line = this.lines.get(kind);
    if (!line) return;
    this.lines.delete(kind);
    const facts = factsOf();
    for (const fact of facts) if (fact) tell(fact, line.entry);
    this.behind.set(line.entry, { places: line.places, facts });
  }
}

interface Own {
  readonly value: Value;
  readonly type: Type;
  readonly at: Span;
}

function knownTo(audience: number): Fact | null {
  return audience === EVERYONE ? null : condition([], audience);
}

function bind(scope: Scope, id: number, fact: Fact | undefined): void {
  if (fact) scope.variables.set(id, fact);
  else scope.variables.delete(id);
}

/** Where no `value` is given, it is read from the list or map. */
function itemOf(of: Fact, key: Fact, own: Omit<Own, "value"> & Partial<Own>): Fact {
  const place = Number(key.value) - (of.type.kind === "map" ? 0 : 1);
  const value = own.value ?? (isList(of.value) ? of.value[place] : undefined);
  return factOf({ ...own, value }, { kind: "item", name: "", of, key: key.value }, [of, key]);
}

function outcomeOf(scope: Scope): Fact | undefined {
  const { entry, given, results } = scope;
  const last = results.at(-1)?.fact;
  if (!entry || !last) return undefined;
  const origin = { kind: "rule", name: entry.name, given, results } as const;
  return factOf(
    { ...last, at: entry.at },
    origin,
    results.map(({ fact }) => fact),
  );
}

function lineKindOf(expression: Expression): LogLine["kind"] | null {
  if (expression.kind !== "operate")
    return expression.kind === "choice" ? "choice" : expression.kind === "draw" ? "roll" : null;
  const [first] = expression.operands;
  const rollsHere = expression.operation === "total" && first?.kind === "operate" && first.operation === "roll";
  return rollsHere || ["roll", "reroll", "random"].includes(expression.operation) ? "roll" : null;
}

/** A loop may test a great many items, and no story tells of those tests. */
function worthKeeping(expression: Expression, parts: readonly Part[]): readonly Part[] {
  const loop = expression.kind === "operate" ? expression.operands[0] : expression;
  return loop?.kind === "select" ? parts.filter((part) => part.expression !== loop.selector.where) : parts;
}
