import type { Diagnostic } from "../../compiler/index";
import { describeSelection, RulesError } from "../../runtime/index";
import { counted } from "../../runtime/values/words";
import type { Session } from "../session";

export function checkCommand(session: Session, file: string): number {
  const { terminal, flags } = session;
  const { bundle, diagnostics: found } = session.check(file);
  const diagnostics: Diagnostic[] = [...found];
  try {
    if (bundle && (flags.scenario !== undefined || flags.house || flags.without)) {
      describeSelection(bundle, session.selectionIn(file));
    }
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
