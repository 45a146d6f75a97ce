import { get, set } from "idb-keyval";
import type { Handle } from "./handles";

export interface RecentHandle {
  readonly id: string;
  readonly handle: Handle;
  readonly file: string;
}

/** The format's version is in the key, so that a later release can keep its own beside it. */
const KEY = "rulewright.recent.v1";
const LIMIT = 8;

/** A browser that stores nothing, as in a private window, has no recent files. */
export async function recentHandles(): Promise<readonly RecentHandle[]> {
  try {
    return (await get<RecentHandle[]>(KEY)) ?? [];
  } catch {
    return [];
  }
}

export async function rememberHandle(handle: Handle, file: string): Promise<void> {
  const kept: RecentHandle[] = [{ id: crypto.randomUUID(), handle, file }];
  for (const other of await recentHandles()) {
    if (other.file !== file || !(await other.handle.isSameEntry(handle))) kept.push(other);
  }
  await set(KEY, kept.slice(0, LIMIT));
}
