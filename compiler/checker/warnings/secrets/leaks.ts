/**
 * Warns where what the designer wrote out tells a secret: a log line, a reason, a requirement or a question that hangs on one.
 * The runtime tells those, because the rules say so.
 *
 * It walks each action, flow, setup and ending, and steps into the rules that they call and the changes to those, so
 * that a `reveal` in a caller counts. Storing a secret in an open field, rolling it, drawing it and choosing it are
 * taken as meant.
 */

import type { Bundle, Change, Target } from "../../../../runtime/bundle/bundle";
import type { Expression, Local, Selector, Span, Statement } from "../../../../runtime/bundle/code";
import { expressionParts, statementParts } from "../../../../runtime/bundle/walk";
import type { Program } from "../../names/program";
import { innermost, NOTHING } from "../../types/types";
import {
  derived,
  either,
  type Facts,
  factsAbout,
  factsFrom,
  isPlayer,
  keyOf,
  maySee,
  mixed,
  ownedBy,
  ownerIn,
  pathAt,
  plain,
  revealed,
  type Secret,
  secretsOf,
  shared,
  shown,
  shownTo,
  type ValueSecrecy,
} from "./knowledge";
import { type Telling, warnOfTelling } from "./messages";
import { keyOfTarget, tellingOf, touchingSecrets, writesOpenly } from "./relevance";

/** The search stops stepping into calls after this many, so that it stays quick on any ruleset. */
const MOST_CALLS = 4_000;
const DEEPEST_CALL = 40;
/** Only this many of the latest facts are kept, since each branch copies them. */
const MOST_FACTS = 200;

export function warnOfLeaks(program: Program, bundle: Bundle): void {
  if ([...bundle.fields, ...bundle.states].some(({ secret }) => secret)) new LeakSearch(program, bundle).run();
}

class LeakSearch {
  private readonly locals = new Map<number, ValueSecrecy>();
  private facts: Facts = new Set();
  private returned: ValueSecrecy[] = [];
  /** The secrets that decide, in the rule at hand, whether the present statement runs. */
  private deciders: readonly Secret[] = [];
  /** The code at hand also changes something that everyone sees, so its log lines tell no more than that. */
  private isMeant: boolean = false;
  private readonly running: number[] = [];
  private readonly entered = new Set<number>();
  private readonly answers = new Map<string, { result: ValueSecrecy; learned: readonly string[] }>();
  private readonly changes = new Map<string, Extract<Change, { body: unknown }>[]>();
  private readonly touching: ReadonlySet<string>;

  constructor(
    private readonly program: Program,
    private readonly bundle: Bundle,
  ) {
    this.touching = touchingSecrets(bundle);
    for (const change of bundle.changes) {
      if (!("body" in change)) continue;
      const key = keyOfTarget(change.target.kind, change.target.index);
      const others = this.changes.get(key);
      if (others) others.push(change);
      else this.changes.set(key, [change]);
    }
  }

  run(): void {
    const { actions, flows, setups, endings, rules } = this.bundle;
    for (const [index, action] of actions.entries()) {
      if (!this.touching.has(keyOfTarget("action", index))) continue;
      this.facts = new Set();
      const parameters = [...action.context, ...action.parameters.map(({ item }) => item)];
      this.bindTurn(action);
      this.offer(index, action);
      this.perform("action", index, parameters, action.body);
    }
    for (const { body } of [...flows, ...setups, ...endings]) {
      this.facts = new Set();
      this.block(body);
    }
    for (const [index, { parameters, at }] of rules.entries()) {
      this.facts = new Set();
      if (!this.entered.has(index) && this.touching.has(keyOfTarget("rule", index)))
        this.call(
          index,
          parameters.map(({ id }) => plain(`local ${id}`)),
          at,
        );
    }
  }

