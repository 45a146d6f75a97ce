/** `resets before`, `resets after` and `counts`. The linker writes them into the rules that they name. */
import type * as Syntax from "../../../language/index";
import type { Upkeep } from "../../../runtime/bundle/bundle";
import type { Type } from "../../../runtime/bundle/code";
import { type Context, contextAt } from "../names/context";
import type { Program } from "../names/program";
import { declared, type Home, type RuleSymbol, type StoredSymbol } from "../names/symbols";
import { isUnknown } from "../types/types";
import { findTargets } from "./targets";

export function findPeriod(context: Context, name: Syntax.Name): RuleSymbol | null {
  const [found] = findTargets(context, name, null);
  if (found?.kind !== "action") return found ?? null;
  const hint = "Name the phase, turn or rule that it goes by.";
  context.program.report.error(name.at, `\`${name.text}\` is an action.`, hint);
  return null;
}

export function addUpkeep(
  program: Program,
  home: Home,
  symbol: StoredSymbol,
  { step, rule: name, at }: Syntax.Upkeep,
  { type, hasValue }: { readonly type: Type; readonly hasValue: boolean },
): void {
  const rule = findPeriod(contextAt(program, home), name);
  if (step === "count" && type.kind !== "int" && !isUnknown(type))
    program.report.error(at, `\`${symbol.name}\` is not an \`Int\`, so it can't count.`, "Start it at 0.");
  else if (!hasValue) program.report.error(at, `\`${symbol.name}\` has no default to go back to.`, "Add `= …`.");
  const of: Upkeep["of"] = symbol.kind === "field" ? "field" : "state";
  if (rule) program.upkeeps.push({ ...declared(home, null, at), of, index: symbol.index, rule: rule.index, step });
}
