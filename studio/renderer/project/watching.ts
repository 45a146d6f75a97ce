/** Notices what other programs do to the game's files. The editor's text gives way only if it has no edits. */
import { sameBytes } from "../../host/files";
import type { Bytes } from "../../host/host";
import { host } from "../host/index";
import { ownFiles, type Project, type RulesFile, storedFile } from "./project";

export async function refreshFromDisk(project: Project): Promise<void> {
  const { folder } = project.state;
  for (const { path, stored } of ownFiles(project.state)) {
    if (!folder || !stored) continue;
    const read = await host.read(folder.id, path);
    const file = project.state.files.get(path);
    if (read.ok && file?.stored === stored) compare(project, file, read.value);
  }
}

function compare(project: Project, { path, text, baseline, stored, clash }: RulesFile, found: Bytes | null): void {
  if (sameBytes(found, stored?.bytes ?? null)) {
    if (clash) project.update(path, { clash: null });
  } else if (found && (text === baseline || text === storedFile(path, found).text)) project.reload(path, found);
  else if (!clash || !sameBytes(found, clash.found)) project.update(path, { clash: { found } });
}

/** Keeps the editor's text as an edit of what is on disk now, so that the next save replaces that. */
export function keepOverDisk(project: Project, path: string, found: Bytes): void {
  const { baseline, stored } = storedFile(path, found);
  project.update(path, { baseline, stored, clash: null });
}
