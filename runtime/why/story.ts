/**
 * Puts facts into words, step by step, as a designer would explain them.
 *
 * Invariant: every step is made by `of`, which tells nothing of a fact that the viewer can't follow.
 */

import type { Expression, Span } from "../bundle/code";
import { INT, isNumeric, itemType, required } from "../bundle/types";
import { variableOf } from "../bundle/variables";
import { expressionParts } from "../bundle/walk";
import type { DraftEntry } from "../machine/log-book";
import type { Machine } from "../machine/machine";
import { itemAt } from "../problem";
import { Roll } from "../values/roll";
import { equal, type Value } from "../values/value";
import { labelOf, listed, spaced } from "../values/words";
import { dieView } from "../views/sight";
import type { DieView } from "../views/view";
import { type Addition, Backtrack, handedOn } from "./backtrack";
import { type Fact, type Origin, PASSED, type Part, partFor, type Result, type Variable } from "./fact";
import { clipped, formulaOf, LONGEST_CODE, sumOfDice } from "./formula";
import type { Asker } from "./reader";
import { NOWHERE, named, plainStep, type WhyStep, within } from "./step";

type From<Kind extends Origin["kind"]> = Extract<Origin, { kind: Kind }>;

/** At most this many additions are listed for one number. The first step then stands for those before. */
const LONGEST_RUN = 12;
const WRITTEN = "Written in the rules";

export class Story {
  readonly back: Backtrack;

  /** The machine holds a position from after all the facts, and gives their pieces names. */
  constructor(
    private readonly machine: Machine,
    private readonly reader: Asker,
  ) {
    this.back = new Backtrack(reader);
  }

  of(start: Fact): WhyStep {
    const { reader } = this;
    // Whoever can't know it can't be sure which way it came either, so they get no place for it.
    if (!reader.knows(start)) return { ...plainStep("?", "", NOWHERE), isSecret: true };
    let fact = start;
    while (fact.origin.kind === "same" && reader.follows(fact)) fact = fact.origin.as;
    // A roll stands for its total only where that is taken.
    const step = plainStep(fact.value instanceof Roll ? "" : this.text(fact), "", fact.at);
    if (!reader.follows(fact)) return { ...step, ...this.closed(fact), isNameless: true };
    const details = this.details(fact);
    return {
      ...step,
      ...details,
      value: step.value,
      dice: details.dice?.length ? details.dice : diceOf(fact.value),
      fact,
    };
  }

  /** An item of a list or a map. */
  item(holder: Fact, key: Value, own: Pick<Fact, "value" | "type">): Partial<WhyStep> {
    const found = this.back.item(holder, key);
    const { origin } = found ?? {};
    if (found && origin?.kind === "assigned" && origin.key) return this.assigned(found, origin);
    if (found && equal(found.value, own.value)) return this.of(found);
    const whole = this.of(holder);
    const type = required(holder.type);
    const which = type.kind === "map" ? this.machine.names.row(type.table, Number(key)) : `item ${key}`;
    return whole.isNameless && !whole.isSecret ? whole : { ...whole, label: `${whole.label || "A list"}: ${which}` };
  }

  private closed(fact: Fact): Partial<WhyStep> {
    const { origin, at } = this.back.choice(fact) ?? {};
    const player = origin?.kind === "expression" ? origin.line?.line.player : undefined;
    return player && at ? { label: `Chosen by ${player}`, at } : { at: NOWHERE, isSecret: true };
  }

  private details(fact: Fact): Partial<WhyStep> {
    const { origin } = fact;
    switch (origin.kind) {
      case "expression":
        return this.expression(fact, origin);
      case "same":
        return this.of(origin.as);
      case "let":
      case "parameter": {
        const step = named(this.of(origin.given), labelOf(origin.name), fact.at);
        return { ...step, by: step.by ?? origin.title };
      }
      case "assigned":
        return this.assigned(fact, origin);
      case "read":
        return this.read(fact, origin);
      case "corrected":
        return { label: this.variable(origin.variable), working: "set by the referee" };
      case "rule":
        return this.rule(fact, origin);
      case "item":
        return origin.of?.type.kind === "nothing" || !origin.of
          ? { label: labelOf(origin.name), working: "counted by this loop" }
          : named(
              { ...plainStep("", "", fact.at), ...this.item(origin.of, origin.key, fact) },
              labelOf(origin.name),
              fact.at,
            );
      case "picked":
        return { label: labelOf(origin.name), working: `picked by ${this.machine.names.playerName(origin.player)}` };
      case "unknown":
        return this.code(fact.at);
    }
  }

