import type { TunableGroup } from "../../../compiler/index";

/** What a search leaves in view of one group: entries or rows, and columns, by their places. */
export interface Found {
  readonly group: TunableGroup;
  readonly rows: readonly number[];
  readonly columns: readonly number[];
}

/**
 * A value is found if its names and its rule text have every word. Failing any, its group's text and the values count
 * too. Failing that, the first word is left out, as the game may call a "weapon" something else.
 */
export function search(groups: readonly TunableGroup[], query: string): Found[] {
  const words = (query.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => word.replace(/(?<=...)e?s$/, ""));
  for (let first = 0; first === 0 || first < words.length; first++) {
    for (const widely of [false, true]) {
      const found = groups.flatMap((group) => foundIn(group, words.slice(first), widely));
      if (found.length > 0) return found;
    }
  }
  return [];
}

function foundIn(group: TunableGroup, words: readonly string[], widely: boolean): Found[] {
  function matches(own: readonly (string | null)[], value: string): boolean {
    const text = [group.title, ...own, ...(widely ? [group.doc, value] : [])].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  }
  if (group.kind === "form") {
    const rows = group.entries.flatMap(({ doc, value }, row) => (matches([value.label, doc], value.text) ? row : []));
    return rows.length > 0 ? [{ group, rows, columns: [] }] : [];
  }
  const cells = group.rows.flatMap(({ name, label, doc, cells }, row) =>
    group.columns.flatMap((heading, column) =>
      matches([name, label, doc, heading.label], cells[column]?.text ?? "") ? { row, column } : [],
    ),
  );
  if (words.length === 0) return [{ group, rows: [...group.rows.keys()], columns: [...group.columns.keys()] }];
  const places = (of: "row" | "column"): number[] => [...new Set(cells.map((cell) => cell[of]))].sort((a, b) => a - b);
  return cells.length > 0 ? [{ group, rows: places("row"), columns: places("column") }] : [];
}
