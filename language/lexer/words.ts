const words = <const Word extends string>(...list: Word[]): readonly Word[] => list;

// biome-ignore format: a word list
export const RESERVED = words(
  "if", "then", "else", "or", "and", "not", "has", "of", "in", "where", "for", "while", "repeat", "break", "continue",
  "return", "let", "var", "match", "true", "false", "none", "spawn", "when", "sorted", "because",
);

// biome-ignore format: a word list
export const DECLARATION_WORDS = words(
  "rule", "action", "turn", "phase", "game", "players", "use", "setting", "state", "secret", "die", "enum", "table",
  "kind", "extend", "board", "flow", "ending", "setup", "measure", "example", "odds", "before", "instead", "amend",
  "after", "forbid", "waive", "set", "section", "scenario", "house", "map", "legend", "area", "look",
  "advice", "guess", "inside", "replace", "remove", "insert", "score", "pile",
);

export const STATEMENT_WORDS = words(
  "together",
  "log",
  "require",
  "costs",
  "cancel",
  "end",
  "rolls",
  "picks",
  "play",
  "expect",
);

// biome-ignore format: a word list
export const CLAUSE_WORDS = words(
  "by", "once", "optional", "during", "within", "as", "last", "descending", "with", "extends", "needs", "excludes",
  "overrides", "refused", "logged", "chance", "above", "below", "per", "resets", "counts", "seen", "refills",
);

const COLOURED = [...DECLARATION_WORDS, ...STATEMENT_WORDS, ...CLAUSE_WORDS];

/** These words are keywords only in their own places. Everywhere else they are names, as `from` nearly always is. */
export const SOFT = [...COLOURED, ...words("from", "tab", "named")];

export type Word = (typeof RESERVED)[number] | (typeof SOFT)[number];

export const RESERVED_WORDS: readonly string[] = RESERVED;
/** The keywords that stay usable as names, and that an editor colours. */
export const KEYWORDS: readonly string[] = COLOURED;