  private expression(fact: Fact, origin: From<"expression">): Partial<WhyStep> {
    const { expression, parts, line } = origin;
    const { weave } = this.machine.program;
    if (line) return this.answered(fact, origin, line);
    if (isPlain(fact)) return { label: WRITTEN, isNameless: true };
    if (expression.kind === "setting") {
      const { name, value } = itemAt(weave.bundle.settings, expression.setting);
      return this.constant(labelOf(name), "a setting", value, weave.settings[expression.setting]);
    }
    const of = "of" in expression && typeof expression.of === "object" ? partFor(parts, expression.of) : undefined;
    if (expression.kind === "column" && of) {
      const { table, column } = expression;
      const { name, columns } = itemAt(weave.bundle.tables, table);
      const { name: heading, cells } = itemAt(columns, column);
      const row = Number(of.value);
      const label = `${labelOf(heading)} of ${this.text(of)}`;
      return this.constant(label, `in the table ${name}`, cells[row], weave.cells[table]?.[column]?.[row]);
    }
    if (expression.kind === "index" && of) return this.item(of, partFor(parts, expression.index)?.value, fact);

    const taken = handedOn(expression, parts);
    if (taken) {
      const step = this.of(taken);
      const test = partFor(
        parts,
        expression.kind === "if" ? expression.test : expression.kind === "match" ? expression.subject : null,
      );
      if (!test) return step;
      const reason = (): WhyStep => ({ ...this.of(test), ...this.code(testAt(expression)), isNameless: false });
      return step.isNameless
        ? { ...step, at: fact.at, parts: () => [reason(), ...step.parts()] }
        : { ...this.code(fact.at), working: "", parts: () => [reason(), step] };
    }
    const formula = formulaOf(fact, (term) => this.text(term));
    if (formula) return { ...this.code(fact.at), working: formula.text, parts: () => this.all(formula.terms) };
    return this.operation(fact, origin);
  }

  /** Anything else that the library works out. */
  private operation(fact: Fact, { expression, parts }: From<"expression">): Partial<WhyStep> {
    const loop = expression.kind === "operate" ? expression.operands[0] : expression;
    const code = this.code(fact.at);
    if (loop?.kind !== "select") {
      const facts = [...new Set(parts.map((part) => part.fact))];
      const things = facts.filter(({ type }) => ["piece", "row"].includes(required(type).kind));
      const working =
        things.length > 0
          ? this.filledIn(
              fact.at,
              parts.filter((part) => things.includes(part.fact)),
            )
          : null;
      return { ...code, working, parts: () => this.all(facts) };
    }
    const each = parts.filter((part) => part.expression === loop.value).map((part) => part.fact);
    const passed = parts.filter((part) => part.expression === PASSED);
    const texts = (each.length > 0 ? each : passed.map((part) => part.fact)).map((item) => this.text(item));
    const isSum = expression.kind === "operate" && expression.operation === "sum";
    return {
      ...code,
      working: clipped(isSum ? texts.join(" + ") : listed(texts)) || null,
      parts: () => this.all(each),
    };
  }

  /** A roll, a lot or a choice. */
  private answered(
    { value }: Fact,
    { expression, parts }: From<"expression">,
    { line, site, pool }: DraftEntry,
  ): Partial<WhyStep> {
    if (!line.dice)
      return { label: expression.kind === "choice" ? `Chosen by ${line.player}` : "Drawn by lot", isNameless: true };
    const [from] = parts.map((part) => part.fact);
    const isReroll = expression.kind === "operate" && expression.operation === "reroll";
    const dice = isReroll ? diceOf(value) : line.dice;
    const working = site.isTotalled ? sumOfDice(dice, value instanceof Roll ? value.total() : Number(value)) : null;
    const label = isReroll ? "After a reroll" : `Rolled ${pool}`;
    return { label, dice, working, parts: () => this.all(from ? [from] : []) };
  }

