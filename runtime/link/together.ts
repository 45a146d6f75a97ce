/**
 * Refuses a `together for` in which one round's question depends on another round's answer, since they are asked at once.
 *
 * It walks one round in the order in which it runs, and notes for each value what it rests on: an answer, or a variable as
 * the round found it. A variable that belongs to the round's own player or piece is no other round's.
 */
import type { Rule, Target } from "../bundle/bundle";
import type { Expression, Operation, Place, Selector, Span, Statement } from "../bundle/code";
import {
  expressionParts,
  innerStatements,
  placeParts,
  placeRoot,
  present,
  statementParts,
  visitStatements,
} from "../bundle/walk";
import { itemAt, type Problem } from "../problem";
import { contextIndexes, parametersOf } from "./parameters";
import { pilesOf } from "./piles";
import { actionsOf, type BodyChange, changesTo, type Weave } from "./weave";

type Together = Extract<Statement, { kind: "for" }>;

/** Variables, as "own NAME", "item NAME" or "any NAME", and `ANSWER`. */
type Sources = ReadonlySet<string>;

interface Known {
  readonly sources: Sources;
  /** The value is the round's player or piece, or something of theirs. */
  readonly isOwn: boolean;
}

interface Mention {
  readonly variable: string;
  readonly isOwn: boolean;
  /** The variable is a list, of which only the round's own item is added, taken out or looked for. */
  readonly isAboutOwnItem?: boolean;
  readonly at: Span;
}

const ANSWER = "answer";
const NOTHING: Known = { sources: new Set(), isOwn: false };
/** A rule is walked afresh this often. Further calls get what it gave before, so that the walk is short. */
const WALKS = 6;
const DEEPEST = 60;
/** Stands for whether the loop goes on. */
const GOING_ON = "loop";

const MOVES_ITEMS: readonly Operation[] = [
  "shuffle",
  "deal",
  "putOn",
  "putUnder",
  "pileSet",
  "pileAdd",
  "pileTake",
  "pileDraw",
  "arrange",
];

const loopsOfDeclaration = new WeakMap<object, readonly Together[]>();

export function togetherLoops({ bundle, layers }: Weave): Together[] {
  return [bundle.rules, bundle.actions, bundle.changes, bundle.flows, bundle.setups, bundle.endings]
    .flatMap((declarations) => layers.active<(typeof declarations)[number]>(declarations))
    .flatMap((declared) => {
      const loops = loopsOfDeclaration.get(declared) ?? loopsIn("body" in declared ? declared.body : []);
      loopsOfDeclaration.set(declared, loops);
      return loops;
    });
}

function loopsIn(body: readonly Statement[]): Together[] {
  const loops: Together[] = [];
  visitStatements(body, (statement) => statement.kind === "for" && statement.together && loops.push(statement));
  return loops;
}

export function dependentQuestions(weave: Weave): Problem[] {
  return togetherLoops(weave).flatMap((loop) => new Round(weave, loop).problems());
}

/** What in a round may rest on another round's answer, and so is kept from the round's own player too. */
export interface Entanglement {
  readonly anything: boolean;
  readonly rolls: boolean;
  /** The names of the entangled fields. */
  readonly fields: readonly string[];
}

export function entanglementOf(weave: Weave, loop: Together): Entanglement {
  return new Round(weave, loop).entanglement();
}

function joined(...parts: readonly Sources[]): Sources {
  return new Set(parts.flatMap((part) => [...part]));
}

class Round {
  private readonly locals = new Map<number, Known>();
  /** What this round has put into each variable. */
  private readonly written = new Map<string, Sources>();
  private readonly answered: Mention[] = [];
  private readonly asked: Mention[] = [];
  private readonly walks = new Map<string, { count: number; result: Known }>();
  /** What decides whether the code at hand runs. */
  private control: Sources = new Set();
  /** What the innermost rule gives, and what decides whether it has been left. */
  private frame: { result: Known | null; left: Sources } | null = null;
  private depth: number = 0;
  private innerLoops: number = 0;
  private readonly names = new Map<string, string>();

  private readonly reads = new Set<string>();
  private rolled: Sources = new Set();

