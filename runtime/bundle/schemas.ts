/** What the bundle's schemas are made of. */
import { z } from "zod/mini";

export type Schema<T> = z.ZodMiniType<T>;

type KeysOf<T> = T extends unknown ? keyof T : never;

/** Two types that differ by an optional field still fit each other, so their keys are compared too. */
type Same<A, B> = [A, B, KeysOf<A>, KeysOf<B>] extends [B, A, KeysOf<B>, KeysOf<A>] ? unknown : never;

/** Fails `tsc` unless the schema accepts all of `T`, and nothing else. */
export function exactly<T>(): <S extends Schema<T>>(schema: S & Same<z.output<S>, T>) => Schema<T> {
  return (schema) => schema;
}

export const index: Schema<number> = z.int().check(z.minimum(0), z.maximum(2 ** 31 - 1));

export function listOf<T>(item: Schema<T>): Schema<readonly T[]> {
  return z.array(item);
}
