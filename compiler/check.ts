import { RulesError, verify } from "../runtime/index";
import { faultsInLookNames } from "./checker/looks/names";
import { type Compilation, type CompileOptions, compile, describeCrash } from "./compile";
import { hasErrors, inSourceOrder, Report } from "./messages/report";
import { awayFromShipped } from "./messages/shipped";
import type { ReadSource } from "./sources/load";

/** `compile`, and then what only linking can show: effects where none may be, and changes that clash. It also checks the names of icons and pictures. */
export function check(entry: string, read: ReadSource, options?: CompileOptions): Compilation {
  return verified(compile(entry, read, options));
}

/** The slow half of `check`. */
export function verified(compilation: Compilation): Compilation {
  const { bundle, sources } = compilation;
  if (!bundle) return compilation;

  const report = new Report();
  for (const diagnostic of compilation.diagnostics) report.add(diagnostic);
  for (const fault of faultsInLookNames(bundle)) report.add(fault);
  try {
    for (const problem of verify(bundle)) report.add(awayFromShipped(problem, sources));
  } catch (error) {
    for (const problem of error instanceof RulesError ? error.problems : [describeCrash(error)]) report.add(problem);
  }
  const diagnostics = inSourceOrder(report.diagnostics);
  return { bundle: hasErrors(diagnostics) ? null : bundle, diagnostics, sources };
}
