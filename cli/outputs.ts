/**
 * What a command may write over.
 *
 * Invariant: no output replaces rules, a sheet or a file in use, by any path. Without `--force` it replaces nothing but
 * an earlier export of its own kind. Guarded by outputs.test.ts.
 */
import { type BigIntStats, readFileSync, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { type ExportKind, kindOfExport } from "../compiler/export/recognise";
import { isSheetPath, isWorkbookPath } from "../compiler/index";
import { inputFault, reasonOf } from "./files";
import { type Session, WrongCall } from "./session";

/** Throws unless the output may be written. With no `kind`, only `--force` replaces a file. */
export function claimOutput(session: Session, output: string, kind: ExportKind | null): void {
  const { folder } = session.terminal.host;
  const path = resolve(folder, output);
  const found = statsOf(path);
  const isInput = (input: string): boolean => {
    const other = statsOf(resolve(folder, input));
    return found !== undefined && other?.dev === found.dev && other.ino === found.ino;
  };
  if (found?.isFile() && session.inputs.some(isInput))
    throw new WrongCall(`that would write over ${output}. Name another file.`);
  if (isSourceName(output))
    throw new WrongCall(`${output} is a name for rules or a sheet. Give the file another ending.`);
  if (!found?.isFile()) return;
  if (isSourceName(realpathSync(path)))
    throw new WrongCall(`${output} is a link to rules or a sheet. Name another file.`);
  if (session.flags.force || found.size === 0n || (kind !== null && kindAt(path, output) === kind)) return;
  throw inputFault(
    `There is already a \`${output}\`${kind ? `, and it isn't a ${kind} that Rulewright wrote` : ""}.`,
    "Name another file, or add --force to replace it.",
  );
}

function isSourceName(path: string): boolean {
  return /\.rules$/i.test(path) || isSheetPath(path) || isWorkbookPath(path);
}

/** A path that can't be looked at can't be written either, and the writer says why. */
function statsOf(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

function kindAt(path: string, typed: string): ExportKind | null {
  try {
    return kindOfExport(readFileSync(path, "utf8"));
  } catch (error) {
    throw inputFault(`\`${typed}\` can't be read: ${reasonOf(error)}.`);
  }
}