  /** Goes through all that the player learns by seeing the action on offer, or refused. */
  private offer(index: number, { context, parameters, checks }: Bundle["actions"][number]): void {
    const me = this.local(context[0]?.id ?? -1).path;
    const show = (telling: Telling, shown: ValueSecrecy, at: Span): boolean =>
      this.show(telling, shown, me, at, "the player");
    const require = (test: Expression | null, refusesIf: boolean, reason: Expression): void => {
      if (test) show("requirement", this.value(test), test.at);
      this.branch(test, refusesIf, () => show("reason", this.value(reason), reason.at));
    };
    for (const selector of parameters) {
      const { item, filter } = this.enter(selector);
      show("options", withoutItems(mixed([item, ...filter.map(derived)], "")), (selector.where ?? selector.list).at);
      // Taking an action with a card from one's hand shows it on purpose.
      this.locals.set(selector.item.id, { ...item, secrets: [] });
    }
    for (const check of checks) {
      if (check.kind === "let") this.statement(check);
      else {
        require(check.test, false, check.reason);
        this.assume(check.test, true);
      }
    }
    const own = [...context, ...parameters.map(({ item }) => item)];
    for (const change of this.bundle.changes) {
      if (change.kind !== "forbid" || change.target.index !== index) continue;
      for (const { parameter, local } of change.target.bindings)
        this.locals.set(local.id, this.local(own[parameter]?.id ?? local.id));
      require(change.when, true, change.reason);
    }
  }

  /** With `turn move(p) by p`, `p` is `me`; with `by unit.owner`, `me` owns `unit`. */
  private bindTurn({ turns, context: [me, ...given] }: Bundle["actions"][number]): void {
    const turn = this.bundle.rules[turns[0] ?? -1];
    if (turn?.kind !== "turn" || !me) return;
    for (const { id, name } of turn.parameters) {
      this.locals.set(id, plain(`local ${given.find((local) => local.name === name)?.id ?? id}`));
    }
    this.locals.set(me.id, plain(this.value(turn.by).path));
  }

  private call(index: number, given: readonly ValueSecrecy[], at: Span): ValueSecrecy {
    const rule = this.bundle.rules[index];
    if (!rule || this.running.includes(index) || this.running.length > DEEPEST_CALL) return plain(pathAt(at));
    const isPiece = (position: number): boolean =>
      innermost(rule.parameters[position]?.type ?? NOTHING).kind === "piece";
    const values = given.map((value, position) =>
      isPiece(position) ? value : { ...plain(""), secrets: value.secrets },
    );
    const path = `result ${index}(${values.map((value) => value.path).join()})`.slice(0, 200);
    // A rule that gives pieces may still tell whose they are.
    const givesPieces = rule.kind !== "turn" && innermost(rule.result).kind === "piece";
    const isGivenSecret = values.some(({ secrets }) => secrets.length > 0);
    if (!givesPieces && !isGivenSecret && !this.touching.has(keyOfTarget("rule", index))) return plain(path);
    const paths = values.flatMap(({ path, secrets }) => [path, ...secrets.map(({ holder }) => holder?.path ?? "")]);
    const about = values.map(({ path, owner, secrets }) => [path, owner, secrets.map(keyOf)]);
    const key = JSON.stringify([index, about, factsAbout(this.facts, [...paths, "state"])]);
    let answer = this.answers.get(key);
    if (!answer) {
      if (this.answers.size > MOST_CALLS && this.entered.has(index)) return plain(pathAt(at));
      this.entered.add(index);
      const outer = this.facts;
      for (const [position, { id }] of rule.parameters.entries()) this.locals.set(id, values[position] ?? plain(""));
      this.running.push(index);
      const result = this.perform("rule", index, rule.parameters, rule.kind === "turn" ? [] : rule.body);
      this.running.pop();
      answer = { result, learned: [...this.facts].filter((fact) => !outer.has(fact) && !fact.includes("|owned by|")) };
      this.answers.set(key, answer);
      this.facts = outer;
    }
    this.learn(answer.learned);
    return { ...answer.result, path };
  }