  constructor(
    private readonly weave: Weave,
    { selector, body }: Together,
  ) {
    this.locals.set(selector.item.id, { ...NOTHING, isOwn: true });
    this.block(body);
  }

  entanglement(): Entanglement {
    const isEntangled = (source: string): boolean => {
      const [whose, name] = source.split(" ");
      return this.answered.some(({ variable, isOwn }) => variable === name && !(isOwn && whose === "own"));
    };
    const fields = [...this.written].flatMap(([variable, sources]) =>
      variable.startsWith("field") && [`own ${variable}`, ...sources].some(isEntangled)
        ? (this.names.get(variable) ?? [])
        : [],
    );
    const anything = [...this.reads].some(isEntangled) || this.answered.some(({ isOwn }) => !isOwn);
    return { anything, rolls: [...this.rolled].some(isEntangled), fields };
  }

  problems(): Problem[] {
    for (const question of this.asked) {
      const cause = this.answered.find(
        ({ variable, isOwn, isAboutOwnItem }) =>
          variable === question.variable && !(isOwn && question.isOwn) && !(isAboutOwnItem && question.isAboutOwnItem),
      );
      if (!cause) continue;
      const name = this.names.get(cause.variable);
      const way = name ? `, through \`${name}\`` : "";
      return [
        {
          severity: "error",
          message: `This question depends on another's answer${way}, so they can't be asked \`together\`.`,
          hint: "Keep each answer in a field of that player, and act on them all after the loop. Or ask in turn, with a plain `for`.",
          at: question.at,
          related: [{ at: cause.at, label: name ? "an answer changes it here" : "an answer may end the loop here" }],
        },
      ];
    }
    return [];
  }

  private block(body: readonly Statement[]): void {
    for (const statement of body) this.statement(statement);
  }

  private deciding(sources: Sources, work: () => void): void {
    const outer = this.control;
    this.control = joined(outer, sources);
    work();
    this.control = joined(outer, this.frame?.left ?? new Set());
  }

  private statement(statement: Statement): void {
    if (statement.kind === "assign") return this.assign(statement.place, statement.value);
    if (statement.kind === "for") {
      const { sources } = this.selector(statement.selector);
      return this.loop(() => this.deciding(sources, () => this.block(statement.body)));
    }
    const parts = statementParts(statement).map((part) => this.value(part));
    const sources = joined(...parts.map((part) => part.sources));
    switch (statement.kind) {
      case "let":
        this.locals.set(statement.local.id, parts[0] ?? NOTHING);
        return;
      case "while":
      case "repeat":
        return this.loop(() => this.deciding(this.all(statementParts(statement)), () => this.block(statement.body)));
      case "break":
      case "continue":
      case "return":
      case "cancel":
      case "endTurn":
        return this.jump(statement, parts[0]);
      default:
        return this.deciding(sources, () => this.block(innerStatements(statement)));
    }
  }

  /** Follows a loop twice, since one time round can feed the next. */
  private loop(once: () => void): void {
    this.innerLoops++;
    once();
    if (this.innerLoops < 4) once();
    this.innerLoops--;
  }

  private jump({ kind, at }: Statement, given: Known | undefined): void {
    const { frame } = this;
    if (!frame) {
      const leaves = kind !== "continue" && (kind !== "break" || this.innerLoops === 0);
      if (leaves) this.write({ variable: GOING_ON, isOwn: false, at }, new Set());
      return;
    }
    frame.left = joined(frame.left, this.control);
    if (!given) return;
    const sources = joined(frame.result?.sources ?? new Set(), given.sources, this.control);
    frame.result = { sources, isOwn: given.isOwn && (frame.result?.isOwn ?? true) };
  }

  private assign(place: Place, value: Expression): void {
    const root = placeRoot(place);
    const given = this.value(value);
    const parts = placeParts(place).map((part) => this.value(part));
    const held = root.kind === "local" ? this.locals.get(root.id) : undefined;
    const sources = joined(given.sources, ...parts.map((part) => part.sources));
    if (root.kind === "local" && held)
      this.locals.set(root.id, {
        sources: joined(held.sources, sources, this.control),
        isOwn: held.isOwn && given.isOwn,
      });
    else this.write({ ...this.mention(root, parts[0]), isAboutOwnItem: this.changesOwnItem(value) }, sources);
  }

