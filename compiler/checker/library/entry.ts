/** What the library's tables are made of. This imports no code, so that the tables can be built as modules load. */
import type { Expression, Operation, Type } from "../../../runtime/bundle/code";
import type { LibraryCall } from "./call";

export interface LibraryFunction {
  /** A name that ends in `?` may be left out. One that ends in `…` stands for one or more arguments. */
  readonly parameters: readonly string[];
  /** What to write, for those who give it other arguments. Without it, they are shown its parameters. */
  readonly usage?: string;
  readonly check: (call: LibraryCall) => Expression;
}

export type Library = Readonly<Record<string, LibraryFunction>>;

/** A function whose parameters and result have fixed types. */
export function plain(operation: Operation, parameters: Readonly<Record<string, Type>>, result: Type): LibraryFunction {
  const types = Object.values(parameters);
  return {
    parameters: Object.keys(parameters),
    check: (call) =>
      call.gives(
        operation,
        types.map((type, index) => call.as(index, type)),
        result,
      ),
  };
}
