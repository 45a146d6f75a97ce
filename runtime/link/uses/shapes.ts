/** Shapes of code whose meaning is simpler than its steps: the same thing done many times, or in any order. */
import type { Expression, Place, Selector, Statement } from "../../bundle/code";
import { localsIn, placeParts, placeRoot, statementParts, visitStatements } from "../../bundle/walk";

/** Code that adds `item` to a list so many times, where no round depends on another. */
export interface Gathering {
  readonly rounds: { readonly low: Expression | null; readonly high: Expression };
  readonly item: Expression;
  /** This is null where the list is the code's value. */
  readonly into: Place | null;
  /** What the statement assigns in each round. */
  readonly join: Expression | null;
}

export function gatheringIn(code: Statement | Expression): Gathering | null {
  if (code.kind === "select") {
    const rounds = code.value && roundsOf(code.selector, code.value);
    return rounds && code.value ? { rounds, item: code.value, into: null, join: null } : null;
  }
  if (code.kind !== "repeat" && code.kind !== "for") return null;
  const [first, last = first, ...more] = code.body;
  if (more.length > 0 || last?.kind !== "assign" || !isSteady(last.place)) return null;
  const [current, added] =
    last.value.kind === "operate" && last.value.operation === "concat" ? last.value.operands : [];
  const [written, another] = current?.kind === "current" && added?.kind === "list" ? added.items : [];
  const isNamed = first?.kind === "let" && written?.kind === "local" && written.id === first.local.id;
  const item = isNamed ? first.value : first === last ? written : undefined;
  if (!item || another) return null;
  const rounds = code.kind === "for" ? roundsOf(code.selector, item) : code.times && { low: null, high: code.times };
  const root = placeRoot(last.place);
  const usesList = root.kind === "local" && localsIn(item).has(root.id);
  const usesItem =
    code.kind === "for" && placeParts(last.place).some((part) => localsIn(part).has(code.selector.item.id));
  return rounds && !usesList && !usesItem ? { rounds, item, into: last.place, join: last.value } : null;
}

function roundsOf({ item, list, where, sortedBy }: Selector, each: Expression): Gathering["rounds"] | null {
  const [low, high] = list.kind === "operate" && list.operation === "range" ? list.operands : [];
  return low && high && !where && !sortedBy && !localsIn(each).has(item.id) ? { low, high } : null;
}

/** Whether it is the same place in every round. */
export function isSteady(place: Place): boolean {
  return place.kind === "field" ? ["local", "player"].includes(place.of.kind) : place.kind !== "element";
}

/** Names the one thing that is read of a value, such as a field, and gives that value. */
export function aspectOf(read: Expression): { readonly aspect: string; readonly of: Expression } {
  if (read.kind === "field") return { aspect: `field ${read.field}`, of: read.of };
  if (read.kind === "column") return { aspect: `column ${read.column}`, of: read.of };
  const [operand] = read.kind === "operate" && ["total", "dieValue"].includes(read.operation) ? read.operands : [];
  return operand && read.kind === "operate" ? { aspect: read.operation, of: operand } : { aspect: WHOLE, of: read };
}

export const WHOLE = "whole";

/** What some code reads of a selector's item, if that is all that it does. */
export function aspectOfItem(code: Expression, { item }: Selector): string | null {
  const { aspect, of } = aspectOf(code);
  return of.kind === "local" && of.id === item.id ? aspect : null;
}

/** Finds the `hand[1]` in `all(c.suit == hand[1].suit for c in hand)`, for which any other item would do as well. */
export function yardstickIn(all: Expression): Expression | null {
  const [select] = all.kind === "operate" && all.operation === "all" ? all.operands : [];
  if (select?.kind !== "select" || select.selector.where || select.value?.kind !== "operate") return null;
  const { selector, value } = select;
  for (const [own, other] of value.operation === "equal" ? [value.operands, value.operands.toReversed()] : []) {
    const { aspect, of } = aspectOf(other ?? value);
    const isSameList = of.kind === "index" && isSameVariable(selector.list, of.of) && of.index.kind === "constant";
    if (isSameList && own && aspectOfItem(own, selector) === aspect) return of;
  }
  return null;
}

/** Finds the `n` in `n > 2`, with the least value that the test can't tell from all higher ones. */
export function cappedIn(test: Extract<Expression, { kind: "operate" }>): readonly [Expression, number] | null {
  const [number, limit] = test.operands;
  const extra = { less: 0, atLeast: 0, greater: 1, atMost: 1, equal: 1, unequal: 1 };
  const [, more] = Object.entries(extra).find(([operation]) => operation === test.operation) ?? [];
  if (more === undefined || !number || limit?.kind !== "constant" || typeof limit.value !== "number") return null;
  return limit.value >= 0 && limit.value < MOST_CAPPED ? [number, limit.value + more] : null;
}

const MOST_CAPPED = 10_000;

export function isSameVariable(a: Expression, b: Expression | undefined): boolean {
  if (a.kind === "local") return b?.kind === "local" && a.id === b.id;
  if (a.kind === "state") return b?.kind === "state" && a.state === b.state;
  if (a.kind === "player") return b?.kind === "player" && a.player === b.player;
  return a.kind === "field" && b?.kind === "field" && a.field === b.field && isSameVariable(a.of, b.of);
}

/**
 * Whether the rounds of a loop can be taken in any order: each variable is only added to, only raised, only lowered or
 * only set to one constant, and nothing else in the loop reads it. If so, gives the lists that grow in the loop's order.
 */
export function commutes(body: readonly Statement[], onlyLooks: (code: Expression) => boolean): number[] | null {
  const changes = new Map<number, string>();
  const reads: Expression[] = [];
  const returns = new Set<unknown>();
  let isSimple = true;
  visitStatements(body, (statement) => {
    if (statement.kind === "assign") {
      const root = placeRoot(statement.place);
      const [how, given] = changeIn(statement.place, statement.value);
      isSimple &&= root.kind === "local" && how !== null && (changes.get(root.id) ?? how) === how;
      if (root.kind === "local" && how) changes.set(root.id, how);
      reads.push(...given, ...placeParts(statement.place));
    } else if (statement.kind === "return") {
      isSimple &&= statement.value?.kind === "constant";
      if (statement.value?.kind === "constant") returns.add(statement.value.value);
    } else if (statement.kind !== "log") {
      isSimple &&= ["let", "if", "for", "match", "continue"].includes(statement.kind);
      reads.push(...statementParts(statement));
    }
  });
  const isApart = (code: Expression): boolean => onlyLooks(code) && ![...localsIn(code)].some((id) => changes.has(id));
  if (!isSimple || returns.size > 1 || !reads.every(isApart)) return null;
  return [...changes].flatMap(([id, how]) => (how === "concat" ? id : []));
}

function changeIn(place: Place, value: Expression): readonly [how: string | null, given: readonly Expression[]] {
  if (value.kind === "constant") return [`set ${JSON.stringify(value.value)}`, []];
  if (value.kind !== "operate") return [null, []];
  const isOwn = (part: Expression): boolean =>
    part.kind === "current" || (part.kind === "local" && place.kind === "local" && part.id === place.id);
  const [first, ...rest] = value.operands;
  if (first && isOwn(first) && ["add", "subtract"].includes(value.operation)) return ["add", rest];
  if (first && isOwn(first) && value.operation === "concat") return ["concat", rest];
  if (first?.kind === "list" && first.items.some(isOwn) && ["min", "max"].includes(value.operation))
    return [value.operation, first.items.filter((item) => !isOwn(item))];
  return [null, []];
}