  /** Whether an assigned value is that of `list += me` or `list -= me`. */
  private changesOwnItem(value: Expression): boolean {
    const [list, given] =
      value.kind === "operate" && ["concat", "without"].includes(value.operation) ? value.operands : [];
    const items = given?.kind === "list" ? given.items : present([given ?? null]);
    return list?.kind === "current" && items.every((item) => this.isOwnPiece(item));
  }

  private isOwnPiece(item: Expression): boolean {
    return item.kind === "local" && item.type.kind === "piece" && this.locals.get(item.id)?.isOwn === true;
  }

  private mention(place: Expression | Place, holder: Known | undefined): Mention {
    const { states, fields } = this.weave.bundle;
    const { at } = place;
    const [variable, name] =
      place.kind === "state"
        ? [`state${place.state}`, itemAt(states, place.state).name]
        : place.kind === "field"
          ? [`field${place.field}`, itemAt(fields, place.field).name]
          : [`local${"id" in place ? place.id : ""}`, this.textAt(at)];
    this.names.set(variable, name);
    return { variable, isOwn: place.kind === "field" && holder?.isOwn === true, at };
  }

  private textAt({ file, start, end }: Span): string {
    return this.weave.bundle.sources[file]?.text.slice(start, end) ?? "";
  }

  private write(mention: Mention, given: Sources): void {
    const sources = joined(given, this.control);
    this.written.set(mention.variable, joined(this.written.get(mention.variable) ?? new Set(), sources));
    if (sources.has(ANSWER)) this.answered.push(mention);
  }

  private read({ variable, isOwn, isAboutOwnItem }: Mention): Sources {
    const source = `${isOwn ? "own" : isAboutOwnItem ? "item" : "any"} ${variable}`;
    this.reads.add(source);
    return joined(new Set([source]), this.written.get(variable) ?? new Set());
  }

  private ask(sources: Sources, at: Span): Known {
    for (const source of [`any ${GOING_ON}`, ...joined(sources, this.control)]) {
      const [whose, variable] = source.split(" ");
      if (variable) this.asked.push({ variable, isOwn: whose === "own", isAboutOwnItem: whose === "item", at });
    }
    return { sources: new Set([ANSWER]), isOwn: false };
  }

  private selector({ item, list, where, sortedBy }: Selector, tests: readonly Expression[] = []): Known {
    const listed = this.value(list);
    const isOwn = listed.isOwn || present([where, ...tests]).some((test) => this.keepsOwn(test, item.id));
    this.locals.set(item.id, { ...listed, isOwn });
    const known = { sources: joined(listed.sources, this.all(present([where, sortedBy]))), isOwn };
    this.locals.set(item.id, known);
    return known;
  }

  /** Whether a test is like `unit.owner == me`. */
  private keepsOwn(test: Expression, id: number): boolean {
    if (test.kind === "and") return this.keepsOwn(test.left, id) || this.keepsOwn(test.right, id);
    const sides = test.kind === "operate" && test.operation === "equal" ? test.operands : [];
    const isOfItem = (side: Expression): boolean =>
      side.kind === "field" && side.of.kind === "local" && side.of.id === id;
    return sides.some(isOfItem) && sides.some((side) => !isOfItem(side) && this.value(side).isOwn);
  }

  private all(parts: readonly Expression[]): Sources {
    return joined(...parts.map((part) => this.value(part).sources));
  }

