/** What games look for among dice and cards. Each takes a roll or a list, and also stands after a roll's dot. */
import type { Expression, Operation } from "../../../runtime/bundle/code";
import { operate, readLocal } from "../expressions/build";
import { fit } from "../types/convert";
import { BOOL, INT, listOf, ROLL, ROLLED_DIE } from "../types/types";
import type { LibraryCall } from "./call";
import { numberOrNumbers } from "./choices";
import type { Library, LibraryFunction } from "./entry";

function numbersIn(call: LibraryCall, given: Expression, what: string, takesAny: boolean): Expression {
  if (given.type.kind === "roll") return operate("faces", [given], listOf(INT), given.at);
  const isOwnList =
    takesAny && given.type.kind === "list" && ["row", "text", "bool", "piece"].includes(given.type.item.kind);
  return isOwnList ? given : fit(call.context, given, listOf(INT), what);
}

/** A parameter called `n` is a number, and any other is a roll or a list. */
function pattern(operation: Operation, parameters: readonly string[]): LibraryFunction {
  return {
    parameters,
    check(call) {
      const takesAny = operation === "largestSet";
      const own = call.receiver.map((roll) => numbersIn(call, roll, "", false));
      const given = parameters.map((name, index) =>
        name === "n" ? call.as(index, INT) : numbersIn(call, call.value(index), call.what(index), takesAny),
      );
      return operate(operation, [...own, ...given], INT, call.at);
    },
  };
}

export const PATTERNS: Library = {
  largest_set: pattern("largestSet", ["list"]),
  longest_run: pattern("longestRun", ["list"]),
  nth_highest: pattern("nthHighest", ["list", "n"]),
  pairs_won: pattern("pairsWon", ["list", "against"]),
};

export const PATTERNS_OF_ROLL: Library = {
  largest_set: pattern("largestSet", []),
  longest_run: pattern("longestRun", []),
  nth_highest: pattern("nthHighest", ["n"]),
  pairs_won: pattern("pairsWon", ["against"]),
  reroll: {
    parameters: ["faces"],
    check(call) {
      const { at, context, receiver } = call;
      const { program } = context;
      const [roll, faces] = [program.newLocal("roll", ROLL), program.newLocal("faces", listOf(INT))];
      const item = program.newLocal("die", ROLLED_DIE);
      const shows = operate("dieValue", [readLocal(item, at)], INT, at);
      const list = operate("dice", [readLocal(roll, at)], listOf(ROLLED_DIE), at);
      const where = operate("has", [readLocal(faces, at), shows], BOOL, at);
      const selector = { item, list, where, sortedBy: null, descending: false };
      const chosen: Expression = { kind: "select", selector, value: null, type: list.type, at };
      // Each of the two is worked out once, and named for the selector.
      return [...receiver, numberOrNumbers(call, 0)].reduceRight(
        (rest, subject, index): Expression => ({
          kind: "chain",
          subject,
          local: index ? faces : roll,
          rest,
          type: ROLL,
          at,
        }),
        operate("reroll", [readLocal(roll, at), chosen], ROLL, at),
      );
    },
  },
};
