/** What both hosts do alike with files. */
import type { Bytes, Conflict, FileWrite, HostResult, WriteResult } from "./host";

const MAX_FILE_BYTES = 16 * 1024 * 1024;

/** Rules, and the sheets, pictures and bundles that they read. */
export function isGameFile(name: string): boolean {
  return /\.(?:rules|csv|tsv|xlsx|ods|json|png|jpe?g|webp|svg)$/i.test(name);
}

/** The files of one folder. Both methods throw when they can't. */
export interface FileStore {
  read(path: string): Promise<Bytes | null>;
  write(path: string, bytes: Bytes): Promise<void>;
}

/** An error whose message is meant for the user. */
export class Refusal extends Error {}

export function checkSize(size: number): void {
  if (size > MAX_FILE_BYTES) throw new Refusal(`It is larger than ${MAX_FILE_BYTES / 1024 / 1024} MB.`);
}

const NO_PERMISSION = "You don't have permission for it, or for its folder.";
const DISK_FULL = "The disk is full.";

/** The reasons in a designer's words, by Node's error codes and by the names of the browser's exceptions. */
const REASONS: ReadonlyMap<unknown, string> = new Map([
  ["EACCES", NO_PERMISSION],
  ["EPERM", NO_PERMISSION],
  ["NotAllowedError", "The browser wasn't given permission for it."],
  ["NoModificationAllowedError", NO_PERMISSION],
  ["EROFS", "The disk is read-only."],
  ["ENOSPC", DISK_FULL],
  ["EDQUOT", DISK_FULL],
  ["EFBIG", "It is larger than a file may be there."],
  ["QuotaExceededError", DISK_FULL],
  ["ENOENT", "It has been moved or deleted."],
  ["NotFoundError", "It has been moved or deleted."],
  ["ENOTDIR", "A file stands where its folder should be."],
  ["EBUSY", "Another program is using it."],
  ["ENAMETOOLONG", "Its name is too long."],
]);

export function reasonFor(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return ("code" in error ? REASONS.get(error.code) : undefined) ?? REASONS.get(error.name) ?? error.message;
}

export async function attempt<T>(work: () => Promise<T>): Promise<HostResult<T>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    return { ok: false, reason: reasonFor(error) };
  }
}

export function sameBytes(a: Bytes | null, b: Bytes | null): boolean {
  if (a === null || b === null) return a === b;
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}

export async function writeIfUnchanged(store: FileStore, files: readonly FileWrite[]): Promise<WriteResult> {
  const conflicts: Conflict[] = [];
  const written: string[] = [];
  for (const { path, bytes, expected } of files) {
    const found = await attempt(() => store.read(path));
    if (!found.ok) return { kind: "failed", path, reason: found.reason, written };
    if (!sameBytes(found.value, expected) && !sameBytes(found.value, bytes))
      conflicts.push({ path, found: found.value });
  }
  if (conflicts.length > 0) return { kind: "conflict", conflicts };
  for (const { path, bytes } of files) {
    const result = await attempt(() => store.write(path, bytes));
    if (!result.ok) return { kind: "failed", path, reason: result.reason, written };
    written.push(path);
  }
  return { kind: "written" };
}
