/**
 * A workbook is read as a folder of CSV files, such as `stats.xlsx/Guns.csv`. Only the tabs that tables use become sources,
 * so a bundle or a playtest carries those and nothing else of it.
 */
import { z } from "zod/mini";
import { listedNames, nearest } from "../../messages/wording";
import { looseKey } from "./labels";

const WORKBOOK = z.union([
  z.object({ tabs: z.array(z.object({ name: z.string(), csv: z.string() })) }),
  z.object({ fault: z.string() }),
]);

/** A workbook leaves out its empty tabs. */
export type Workbook = z.infer<typeof WORKBOOK>;

export interface TabFault {
  readonly message: string;
  readonly hint?: string;
  /** The tab that was probably meant. */
  readonly near?: string;
}

/** A tab's path goes by what the rules say, so that it can be found again in a bundle, where the workbook is gone. */
export function tabPath(workbook: string, name: string): string {
  return `${workbook}/${name.replace(/[^\p{L}\p{M}\p{N} _-]/gu, "_")}.csv`;
}

/** The cells of the tab that is named, or else of the only one, or else of the one that is called like the table. */
export function tabIn(path: string, text: string, wanted: string | undefined, table: string): string | TabFault {
  const workbook = parsed(text);
  if ("fault" in workbook) return { message: `\`${path}\` can't be read: ${workbook.fault}` };
  const { tabs } = workbook;
  const names = tabs.map(({ name }) => name);
  const called = (...keys: string[]): typeof tabs => tabs.filter(({ name }) => keys.includes(looseKey(name)));
  if (tabs.length === 0) return { message: `\`${path}\` is empty.`, hint: "Start a tab with a row of headings." };

  if (wanted !== undefined) {
    const exact = tabs.filter(({ name }) => name === wanted);
    const [tab, twin] = exact.length > 0 ? exact : called(looseKey(wanted));
    if (tab && !twin) return tab.csv;
    const near = nearest(wanted, names);
    const hint = near ? `Did you mean \`${near}\`?` : `Its tabs with something in them are ${listedNames(names)}.`;
    return { message: `\`${path}\` has no tab called \`${wanted}\`.`, hint, near };
  }
  const key = looseKey(table);
  const [tab, twin] = tabs.length === 1 ? tabs : called(key, `${key}s`, `${key}es`, key.replace(/y$/, "ies"));
  if (tab && !twin) return tab.csv;
  return {
    message: `\`${path}\` has several tabs: ${listedNames(names)}.`,
    hint: `Say which holds this table, after the file's name: \`tab "${names[0]}"\`.`,
  };
}

function parsed(text: string): Workbook {
  try {
    return WORKBOOK.parse(JSON.parse(text));
  } catch {
    return { fault: "a workbook must be given as bytes, and not as text." };
  }
}