  /** A body with the changes around it. A change may be off, so nothing is learned from it. */
  private perform(
    kind: Target["kind"],
    index: number,
    parameters: readonly Local[],
    body: readonly Statement[],
  ): ValueSecrecy {
    const { returned: outer, deciders } = this;
    this.returned = [];
    this.deciders = [];
    const changes = this.changes.get(keyOfTarget(kind, index)) ?? [];
    const apply = (change: (typeof changes)[number]): void => {
      for (const { parameter, local } of change.target.bindings)
        this.locals.set(local.id, this.local(parameters[parameter]?.id ?? local.id));
      if (change.result) this.locals.set(change.result.id, either(this.returned, pathAt(change.at)));
      const test = change.when ? [this.value(change.when)] : [];
      this.branch(change.when, true, () => this.decided(test, change.body));
    };
    changes.filter((change) => change.kind === "before" || change.kind === "instead").forEach(apply);
    this.block(body);
    changes.filter((change) => change.kind !== "before" && change.kind !== "instead").forEach(apply);
    const result = either(this.returned, "");
    this.returned = outer;
    this.deciders = deciders;
    return result;
  }

  private learn(facts: readonly string[]): void {
    if (facts.length > 0) this.facts = new Set([...this.facts, ...facts].slice(-MOST_FACTS));
  }

  private assume(test: Expression | null, outcome: boolean): void {
    if (test) this.learn(factsFrom(test, outcome, (value) => this.value(value).path));
  }

  /** Walks code that may not run. Gives what holds at its end, and leaves the present facts as they were. */
  private branch<Result>(
    test: Expression | null,
    outcome: boolean,
    walk: () => Result,
  ): { result: Result; facts: Facts } {
    const before = this.facts;
    this.assume(test, outcome);
    const result = walk();
    const { facts } = this;
    this.facts = before;
    return { result, facts };
  }

  private merge(branches: readonly { result: boolean; facts: Facts }[]): boolean {
    const [first, ...others] = branches.filter(({ result }) => !result).map(({ facts }) => facts);
    if (first) this.facts = shared(first, ...others);
    return !first;
  }

  /** Searches a block, and says whether it always leaves early. */
  private block(statements: readonly Statement[]): boolean {
    const { deciders, isMeant } = this;
    this.isMeant ||= this.deciders.length > 0 && writesOpenly(this.bundle, statements);
    const leaves = statements.some((statement) => {
      const leaves = this.statement(statement);
      this.isMeant ||= this.deciders !== deciders && writesOpenly(this.bundle, statements);
      return leaves;
    });
    Object.assign(this, { deciders, isMeant });
    return leaves;
  }

  /** A block that runs only as these values say. If it ends the game, all is told anyway. */
  private decided(tests: readonly ValueSecrecy[], statements: readonly Statement[]): boolean {
    const { deciders } = this;
    const last = statements.at(-1);
    const endsGame = last?.kind === "do" && last.value.type.kind === "never";
    this.deciders = endsGame ? [] : [...deciders, ...secretsOf(tests)];
    const leaves = this.block(statements);
    this.deciders = deciders;
    return leaves;
  }

  private showDeciders(telling: "logged" | "asked", at: Span): void {
    if (telling === "logged" && this.isMeant) return;
    this.show(telling, { ...plain(""), secrets: this.deciders }, null, at);
  }

  private statement(statement: Statement): boolean {
    if (statement.kind === "for") {
      const { item, list, where } = statement.selector;
      const { facts } = this.branch(null, true, () =>
        this.decided(this.enter(statement.selector).filter, statement.body),
      );
      if (!where && facts.has(revealed(`local ${item.id}`)))
        this.learn([revealed(`items of ${this.value(list).path}`)]);
      return false;
    }
    const values = statementParts(statement).map((value) => this.value(value));
    const [first = plain("")] = values;
    switch (statement.kind) {
      case "let":
        this.locals.set(statement.local.id, first);
        return false;
      case "assign":
        if (statement.place.kind === "local") {
          const { id } = statement.place;
          this.locals.set(id, either([this.local(id), first], first.path));
        }
        return false;
      case "log":
        if (!this.show("log", first, null, statement.text.at)) this.showDeciders("logged", statement.text.at);
        return false;
      case "if": {
        const { test, ifTrue, ifFalse } = statement;
        const leaves = this.merge([
          this.branch(test, true, () => this.decided(values, ifTrue)),
          this.branch(test, false, () => this.decided(values, ifFalse)),
        ]);
        // What follows a jump runs only if the jump wasn't taken.
        const jumps = [ifTrue, ifFalse].some((body) => ["return", "continue"].includes(body.at(-1)?.kind ?? ""));
        if (jumps && first.secrets.length > 0) this.deciders = [...this.deciders, ...first.secrets];
        return leaves;
      }
      case "match":
        return this.merge(statement.arms.map(({ body }) => this.branch(null, true, () => this.decided(values, body))));
      case "while":
      case "repeat":
        this.branch(null, true, () => this.block(statement.body));
        return false;
      case "return":
      case "cancel":
        if (statement.value) this.returned.push({ ...first, secrets: this.stillSecret(first) });
        return true;
      case "do":
        return statement.value.type.kind === "never";
      default:
        return ["break", "continue", "endTurn"].includes(statement.kind);
    }
  }

