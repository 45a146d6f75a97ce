import type { Diagnostic } from "../../compiler/index";
import { describeSelection, overriddenSets, overriddenWarning, RulesError } from "../../runtime/index";
import { counted } from "../../runtime/values/words";
import type { Session } from "../session";

export function checkCommand(session: Session, file: string): number {
  const { terminal, flags } = session;
  const { bundle, diagnostics: found } = session.check(file);
  const diagnostics: Diagnostic[] = [...found];
  try {
    const selection = session.selectionIn(file);
    const { scenario, houses = [], without = [] } = selection;
    if (bundle && (scenario !== undefined || houses.length + without.length > 0)) describeSelection(bundle, selection);
    if (bundle?.groups.some(({ kind }) => kind === "override"))
      diagnostics.push(...overriddenSets(bundle, selection).map(overriddenWarning));
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    diagnostics.push(...error.problems);
  }
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  if (flags.json) terminal.json({ diagnostics: diagnostics.map((diagnostic) => session.plain(diagnostic)) });
  else if (diagnostics.length === 0) terminal.say("No errors or warnings.", "green");
  else {
    for (const diagnostic of diagnostics) terminal.print(session.render(diagnostic), "");
    terminal.say(`${counted(errors, "error")}, ${counted(diagnostics.length - errors, "warning")}.`, "bold");
  }
  return errors > 0 ? 1 : 0;
}
