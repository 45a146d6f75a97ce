/** A bundle's shape is checked when it is read, but not that its types agree. So a forged one may fail anywhere. */
import { fault, RulesError } from "../problem";

export function refusingPlainly<T>(work: () => T): T {
  try {
    return work();
  } catch (cause) {
    if (cause instanceof RulesError) throw cause;
    const why = cause instanceof Error ? cause.message : String(cause);
    throw Object.assign(fault(`The bundle is damaged, or this call's arguments are wrong (${why}).`), { cause });
  }
}

/** Makes each of its methods throw nothing but a `RulesError`. */
export function withPlainRefusals<T extends object>(face: T): T {
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(face))) {
    if (typeof value === "function")
      Object.assign(face, { [name]: (...given: unknown[]) => refusingPlainly(() => value(...given)) });
  }
  return face;
}
