/** Why a step of starting the studio failed, in words that say what to do. */
import type { ChildProcess } from "node:child_process";
import { dirname, join } from "node:path";

/** Waits for a process whose standard error is a pipe. Gives null, or the line that best says why it failed. */
export async function failureOf(child: ChildProcess): Promise<string | null> {
  let said = "";
  child.stderr?.on("data", (chunk) => {
    said += chunk;
  });
  const code = await new Promise<number | null | Error>((done) => child.once("close", done).once("error", done));
  if (code instanceof Error) return code.message;
  if (code === 0) return null;
  const lines = said
    .split("\n")
    .filter((line) => /^(\w*Error\b.*?:|npm (error|ERR!) (?!code|errno|syscall))/.test(line));
  const line = lines[0]?.replace(/^(\w*Error\b.*?:|npm \S+)\s*/, "") ?? said.trim().split("\n")[0];
  return line || `it ended with code ${code}`;
}

/** Ubuntu, from 24.04 on, lets only the programs that it knows make a sandbox by themselves. */
export function sandboxRemedy(binary: string, said: string): string | null {
  if (!/SUID sandbox helper|No usable sandbox|Failed to move to new namespace/.test(said)) return null;
  const helper = `'${join(dirname(binary), "chrome-sandbox").replaceAll("'", "'\\''")}'`;
  return `This system doesn't let Electron make its sandbox. To allow that, run this once, and start again:
  sudo chown root ${helper} && sudo chmod 4755 ${helper}`;
}
