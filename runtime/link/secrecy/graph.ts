/** What bears on what, among the values of the linked rules, and the two searches that are made in it. */
import type { Expression } from "../../bundle/code";
import { keyOf, type Sink } from "./sinks";

/** A variable's id, an expression that has a value of its own, or any other thing that is made to stand for one. */
export type Node = number | Expression | { readonly stands: "argument" | "result" | "region" };

/** A caller, as a callee's parameter sees it. */
export interface Use {
  readonly argument: Node;
  /** The call, which stands for the callee's result. */
  readonly call: Node | null;
  /** Puts one of the callee's sinks in the caller's terms. */
  translate(sink: Sink): Sink;
}

export class Edges {
  readonly forward = new Map<Node, Node[]>();
  readonly backward = new Map<Node, Node[]>();

  add(sources: readonly Node[], target: Node): void {
    for (const source of sources) {
      append(this.forward, source, target);
      append(this.backward, target, source);
    }
  }
}

export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** Each node that the edges lead to from the starts, with the start that first reached it. */
export function reached(
  starts: readonly Node[],
  ...edges: readonly ReadonlyMap<Node, readonly Node[]>[]
): Map<Node, Node> {
  const found = new Map(starts.map((start) => [start, start]));
  for (const [node, start] of found)
    for (const each of edges) for (const next of each.get(node) ?? []) if (!found.has(next)) found.set(next, start);
  return found;
}

/**
 * The sinks of each node. They pass from a parameter to the arguments of each call, and never from a call into its rule,
 * so one secret use of a rule says nothing about the others.
 */
export function sinksByNode(
  direct: readonly (readonly [Node, Sink])[],
  backward: ReadonlyMap<Node, readonly Node[]>,
  uses: ReadonlyMap<Node, readonly Use[]>,
): Map<Node, Map<string, Sink>> {
  const sinks = new Map<Node, Map<string, Sink>>();
  const throughCalls = new Map<Node, Node[]>();
  const queue = [...direct];
  for (const [node, sink] of queue) {
    const known = sinks.get(node) ?? new Map<string, Sink>();
    const key = keyOf(sink);
    if (known.has(key)) continue;
    sinks.set(node, known.set(key, sink));
    // Only the answer itself is held back, and not what the question was made from.
    if (sink.kind === "held") continue;
    for (const edges of [backward, throughCalls])
      for (const source of edges.get(node) ?? []) queue.push([source, sink]);
    for (const { argument, call, translate } of uses.get(node) ?? []) {
      if (sink.kind !== "result") queue.push([argument, translate(sink)]);
      else if (call !== null) {
        append(throughCalls, call, argument);
        for (const later of sinks.get(call)?.values() ?? []) queue.push([argument, later]);
      }
    }
  }
  return sinks;
}