  private local(id: number): ValueSecrecy {
    return this.locals.get(id) ?? plain(`local ${id}`);
  }

  private stillSecret({ secrets }: ValueSecrecy): Secret[] {
    return secrets.filter((secret) => !maySee(secret, null, this.facts));
  }

  /** Binds a selector's item and assumes its test. `filter` is what the choice of items gives away. */
  private enter({ item, list, where, sortedBy }: Selector): { item: ValueSecrecy; filter: ValueSecrecy[] } {
    const items = this.value(list);
    const path = `local ${item.id}`;
    const stale = factsAbout(this.facts, [path]);
    if (stale.length > 0) this.facts = new Set([...this.facts].filter((fact) => !stale.includes(fact)));
    if (this.facts.has(revealed(`items of ${items.path}`))) this.learn([revealed(path)]);
    this.locals.set(item.id, { ...items, path });
    const tested = where ? [this.value(where)] : [];
    this.assume(where, true);
    const owner = ownerIn(this.facts, path) ?? items.owner;
    if (owner) this.learn([ownedBy(path) + owner]);
    this.locals.set(item.id, { ...items, path, owner });
    return { item: this.local(item.id), filter: sortedBy ? [...tested, this.value(sortedBy)] : tested };
  }

  private value(value: Expression): ValueSecrecy {
    const path = pathAt(value.at);
    switch (value.kind) {
      case "local":
        return this.local(value.id);
      case "player":
        return plain(`player ${value.player}`);
      case "pieces":
        return plain(`kind ${value.of}`);
      case "state": {
        const state = this.bundle.states[value.state];
        return {
          ...plain(`state ${value.state}`),
          secrets: state?.secret ? [{ name: state.name, at: value.at, isItself: true, holder: null }] : [],
        };
      }
      case "field":
        return this.field(value);
      case "call": {
        const given: ValueSecrecy[] = [];
        for (const { index, value: argument } of value.arguments) given[index] = this.value(argument);
        const telling = this.deciders.length > 0 ? tellingOf(this.bundle, value.rule) : null;
        if (telling) this.showDeciders(telling, value.at);
        return this.call(value.rule, given, value.at);
      }
      case "select":
        return this.branch(null, true, () => {
          const { item, filter } = this.enter(value.selector);
          const each = value.value ? this.value(value.value) : item;
          return this.settled({ path, owner: each.owner, secrets: secretsOf([each, ...filter.map(derived)]) });
        }).result;
      case "chain":
        this.locals.set(value.local.id, this.value(value.subject));
        return this.value(value.rest);
      case "and":
      case "or": {
        const { deciders } = this;
        const left = this.value(value.left);
        this.deciders = [...deciders, ...left.secrets];
        const right = this.guarded(value.left, value.kind === "and", value.right);
        this.deciders = deciders;
        return mixed([left, right], path);
      }
      case "orElse": {
        const left = this.value(value.left);
        return value.right.type.kind === "never" ? left : either([left, this.value(value.right)], path);
      }
      case "if": {
        const test = this.value(value.test);
        const result = either(
          [this.guarded(value.test, true, value.ifTrue), this.guarded(value.test, false, value.ifFalse)],
          path,
        );
        return { ...result, secrets: secretsOf([derived(test), result]) };
      }
      case "choice":
        return this.choice(value);
      case "operate":
        return this.operation(value);
      // The way that a search finds is there for all to see, once a piece goes along it.
      case "probe":
      case "spawn":
      case "draw":
        for (const part of expressionParts(value)) this.value(part);
        return plain(path);
      default:
        return mixed(
          expressionParts(value).map((part) => this.value(part)),
          path,
        );
    }
  }

