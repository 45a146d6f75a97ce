import type { FileSummary } from "../../../compiler/index";

/** Each file is counted when the studio is built, since the home screen can't wait for five games to be read. */
const COUNTS = import.meta.glob<FileSummary["counts"]>(["../../../rulesets/*/**/*.rules", "!**/testing/**"], {
  query: "?counts",
  import: "default",
  eager: true,
});

export function countIn(game: string, kind: keyof FileSummary["counts"]): number {
  const own = Object.entries(COUNTS).filter(([path]) => path.startsWith(`../../../rulesets/${game}/`));
  return own.reduce((sum, [, counts]) => sum + counts[kind], 0);
}