  private value(expression: Expression): Known {
    switch (expression.kind) {
      case "local":
        return (
          this.locals.get(expression.id) ?? { sources: this.read(this.mention(expression, undefined)), isOwn: false }
        );
      case "state":
        return { sources: this.read(this.mention(expression, undefined)), isOwn: false };
      case "field": {
        const holder = this.value(expression.of);
        return { sources: joined(holder.sources, this.read(this.mention(expression, holder))), isOwn: holder.isOwn };
      }
      case "pieces":
        return { sources: this.read(this.kind(expression.of, expression.at)), isOwn: false };
      case "spawn": {
        const sources = this.all(expressionParts(expression));
        // Each round asks about its own pieces, as a rule, so only a new piece with no owner is everyone's concern.
        const isOwned = expression.fields.some(({ index }) => this.weave.bundle.fields[index]?.name === "owner");
        if (!isOwned) this.write(this.kind(expression.of, expression.at), sources);
        return { sources, isOwn: true };
      }
      case "select": {
        const item = this.selector(expression.selector);
        const each = expression.value && this.value(expression.value);
        return each ? { ...each, sources: joined(item.sources, each.sources) } : item;
      }
      case "chain":
        this.locals.set(expression.local.id, this.value(expression.subject));
        return this.value(expression.rest);
      case "choice": {
        const options = expression.options ? this.value(expression.options) : NOTHING;
        const rest = this.all(present([expression.player, expression.prompt, expression.amount]));
        return { ...this.ask(joined(options.sources, rest), expression.at), isOwn: options.isOwn };
      }
      case "draw": {
        const root = placeRoot(expression.from);
        if (root.kind === "local" && this.locals.has(root.id)) return this.locals.get(root.id) ?? NOTHING;
        const from = this.mention(root, placeParts(root).map((part) => this.value(part))[0]);
        this.write(from, new Set());
        this.rolled = joined(this.rolled, this.read(from), this.control);
        return { sources: this.read(from), isOwn: from.isOwn };
      }
      case "call": {
        const given = expression.arguments.toSorted((a, b) => a.index - b.index).map(({ value }) => this.value(value));
        return this.enter({ kind: "rule", index: expression.rule }, given, expression.at);
      }
      case "operate":
        return this.operation(expression);
      default:
        return this.guarded(expressionParts(expression), expression.kind !== "list" && expression.kind !== "text");
    }
  }

  /** Where the first part `decides`, the others may not run. */
  private guarded([first, ...rest]: readonly Expression[], decides: boolean): Known {
    const lead = first ? this.value(first) : NOTHING;
    let { sources } = lead;
    this.deciding(decides ? lead.sources : new Set(), () => {
      sources = joined(sources, this.all(rest));
    });
    return { sources, isOwn: lead.isOwn };
  }

  private operation({ operation, operands, at }: Extract<Expression, { kind: "operate" }>): Known {
    const [list, item] = operands;
    const isShared = list?.kind === "state" || (list?.kind === "local" && !this.locals.has(list.id));
    if (operation === "has" && isShared && item && this.isOwnPiece(item))
      return { sources: this.read({ ...this.mention(list, undefined), isAboutOwnItem: true }), isOwn: false };
    const values = operands.map((operand) => this.value(operand));
    let sources = joined(...values.map((value) => value.sources));
    if (["roll", "reroll", "random"].includes(operation)) this.rolled = joined(this.rolled, sources, this.control);
    if (operation === "arrange") sources = this.ask(sources, at).sources;
    if (MOVES_ITEMS.includes(operation))
      for (const [place, operand] of operands.entries())
        for (const pile of operand.type.kind === "pile" ? this.piles(operand, itemAt(values, place)) : []) {
          // A deal takes as many from a pile whatever lies in the other.
          const taken = operation === "deal" && place === 0 ? itemAt(values, 2).sources : sources;
          this.write(pile, taken);
        }
    const isRead = operands[0]?.kind === "local" && operands[0].type.kind === "pile";
    const piles = isRead ? this.piles(itemAt(operands, 0), itemAt(values, 0)) : [];
    return { sources: joined(sources, ...piles.map((pile) => this.read(pile))), isOwn: values[0]?.isOwn ?? false };
  }

  private piles(reference: Expression, { isOwn }: Known): Mention[] {
    const { states, fields } = this.weave.bundle;
    return pilesOf(this.weave, reference).map((pile) => {
      const variable = "of" in pile ? `field${fields.indexOf(pile)}` : `state${states.indexOf(pile)}`;
      this.names.set(variable, pile.name);
      return { variable, isOwn: isOwn && "of" in pile, at: reference.at };
    });
  }

