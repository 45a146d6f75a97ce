/** Passing one of these is an error at the rule's line. Each is far above what a real game needs. */
export const LIMITS = {
  /** A file's length is counted in UTF-16 units, as a text's is. */
  fileLength: 1_000_000,
  /** The length of all the files of one game together. */
  totalLength: 4_000_000,
  /** The bytes of one picture, and of all of a game's pictures. */
  artBytes: 2 * 2 ** 20,
  allArtBytes: 10 * 2 ** 20,
  useDepth: 100,
  sheetRows: 20_000,
  sheetColumns: 2_000,
  /** Scenarios and house rules, each of which `check` links. */
  groups: 300,
  /** Examples with declarations of their own, each of which `check` links too. */
  ownExamples: 1_000,
  kinds: 1_000,
  /** Variables and parameters in sight at one line. */
  variables: 1_000,
  /** Values without a written type, each of which takes its type from the next. */
  inferenceDepth: 200,
  /** So many errors are reported, and as many warnings. */
  diagnostics: 200,
  /** What one rule still needs when it rolls or asks. */
  valuesInUse: 500,
  /** Loop turns, calls and list items between one action and the next. */
  work: 20_000_000,
  callDepth: 2_000,
  /** The pieces of one kind, counting every piece that was ever spawned. */
  pieces: 300_000,
  boardCells: 250_000,
  players: 30,
  /** The most items that `arrange` puts in order. */
  arranged: 200,
  pileSize: 10_000,
  listLength: 1_000_000,
  /** Fields and list items that a position holds at once. */
  held: 10_000_000,
  /** The options of a `choose_some`, times the most that may be picked. */
  picksAmongOptions: 250_000,
  textLength: 100_000,
  /** The log or a sheet shows this much of a list, and counts the rest. */
  shownText: 10_000,
  /** What a player types as an answer. */
  typedText: 200,
  poolSize: 10_000,
  dieSides: 1_000_000,
  /** Log lines between one action and the next; later ones are left out. */
  logLines: 5_000,
  oddsPositions: 400_000,
} as const;
