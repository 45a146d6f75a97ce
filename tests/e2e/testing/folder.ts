import { onTestFinished } from "vitest";
import { scratchFolder } from "./machine";

/** A folder that lasts for one test. */
export function folderWith(files: Record<string, string | Uint8Array> = {}) {
  const { path, remove } = scratchFolder(files);
  onTestFinished(remove);
  return path;
}
