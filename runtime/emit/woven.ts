/** Generates a rule, phase, turn or action as one function, with its changes written in around its body. */

import { type Action, isFixture, type Rule, type Target } from "../bundle/bundle";
import type { Expression, Local, Span, Statement, Type } from "../bundle/code";
import { BOOL, INT } from "../bundle/types";
import { routineName, usualOf } from "../link/effects";
import type { Slot } from "../link/layout";
import { parametersOf } from "../link/parameters";
import { jumpsOut, localsWritten } from "../link/secrecy/bodies";
import { ACTS, ENDS_TURN } from "../link/summary";
import { type BodyChange, type Changes, changesTo, isUnconditional } from "../link/weave";
import { itemAt } from "../problem";
import { applies, provided } from "./conditions";
import { mark, markChange } from "./marks";
import { type Giver, houseOf, note, whence } from "./notes";
import { int, type Output } from "./output";
import { LOG_NUMBER, LOG_TEXT } from "./program";
import { callRoutine, tryEndings } from "./routines";
import { rawSlot, writeSlot } from "./slots";
import { raiseEndTurn, statements } from "./statements";
import { ALL, CONTROL, confined, track } from "./tracking";
import { takeTurn } from "./turns";
import { Writer } from "./writer";

/** The topic of the variables in which a call keeps what `within` saw of the call before it. */
export const WATCH_TOPIC = "within";

type Subject = Pick<Target, "kind" | "index">;

function declarationOf({ weave }: Output, { kind, index }: Subject): Rule | (Action & { readonly kind: "action" }) {
  return kind === "rule" ? itemAt(weave.bundle.rules, index) : { ...itemAt(weave.bundle.actions, index), kind };
}

function bodyOf(declaration: ReturnType<typeof declarationOf>): readonly Statement[] {
  return "body" in declaration ? declaration.body : [];
}

function ownBody(w: Writer, subject: Subject): void {
  const declaration = declarationOf(w.out, subject);
  if (declaration.kind === "turn") return takeTurn(w, subject.index, declaration);
  const lets = declaration.kind === "action" ? declaration.checks.filter((check) => check.kind === "let") : [];
  // The log leaves out what was worked out for the requirements, but a number may yet come from there.
  if (lets.length > 0) w.trace(w.out.notes ? "T.quiet++,W.despite++" : "T.quiet++");
  statements(w, lets);
  if (lets.length > 0) w.trace(w.out.notes ? "T.quiet--,W.despite--" : "T.quiet--");
  statements(w, declaration.body);
}

export function generateUsual(out: Output, subject: Subject): void {
  const declaration = declarationOf(out, subject);
  const { at, name } = declaration;
  const w = new Writer(out, routineName(usualOf(subject)), at, name);
  w.role = { of: "usual", name, context: 0 };
  w.around = { ...w.around, title: houseOf(w, declaration) };
  for (const local of parametersOf(out.weave, subject)) w.parameter(local);
  track(w, usualOf(subject));
  const { tracking } = w;
  if (!tracking) {
    ownBody(w, subject);
    return w.finish();
  }
  tracking.enter();
  const result = w.variable("result" in declaration ? declaration.result : { kind: "nothing" });
  confined(w, { tests: [], body: bodyOf(declaration), assigned: [], gives: true }, () =>
    w.labelled("block", (label) => {
      const onReturn = (code: string | null): void => {
        if (code !== null) w.set(result, code);
        w.jump("break", label);
      };
      w.inside({ onReturn }, () => ownBody(w, subject));
    }),
  );
  tracking.leave();
  w.leave(result);
  w.finish();
}

export function generateWoven(out: Output, subject: Subject): void {
  new Woven(out, subject).generate();
}

class Woven {
  private readonly w: Writer;
  private readonly declaration: ReturnType<typeof declarationOf>;
  private readonly changes: Changes;
  private readonly locals: readonly Local[];
  private readonly parameters: readonly string[];
  private readonly type: Type;
  private readonly result: string;
  /** The story of the result so far, for the log. */
  private readonly why: string;

