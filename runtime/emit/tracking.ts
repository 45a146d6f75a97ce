/**
 * Makes one generated function follow who knows what, at the places where `Secrecy` says that it may matter.
 *
 * An audience is a bit for each seat. The position holds two: `control`, who knows that the rules have come this way, and
 * `seen`, who knows all that the statement at hand has read so far. A variable that may hold a secret has a third beside it.
 *
 * Invariant: between statements `seen` is everyone. A condition narrows `control` for all that it decides about, and the
 * variables that it might have assigned are narrowed with it, so an audience never tells which way a condition went.
 */

import type { Expression, Statement } from "../bundle/code";
import { localsIn, statementParts } from "../bundle/walk";
import type { Routine } from "../link/effects";
import { HEADER } from "../link/layout";
import { bare, isEvent, jumpsOut, type Loop, localsWritten } from "../link/secrecy/bodies";
import type { Secrecy } from "../link/secrecy/secrecy";
import type { SecretSink } from "../link/secrecy/sinks";
import type { BodyChange } from "../link/weave";
import { int } from "./output";
import { AUDIENCE } from "./program";
import type { Writer } from "./writer";

export const CONTROL = `S[${HEADER.control}]`;
export const SEEN = `S[${HEADER.seen}]`;
export const ALL = "(-1)";
/** A sink with this audience is open to all, but holds answers back. */
const HELD = `${0x7fffffff}`;

/** Has the function follow audiences, if the program does and the routine can act. Null is the flow or the setup. */
export function track(w: Writer, routine: Routine | null): void {
  const { secrecy } = w.out;
  if (secrecy && (!routine || secrecy.follows(routine))) w.tracking = new Tracking(w, secrecy, routine);
}

/** Some code that a `return` leaves without leaving its function, such as a change. */
export interface Part {
  /** What decides whether it runs. */
  readonly tests: readonly (Expression | null)[];
  readonly body: readonly Statement[];
  /** The variables outside it that it may assign. */
  readonly assigned: readonly number[];
  /** Whether it may give the function its result. */
  readonly gives: boolean;
}

/** Writes a part, and keeps what decides in it from having a say afterwards, unless it may cancel or end the turn. */
export function confined(w: Writer, part: Part, write: () => void): void {
  if (w.tracking) w.tracking.part(part, write);
  else write();
}

export class Tracking {
  private readonly variables = new Map<number, string>();
  /** The operands that are worked out by themselves, and then the variables that hold their audiences. */
  private readonly apart = new Map<Expression, string | null>();
  /** Who may see what the caller does with the result. */
  private sink: string | null = null;
  private result: string | null = null;
  /** Whether `seen` may be narrowed in the statement at hand. */
  private isNarrowed: boolean = false;

  constructor(
    private readonly w: Writer,
    readonly secrecy: Secrecy,
    private readonly routine: Routine | null,
  ) {}

  /** Takes what the caller has handed over. */
  enter(): void {
    const { w, routine, secrecy } = this;
    for (const [place, id] of w.parameterIds.entries()) this.bind(id, `O.take(${place})`);
    if (routine && secrecy.isClosable(routine)) this.sink = this.copy("O.takeSink()", "sink");
    if (routine && secrecy.hasTaintedResult(routine)) this.result = this.copy(ALL, "result");
  }

  /** Leaves the result's audience for the caller. */
  leave(): void {
    if (this.result) this.w.do(`${SEEN}=${this.result}`);
  }

  audienceOf(id: number): string {
    return this.variables.get(id) ?? ALL;
  }

  get resultAudience(): string {
    return this.result ?? ALL;
  }

  bind(id: number, audience: string): void {
    if (!this.secrecy.isTaintedVariable(id)) return;
    const variable = this.variables.get(id) ?? this.w.variable(AUDIENCE, `audience of ${this.w.nameOf(id)}`);
    this.variables.set(id, variable);
    this.w.set(variable, audience);
  }

  reads(id: number): void {
    const audience = this.variables.get(id);
    if (audience) this.w.do(`${SEEN}&=${audience}`);
  }

  /** Writes something of the log for those in these audiences. */
  telling(audiences: readonly string[], write: () => void): void {
    const narrowing = audiences.filter((audience) => audience !== ALL);
    if (narrowing.length > 0) this.w.do(`${SEEN}=${narrowing.join("&")}`);
    write();
    if (narrowing.length > 0) this.settle();
  }

  settle(): void {
    this.w.do(`${SEEN}=${ALL}`);
  }

