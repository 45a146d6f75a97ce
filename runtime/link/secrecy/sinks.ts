/** Where a value may end up that not everyone sees. */
import type { Expression } from "../../bundle/code";
import { bare } from "./bodies";

/** A way to a piece that can be followed before the rules get there: from a variable, a state or a player, through fields. */
export interface Path {
  readonly root: Extract<Expression, { kind: "local" | "state" | "player" }>;
  readonly fields: readonly number[];
}

/** A secret field, or with no field a secret state. `piece` is null where nobody can tell beforehand whose it is. */
export interface SecretSink {
  readonly kind: "secret";
  readonly name: string;
  readonly field: number | null;
  readonly piece: Path | null;
  /** The piece isn't made yet, and the path leads to its owner. */
  readonly isNew: boolean;
}

export type Sink =
  | SecretSink
  /** The result of the rule at hand, or whether it ends the turn. Its caller knows where that goes. */
  | { readonly kind: "result" }
  /** The rules hold this answer back. */
  | { readonly kind: "held" };

export const RESULT: Sink = { kind: "result" };
export const HELD: Sink = { kind: "held" };

/** Paths are cut to this length, so that a rule which calls itself with a field of its parameter has few sinks. */
const LONGEST_PATH = 4;

export function pathOf(given: Expression, beyond: readonly number[] = []): Path | null {
  const expression = bare(given);
  if (beyond.length > LONGEST_PATH) return null;
  if (expression.kind === "field") return pathOf(expression.of, [expression.field, ...beyond]);
  const isRoot = expression.kind === "local" || expression.kind === "state" || expression.kind === "player";
  return isRoot ? { root: expression, fields: beyond } : null;
}

/** Replaces the variable that starts a sink's path with what that variable stands for. */
export function rerooted(sink: SecretSink, meaning: Expression | null | undefined): SecretSink {
  return { ...sink, piece: meaning && sink.piece ? pathOf(meaning, sink.piece.fields) : null };
}

export function rootIdOf({ piece }: SecretSink): number | null {
  return piece?.root.kind === "local" ? piece.root.id : null;
}

export function keyOf(sink: Sink): string {
  if (sink.kind !== "secret") return sink.kind;
  const { name, field, piece, isNew } = sink;
  const root = piece?.root;
  const start = root && (root.kind === "local" ? root.id : root.kind === "state" ? root.state : root.player);
  return `${name} ${field} ${isNew} ${root?.kind} ${start} ${piece?.fields}`;
}
