import type { ChoiceForm, Expression, Type } from "../../../runtime/bundle/code";
import { listOfOne } from "../expressions/build";
import { fit } from "../types/convert";
import { BOOL, INT, itemHint, listOf, optional, PLAYER, present, TEXT } from "../types/types";
import type { LibraryCall } from "./call";
import type { Library, LibraryFunction } from "./entry";

interface Offer {
  readonly options: Expression | null;
  readonly amount: Expression | null;
  readonly answer: Type;
  /** What `usually` may be, where that is wider than the answer: `first(…)` gives a `T?`. */
  readonly usual?: Type;
}

function choice(form: ChoiceForm, middle: readonly string[], offer: (call: LibraryCall) => Offer): LibraryFunction {
  const last = middle.length + 2;
  return {
    parameters: ["player", "prompt", ...middle, "usually?"],
    check(call) {
      const player = call.as(0, PLAYER);
      const prompt = call.as(1, TEXT);
      const { options, amount, answer, usual = answer } = offer(call);
      const usually = call.written[last] ? call.as(last, usual) : null;
      return { kind: "choice", form, player, prompt, options, amount, usually, type: answer, at: call.at };
    },
  };
}

export const CHOICES: Library = {
  choose: choice("choose", ["list"], (call) => {
    const { list, item } = call.list(2, call.hint);
    return { options: list, amount: null, answer: item, usual: optional(item) };
  }),
  confirm: choice("confirm", [], () => ({ options: null, amount: null, answer: BOOL })),
  ask_text: choice("askText", [], () => ({ options: null, amount: null, answer: TEXT })),
  choose_or_none: choice("chooseOrNone", ["list"], (call) => {
    const { list, item } = call.list(2, call.hint && present(call.hint));
    return { options: list, amount: null, answer: optional(item) };
  }),
  choose_some: choice("chooseSome", ["list", "how_many"], (call) => {
    const { list, item } = call.list(2, itemHint(call.hint));
    return { options: list, amount: numberOrNumbers(call, 3), answer: listOf(item) };
  }),
  share: choice("share", ["points", "list"], (call) => ({
    amount: call.as(2, INT),
    options: call.list(3).list,
    answer: listOf(INT),
  })),
};

/** Turns `6` or `5..6` into a list. */
export function numberOrNumbers(call: LibraryCall, index: number): Expression {
  const value = call.value(index, listOf(INT));
  return value.type.kind === "list"
    ? fit(call.context, value, listOf(INT), call.what(index))
    : listOfOne(fit(call.context, value, INT, call.what(index)));
}