  private guarded(test: Expression, outcome: boolean, value: Expression): ValueSecrecy {
    return this.branch(test, outcome, () => this.settled(this.value(value))).result;
  }

  /** Writes what is known here into the value, before that knowledge is left behind. */
  private settled(value: ValueSecrecy): ValueSecrecy {
    const secrets = this.stillSecret(value).map(({ holder, ...secret }) => ({
      ...secret,
      holder: holder && { ...holder, owner: ownerIn(this.facts, holder.path) ?? holder.owner },
    }));
    return { ...value, secrets };
  }

  private field(value: Expression & { kind: "field" }): ValueSecrecy {
    const piece = this.value(value.of);
    const field = this.bundle.fields[value.field];
    const known = piece.owner ?? ownerIn(this.facts, piece.path);
    const path = field?.name === "owner" && known ? known : `${piece.path}.${field?.name}`;
    if (!field?.secret) return { path, owner: null, secrets: piece.secrets };
    const holder = { path: piece.path, owner: isPlayer(value.of) ? piece.path : known, at: value.of.at };
    return {
      path,
      owner: null,
      secrets: [...piece.secrets, { name: field.name, at: value.at, isItself: true, seenBy: field.seenBy, holder }],
    };
  }

  private operation({ operation, operands, at, type }: Expression & { kind: "operate" }): ValueSecrecy {
    const values = operands.map((operand) => this.value(operand));
    const [first = plain(""), second] = values;
    if (operation === "unwrap" || operation === "pile") return first;
    if (operation === "pileSize" || operation === "pileDraw") return plain(pathAt(at));
    if (operation === "show" || operation === "showPile") {
      const viewer = values[operation === "show" ? 1 : 2]?.path ?? null;
      this.learn(first.secrets.map((secret) => shown(secret, viewer)));
    }
    if (operation === "arrange") this.showDeciders("asked", at);
    const [, moved] = operands;
    // A card that is laid face up is no secret any more.
    if ((operation === "putOn" || operation === "putUnder") && moved?.kind === "local" && first.secrets.length === 0)
      this.locals.set(moved.id, { ...this.local(moved.id), secrets: [] });
    if (operation === "first" || operation === "random") return { ...first, path: pathAt(at) };
    const [subject] = operands;
    // However a piece was picked, everyone sees which one is revealed or removed.
    if (subject?.kind === "local" && (operation === "remove" || (operation === "reveal" && !second)))
      this.locals.set(subject.id, { ...this.local(subject.id), secrets: [] });
    if (operation === "reveal") this.learn([second ? shownTo(first.path, second.path) : revealed(first.path)]);
    if (operation === "hide")
      this.facts = new Set(
        [...this.facts].filter((fact) => fact !== revealed(first.path) && !fact.startsWith(shownTo(first.path, ""))),
      );
    if (operation === "roll") return plain(pathAt(at));
    return mixed(type.kind === "list" && operation !== "range" ? values : values.map(derived), pathAt(at));
  }

  private choice({ player, prompt, options, amount, usually, at }: Expression & { kind: "choice" }): ValueSecrecy {
    const chooser = this.value(player).path;
    const who = `\`${this.program.quote(player.at)}\``;
    this.showDeciders("asked", at);
    this.show("prompt", this.value(prompt), chooser, prompt.at, who);
    const offered = options && this.value(options);
    if (options && offered) this.show("options", withoutItems(offered), chooser, options.at, who);
    for (const part of [amount, usually]) if (part) this.value(part);
    return { ...plain(pathAt(at)), owner: offered?.owner ?? null };
  }

  /** Says whether it warned. A `viewer` of null is everyone. */
  private show(
    telling: Telling,
    { secrets }: ValueSecrecy,
    viewer: string | null,
    at: Span,
    who: string = "",
  ): boolean {
    const secret = secrets.find((each) => !maySee(each, viewer, this.facts));
    if (secret) warnOfTelling(this.program, telling, secret, at, who);
    return secret !== undefined;
  }
}

function withoutItems(options: ValueSecrecy): ValueSecrecy {
  return { ...options, secrets: options.secrets.filter(({ isItself }) => !isItself) };
}
