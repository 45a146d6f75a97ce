/** The language's own words, by where they can stand. */

const BODY = "{\n\t«»\n}";

export const DECLARATIONS: readonly string[] = [
  "rule «name»(«»): «Int» => «0»",
  `action «name»(«») during «turn» ${BODY}`,
  "turn «name»(«player»: Player) by «player»",
  `phase «name» ${BODY}`,
  "amend «» => «result + 1»",
  `before «» ${BODY}`,
  `after «» ${BODY}`,
  "instead of «» => «usual()»",
  'forbid «» when «true» because "«reason»"',
  "waive «» in «action»",
  "inside «Scenario» {\n\t«»\n}",
  "replace «»",
  "remove action «»",
  "insert «» above «»",
  "set «»",
  `house «Name» "«Title»" ${BODY}`,
  `scenario «Name» "«Title»" ${BODY}`,
  `section "«Title»" ${BODY}`,
  'example "«Title»" {\n\texpect «true»\n}',
  'odds "«Title»" => «roll(2d6)»',
  "setting «name» = «0»",
  "state «name» = «0»",
  "pile «name»: «Card»",
  `kind «Name» ${BODY}`,
  "enum «Name» { «First, Second» }",
  "table «Name» {\n\t|     | «cost»: «Int» |\n\t| «Row» | «1»         |\n}",
  "die «Name» = [«0, 0, 1, 2»]",
  "board «Name» = «square(8, 8)»",
  'map «» """\n\t«...»\n\t"""',
  'legend «» {\n\tcell "«#»" => «»\n}',
  "area «Name» = «[]»",
  `look «» ${BODY}`,
  `extend kind «» ${BODY}`,
  `extend table «» ${BODY}`,
  "extend enum «» { «Row» }",
  `setup ${BODY}`,
  `flow ${BODY}`,
  `ending «name» when «true» ${BODY}`,
  "measure «name» => «0»",
  "score «name»(«side») => «0»",
  "play for score",
  'game "«Title»"',
  "players «Ann, Bob»",
  'use "«»"',
  "secret",
];

export const STATEMENTS: readonly string[] = [
  "let «name» = «»",
  "var «name» = «»",
  `if «true» ${BODY}`,
  `for «item» in «» ${BODY}`,
  `together for «player» in «Player» ${BODY}`,
  `while «true» ${BODY}`,
  `repeat ${BODY}`,
  "match «» {\n\t«_» => «»\n}",
  'log "«»"',
  ...["return", "break", "continue", "end turn", "spawn"],
];

/** The statements that belong to one kind of place, by that kind. */
export const OWN_STATEMENTS: Readonly<Record<string, readonly string[]>> = {
  action: ['require «true» else "«reason»"', "costs «1» from «»", "once per «round»"],
  before: ["cancel"],
  example: ["expect", "expect refused", "expect logged", "play", "rolls", "picks"],
};

export const VALUE_WORDS: readonly string[] = ["not", "if", "match", "spawn"];

export const AFTER_VALUES: readonly string[] = [
  ...["and", "or", "has", "of", "in", "for", "where", "sorted by", "descending", "then", "else"],
  ...["when", "within", "because", "during", "by", "once", "optional", "as", "after", "with", "with chance"],
  ...["extends", "needs", "excludes", "overrides", "from", "resets before", "resets after", "counts"],
  ...["seen by all", "seen by owner", "seen by others", "seen by nobody", "refills from"],
];
