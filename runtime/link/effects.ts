/** Infers what each rule may do, after weaving: a house rule can make a plain rule roll or pause. */
import { BOARD_KIND, CELL_KIND, EDGE_KIND } from "../bundle/bundle";
import type { Expression, Span } from "../bundle/code";
import { ancestry } from "../bundle/kinds";
import { present, selectorParts } from "../bundle/walk";
import { itemAt } from "../problem";
import { type Code, OPENS_TURN, type PileRead, ROLLS, summaryOf } from "./summary";
import { actionsOf, type Changes, changesTo, isUnconditional, type Weave } from "./weave";

/** A rule or action with its changes, the `usual` body of one, a field's first value, a board's legend, or the endings. */
export type Routine =
  | { readonly kind: "rule" | "action" | "usualRule" | "usualAction" | "field" | "legend"; readonly index: number }
  | { readonly kind: "endings"; readonly index: 0 };

export const ENDINGS: Routine = { kind: "endings", index: 0 };

export function routineName({ kind, index }: Routine): string {
  return `${kind}${index}`;
}

export function usualOf({ kind, index }: Routine): Routine {
  return { kind: kind === "action" ? "usualAction" : "usualRule", index };
}

interface Node {
  effects: number;
  /** Where each effect really happens. */
  readonly causes: Map<number, Span>;
  readonly code: Code[];
  readonly callees: Routine[];
  readonly callers: Node[];
}

export class Effects {
  private fieldOrder: readonly number[] | null = null;
  private readonly nodes = new Map<string, Node>();

  constructor(
    private readonly weave: Weave,
    private readonly draws: (read: PileRead) => boolean = () => false,
  ) {}

  of(routine: Routine): number {
    return this.node(routine).effects;
  }

  /** The first of the `wanted` effects that some code has: where it stands in that code, and where it happens. */
  find(code: Code, wanted: number, owner: Routine | null): { effect: number; at: Span; cause: Span } | null {
    const { calls } = summaryOf(code);
    for (const [effect, at] of this.own(code)) if (effect & wanted) return { effect, at, cause: at };
    for (const call of calls) {
      for (const callee of this.calleesOf(call, owner)) {
        for (const [effect, cause] of this.node(callee).causes)
          if (effect & wanted) return { effect, at: call.at, cause };
      }
    }
    return null;
  }

  /** The names of all routines that some code can reach. */
  reachable(roots: readonly Code[]): Set<string> {
    const queue = roots.flatMap((code) => summaryOf(code).calls.flatMap((call) => this.calleesOf(call, null)));
    const reached = new Set<string>();
    for (const routine of queue) {
      if (reached.has(routineName(routine))) continue;
      reached.add(routineName(routine));
      queue.push(...this.node(routine).callees);
    }
    return reached;
  }

  /** The roots, and the code of all routines that they can reach. */
  codeUnder(roots: readonly Code[]): Code[] {
    return [...roots, ...[...this.reachable(roots)].flatMap((name) => this.nodes.get(name)?.code ?? [])];
  }

  private own(code: Code): Iterable<readonly [number, Span]> {
    const { effects, pileReads } = summaryOf(code);
    const drawing = pileReads.find(this.draws);
    return drawing ? [...effects, [ROLLS, drawing.at]] : effects;
  }

  private calleesOf(call: Expression, owner: Routine | null): Routine[] {
    if (call.kind === "call") return [{ kind: "rule", index: call.rule }];
    const { bundle, layers } = this.weave;
    this.fieldOrder ??= layers.order(bundle.fields);
    const fields = this.fieldOrder;
    const firstValues = (kinds: readonly number[]): Routine[] =>
      fields
        .filter((index) => kinds.includes(itemAt(bundle.fields, index).of))
        .map((index) => ({ kind: "field", index }));
    if (call.kind === "layOut")
      return [{ kind: "legend", index: call.board }, ...firstValues([BOARD_KIND, CELL_KIND, EDGE_KIND])];
    if (call.kind !== "spawn") return owner ? [usualOf(owner)] : [];
    return firstValues(ancestry(bundle, call.of)).filter(
      ({ index }) => !call.fields.some((given) => given.index === index),
    );
  }

