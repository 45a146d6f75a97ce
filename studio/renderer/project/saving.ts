/**
 * Saving. Each function says whether everything was saved.
 *
 * Invariant: the editor's text is never replaced, and a file that changed on disk never overwritten, without asking.
 */

import { artBytes, isArtPath, isWorkbookPath } from "../../../compiler/index";
import { listedFiles } from "../../../ui/words";
import type { Bytes, Conflict, Folder } from "../../host/host";
import { host } from "../host/index";
import { ask, tell } from "../shell/questions";
import { decode, encode } from "./encoding";
import { isEdited, ownFiles, type Project, type RulesFile } from "./project";
import { fileName } from "./shipped";

interface Pending {
  readonly file: RulesFile;
  readonly path: string;
  readonly bytes: Bytes;
  readonly expected: Bytes | null;
}

export async function save(project: Project): Promise<boolean> {
  const { folder } = project.state;
  if (!folder) return saveAs(project);
  const files = ownFiles(project.state).filter((file) => isEdited(file) || !file.stored);
  if (files.length === 0) return true;
  if (!(await mayConvert(files))) return false;
  const writes = files.map((file) => ({
    file,
    path: file.path,
    bytes: bytesOf(file),
    expected: file.clash?.found === null ? null : (file.stored?.bytes ?? null),
  }));
  return write(project, folder, writes);
}

/** Writes all of the designer's own files to a new place. The game moves there only once they are all written. */
export async function saveAs(project: Project): Promise<boolean> {
  const { entry } = project.state;
  const several = ownFiles(project.state).length > 1;
  const chosen = await host.chooseTarget(several ? entry : fileName(entry), several);
  if (!chosen) return false;
  if (!chosen.ok) {
    await tell("The game can't be saved there", chosen.reason);
    return false;
  }
  const { folder, file: name, replaces } = chosen.value;
  const files = ownFiles(project.state);
  if (!(await mayConvert(files.filter(isEdited)))) return false;
  const writes = files.map((file) => ({
    file,
    path: file.path === entry ? name : file.path,
    bytes: file.stored && !isEdited(file) ? file.stored.bytes : bytesOf(file),
    expected: file.path === entry ? replaces : null,
  }));
  return write(project, folder, writes);
}

/** A workbook that has gone from disk is put back as it was, since its text is only what was read from it. */
function bytesOf({ path, text, stored }: RulesFile): Bytes {
  if (isArtPath(path)) return artBytes(text);
  return stored && isWorkbookPath(path) ? stored.bytes : encode(text, stored);
}

async function write(project: Project, folder: Folder, writes: readonly Pending[]): Promise<boolean> {
  const inPlace = folder === project.state.folder;
  const result = await host.write(
    folder.id,
    writes.map(({ path, bytes, expected }) => ({ path, bytes, expected })),
  );
  switch (result.kind) {
    case "written":
      markSaved(project, writes);
      if (!inPlace) {
        project.move((path) => writes.find(({ file }) => file.path === path)?.path ?? path);
        project.store.setState({ folder });
        await host.remember(folder.id, project.state.entry);
      }
      return true;
    case "failed": {
      if (inPlace)
        markSaved(
          project,
          writes.filter(({ path }) => result.written.includes(path)),
        );
      const answer = await ask({
        title: `${result.path} couldn't be saved`,
        text: `${result.reason} Your text is still in the editor.`,
        choices: [
          { value: "again", label: "Try again" },
          { value: "elsewhere", label: "Save elsewhere…", variant: "primary" },
        ],
      });
      if (answer === "again") return write(project, folder, writes);
      return answer !== null && saveAs(project);
    }
    case "conflict": {
      const { conflicts } = result;
      const answer = await (inPlace ? askAboutChanges(conflicts) : askAboutReplacing(conflicts, folder));
      if (answer === null) return false;
      if (answer === "elsewhere") return saveAs(project);
      if (answer === "theirs") {
        for (const { path, found } of conflicts) if (found) project.reload(path, found);
        return save(project);
      }
      const found = new Map(conflicts.map((conflict) => [conflict.path, conflict.found]));
      return write(
        project,
        folder,
        writes.map((each) => (found.has(each.path) ? { ...each, expected: found.get(each.path) ?? null } : each)),
      );
    }
  }
}

/** What was typed while the disk was busy stays unsaved. */
function markSaved(project: Project, writes: readonly Pending[]): void {
  for (const { file, bytes } of writes)
    project.update(file.path, { baseline: file.text, stored: decode(file.path, bytes), clash: null });
}

function askAboutChanges(conflicts: readonly Conflict[]): Promise<"theirs" | "mine" | "elsewhere" | null> {
  const names = listedFiles(conflicts.map(({ path }) => path));
  const elsewhere = { value: "elsewhere", label: "Save elsewhere…" } as const;
  if (conflicts.every(({ found }) => found === null)) {
    return ask({
      title: `${names} can't be found on disk`,
      text: "Something else has moved or deleted what you opened.",
      choices: [elsewhere, { value: "mine", label: "Save here again", variant: "primary" }],
    });
  }
  return ask({
    title: `${names} changed on disk`,
    text: "Another program wrote there while you were editing. Nothing has been saved yet.",
    choices: [
      { value: "theirs", label: "Drop my edits", variant: "danger" },
      { value: "mine", label: "Overwrite", variant: "danger" },
      { ...elsewhere, variant: "primary" },
    ],
  });
}

function askAboutReplacing(conflicts: readonly Conflict[], folder: Folder): Promise<"mine" | "elsewhere" | null> {
  return ask({
    title: `Replace what is in ${folder.name}?`,
    text: `That folder already has ${listedFiles(conflicts.map(({ path }) => path))}.`,
    choices: [
      { value: "mine", label: "Replace", variant: "danger" },
      { value: "elsewhere", label: "Save elsewhere…", variant: "primary" },
    ],
  });
}

async function mayConvert(files: readonly RulesFile[]): Promise<boolean> {
  const foreign = files.filter(({ stored }) => stored?.foreign);
  if (foreign.length === 0) return true;
  const answer = await ask({
    title: `Convert ${listedFiles(foreign.map(({ path }) => path))} to UTF-8?`,
    text: "The text will be saved as the editor shows it. Any letter that looks wrong there will stay wrong.",
    choices: [{ value: "convert", label: "Convert and save", variant: "primary" }],
  });
  return answer !== null;
}
