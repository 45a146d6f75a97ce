import type { Expression, Type } from "../../../runtime/bundle/code";
import { checkAlike } from "../expressions/alike";
import { constant, unknown } from "../expressions/build";
import { sortable } from "../expressions/collections";
import { convert, fit } from "../types/convert";
import { describeType } from "../types/describe";
import { BOOL, fits, INT, isUnknown, listOf, NEVER, optional, present } from "../types/types";
import type { LibraryCall } from "./call";
import type { Library, LibraryFunction } from "./entry";

/** `count` and `exists` look at how long a list is, which is a trap when it holds answers to a test. */
function measuring(operation: "count" | "exists", result: Type): LibraryFunction {
  return {
    parameters: ["list"],
    usage: `It takes one list: \`${operation}(list)\`, or \`${operation}(n in list where n == 2)\` for some of its items.`,
    check(call) {
      const { list, item } = call.list(0);
      const syntax = call.syntax(0);
      if (item.kind !== "bool" || (syntax.kind === "select" && !syntax.value))
        return call.gives(operation, [list], result);

      const { program } = call.context;
      const [test, selector] =
        syntax.kind === "select" && syntax.value
          ? [
              program.quote(syntax.value.at),
              `${program.quote(syntax.selector.at)} ${syntax.selector.where ? "and" : "where"}`,
            ]
          : ["item", `item in ${program.quote(list.at)} where`];
      const filtered = `\`${operation}(${selector} ${test})\``;
      return operation === "count"
        ? call.refuse(
            "`count` would count every item here, whether it is true or false.",
            `To count the true ones, write ${filtered}.`,
          )
        : call.refuse(
            "`exists` only asks whether the list is empty, not whether an item is true.",
            `Use \`any\`, or write ${filtered}.`,
          );
    },
  };
}

function testing(operation: "any" | "all"): LibraryFunction {
  return {
    parameters: ["list"],
    check(call) {
      const { list, item } = call.list(0, BOOL);
      if (fits(item, BOOL) || isUnknown(item)) return call.gives(operation, [list], BOOL);
      const message = `\`${operation}\` takes a list of true and false, but this is ${describeType(call.context.program, list.type)}.`;
      const lead = `Put the test first, as in \`${operation}(u.ready for u in …)\``;
      return call.refuse(
        message,
        operation === "any" ? `${lead}, or use \`exists\` to ask if the list has any item.` : `${lead}.`,
      );
    },
  };
}

function extreme(operation: "min" | "max"): LibraryFunction {
  return {
    parameters: ["values…"],
    check(call) {
      const list = call.written.length === 1 ? call.list(0, call.hint).list : listOfArguments(call);
      const ordered = sortable(call.context, list, `What \`${operation}\` compares`);
      if (ordered.type.kind !== "list") return unknown(call.at);
      const { item } = ordered.type;
      if (item.kind !== "piece")
        return call.gives(operation, [ordered], item.kind === "never" && !isUnknown(item) ? INT : item);
      const hint = `For the piece with the ${operation === "min" ? "least" : "most"} of something, write \`best(u in … sorted by u.life${operation === "min" ? "" : " descending"})\`.`;
      return call.refuse(`\`${operation}\` compares numbers, not pieces.`, hint);
    },
  };
}

function listOfArguments(call: LibraryCall): Expression {
  const { context, at } = call;
  const items = call.written.map((_, index) => ({ context, syntax: call.syntax(index) }));
  const { values, type } = checkAlike(
    context,
    items,
    call.hint && present(call.hint),
    `The arguments of \`${call.name}\``,
  );
  if (type.kind !== "optional" && type.kind !== "dice") return { kind: "list", items: values, type: listOf(type), at };
  const culprit = values.find((value) => value.type.kind === type.kind);
  if (culprit) fit(context, culprit, type.kind === "optional" ? type.inner : INT, `Each argument of \`${call.name}\``);
  return unknown(at);
}

export const LISTS: Library = {
  count: measuring("count", INT),
  exists: measuring("exists", BOOL),
  any: testing("any"),
  all: testing("all"),
  sum: {
    parameters: ["list"],
    usage: "It adds up one list, as in `sum(u.life for u in Unit)`. For a few numbers, write `a + b + c`.",
    check(call) {
      const { program } = call.context;
      const { list, item } = call.list(0, INT);
      const numbers = convert(program, list, listOf(INT));
      if (numbers || isUnknown(item)) return call.gives("sum", [numbers ?? list], INT);
      const hints: Partial<Record<Type["kind"], string>> = {
        bool: "To count the true ones, write `count(… where …)`.",
        dice: "Roll each first, as in `sum(roll(pool) for pool in …)`.",
        optional: "Say what `none` counts as, with `?? 0`.",
      };
      const message = `\`sum\` adds up numbers, but this is ${describeType(program, list.type)}.`;
      return call.refuse(message, hints[item.kind] ?? "Say what to add, as in `sum(u.life for u in …)`.");
    },
  },
  first: {
    parameters: ["list"],
    check(call) {
      const { list, item } = call.list(0, call.hint && present(call.hint));
      return call.gives("first", [list], optional(item));
    },
  },
  best: {
    parameters: ["list"],
    check(call) {
      const { list, item } = call.list(0, call.hint && present(call.hint));
      const why = constant("`best` needs at least one item, and this list is empty.", call.at);
      const [left, right] = [call.gives("first", [list], optional(item)), call.gives("fail", [why], NEVER)];
      if (item.kind !== "optional") return { kind: "orElse", left, right, type: item, at: call.at };
      return call.refuse("`best` takes a list with no `none` in it.", "Leave those out with `where`, or use `first`.");
    },
  },
  starting_with: {
    parameters: ["list", "item"],
    check(call) {
      const { list, item } = call.list(0);
      return call.gives("startingWith", [list, call.as(1, item)], listOf(item));
    },
  },
  min: extreme("min"),
  max: extreme("max"),
};