  private kind(index: number, at: Span): Mention {
    this.names.set(`kind${index}`, itemAt(this.weave.bundle.kinds, index).name);
    return { variable: `kind${index}`, isOwn: false, at };
  }

  /** Walks a rule, a turn or an action, with its changes. */
  private enter(subject: Pick<Target, "kind" | "index">, given: readonly Known[], at: Span): Known {
    const key = `${subject.kind} ${subject.index} ${given.map(({ isOwn }) => isOwn)} ${this.control.has(ANSWER)}`;
    const walked = this.walks.get(key) ?? { count: 0, result: NOTHING };
    this.walks.set(key, walked);
    if (walked.count++ >= WALKS || this.depth >= DEEPEST)
      return { ...walked.result, sources: joined(walked.result.sources, ...given.map(({ sources }) => sources)) };

    const outer = { frame: this.frame, control: this.control };
    const frame: NonNullable<Round["frame"]> = { result: null, left: new Set() };
    this.frame = frame;
    this.depth++;
    const bind = (): void => {
      for (const [place, { id }] of parametersOf(this.weave, subject).entries())
        this.locals.set(id, given[place] ?? NOTHING);
    };
    const changes = changesTo(this.weave, subject);
    const follow = (some: readonly BodyChange[]): void => {
      for (const { target, within, when, result, body } of some) {
        for (const { parameter, local } of target.bindings) this.locals.set(local.id, given[parameter] ?? NOTHING);
        for (const { local } of within?.bindings ?? []) this.locals.set(local.id, NOTHING);
        if (result) this.locals.set(result.id, frame.result ?? NOTHING);
        this.deciding(this.all(present([when])), () => this.block(body));
      }
    };
    follow([...changes.before, ...changes.instead]);
    bind();
    const declared =
      subject.kind === "rule"
        ? itemAt(this.weave.bundle.rules, subject.index)
        : itemAt(this.weave.bundle.actions, subject.index);
    if ("by" in declared) this.turn(subject.index, declared, given, at);
    else
      this.block([
        ...("checks" in declared ? declared.checks.filter((check) => check.kind === "let") : []),
        ...declared.body,
      ]);
    this.control = outer.control;
    frame.left = new Set();
    follow([...changes.amend, ...changes.after]);
    this.depth--;
    Object.assign(this, outer);
    walked.result = frame.result ?? NOTHING;
    return walked.result;
  }

  private turn(index: number, turn: Extract<Rule, { kind: "turn" }>, given: readonly Known[], at: Span): void {
    const context = [this.value(turn.by), ...given];
    const offers = (): (readonly [action: number, values: Known[]])[] =>
      actionsOf(this.weave, index).map((action) => {
        const { context: seen, parameters, checks } = itemAt(this.weave.bundle.actions, action);
        const known = contextIndexes(turn, seen).map((place) => context[place] ?? NOTHING);
        for (const [place, { id }] of seen.entries()) this.locals.set(id, itemAt(known, place));
        const tests = checks.flatMap((check) => (check.kind === "require" ? [check.test] : []));
        const items = parameters.map((parameter) => this.selector(parameter, tests));
        this.block(checks.filter((check) => check.kind === "let"));
        const { forbid, waive } = itemAt(this.weave.actions, action);
        const all = [...known, ...items];
        for (const { target, within } of [...forbid, ...waive]) {
          for (const { parameter, local } of target.bindings) this.locals.set(local.id, all[parameter] ?? NOTHING);
          for (const { local } of within?.bindings ?? []) this.locals.set(local.id, NOTHING);
        }
        const required = this.all(present([...tests, ...[...forbid, ...waive].map(({ when }) => when)]));
        const answer = this.ask(
          joined(itemAt(context, 0).sources, required, ...items.map(({ sources }) => sources)),
          at,
        );
        return [action, [...known, ...items.map(({ isOwn }) => ({ ...answer, isOwn }))]];
      });
    for (let round = turn.once ? 1 : 2; round > 0; round--)
      for (const [action, values] of offers())
        this.deciding(new Set([ANSWER]), () => this.enter({ kind: "action", index: action }, values, at));
  }
}