  /** Writes a statement, and afterwards widens `control` again if what decided in it has no more say. */
  statement(statement: Statement, write: () => void): void {
    const { secrecy, routine } = this;
    const isTainted = statementParts(statement).some((part) => secrecy.isTainted(part));
    const decides = !secrecy.escapes(statement, routine) && secrecy.hasSecretDecider([statement], routine);
    this.confine(decides, localsWritten(decides ? [statement] : []), false, () => {
      this.isNarrowed = isTainted;
      write();
      for (const id of isTainted ? secrecy.variablesShownBy(statement) : [])
        if (this.variables.has(id)) this.bind(id, `${this.audienceOf(id)}|${CONTROL}`);
      if (!isTainted || statement.kind === "return" || statement.kind === "cancel") return;
      if (secrecy.endsTurn(statementParts(statement), routine)) this.decide();
      else if (["let", "assign", "do", "log"].includes(statement.kind)) this.settle();
    });
  }

  part({ tests, body, assigned, gives }: Part, write: () => void): void {
    const { w, secrecy, routine } = this;
    const decides = tests.some((test) => test && secrecy.isTainted(test)) || secrecy.hasSecretDecider(body, routine);
    const escapes = jumpsOut(body).includes("cancel") || secrecy.endsTurn([body], routine);
    this.confine(decides && !escapes, assigned, gives, write);
    if (decides && escapes && this.result) w.set(this.result, `${this.result}&${CONTROL}`);
  }

  /** Writes all of a rule that these changes may cancel. */
  cancellable(changes: readonly BodyChange[], write: () => void): void {
    const { secrecy, routine } = this;
    const decides = changes.some(
      ({ when, body }) => (when && secrecy.isTainted(when)) || secrecy.hasSecretDecider(body, routine),
    );
    this.confine(decides && !(routine?.kind === "rule" && secrecy.ruleEndsTurn(routine.index)), [], true, write);
  }

  /** Afterwards `control` is as it was. Whatever the code might have assigned is known only to those who know if it ran. */
  confine(decides: boolean, assigned: readonly number[], gives: boolean, write: () => void): void {
    if (!decides) return write();
    const known = assigned.filter((id) => this.variables.has(id));
    const outer = this.copy(CONTROL, "control");
    write();
    this.widen(outer, known, gives);
  }

  /** What has just been read decides what runs next. */
  decide(): void {
    this.w.do(`${CONTROL}&=${SEEN},${SEEN}=${ALL}`);
  }

  /** Gives what must start each branch of a condition that reads these. */
  branching(tests: readonly (Expression | null)[]): () => void {
    const isTainted = tests.some((test) => test && this.secrecy.isTainted(test));
    return isTainted ? () => this.decide() : () => {};
  }

  /** `write` is given what must start each round. */
  loop(loop: Loop, write: (beginRound: () => void) => void): void {
    const { w, secrecy, routine } = this;
    const isTainted = statementParts(loop).some((part) => secrecy.isTainted(part));
    const isOpen = secrecy.isCountedByAll(loop);
    const leavesEarly =
      jumpsOut(loop.body).some((jump) => jump !== "continue") || secrecy.endsTurn([loop.body], routine);
    // A `continue` says nothing about the next round.
    const telltale = secrecy.telltaleOf(loop);
    const decides = secrecy.hasSecretDecider(loop.body, routine);
    const startsAfresh = (decides || telltale !== null) && (isOpen || !leavesEarly || !decides);
    const assigned = localsWritten(loop.body).filter((id) => this.variables.has(id));
    const outer = startsAfresh ? this.copy(CONTROL, "control") : null;
    const rounds = isTainted ? this.copy(ALL, "rounds") : null;
    const count = (): void => {
      if (!rounds) return;
      w.set(rounds, `${rounds}&${SEEN}`);
      w.do(isOpen ? `${SEEN}=${ALL}` : `${CONTROL}&=${rounds},${SEEN}=${ALL}`);
    };
    write(() => {
      if (outer) this.widen(outer, assigned, false);
      count();
      if (loop.kind !== "for") return;
      const { id } = loop.selector.item;
      this.bind(id, rounds ?? ALL);
      if (telltale !== null) w.do(`${CONTROL}&=O.seersOfVariable(${int(telltale)},${w.local(id)})`);
    });
    count();
  }

  /** A value that `return` or `cancel` gives has been worked out. */
  gives(): void {
    if (this.result) this.w.set(this.result, `${this.result}&${SEEN}&${CONTROL}`);
    this.settle();
  }

  /** Gives the code for a value, as `write` does, with whatever it takes to know the value's audience. */
  value(expression: Expression, write: () => string): string {
    if (expression.kind === "probe") for (const id of localsIn(expression)) this.reads(id);
    if (!this.apart.has(expression)) return this.own(expression, write);
    const { w, isNarrowed } = this;
    const outer = this.copy(SEEN, "seen");
    this.settle();
    this.isNarrowed = true;
    const code = w.hold(this.own(expression, write), expression.type);
    this.apart.set(expression, this.copy(SEEN, "operand"));
    w.do(`${SEEN}=${outer}`);
    this.isNarrowed = isNarrowed;
    return code;
  }

