/** Hints for what people write from habit, learned from spreadsheets, rulebooks or other languages. */
import { tokenMatcher } from "chevrotain";
import * as t from "../lexer/tokens";

const AFTER_VALUE: ReadonlyMap<string, string> = new Map([
  ["in", "To ask whether a list holds something, write `list has item`."],
  ["not", "`not` stands before the whole test: `not (list has item)`."],
  ["?", "To pick one of two values, write `if test then a else b`."],
  ["where", "`where` follows a selector: `[u in Unit where u.ready]`."],
  ["else", "`else` follows the `}` of an `if`, or the test of a `require`."],
  ["by", "To pick by a number, write `best(u in Unit sorted by u.life descending)`."],
  ["between", "Write two tests: `n >= 1 and n <= 3`."],
  ["contains", "To ask whether a list holds something, write `list has item`."],
  ["wins", "Write `win(Ann)`."],
]);

/** A hint for a token that can't follow the last one. */
export function leftOverHint(last: t.Token, next: t.Token, beyond: t.Token): string | undefined {
  if (next.tokenType === t.Dice && last.tokenType !== t.Dice) return "For a number of dice, write `2d6` or `n of d6`.";
  if (last.tokenType === t.Digits && next.tokenType === t.Comma && /^\d{3}$/.test(beyond.image))
    return "A number has no thousands separators.";
  if (last.image === "simultaneously")
    return "Ask each player in turn with `choose`, which keeps the answers private, and act on them afterwards.";
  return AFTER_VALUE.get(next.image);
}

/** A hint for a token that stands where a value should start. */
export function valueHint(last: t.Token, next: t.Token, beyond: t.Token): string | undefined {
  if (last.image === "%") return "`%` is the remainder of a division. For 25% of `n`, write `n * 25 / 100`.";
  if ((next.image === "and" || next.image === "or") && beyond.tokenType === t.OpenRound)
    return `\`${next.image}\` stands between its tests: \`a > 0 ${next.image} b > 0\`.`;
  if (last.tokenType === t.OpenRound && tokenMatcher(next, t.Operator) && /^[<>=!]/.test(next.image))
    return "A comparison needs both its sides. To count the dice that show 5 or more, write `.count(5..6)`.";
  return next.tokenType === t.Assign ? "A value needs no `=` before it." : undefined;
}
