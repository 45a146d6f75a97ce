import type { Program } from "../names/program";

/** The table reads these itself. */
const FIELDS_WITH_A_MEANING: readonly string[] = ["name", "owner", "at", "footprint", "facing"];

export function warnOfUnused(program: Program): void {
  // An error may hide a use, or be a misspelling of one.
  if (program.hasErrors) return;
  const fields = program.fields.filter(({ name }) => !FIELDS_WITH_A_MEANING.includes(name));
  const unused = [...program.rules, ...fields, ...program.settings].filter(
    (symbol) => !program.used.has(symbol) && !program.isDoubtful(symbol.name),
  );
  for (const { kind, name, at } of unused) {
    const hint =
      kind === "field" || kind === "setting" ? "Use it in a rule, or take it out." : "Call it, or take it out.";
    program.report.warn(at, `Nothing uses the ${kind} \`${name}\`.`, hint);
  }
}
