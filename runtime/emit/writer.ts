import type { Expression, Local, Place, Span, Type } from "../bundle/code";
import { LIMITS } from "../limits";
import { ACTS, ENDS_GAME, ENDS_TURN, OPENS_TURN, PAUSES } from "../link/summary";
import { damaged, itemAt, LimitError, problem } from "../problem";
import { printResumable } from "./frames";
import { noteCode, type StepNote } from "./notes";
import type { Output } from "./output";
import { AUDIENCE } from "./program";
import { SIGNAL } from "./signal";
import { type CodeStep, isAtom, isLiteral, printSteps, type Steps, waits } from "./steps";
import { tailCalls } from "./tails";
import type { Tracking } from "./tracking";

/** What the statements being written mean by words that depend on where they stand. */
export interface Surroundings {
  readonly loop: { readonly label: string } | null;
  readonly onReturn: (code: string | null) => void;
  readonly onCancel: ((code: string | null) => void) | null;
  readonly usual: ((call: Expression) => string) | null;
  /** The old value of the place being assigned. */
  readonly current: (() => string) | null;
  readonly assigning: Place | null;
  /** What the log calls the change or house rule that they stand in. */
  readonly title: string | null;
  /** Where `end turn` lands, and the variable that says so. */
  readonly catcher: { readonly label: string; readonly flag: string } | null;
  /** The declaration that pieces spawned here are counted under. */
  readonly origin: string;
}

/** Collects the steps of one function. Its first parameter, `d`, is the depth of calls, and `t` is its scratch variable. */
export class Writer {
  around: Surroundings;
  /** An example's own lines: they never pause, and carry on when the game stops. */
  isExample: boolean = false;
  checksReady: boolean;
  /** This is null where the function needn't follow who knows what. */
  tracking: Tracking | null = null;
  /** What the variables that are made now are for, which gives them their labels. */
  topic: string = "";
  /** What `W` is told that this function is. */
  role: Pick<Extract<StepNote, { kind: "enter" }>, "of" | "name" | "context"> = { of: "rule", name: "", context: 0 };
  private readonly purposes: string[] = [];
  private readonly open = new Set<string>();
  private steps: CodeStep[] = [];
  private readonly types: Type[] = [];
  private readonly locals = new Map<number, { readonly name: string; readonly variable: string }>();
  private readonly parameters: Local[] = [];
  private labels: number = 0;

  constructor(
    readonly out: Output,
    readonly name: string,
    private readonly at: Span,
    origin: string = name,
  ) {
    this.checksReady = out.early.has(name);
    const onReturn = (code: string | null): void => this.leave(code ?? "undefined");
    this.around = {
      loop: null,
      onReturn,
      onCancel: null,
      usual: null,
      current: null,
      assigning: null,
      title: null,
      catcher: null,
      origin,
    };
  }

  get traced(): boolean {
    return this.out.variant.traced;
  }

  variable(type: Type, name: string = ""): string {
    if (this.out.variant.lasting) this.purposes.push(name || `${this.topic}:${type.kind}`);
    return `v${this.types.push(type) - 1}`;
  }

  /** Parameters are declared before any other variable. */
  parameter(local: Local): string {
    this.parameters.push(local);
    return this.declare(local);
  }

  declare(local: Local): string {
    const variable = this.variable(local.type, local.name);
    this.locals.set(local.id, { name: local.name, variable });
    if (local.id >= 0 && !this.out.secrecy?.isTaintedVariable(local.id)) this.open.add(variable);
    return variable;
  }

  knows(id: number): boolean {
    return this.locals.has(id);
  }

  local(id: number): string {
    const variable = this.locals.get(id)?.variable;
    if (variable === undefined) throw damaged();
    return variable;
  }

  nameOf(id: number): string {
    return this.locals.get(id)?.name ?? "";
  }

  get parameterIds(): number[] {
    return this.parameters.map(({ id }) => id);
  }

  typeOf(variable: string): Type {
    return itemAt(this.types, Number(variable.slice(1)));
  }

  do(code: string): void {
    if (!isAtom(code)) this.steps.push({ kind: "do", code });
  }

  trace(code: string): void {
    if (this.traced) this.do(code);
  }

  set(target: string, code: string): void {
    this.steps.push({ kind: "set", target, code });
  }

  /** Evaluates code now, into a variable of its own. */
  copy(code: string, type: Type): string {
    const variable = this.variable(type);
    this.set(variable, code);
    return variable;
  }

  /** Evaluates code now, so that later steps can't change what it gives. */
  keep(code: string, type: Type): string {
    return isLiteral(code) ? code : this.copy(code, type);
  }

  /** Makes code safe to use several times, or not at all, in the very next steps. */
  hold(code: string, type: Type): string {
    return isAtom(code) ? code : this.keep(code, type);
  }

  leave(code: string): void {
    this.steps.push({ kind: "return", code });
  }

  jump(kind: "break" | "continue", label: string): void {
    this.steps.push({ kind, label });
  }

  /** Collects what `write` adds, without adding it. */
  aside<T>(write: () => T): [Steps, T] {
    const outer = this.steps;
    const inner: CodeStep[] = [];
    this.steps = inner;
    const result = write();
    this.steps = outer;
    return [inner, result];
  }

  add(steps: Steps): void {
    for (const step of steps) this.steps.push(step);
  }