  constructor(
    private readonly out: Output,
    private readonly subject: Subject,
  ) {
    const declaration = declarationOf(out, subject);
    const w = new Writer(out, routineName(subject), declaration.at, declaration.name);
    const { kind, name } = declaration;
    const context = declaration.kind === "action" ? declaration.context.length : 0;
    w.role = { of: kind === "rule" || kind === "action" ? kind : "heading", name, context };
    w.around = { ...w.around, title: houseOf(w, declaration) };
    this.w = w;
    this.declaration = declaration;
    this.changes = changesTo(out.weave, subject);
    this.locals = parametersOf(out.weave, subject);
    this.parameters = this.locals.map((local) => w.parameter(local));
    this.type = "result" in declaration ? declaration.result : { kind: "nothing" };
    this.result = w.variable(this.type);
    this.why = w.variable(LOG_TEXT);
    track(w, subject);
  }

  generate(): void {
    const { w, changes } = this;
    const { kind, at } = this.declaration;
    const effects = this.out.effects.of(this.subject);
    // After `end turn`, actions and turns still run their `after` changes. Anything else is abandoned.
    const outlivesTurn = kind === "action" || kind === "turn";
    const tidiesUp = changes.watched || kind === "turn" || changes.after.length > 0 || (w.traced && kind !== "rule");
    const ended = effects & ENDS_TURN && tidiesUp ? w.copy("false", BOOL) : null;
    const guarded = (write: () => void): void => (ended ? w.catching(ended, write) : write());

    if (this.subject.kind === "rule") mark(w, "rules", this.subject.index);
    w.tracking?.enter();
    const log = this.openLog((effects & ACTS) === 0);
    const stopWatching = this.watch();
    const cancelling = changes.before.filter(({ body }) => jumpsOut(body).includes("cancel"));
    const run = (cancelled: string): void => {
      guarded(() => {
        for (const change of changes.before) this.before(change, cancelled);
        this.body();
        for (const change of changes.amend) this.amend(change);
        log.explain();
        if (!outlivesTurn) for (const change of changes.after) this.after(change);
      });
      // Everyone sees that the turn has ended, or that it hasn't.
      if (ended && kind === "action" && w.tracking && cancelling.length === 0) w.do(`${CONTROL}=${ALL}`);
      if (outlivesTurn) for (const change of changes.after) guarded(() => this.after(change));
    };
    if (w.tracking && cancelling.length > 0) w.tracking.cancellable(cancelling, () => w.labelled("block", run));
    else w.labelled("block", run);
    stopWatching();
    log.close();
    if (ended && kind !== "turn") w.if(ended, () => raiseEndTurn(w, at));
    if (kind === "turn" || kind === "phase") tryEndings(w, at);
    w.tracking?.leave();
    w.leave(this.result);
    w.finish(true);
  }

  private get hasResult(): boolean {
    return this.type.kind !== "nothing" && this.type.kind !== "never";
  }

  /** Opens this call's place in the log. */
  private openLog(onlyLooks: boolean): { explain(): void; close(): void } {
    const { w, out, declaration, changes } = this;
    const nothing = (): void => {};
    if (!w.traced) return { explain: nothing, close: nothing };
    const shownFrom = declaration.kind === "action" ? declaration.context.length : 0;
    const shown = this.locals.slice(shownFrom);
    const ids = shown.map((local) => local.id);
    const site = out.site(declaration.at, {
      name: declaration.name,
      type: this.type,
      types: shown.map((local) => local.type),
      names: shown.map((local) => local.name),
    });
    const values = `[${this.parameters.slice(shownFrom)}]`;
    const explains = this.hasResult && (this.type.kind === "int" || changes.amend.length + changes.instead.length > 0);
    const audiences = ids.map((id) => this.audienceOf(id));
    if (this.hasResult) w.set(this.why, '""');
    const explain = (): void => {
      if (!explains) return;
      this.telling([...audiences, w.tracking?.resultAudience ?? ALL], () => {
        w.do(`T.explain(${site},${values},${this.why},${this.result},${Number(onlyLooks)})`);
        note(w, { kind: "explain" });
      });
    };

    const { kind } = declaration;
    if (kind === "rule") {
      if (onlyLooks) w.do("T.looking++");
      return { explain, close: onlyLooks ? () => w.do("T.looking--") : nothing };
    }
    const actor = this.locals.slice(0, shownFrom).find(({ type }) => type.kind === "piece" && !isFixture(type.of));
    const known = [actor ? this.audienceOf(actor.id) : ALL, ...audiences];
    const heading = {
      action: `action(${site},${this.parameters[0]},${actor ? w.local(actor.id) : null},${values},[${known}]${this.sentence()})`,
      phase: `phase(${site},${values})`,
      turn: "level",
    };
    const level = w.variable(LOG_NUMBER, "level");
    this.telling(kind === "phase" ? audiences : [], () => w.set(level, `T.${heading[kind]}`));
    note(w, { kind: "heading", ids });
    return { explain, close: () => w.do(`T.leave(${level})`) };
  }