  /** Works without recursion, since a ruleset may chain any number of rules. */
  private node(root: Routine): Node {
    const known = this.nodes.get(routineName(root));
    if (known) return known;
    const first = this.add(root);
    const added = [first];
    const spreading: Node[] = [];
    for (const node of added) {
      spreading.push(node);
      for (const routine of node.callees) {
        const old = this.nodes.get(routineName(routine));
        const callee = old ?? this.add(routine);
        (old ? spreading : added).push(callee);
        callee.callers.push(node);
      }
    }
    for (const callee of spreading) {
      for (const caller of callee.callers) {
        if ((callee.effects & ~caller.effects) === 0) continue;
        for (const [effect, cause] of callee.causes) if (!caller.causes.has(effect)) caller.causes.set(effect, cause);
        caller.effects |= callee.effects;
        spreading.push(caller);
      }
    }
    return first;
  }

  private add(routine: Routine): Node {
    const node: Node = { effects: 0, causes: new Map(), code: [], callees: [], callers: [] };
    for (const code of this.contents(routine, node)) {
      const { calls } = summaryOf(code);
      node.code.push(code);
      for (const [effect, at] of this.own(code)) if (!node.causes.has(effect)) node.causes.set(effect, at);
      for (const call of calls) node.callees.push(...this.calleesOf(call, routine));
    }
    for (const effect of node.causes.keys()) node.effects |= effect;
    this.nodes.set(routineName(routine), node);
    return node;
  }

  /** The code of a routine. What it does that no code spells out goes straight into `node`. */
  private contents(routine: Routine, node: Node): Code[] {
    const { bundle, layers } = this.weave;
    const { kind, index } = routine;
    switch (kind) {
      case "endings":
        return layers.active(bundle.endings).flatMap((ending) => [ending.when, ending.body]);
      case "legend":
        return layers.active(bundle.legends).flatMap(({ board, body }) => (board === index ? [body] : []));
      case "field":
        return present([itemAt(bundle.fields, index).initial?.value ?? null]);
      case "usualAction":
        return [itemAt(bundle.actions, index).body, ...legalityCode(this.weave, index)];
      case "usualRule": {
        const rule = itemAt(bundle.rules, index);
        if (rule.kind !== "turn") return [rule.body];
        node.causes.set(OPENS_TURN, rule.at);
        const actions = actionsOf(this.weave, index);
        node.callees.push(ENDINGS, ...actions.map((action): Routine => ({ kind: "action", index: action })));
        return [rule.by, ...actions.flatMap((action) => legalityCode(this.weave, action))];
      }
      case "rule":
      case "action": {
        const changes = changesTo(this.weave, { kind, index });
        if (!changes.instead.some(isUnconditional)) node.callees.push(usualOf(routine));
        if (kind === "rule" && itemAt(bundle.rules, index).kind !== "rule") node.callees.push(ENDINGS);
        return bodyChanges(changes).flatMap((change) => (change.when ? [change.when, change.body] : [change.body]));
      }
    }
  }
}

export function bodyChanges(changes: Changes): Changes["before"] {
  return [...changes.before, ...changes.instead, ...changes.amend, ...changes.after];
}

/** All that is evaluated to tell whether an action is legal, and why not. */
function legalityCode(weave: Weave, index: number): Expression[] {
  const { parameters, checks } = itemAt(weave.bundle.actions, index);
  const { forbid, waive } = itemAt(weave.actions, index);
  return present([
    ...parameters.flatMap(selectorParts),
    ...checks.flatMap((check) => (check.kind === "let" ? [check.value] : [check.test, check.reason])),
    ...forbid.flatMap((change) => [change.when, change.reason]),
    ...waive.map((change) => change.when),
  ]);
}
