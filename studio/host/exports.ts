/** The Export menu, in the header and in the menu bar. `worker/documents.ts` says how each is made. */
export const EXPORTS = {
  rulebook: { label: "Rulebook", note: "The game as you play it, to read and print." },
  handout: { label: "House-rule handout", note: "Only what is different, for people who know the game." },
} as const;

export type ExportName = keyof typeof EXPORTS;

export const EXPORT_NAMES: readonly ExportName[] = Object.keys(EXPORTS).filter(
  (name): name is ExportName => name in EXPORTS,
);
