import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Diagnostic } from "../../compiler/index";
import { format } from "../../language/index";
import { RulesError, type Source } from "../../runtime/index";
import { counted } from "../../runtime/values/words";
import { inputFault, readText, writeText } from "../files";
import type { Session } from "../session";

/** A file that can't be read, parsed or written doesn't hold up the others. */
export async function formatCommand(
  session: Session,
  files: readonly string[],
  { check }: { check?: boolean },
): Promise<number> {
  const { terminal, flags } = session;
  const { folder } = terminal.host;
  const changed: string[] = [];
  const faults: { readonly diagnostic: Diagnostic; readonly sources: readonly Source[] }[] = [];
  for (const path of new Set(files)) {
    try {
      if (!path.endsWith(".rules")) throw inputFault(`\`${path}\` is not a \`.rules\` file.`);
      const text = readText(path, folder);
      const tidy = format(text);
      for (const diagnostic of tidy.errors) faults.push({ diagnostic, sources: [{ path, text }] });
      if (tidy.text === text) continue;
      if (!check) await rewrite(path, folder, tidy.text);
      changed.push(path);
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      for (const diagnostic of error.problems) faults.push({ diagnostic, sources: [] });
    }
  }

  if (flags.json) {
    terminal.json({
      changed,
      diagnostics: faults.map(({ diagnostic, sources }) => session.plain(diagnostic, sources)),
    });
  } else {
    for (const { diagnostic, sources } of faults) terminal.host.err(`${session.render(diagnostic, sources)}\n\n`);
    for (const path of changed) terminal.say(check ? `${path} isn't tidy.` : `Tidied ${path}.`);
    if (changed.length + faults.length === 0) terminal.say(`${counted(files.length, "file")}, already tidy.`, "green");
  }
  return faults.length > 0 || (check && changed.length > 0) ? 1 : 0;
}

function rewrite(path: string, folder: string, text: string): Promise<void> {
  const stored = readFileSync(resolve(folder, path));
  if (!isUtf8(stored)) throw inputFault(`\`${path}\` isn't UTF-8, and tidying would change its encoding.`);
  return writeText(path, folder, (stored.toString().startsWith("\uFEFF") ? "\uFEFF" : "") + text);
}