  /** A setting or a table's cell, which was `declared` as one thing and may have been `set` to another. */
  private constant(
    label: string,
    where: string,
    declared: Expression | null | undefined,
    set: Expression | null | undefined,
  ): Partial<WhyStep> {
    if (!set) return { label, working: where };
    const { bundle } = this.machine.program.weave;
    const change = bundle.changes.find((each) => "value" in each && each.value === set);
    const group = bundle.groups[change?.group ?? -1];
    const by = !group ? null : group.kind === "override" ? "this game's setup" : group.title;
    const written = isWritten(set) ? "" : `: ${this.source(set.at)}`;
    if (!change || !declared) return { label, working: where + written, at: set.at };
    const usual = plainStep(this.source(declared.at), "Without that change", declared.at);
    return { label, working: `${where}, set by ${by ?? "a change"}${written}`, by, at: set.at, parts: () => [usual] };
  }

  private read(fact: Fact, { variable, last, lastAudience }: From<"read">): Partial<WhyStep> {
    const label = this.variable(variable);
    const declared = variableOf(this.machine.program.weave.bundle, variable.index, variable.piece);
    const first = "value" in declared ? declared.value : declared.initial?.value;
    const isFirst = first?.kind === "constant" && (fact.value === undefined || first.value === fact.value);
    const behind = this.back.behind(fact);
    const step = behind && this.of(behind);
    if (step && !step.isSecret) return { ...step, label };
    if (!this.reader.isAmong(lastAudience)) return { label, at: declared.at, isSecret: true };
    const working = last !== null || !isNumeric(fact.type) ? null : isFirst ? "its first value" : "as it stood";
    return { label, at: declared.at, isSecret: last !== null, working };
  }

  private assigned(fact: Fact, { variable, given, key, title }: From<"assigned">): Partial<WhyStep> {
    const whole = typeof variable === "string" ? labelOf(variable) : this.variable(variable);
    const label = key ? `${whole}: ${this.text(key)}` : whole;
    if (!given) return { label };
    const bounded = !key && !equal(given.value, fact.value) ? ", kept within its bounds" : "";
    const run = this.runUpTo(fact);
    if (run.length > 0) {
      const working = `${run.map(({ value, by }, index) => (index > 0 && by ? `${value} ${by}` : value)).join(", ")} = ${this.text(given)}`;
      return { label, working: working + bounded, parts: () => run };
    }
    const step = within(this.of(given));
    return {
      ...step,
      label,
      at: fact.at,
      by: title ?? step.by,
      working: bounded ? `${step.working ?? this.text(given)}${bounded}` : step.working,
    };
  }

  /** A number that `+=` and `-=` have built: what it started at, and then each of those. Like ones count as one. */
  private runUpTo(end: Fact): WhyStep[] {
    const runs: { readonly addition: Addition; times: number }[] = [];
    let start: Fact | null = null;
    for (let next = this.back.addition(end); next && (next.isExact || !start); ) {
      const [later] = runs;
      const isAgain = later?.addition.at === next.at && later.addition.change === next.change && isPlain(next.amount);
      if (later && isAgain) later.times++;
      else if (runs.length === LONGEST_RUN) break;
      else if (next.change !== 0 || !start) runs.unshift({ addition: next, times: 1 });
      start = next.before;
      const earlier = this.back.assignment(start);
      next = earlier && this.back.addition(earlier);
    }
    const steps = runs.map(({ addition: { amount, change, title, at }, times }): WhyStep => {
      const step = within(this.of(amount));
      const working = times > 1 ? `${Math.abs(change)} at a time` : isPlain(amount) ? null : step.working;
      return {
        ...step,
        value: signed(change * times),
        label: title ?? (change < 0 ? "Taken off" : "Added"),
        working,
        by: title,
        at,
      };
    });
    return start ? [this.of(start), ...steps] : [];
  }

