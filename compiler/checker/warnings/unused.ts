import { COST, RULE_TEXT } from "../../../runtime/link/cards";
import { isUserOf } from "../names/games";
import type { Program } from "../names/program";

/** The table reads these fields itself. */
const FIELDS_WITH_A_MEANING: readonly string[] = ["name", "owner", "at", "footprint", "facing", ...COST, ...RULE_TEXT];

export function warnOfUnused(program: Program): void {
  // An error may hide a use, or be a misspelling of one.
  if (program.hasErrors) return;
  const fields = program.fields.filter(({ name }) => !FIELDS_WITH_A_MEANING.includes(name));
  const unused = [...program.rules, ...fields, ...program.settings].filter(
    (symbol) => !program.used.has(symbol) && !program.isDoubtful(symbol.name),
  );
  for (const symbol of unused) {
    const { kind, name, at } = symbol;
    const isValue = kind === "field" || kind === "setting";
    const namesakes = kind === "field" ? symbol.of.fields : kind === "setting" ? program.values : program.changeables;
    const change = isValue ? `set ${kind === "field" ? `${symbol.of.name}.` : ""}${name} = …` : `instead of ${name}`;
    const hint = namesakes.named(name).some((other) => isUserOf(symbol, other))
      ? `The game has a \`${name}\` of its own, and goes on using that. To change it, write \`${change}\`.`
      : `${isValue ? "Use it in a rule" : "Call it"}, or take it out.`;
    program.report.warn(at, `Nothing uses the ${kind} \`${name}\`.`, hint);
  }
}
