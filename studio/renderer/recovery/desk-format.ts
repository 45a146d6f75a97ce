/** The open files as they are kept between runs. A text that equals the one before it is left out. */
import { strFromU8, strToU8 } from "fflate";
import { z } from "zod/mini";
import type { Folder } from "../../host/host";
import { decode, editorText } from "../project/encoding";
import { isEdited, isOwn, newFile, Project, type ProjectState, type RulesFile } from "../project/project";
import { SHIPPED_TEXTS } from "../project/shipped";

const FILE = z.object({
  path: z.string(),
  /** What was on disk, one character for each byte. */
  stored: z.nullable(z.string()),
  baseline: z.optional(z.string()),
  text: z.optional(z.string()),
});

const DESK = z.object({
  version: z.literal([1, 2]),
  entry: z.string(),
  tabs: z.array(z.string()),
  active: z.string(),
  view: z.enum(["write", "tune", "play", "balance", "rulebook"]),
  /** Version 1 kept no choice. */
  choice: z.optional(
    z.object({
      scenario: z.nullable(z.string()),
      houses: z.readonly(z.array(z.string())),
      without: z.readonly(z.array(z.string())),
      settings: z.record(z.string(), z.string()),
    }),
  ),
  /** These rules were brought back, and the app ended before it had been through them: they may be what ends it. */
  suspect: z.boolean(),
  files: z.array(FILE),
});

export interface Recovered {
  readonly project: Project;
  readonly suspect: boolean;
}

export function deskText({ entry, tabs, active, view, choice, files }: ProjectState, suspect: boolean): string {
  const kept = [...files.values()].filter((file) => isEdited(file) || isOwn(file));
  const desk: z.infer<typeof DESK> = {
    version: 2,
    entry,
    tabs: [...tabs],
    active,
    view,
    choice: choice ?? undefined,
    suspect,
    files: kept.map(({ path, stored, baseline, text }) => ({
      path,
      stored: stored && strFromU8(stored.bytes, true),
      baseline: baseline === editorText(stored?.raw ?? "") ? undefined : baseline,
      text: text === baseline ? undefined : text,
    })),
  };
  return JSON.stringify(desk);
}

/** Reads kept files back into a project. It gives null if the text is damaged, or a later release's. */
export function readDesk(key: string, text: string, folder: Folder | null): Recovered | null {
  const desk = parsed(text);
  if (!desk) return null;
  const files = desk.files.map(fileFrom);
  const first =
    files.find(({ path }) => path === desk.entry) ?? newFile(desk.entry, SHIPPED_TEXTS.get(desk.entry) ?? "");
  const project = new Project(first, folder, "write", key);
  project.put(...files);
  for (const path of [...desk.tabs, desk.active]) project.open(path);
  if (!desk.tabs.includes(desk.entry)) project.close(desk.entry);
  project.store.setState({ choice: desk.choice ?? null });
  project.setView(desk.suspect ? "write" : desk.view);
  return { project, suspect: desk.suspect };
}

function parsed(text: string): z.infer<typeof DESK> | null {
  try {
    return DESK.parse(JSON.parse(text));
  } catch {
    return null;
  }
}

function fileFrom(kept: z.infer<typeof FILE>): RulesFile {
  const stored = kept.stored === null ? null : decode(kept.path, new Uint8Array(strToU8(kept.stored, true)));
  const baseline = kept.baseline ?? editorText(stored?.raw ?? "");
  return { ...newFile(kept.path, baseline), text: kept.text ?? baseline, stored };
}
