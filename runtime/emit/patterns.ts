/** `largest_set` and its like, of lists that may be unopened: each is a loop of small questions. */
import type { Expression } from "../bundle/code";
import { BOOL, INT } from "../bundle/types";
import { ROLLS } from "../link/summary";
import { value } from "./expressions";
import type { Writer } from "./writer";

type Operate = Extract<Expression, { kind: "operate" }>;

export const ODDS = "M.driver.odds";

/** Puts a question to an unopened list, and gives the variable that holds the answer. */
export function ask(
  w: Writer,
  { type, at }: Pick<Expression, "type" | "at">,
  list: string,
  operation: string,
  given: string,
): string {
  w.do(`${ODDS}.read(${w.out.site(at, { types: [w.typeOf(list)] })},"${operation}",${list},${given})`);
  return w.invoke(ROLLS, type, at, [], () => `${ODDS}.answer()`);
}

/** `operands` are variables, and `ordinary` writes the code for lists that are all real. */
export function unopenedPattern(
  w: Writer,
  code: Operate,
  operands: readonly Expression[],
  ordinary: () => string,
): string {
  const [list = "", other = ""] = operands.map((operand) => value(w, operand));
  const result = w.copy("0", INT);
  const isPaired = code.operation === "pairsWon";
  const write = (): void => {
    if (isPaired) pairsWon(w, code, [list, other], result);
    else if (code.operation === "nthHighest") w.set(result, ask(w, code, list, "nthHighest", other));
    else eachDifferent(w, code, list, result);
  };
  w.if(`${list}.isUnopened${isPaired ? `||${other}.isUnopened` : ""}`, write, () => w.set(result, ordinary()));
  return result;
}

function eachDifferent(w: Writer, code: Operate, list: string, result: string): void {
  const [next, run] = [w.copy("0", INT), w.copy("0", INT)];
  const items = `${list}.ascending()`;
  w.labelled("loop", (label) => {
    w.if(`${next}>=${items}.length`, () => w.jump("break", label));
    if (code.operation === "largestSet") w.set(run, ask(w, code, list, "copies", `${items}[${next}]`));
    else {
      const isShown = ask(w, { ...code, type: BOOL }, list, "has", `${items}[${next}]`);
      w.set(run, `!${isShown}?0:${items}[${next}-1]===${items}[${next}]-1?${run}+1:1`);
    }
    w.set(result, `Math.max(${result},${run})`);
    w.set(next, `${next}+1`);
  });
}

function pairsWon(w: Writer, code: Operate, lists: readonly string[], result: string): void {
  const ofEach = (operation: string, given: string, ofReal: (list: string) => string): string[] =>
    lists.map((list) => {
      const answer = w.variable(INT);
      w.if(
        `${list}.isUnopened`,
        () => w.set(answer, ask(w, code, list, operation, given)),
        () => w.set(answer, ofReal(list)),
      );
      return answer;
    });
  const pairs = w.copy(`Math.min(${ofEach("count", "null", (list) => `${list}.length`)})`, INT);
  const place = w.copy("0", INT);
  w.labelled("loop", (label) => {
    w.if(`${place}>=${pairs}`, () => w.jump("break", label));
    w.set(place, `${place}+1`);
    const [own, theirs] = ofEach(
      "nthHighest",
      place,
      (list) => `L.nthHighest(${list},${place},${w.out.site(code.at)})`,
    );
    w.if(`${own}>${theirs}`, () => w.set(result, `${result}+1`));
  });
}
