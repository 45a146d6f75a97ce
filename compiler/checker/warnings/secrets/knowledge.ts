/** What the search for leaked secrets knows about a value, and about a moment in play. */
import { PLAYER_KIND, type Secrecy } from "../../../../runtime/bundle/bundle";
import type { Expression, Span } from "../../../../runtime/bundle/code";

/** A read of a secret field or state. */
export interface Secret {
  readonly name: string;
  readonly at: Span;
  /** The value is the secret itself, or its items. As options, those are offered face down. */
  readonly isItself: boolean;
  readonly seenBy?: Secrecy["seenBy"];
  /** A secret state has no holder. */
  readonly holder: { readonly path: string; readonly owner: string | null; readonly at: Span } | null;
}

export interface ValueSecrecy {
  /** Two values with one path are the same piece, such as "local 3.field 0". */
  readonly path: string;
  /** The path of the player who owns this piece, or every piece in this list, where that is known. */
  readonly owner: string | null;
  readonly secrets: readonly Secret[];
}

/** Sentences about paths, made by the functions below. */
export type Facts = ReadonlySet<string>;

export function revealed(piece: string): string {
  return `${piece}|revealed`;
}

export function shownTo(piece: string, player: string): string {
  return `${piece}|shown to|${player}`;
}

/** One secret has been shown with `show`. A `viewer` of null is everyone. */
export function shown({ name, holder }: Secret, viewer: string | null): string {
  const path = `${holder?.path ?? "state"}.${name}`;
  return viewer === null ? revealed(path) : shownTo(path, viewer);
}

export function ownedBy(piece: string): string {
  return `${piece}|owned by|`;
}

export function ownerIn(facts: Facts, piece: string): string | null {
  const prefix = ownedBy(piece);
  return [...facts].find((fact) => fact.startsWith(prefix))?.slice(prefix.length) ?? null;
}

export function factsAbout(facts: Facts, paths: readonly string[]): string[] {
  return [...facts].filter((fact) => paths.some((path) => fact.startsWith(`${path}|`) || fact.startsWith(`${path}.`)));
}

export function shared(first: Facts, ...others: readonly Facts[]): Facts {
  return new Set([...first].filter((fact) => others.every((facts) => facts.has(fact))));
}

export function secretsOf(values: readonly ValueSecrecy[]): Secret[] {
  return [...new Map(values.flatMap(({ secrets }) => secrets).map((secret) => [keyOf(secret), secret])).values()];
}

export function keyOf({ name, holder, isItself }: Secret): string {
  return `${name} ${holder?.path} ${isItself}`;
}

/** A value that only hangs on the secrets of another. */
export function derived(value: ValueSecrecy): ValueSecrecy {
  return { ...value, secrets: value.secrets.map((secret) => ({ ...secret, isItself: false })) };
}

/** `viewer` is null for everyone. */
export function maySee(secret: Secret, viewer: string | null, facts: Facts): boolean {
  const { holder, seenBy } = secret;
  if (facts.has(shown(secret, null)) || facts.has(shown(secret, viewer))) return true;
  if (!holder) return false;
  if (facts.has(revealed(holder.path))) return true;
  if (viewer === null) return false;
  const owners = [holder.owner, `${holder.path}.owner`, ownerIn(facts, holder.path)];
  const isOwner = owners.includes(viewer);
  return (seenBy === "others" ? !isOwner : seenBy === undefined && isOwner) || facts.has(shownTo(holder.path, viewer));
}

export function isPlayer({ type }: Expression): boolean {
  return type.kind === "piece" && type.of === PLAYER_KIND;
}

/** What follows from a test coming out as `outcome`. */
export function factsFrom(test: Expression, outcome: boolean, pathOf: (value: Expression) => string): string[] {
  if (test.kind === "and" || test.kind === "or") {
    return (test.kind === "and") === outcome
      ? [test.left, test.right].flatMap((side) => factsFrom(side, outcome, pathOf))
      : [];
  }
  const [left, right] = test.kind === "operate" ? test.operands : [];
  if (test.kind !== "operate" || !left) return [];
  if (test.operation === "not") return factsFrom(left, !outcome, pathOf);
  if (test.operation === "revealed") return outcome ? [revealed(pathOf(left))] : [];
  if (!right || test.operation !== (outcome ? "equal" : "unequal") || ![left, right].some(isPlayer)) return [];
  const [a, b] = [pathOf(left), pathOf(right)];
  const owning = (piece: string, player: string): string => ownedBy(piece.replace(/\.owner$/, "")) + player;
  return [owning(a, b), owning(b, a)];
}

export function plain(path: string): ValueSecrecy {
  return { path, owner: null, secrets: [] };
}

export function pathAt({ file, start, end }: Span): string {
  return `at ${file} ${start} ${end}`;
}

/** A value worked out from these. */
export function mixed(parts: readonly ValueSecrecy[], path: string): ValueSecrecy {
  return { path, owner: null, secrets: secretsOf(parts) };
}

/** A value that is one of these. */
export function either(values: readonly ValueSecrecy[], path: string): ValueSecrecy {
  const owner = values[0]?.owner ?? null;
  return { ...mixed(values, path), owner: values.every((value) => value.owner === owner) ? owner : null };
}