  /** The last argument of `T.action`, for an action that a look gives a sentence. */
  private sentence(): string {
    const { kind, index } = this.subject;
    const isWorded = this.out.weave.bundle.looks.some(
      (look) => look.subject === kind && look.index === index && look.properties.some(({ name }) => name === "log"),
    );
    return isWorded
      ? `,[${int(index)},[${this.parameters}],[${this.locals.map(({ id }) => this.audienceOf(id))}]]`
      : "";
  }

  private audienceOf(id: number): string {
    return this.w.tracking?.audienceOf(id) ?? ALL;
  }

  private telling(audiences: readonly string[], write: () => void): void {
    if (this.w.tracking) this.w.tracking.telling(audiences, write);
    else write();
  }

  /** Shows `within` changes that this call is running, and gives the way to put back the call before it. */
  private watch(): () => void {
    const { w } = this;
    const watch = this.out.layout.watches.get(routineName(this.subject));
    if (!watch) return () => {};
    w.topic = WATCH_TOPIC;
    const stored = (slot: Slot): Type => (slot.form === "truth" ? INT : slot.type);
    const saved = [watch.running, ...watch.parameters].map(
      (slot) => [slot, w.copy(rawSlot(slot, null), stored(slot))] as const,
    );
    if (w.tracking && this.locals.some(({ id }) => this.audienceOf(id) !== ALL))
      saved.push([watch.audience, w.tracking.copy(rawSlot(watch.audience, null), "within")]);
    w.do(writeSlot(watch.running, null, "true"));
    this.showParameters();
    w.topic = "";
    return () => {
      for (const [slot, old] of saved) w.do(`${rawSlot(slot, null)}=${old}`);
    };
  }

  private showParameters(): void {
    const watch = this.out.layout.watches.get(routineName(this.subject));
    if (!watch) return;
    for (const [index, slot] of watch.parameters.entries())
      this.w.do(writeSlot(slot, null, itemAt(this.parameters, index)));
    const audiences = this.locals.map(({ id }) => this.audienceOf(id)).filter((audience) => audience !== ALL);
    if (audiences.length > 0) this.w.do(writeSlot(watch.audience, null, audiences.join("&")));
  }

  private siteOf(change: BodyChange, type: Type = this.type, names: readonly string[] = []): string {
    return this.out.site(change.at, {
      name: this.declaration.name,
      title: this.out.titleOf(change),
      type,
      names,
    });
  }

  private give(code: string, by: Giver, at: Span): void {
    const { w } = this;
    w.set(this.result, code);
    note(w, { kind: "result", by, whence: whence(w, at) });
  }

  /** Writes a body whose `return` leaves only that body, and sets the result if it is a `giver`'s. */
  private inline(write: () => void, giver: Giver | null, at: Span): void {
    const { w } = this;
    w.labelled("block", (label) => {
      const onReturn = (code: string | null): void => {
        if (code !== null) giver ? this.give(code, giver, at) : w.do(code);
        w.jump("break", label);
      };
      w.inside({ onReturn, loop: null }, write);
    });
  }

  private run(change: BodyChange, giver: Giver | null): void {
    const { w } = this;
    markChange(w, change);
    w.inside({ title: this.out.titleOf(change) }, () =>
      this.inline(() => statements(w, change.body), giver, change.at),
    );
  }

  private ifApplies(change: BodyChange, write: () => void): void {
    const { w } = this;
    const { kind, when, body, target } = change;
    const written = kind === "before" ? localsWritten(body) : [];
    const assigned = target.bindings.flatMap(({ parameter, local }) =>
      written.includes(local.id) ? [itemAt(this.locals, parameter).id] : [],
    );
    const part = { tests: [when], body, assigned, gives: kind === "amend" || kind === "amendLast" };
    provided(w, part, () => applies(w, change, this.parameters), write);
  }

  /** Writes a `before` or `after` under a heading, which the tracer drops if nothing comes of it. */
  private announced(change: BodyChange, write: () => void): void {
    const { w } = this;
    w.topic = "change";
    this.ifApplies(change, () => {
      const site = w.traced && this.siteOf(change);
      w.trace(`T.stepsIn(${site})`);
      write();
      w.trace(`T.stepsOut(${site})`);
    });
  }

