/** Follows a value back to where it was made. Invariant: it goes only through facts that the viewer `follows`. */
import type { Expression } from "../bundle/code";
import type { Whence } from "../emit/notes";
import { equal, isList, type Value } from "../values/value";
import { type Fact, type Part, partFor } from "./fact";
import type { Asker } from "./reader";

export interface Addition extends Whence {
  readonly before: Fact;
  readonly amount: Fact;
  readonly change: number;
  /** No bound cut the addition short. */
  readonly isExact: boolean;
}

export class Backtrack {
  constructor(private readonly reader: Asker) {}

  /** The fact that this one only hands on, if there is one. */
  behind(fact: Fact): Fact | null {
    const { origin } = fact;
    if (!this.reader.follows(fact)) return null;
    switch (origin.kind) {
      case "same":
        return origin.as;
      case "let":
      case "parameter":
        return origin.given;
      case "assigned":
        return origin.before === null && equal(origin.given?.value, fact.value) ? origin.given : null;
      case "read":
        return origin.last && this.reader.isAmong(origin.lastAudience) ? origin.last : null;
      case "rule":
        return origin.results.at(-1)?.fact ?? null;
      case "expression":
        return handedOn(origin.expression, origin.parts) ?? null;
      default:
        return null;
    }
  }

  /** Follows a fact back for as long as it was only handed on. */
  source(start: Fact): Fact {
    let fact = start;
    for (let next = this.behind(fact); next; next = this.behind(fact)) fact = next;
    return fact;
  }

  /** The number that a `match` or an `if` went by when it picked this text, such as the 2 behind "2 sixes". */
  decider(start: Fact): Fact | undefined {
    let found: Fact | undefined;
    for (let fact: Fact | null = start; fact; fact = this.behind(fact)) {
      if (fact.origin.kind !== "expression") continue;
      const { expression, parts } = fact.origin;
      const test = expression.kind === "match" ? expression.subject : expression.kind === "if" ? expression.test : null;
      const decider = partFor(parts, test);
      const [compared] =
        decider?.origin.kind === "expression" && decider.type.kind === "bool" ? decider.origin.parts : [];
      found = [decider, compared?.fact].find((each) => each?.type.kind === "int") ?? found;
    }
    return found;
  }

  /** The assignment that gave a variable, a field or a state the value that was read from it. */
  assignment(start: Fact): Fact | null {
    let fact: Fact | null = start;
    while (fact?.origin.kind === "same" || fact?.origin.kind === "read") fact = this.behind(fact);
    return fact?.origin.kind === "assigned" && this.reader.follows(fact) ? fact : null;
  }

  /** The choice that a value is the answer to, or a part of, where the text of the rules alone says so. */
  choice(start: Fact): Fact | null {
    for (let fact: Fact | undefined = start; fact; ) {
      const { origin }: Fact = fact;
      if (origin.kind === "let" || origin.kind === "parameter") fact = origin.given;
      else if (origin.kind !== "expression") return null;
      else if (origin.expression.kind === "choice") return fact;
      else fact = origin.expression.kind === "index" ? partFor(origin.parts, origin.expression.of) : undefined;
    }
    return null;
  }

  /** A number that `+=` or `-=` gave: what it was, and what was added or taken off. */
  addition(fact: Fact): Addition | null {
    const { origin } = fact;
    const sum = origin.kind === "assigned" ? origin.given : null;
    if (origin.kind !== "assigned" || sum?.origin.kind !== "expression" || !this.reader.follows(sum)) return null;
    const { expression, parts } = sum.origin;
    if (expression.kind !== "operate" || !["add", "subtract"].includes(expression.operation)) return null;
    const [before, amount] = expression.operands.map((operand) => partFor(parts, operand));
    if (expression.operands[0]?.kind !== "current" || !before || !amount) return null;
    const change = Number(sum.value) - Number(before.value);
    return {
      before,
      amount,
      change,
      isExact: origin.key !== null || sum.value === fact.value,
      title: origin.title,
      at: fact.at,
    };
  }

  /** What was put into a list or a map under that key. */
  item(holder: Fact, wanted: Value): Fact | null {
    for (let [whole, key] = [holder, wanted]; ; ) {
      const fact = this.source(whole);
      const { origin } = fact;
      if (!this.reader.follows(fact)) return null;
      if (origin.kind === "assigned" && origin.key && origin.before) {
        if (origin.key.value === key) return fact;
        whole = origin.before;
        continue;
      }
      if (origin.kind !== "expression" || typeof key !== "number") return null;
      const { expression, parts } = origin;
      if (expression.kind === "list") return partFor(parts, expression.items[key - 1]) ?? null;
      if (expression.kind === "map")
        return partFor(parts, expression.entries.find(({ index }) => index === key)?.value ?? expression.rest) ?? null;
      if (expression.kind === "select")
        return parts.filter((part) => part.expression === expression.value)[key - 1]?.fact ?? null;
      if (expression.kind !== "operate" || expression.operation !== "concat") return null;
      const [front, back] = expression.operands.map((operand) => partFor(parts, operand));
      if (!front || !back || !isList(front.value)) return null;
      [whole, key] = key <= front.value.length ? [front, key] : [back, key - front.value.length];
    }
  }
}

/** The branch that was taken, or what a conversion converts. */
export function handedOn(expression: Expression, parts: readonly Part[]): Fact | undefined {
  const among = (branches: readonly Expression[]): Fact | undefined =>
    branches.flatMap((branch) => partFor(parts, branch) ?? []).at(-1);
  switch (expression.kind) {
    case "if":
      return among([expression.ifTrue, expression.ifFalse]);
    case "match":
      return among(expression.arms.map(({ body }) => body));
    case "orElse":
      return among([expression.left, expression.right]);
    case "chain":
      return among([expression.rest]);
    case "operate":
      return ["unwrap", "total"].includes(expression.operation) ? among(expression.operands) : undefined;
    default:
      return undefined;
  }
}