  private rule(fact: Fact, { name, given, results }: From<"rule">): Partial<WhyStep> {
    const shown = given.filter(({ value }) => value !== null && value !== false);
    const isOpen = given.every((each) => this.reader.knows(each));
    const label = `${labelOf(name)}${isOpen && shown.length > 0 ? ` (${clipped(shown.map((each) => this.text(each)).join(", "))})` : ""}`;
    const [first, ...later] = results.filter(
      (result, index) => index === 0 || !equal(result.fact.value, results[index - 1]?.fact.value),
    );
    if (!first) return { label };
    const start = this.of(first.fact);
    const base = within(start);
    if (later.length === 0 && first.by === "body")
      return {
        ...base,
        label,
        at: start.isNameless && !start.isSecret ? start.at : fact.at,
        by: base.by ?? first.title,
      };

    const opening: WhyStep =
      first.by === "body"
        ? named(start, "By the rule itself", fact.at)
        : { ...base, label: `${first.title ?? "A change"}, in place of the rule`, by: first.title, at: first.at };
    const steps = [
      opening,
      ...later.map((result) => this.amendment(result, itemAt(results, results.indexOf(result) - 1))),
    ];
    const told = steps.map(({ value, by }, index) =>
      !by || (index === 0 && first.by === "body")
        ? value
        : `${value} ${/^[+−]/.test(value) && index > 0 ? "" : "by "}${by}`,
    );
    const isSum = later.length > 0 && fact.type.kind === INT.kind;
    return { label, working: `${told.join(", ")}${isSum ? ` = ${this.text(fact)}` : ""}`, parts: () => steps };
  }

  private amendment({ fact, title, at }: Result, { fact: before }: Result): WhyStep {
    const step = within(this.of(fact));
    const earlier = this.of(before).fact;
    const value = fact.type.kind === INT.kind ? signed(Number(fact.value) - Number(before.value)) : this.text(fact);
    const parts = (): WhyStep[] => step.parts().filter((part) => part.fact !== earlier);
    return { ...step, value, label: title ?? "A change", by: title, at, parts };
  }

  /** A step for each that has something to tell. */
  private all(facts: readonly Fact[]): WhyStep[] {
    return [...new Set(facts)].filter((fact) => tellsNumber(fact.type) && !isPlain(fact)).map((fact) => this.of(fact));
  }

  private variable({ index, piece }: Variable): string {
    const { fields, states } = this.machine.program.weave.bundle;
    if (piece === null) return labelOf(itemAt(states, index).name);
    return `${this.machine.names.piece(piece)}, ${spaced(itemAt(fields, index).name)}`;
  }

  private text({ value, type }: Pick<Fact, "value" | "type">): string {
    if (typeof value === "boolean") return value ? "yes" : "no";
    return this.machine.names.text(value, type, LONGEST_CODE).replace(/^-(?=\d+$)/, "−");
  }

  private code(at: Span): Pick<WhyStep, "label" | "isCode" | "isNameless" | "at"> {
    return { label: this.source(at), isCode: true, isNameless: true, at };
  }

  /** An expression with what these parts of it stood for: "distance((1, 4), (4, 4))". */
  private filledIn(at: Span, parts: readonly Part[]): string {
    const text = this.machine.program.weave.bundle.sources[at.file]?.text ?? "";
    let [written, done] = ["", at.start];
    for (const { expression, fact } of parts.toSorted((a, b) => a.expression.at.start - b.expression.at.start)) {
      const { file, start, end } = expression.at;
      if (file !== at.file || start < done || end > at.end) continue;
      written += text.slice(done, start) + this.text(fact);
      done = end;
    }
    return clipped((written + text.slice(done, at.end)).replace(/\s+/g, " "));
  }

  private source({ file, start, end }: Span): string {
    return clipped(this.machine.program.weave.bundle.sources[file]?.text.slice(start, end).replace(/\s+/g, " ") ?? "");
  }
}

function testAt(expression: Expression): Span {
  return expression.kind === "if"
    ? expression.test.at
    : expression.kind === "match"
      ? expression.subject.at
      : expression.at;
}

function isWritten(expression: Expression): boolean {
  const { kind } = expression;
  const joins = kind === "list" || (kind === "operate" && ["negate", "range"].includes(expression.operation));
  return joins
    ? expressionParts(expression).every(isWritten)
    : kind === "constant" || kind === "dice" || kind === "row";
}

function isPlain({ origin }: Fact): boolean {
  return origin.kind === "expression" && isWritten(origin.expression);
}

function diceOf(value: Value): DieView[] {
  return value instanceof Roll ? value.dice().map(dieView) : [];
}

function tellsNumber(type: Fact["type"]): boolean {
  return isNumeric(type) || required(type).kind === "bool" || itemType(type).kind === "bool";
}

function signed(change: number): string {
  return `${change < 0 ? "−" : "+"}${Math.abs(change)}`;
}