  if(test: string, ifTrue: () => void, ifFalse: () => void = () => {}): void {
    this.steps.push({ kind: "if", test, ifTrue: this.aside(ifTrue)[0], ifFalse: this.aside(ifFalse)[0] });
  }

  labelled(kind: "block" | "loop", write: (label: string) => void): void {
    const label = `l${this.labels++}`;
    this.steps.push({ kind, label, body: this.aside(() => write(label))[0] });
  }

  inside<T>(changes: Partial<Surroundings>, write: () => T): T {
    const outer = this.around;
    this.around = { ...outer, ...changes };
    const result = write();
    this.around = outer;
    return result;
  }

  /** Runs `write`, and sets `flag` if an `end turn` cuts it short. */
  catching(flag: string, write: () => void): void {
    this.labelled("block", (label) => this.inside({ catcher: { label, flag } }, write));
  }

  /** Making pieces may move the words, so the generated code must then fetch them again. */
  followMemory(): void {
    this.out.makesPieces = true;
    this.do("S=M.words");
  }

  spend(at: Span): void {
    this.do(`if(--M.fuel<0)M.overrun(${this.out.site(at)})`);
  }

  /** Calls something with the given effects. `write` is handed arguments that it can use as they are. */
  invoke(
    effects: number,
    type: Type,
    at: Span,
    values: readonly (readonly [string, Type])[],
    write: (values: string[]) => string,
  ): string {
    if (!(effects & ACTS)) return write(values.map(([code]) => code));
    const mayPause = this.out.variant.pauses && (effects & PAUSES) !== 0;
    const code = write(values.map(([value, valueType]) => (mayPause ? this.hold(value, valueType) : value)));
    const target = this.variable(type);
    this.steps.push({ kind: mayPause && !this.isExample ? "wait" : "set", target, code });
    if (effects & (OPENS_TURN | ENDS_TURN | ENDS_GAME)) this.if("M.signal", () => this.unwind(at, type, effects));
    return target;
  }

  /** Hands on the signal that is up: to the nearest catcher if it is `end turn`, and otherwise to the caller. */
  unwind(at: Span, wanted: Type, effects: number): void {
    if (this.isExample) return this.do(`M.driver.example.settle(${this.out.site(at, { type: wanted })})`);
    const { catcher } = this.around;
    if (catcher && effects & ENDS_TURN) {
      this.if(`M.signal===${SIGNAL.endTurn}`, () => {
        this.do(`M.signal=${SIGNAL.none}`);
        this.set(catcher.flag, "true");
        this.jump("break", catcher.label);
      });
    }
    this.leave("undefined");
  }

  /** Prints the function. One that is `metered` counts against the budget and the depth of calls. */
  finish(metered: boolean = false): void {
    const { out, name, types } = this;
    const meter = metered
      ? `if(--M.fuel<0||d>${LIMITS.callDepth})M.overrun(${out.site(this.at, { name: this.around.origin })});`
      : "";
    const variables = types.map((_, index) => `v${index}`);
    const [parameters, others] = [variables.slice(0, this.parameters.length), variables.slice(this.parameters.length)];
    const entered = noteCode(
      this,
      { kind: "enter", ...this.role, at: this.at, parameters: this.parameters },
      ...parameters,
    );
    const entry = meter + (entered && `${entered};`);
    const givesNothing = (code: string): boolean => types[variables.indexOf(code)]?.kind === "nothing";
    const tails = tailCalls(out.variant.pauses ? this.steps : [], givesNothing);
    const labels = out.variant.lasting ? numbered(this.purposes) : null;
    const pauses = this.steps.some(waits);
    const register = (live: readonly number[], step: CodeStep, needed: readonly number[]): number => {
      if (live.length > LIMITS.valuesInUse) {
        const message = `This keeps more than ${LIMITS.valuesInUse} values at hand while it rolls or asks.`;
        throw new LimitError(problem(message, this.at, "Use a loop and a list, or split it into several rules."));
      }
      const [, callee = "", asker] = ("code" in step && /^([\w.]+)\((\d*)/.exec(step.code)) || [];
      out.points.push({
        routine: name,
        isOfAction: this.role.of === "action",
        types: live.map((n) => itemAt(types, n)),
        variables: live,
        openSlots: [...live.keys()].filter((slot) => !types.includes(AUDIENCE) || this.open.has(`v${live[slot]}`)),
        idleSlots: [...live.keys()].filter((slot) => !needed.includes(itemAt(live, slot))),
        isTail: tails.has(step),
        callee,
        asker: asker ? Number(asker) : null,
        labels: labels ? live.map((n) => itemAt(labels, n)) : [],
      });
      return out.points.length - 1;
    };
    // An edit may come to need a parameter that nothing reads now.
    const kept = out.variant.lasting ? [...parameters.keys()] : [];
    const body = pauses ? printResumable(entry, this.steps, register, kept) : entry + printSteps(this.steps);
    out.functions.push(`function ${name}(${["d", ...parameters]}){let ${["t", ...others]};\n${body}\n}`);
    out.places.set(name, this.at);
  }
}

/** Each with how many of the same came before it. */
function numbered(purposes: readonly string[]): string[] {
  const counts = new Map<string, number>();
  return purposes.map((purpose) => {
    const before = counts.get(purpose) ?? 0;
    counts.set(purpose, before + 1);
    return `${purpose} ${before}`;
  });
}
