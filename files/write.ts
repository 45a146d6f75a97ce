/**
 * The one way in which the command line and the desktop app write a user's files.
 *
 * Invariant: a file holds either what it held or all of the new content, whenever the writing stops. Guarded by
 * write.test.ts.
 */
import { constants } from "node:fs";
import { access, mkdir, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import writeFileAtomic from "write-file-atomic";

/** Windows refuses to rename over a file for as long as a virus scanner or an indexer has it open. */
const BRIEF_REFUSALS: ReadonlySet<unknown> = new Set(["EPERM", "EACCES", "EBUSY"]);
const MILLISECONDS_BEFORE_RETRIES = [10, 25, 50, 100, 200, 400, 800, 1600];

// While it writes, the library ends the process on this signal unless someone else listens. The write's error is enough.
if (process.platform !== "win32") process.on("SIGXFSZ", () => undefined);

/** Makes the file's folder if need be, follows a link, and keeps the file's permissions. */
export async function writeWhole(file: string, content: string | Uint8Array): Promise<void> {
  const found = await stat(file).catch(nullIfMissing);
  // A device or a pipe, such as /dev/stdout, is written to and never replaced.
  if (found && !found.isFile()) return writeFile(file, content);
  // Renaming over a read-only file would succeed.
  if (found) await access(file, constants.W_OK);
  else await mkdir(dirname(file), { recursive: true });

  for (const pause of MILLISECONDS_BEFORE_RETRIES) {
    try {
      return await replace(file, content);
    } catch (error) {
      if (!isBriefRefusal(error)) throw error;
      await delay(pause);
    }
  }
  return replace(file, content);
}

/** The library overlooks a short write, which is how a disk fills up. `writeFile` goes on until it gets the error. */
function replace(file: string, content: string | Uint8Array): Promise<void> {
  return writeFileAtomic(file, "", { tmpfileCreated: (draft) => writeFile(draft, content) });
}

function isBriefRefusal(error: unknown): boolean {
  if (!(error instanceof Error && "syscall" in error && "code" in error)) return false;
  return error.syscall === "rename" && BRIEF_REFUSALS.has(error.code);
}

export function nullIfMissing(error: NodeJS.ErrnoException): null {
  if (error.code === "ENOENT") return null;
  throw error;
}