  /** Writes a roll that just these players see, whatever it rests on or reaches. */
  showing(players: string, write: () => string): string {
    const control = this.copy(CONTROL, "control");
    this.w.do(`${CONTROL}=${ALL},${SEEN}=O.among(${players})`);
    const code = write();
    this.w.do(`${CONTROL}=${control}`);
    return code;
  }

  /** Has these operands worked out by themselves: what they read narrows nothing else. */
  setApart(operands: readonly (Expression | null)[]): void {
    for (const operand of operands) if (operand && this.secrecy.isTainted(operand)) this.apart.set(operand, null);
  }

  /** The audience of an operand that was set apart, and has been worked out. */
  operandAudience(operand: Expression | null): string {
    return (operand && this.apart.get(operand)) ?? ALL;
  }

  /**
   * Hands a callee the audiences of its arguments, and of what becomes of its result. It must come just before the
   * call.
   */
  handOver(callee: Routine, call: Expression | null, audiences: readonly (readonly [place: number, string])[]): void {
    const { w, secrecy } = this;
    for (const [place, audience] of audiences) if (audience !== ALL) w.do(`O.give(${int(place)},${audience})`);
    const sink = !secrecy.isClosable(callee) ? ALL : call ? this.sinkOf(call) : (this.sink ?? ALL);
    if (sink !== ALL) w.do(`O.giveSink(${sink})`);
  }

  private own(expression: Expression, write: () => string): string {
    const { w, secrecy } = this;
    const event = isEvent(bare(expression)) && expression.type.kind === "int" ? totalled(expression) : expression;
    if (!this.acts(event)) return write();
    const isGuarded = secrecy.isGuarded(event);
    const sink = isEvent(event) ? this.sinkOf(event) : ALL;
    const isMade = event.kind === "spawn" || event.kind === "layOut";
    if (!this.isNarrowed && !isGuarded && !isMade && sink === ALL) return write();

    const { isNarrowed } = this;
    const outer = this.copy(SEEN, "seen");
    const control = isGuarded ? this.copy(CONTROL, "control") : null;
    if (isGuarded) w.do(`${CONTROL}&=${outer}`);
    w.do(`${SEEN}=${event.kind === "choice" && sink !== ALL ? `O.forAnswer(${sink})` : sink}`);
    this.isNarrowed = true;
    const code = w.hold(write(), expression.type);
    this.isNarrowed = isNarrowed;
    for (const id of event.kind === "draw" ? localsWritten([{ kind: "do", value: event, at: event.at }]) : [])
      if (this.variables.has(id)) this.bind(id, `${this.audienceOf(id)}&${SEEN}&${CONTROL}`);
    if (control && !secrecy.endsTurn([event], this.routine)) w.do(`${CONTROL}=${control}`);
    w.do(isMade || !isNarrowed ? `${SEEN}=${outer}` : `${SEEN}&=${outer}`);
    return code;
  }

  private acts(expression: Expression): boolean {
    const { secrecy, routine } = this;
    if (expression.kind === "call") return secrecy.follows({ kind: "rule", index: expression.rule });
    if (expression.kind === "usual") return routine !== null;
    return isEvent(expression) || expression.kind === "spawn" || expression.kind === "layOut";
  }

  /** Code for who may see every secret that an outcome may reach. */
  private sinkOf(expression: Expression): string {
    const { secrets, followsCaller, isHeld } = this.secrecy.reachOf(expression);
    const audiences = secrets.map((sink) => this.seersOf(sink));
    if (followsCaller && this.sink) audiences.push(this.sink);
    if (isHeld && !(expression.kind === "operate" || expression.kind === "draw")) audiences.push(HELD);
    return audiences.includes("0") ? "0" : audiences.length > 0 ? `(${audiences.join("&")})` : ALL;
  }

  private seersOf(sink: SecretSink): string {
    const { w } = this;
    const root = sink.piece?.root;
    if (sink.field === null) return "0";
    const index = int(w.out.sinks.push(sink) - 1);
    if (root?.kind !== "local") return `O.seersOf(${index},null)`;
    return w.knows(root.id) ? `O.seersOf(${index},${w.local(root.id)})&${this.audienceOf(root.id)}` : "0";
  }

  private widen(outer: string, assigned: readonly number[], gives: boolean): void {
    for (const id of assigned) this.bind(id, `${this.audienceOf(id)}&${CONTROL}`);
    if (gives && this.result) this.w.set(this.result, `${this.result}&${CONTROL}`);
    this.w.do(`${CONTROL}=${outer}`);
  }

  copy(code: string, purpose: string): string {
    const variable = this.w.variable(AUDIENCE, `audience: ${purpose}`);
    this.w.set(variable, code);
    return variable;
  }
}

/** A roll that is totalled on the spot is made by the same code as its total. */
function totalled(expression: Expression): Expression {
  const [roll] = expression.kind === "operate" && expression.operation === "total" ? expression.operands : [];
  return roll?.kind === "operate" && roll.operation === "roll" ? roll : expression;
}
