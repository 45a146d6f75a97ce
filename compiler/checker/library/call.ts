import type * as Syntax from "../../../language/index";
import type { Expression, Operation, Span, Type } from "../../../runtime/bundle/code";
import { pairArguments } from "../expressions/arguments";
import { operate, unknown } from "../expressions/build";
import { checkAs, checkValue } from "../expressions/check";
import { checkAnyList } from "../expressions/collections";
import { unrolled } from "../expressions/dice";
import type { Context } from "../names/context";
import type { LibraryFunction } from "./entry";

/** One call of a library function or member, with its arguments in the order of its parameters. */
export class LibraryCall {
  constructor(
    readonly context: Context,
    readonly name: string,
    private readonly names: readonly string[],
    readonly written: readonly (Syntax.Expression | undefined)[],
    readonly at: Span,
    readonly hint: Type | undefined,
    /** What stands before the dot, for a member. */
    readonly receiver: readonly Expression[],
  ) {}

  syntax(index: number): Syntax.Expression {
    return this.written[index] ?? { kind: "missing", at: this.at };
  }

  /** Starts the sentence "… must be a number". */
  what(index: number): string {
    return this.names.length === 1
      ? `What \`${this.name}\` is given`
      : `The \`${this.names[index]}\` of \`${this.name}\``;
  }

  value(index: number, hint?: Type): Expression {
    return checkValue(this.context, this.syntax(index), hint);
  }

  as(index: number, type: Type): Expression {
    return checkAs(
      type.kind === "dice" ? unrolled(this.context) : this.context,
      this.syntax(index),
      type,
      this.what(index),
    );
  }

  list(index: number, item?: Type): { list: Expression; item: Type } {
    return checkAnyList(this.context, this.syntax(index), this.what(index), item);
  }

  gives(operation: Operation, operands: readonly Expression[], type: Type): Expression {
    return operate(operation, [...this.receiver, ...operands], type, this.at);
  }

  refuse(message: string, hint: string): Expression {
    this.context.program.report.error(this.at, message, hint);
    return unknown(this.at);
  }
}

export function callLibrary(
  context: Context,
  name: string,
  entry: LibraryFunction,
  written: readonly Syntax.Argument[],
  at: Span,
  hint?: Type,
  receiver: readonly Expression[] = [],
): Expression {
  const names = entry.parameters.map((parameter) => parameter.replace(/[?…]$/, ""));
  const parameters = names.map((each, index) => ({ name: each, optional: entry.parameters[index]?.endsWith("?") }));
  const last = parameters.at(-1);
  if (last && entry.parameters.at(-1)?.endsWith("…")) while (parameters.length < written.length) parameters.push(last);
  const usage = entry.parameters.map((parameter) => parameter.replace(/\?$/, ": …").replace(/(\w)…$/, "$1, …"));
  const paired = pairArguments(
    context,
    { name, parameters, hint: entry.usage ?? `It is written \`${name}(${usage.join(", ")})\`.` },
    written,
    at,
  );
  if (!paired) return unknown(at);
  const ordered = parameters.map((): Syntax.Expression | undefined => undefined);
  for (const { index, syntax } of paired) ordered[index] = syntax;
  return entry.check(new LibraryCall(context, name, names, ordered, at, hint, receiver));
}