  private before(change: BodyChange, cancelled: string): void {
    const { w } = this;
    const onCancel = (code: string | null): void => {
      if (code !== null) this.give(code, "cancel", change.at);
      if (w.traced) w.do(`T.cancels(${this.siteOf(change)})`);
      w.jump("break", cancelled);
    };
    this.announced(change, () => {
      w.inside({ onCancel }, () => this.run(change, null));
      for (const { parameter, local } of change.target.bindings) {
        const [old, next] = [itemAt(this.parameters, parameter), w.local(local.id)];
        const { id, name } = itemAt(this.locals, parameter);
        if (w.traced)
          this.telling([this.audienceOf(id), this.audienceOf(local.id)], () =>
            w.do(`T.alters(${this.siteOf(change, local.type, [name])},${old},${next})`),
          );
        w.set(old, next);
        w.tracking?.bind(id, this.audienceOf(local.id));
        if (this.out.notes?.assigned.has(local.id)) {
          this.out.notes.assigned.add(id);
          note(w, { kind: "alias", id, of: local.id });
        }
      }
      this.showParameters();
    });
  }

  private after(change: BodyChange): void {
    if (change.result) this.w.set(this.w.declare(change.result), this.result);
    if (change.result) this.w.tracking?.bind(change.result.id, this.w.tracking.resultAudience);
    if (change.result) note(this.w, { kind: "alias", id: change.result.id, of: null });
    this.announced(change, () => this.run(change, null));
  }

  private amend(change: BodyChange): void {
    const { w } = this;
    const old = change.result ? w.declare(change.result) : w.variable(this.type);
    w.set(old, this.result);
    if (change.result) w.tracking?.bind(change.result.id, w.tracking.resultAudience);
    if (change.result) note(w, { kind: "alias", id: change.result.id, of: null });
    this.ifApplies(change, () => {
      this.run(change, "amend");
      if (w.traced) w.set(this.why, `T.amended(${this.siteOf(change)},${this.why},${old},${this.result})`);
    });
  }

  private body(): void {
    const { w, subject, declaration } = this;
    const { instead } = this.changes;
    const own = (): void => this.inline(() => ownBody(w, subject), "body", declaration.at);
    const body = [...bodyOf(declaration), ...instead.flatMap((change) => change.body)];
    const part = { tests: instead.map(({ when }) => when), body, assigned: [], gives: true };
    confined(w, part, instead.length === 0 ? own : () => this.replacement());
  }

  private usual(type: Type, call: Expression | null): string {
    const { w, locals } = this;
    const routine = usualOf(this.subject);
    if (w.tracking?.secrecy.follows(routine))
      w.tracking.handOver(
        routine,
        call,
        locals.map(({ id }, place) => [place, this.audienceOf(id)]),
      );
    else for (const { id } of locals) w.tracking?.reads(id);
    const values = locals.map((local, index) => [itemAt(this.parameters, index), local.type] as const);
    return callRoutine(w, routine, type, this.declaration.at, values);
  }

  private replacement(): void {
    const { w, declaration } = this;
    const { instead } = this.changes;
    const usual = (call: Expression): string => this.usual(call.type, call);
    const holding = instead.map((change) => w.hold(applies(w, change, this.parameters), BOOL));
    const rivals = this.out.site(declaration.at, { name: declaration.name, rivals: instead });
    const chosen = w.copy(instead.length === 1 ? `${holding[0]}?0:-1` : `L.settle([${holding}],${rivals})`, INT);
    w.tracking?.branching(instead.map(({ when }) => when))();
    w.labelled("block", (done) => {
      for (const [index, change] of instead.entries()) {
        w.if(`${chosen}===${index}`, () => {
          if (w.traced && !this.hasResult) w.do(`T.replaces(${this.siteOf(change)})`);
          w.inside({ usual }, () => this.run(change, "instead"));
          if (w.traced && this.hasResult) w.set(this.why, `T.replaced(${this.siteOf(change)},${this.result})`);
          w.jump("break", done);
        });
      }
      if (instead.some(isUnconditional)) return;
      this.give(this.usual(this.type, null), "body", declaration.at);
      w.tracking?.gives();
    });
  }
}
