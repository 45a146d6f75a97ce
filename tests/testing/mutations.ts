/** Small edits of the sort that a designer makes, for proving that each can be kept as a house rule. */
import { type Declaration, lexemesOf, parse } from "../../language/index";

export interface Mutation {
  readonly sort: string;
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

const OPPOSITES = {
  "<": "<=",
  "<=": "<",
  ">": ">=",
  ">=": ">",
  "==": "!=",
  "+": "-",
  and: "or",
  true: "false",
  false: "true",
};

/** Every edit of one file that stands outside its examples and questions. Many of them don't compile. */
export function mutationsOf(source: string): Mutation[] {
  const all = (declarations: readonly Declaration[]): Declaration[] =>
    declarations.flatMap((each) => (each.kind !== "example" && "declarations" in each ? all(each.declarations) : each));
  const declarations = all(parse(source, 0).tree.declarations).filter(
    ({ kind }) => !["example", "odds", "use"].includes(kind),
  );
  const lexemes = lexemesOf(source).filter(({ start }) =>
    declarations.some(({ at }) => at.start <= start && start < at.end),
  );
  const cut = (sort: string, { start, end }): Mutation => ({ sort, start, end, text: "" });
  const text = ({ start, end }): string => source.slice(start, end);
  const upkeeps = declarations
    .flatMap((each) => ("fields" in each ? each.fields : each.kind === "state" ? [each] : []))
    .flatMap(({ upkeep }) => upkeep ?? []);
  return [
    ...upkeeps.map(({ at }) => cut("upkeep gone", at)),
    ...lexemes.flatMap(({ kind, text: word, start, end }): Mutation[] => {
      if (kind === "number")
        return [{ sort: "number", start, end, text: word.replace(/\d+/, (digits) => `${Number(digits) + 1}`) }];
      if (Object.hasOwn(OPPOSITES, word)) return [{ sort: "operator", start, end, text: OPPOSITES[word] }];
      if (word === "optional" || word === "once") return [cut("turn", { start, end })];
      if (!word.startsWith('"""')) return [];
      const symbols = [...word.matchAll(/[^\s"]/g)];
      return symbols.flatMap(({ index }, place) => {
        const [other = ""] = symbols[(place * 7 + 3) % symbols.length] ?? [];
        return other === word[index] ? [] : { sort: "map", start: start + index, end: start + index + 1, text: other };
      });
    }),
    ...declarations.flatMap((each): Mutation[] => {
      const rows = "rows" in each ? each.rows.filter(({ cells }) => cells.length > 0) : [];
      const statements = "body" in each && each.body.kind === "block" ? each.body.statements : [];
      const isRepeatable = each.kind === "change" && each.timing !== "instead";
      return [
        cut(each.kind === "action" ? "action gone" : "declaration gone", each.at),
        ...rows.map(({ at }) => cut("row gone", at)),
        ...rows.map(({ at, name }) => ({
          ...cut("row added", at),
          text: `${text(at).replace(name.text, "Newcomer")}\n${text(at)}`,
        })),
        ...statements.map(({ kind, at }) =>
          cut(kind === "require" || kind === "costs" ? "requirement gone" : "line gone", at),
        ),
        ...(isRepeatable ? [{ ...cut("change added", each.at), text: `${text(each.at)}\n${text(each.at)}` }] : []),
        ...(each.kind === "action"
          ? [
              {
                ...cut("action added", each.at),
                text: `${text(each.at).replace(each.name.text, "newcomer")}\n${text(each.at)}`,
              },
            ]
          : []),
      ];
    }),
  ];
}
