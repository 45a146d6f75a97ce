/** The Export menu, in the header and in the menu bar. `worker/documents.ts` says how each is made. */
export const EXPORTS = {
  rulebook: { label: "Rulebook", note: "The game as you play it, to read and print." },
  handout: { label: "House-rule handout", note: "Only what is different, for people who know the game." },
  page: {
    label: "Page to play on",
    note: "One file that a friend opens in a browser, with no install and no network.",
  },
  bundle: { label: "Bundle", note: "The compiled game in one file, which others can play and write house rules for." },
  module: {
    label: "Module for programmers",
    note: "JavaScript and its types, in a zip, to build the game into a program.",
  },
} as const;

export type ExportName = keyof typeof EXPORTS;

export const EXPORT_NAMES: readonly ExportName[] = Object.keys(EXPORTS).filter(
  (name): name is ExportName => name in EXPORTS,
);
