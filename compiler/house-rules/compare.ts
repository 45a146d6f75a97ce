/**
 * What differs between two versions of a game, and how a house rule on the old one would say it.
 *
 * Invariant: unless a difference has an obstacle, the old game with all the clauses plays the same games as the new
 * one, in every scenario. Guarded by rulesets/mutation.slow.test.ts.
 */
import { lexemesOf } from "../../language/index";
import { isArtPath } from "../../runtime/bundle/art";
import type { Program } from "../checker/names/program";
import { citables } from "../checker/names/revisions";
import type { GroupSymbol, Placed, SyntaxOf } from "../checker/names/symbols";
import { isSheetPath } from "../sources/paths";
import { compareCode } from "./code";
import {
  clause,
  documented,
  groupName,
  isShared,
  meaning,
  paired,
  type RulesDifference,
  sentence,
  type Versions,
  whole,
  written,
} from "./difference";
import { compareTables } from "./tables";
import { cannot, compareValues } from "./values";

export function differencesBetween(old: Program, next: Program): RulesDifference[] {
  const versions = { old, next, citables: citables(old) };
  const differences = [
    ...compareTitles(versions),
    ...compareGroups(versions),
    ...compareTables(versions),
    ...compareValues(versions),
    ...compareCode(versions),
    ...compareRevisions(versions),
    ...compareExamples(versions),
  ];
  return [...differences, ...newComments(versions, differences)];
}

function compareTitles({ old, next }: Versions): RulesDifference[] {
  const [was, now] = [old, next].map((program) => program.placedOf("game")[0]?.syntax.title);
  return was === now
    ? []
    : [
        {
          sentence: `The game is now called "${now ?? ""}".`,
          clauses: [{ inside: [], text: `// game "${now ?? ""}"` }],
        },
      ];
}

function compareGroups({ old, next }: Versions): RulesDifference[] {
  const links = (group: GroupSymbol): string =>
    JSON.stringify([
      group.kind,
      group.extends?.name,
      [group.needs, group.with, group.excludes, group.overrides].map((list) => list.map(({ name }) => name)),
    ]);
  const base = { group: null };
  const [wasFirst, nowFirst] = [old.defaultScenario?.name, next.defaultScenario?.name];
  return [
    ...paired(old.groupNames.entries, next.groupNames.entries, ({ name }) => name).flatMap(
      (pair): RulesDifference[] => {
        const { kind, title } = pair.next ?? pair.old;
        const name = `the ${kind === "house" ? "house rule" : kind} "${title}"`;
        if (!pair.next)
          return [cannot(base, `${name} is gone`, "A house rule can't take it away. Just leave it unchosen.")];
        if (!pair.old) {
          const syntax = next.groupSyntax.get(pair.next);
          const text = syntax ? documented(syntax.doc, written(next, syntax.at)) : "";
          return [{ sentence: sentence(base, `${name} is new`), clauses: [{ inside: null, text }] }];
        }
        if (links(pair.old) !== links(pair.next))
          return [
            cannot(
              base,
              `${name} goes with other scenarios or house rules`,
              "A house rule can't change what another needs, extends, excludes or switches on.",
            ),
          ];
        const renamed = {
          sentence: `"${pair.old.title}" is now called "${title}".`,
          clauses: [{ inside: [], text: `// ${kind} ${pair.next.name} "${title}"` }],
        };
        return pair.old.title === title ? [] : [renamed];
      },
    ),
    ...(wasFirst !== nowFirst && old.groupNames.named(nowFirst ?? "").length > 0
      ? [{ sentence: `The first scenario is now \`${nowFirst}\`.`, clauses: [] }]
      : []),
  ];
}

/** What the game's own house rules replace, or declare `inside` something, is out of another house rule's reach. */
function compareRevisions(versions: Versions): RulesDifference[] {
  const spelled = (program: Program): Placed[] =>
    [...program.revisions, ...program.placed.filter(({ group }) => group?.kind === "part")].filter(({ group }) =>
      isShared(versions, { group: group?.kind === "part" ? (group.needs[0] ?? null) : group }),
    );
  const [olds = [], nexts = []] = [versions.old, versions.next].map((program) =>
    spelled(program).map((placed) => ({ placed, key: `${groupName(placed)} ${meaning(program, placed.syntax)}` })),
  );
  const changed = paired(olds, nexts, ({ key }) => key).flatMap(({ old, next }) =>
    old && next ? [] : (next ?? old).placed,
  );
  return [...new Map(changed.map((placed) => [groupName(placed), placed])).values()].map((placed) =>
    cannot(
      placed,
      "a `replace`, `remove`, `insert` or `inside` is changed",
      "One house rule can't change those of another. Copy that one, and change the copy.",
    ),
  );
}

/** Examples and questions don't change play, but they are someone's work, so they come along. */
function compareExamples(versions: Versions): RulesDifference[] {
  const { old, next } = versions;
  type Staged = Placed<SyntaxOf<"example" | "odds">>;
  const [olds = [], nexts = []] = [old, next].map((program) =>
    program
      .placedOf("example", "odds")
      .filter((placed) => isShared(versions, placed))
      .map((placed: Staged) => ({ placed, key: `${groupName(placed)} ${meaning(program, placed.syntax)}` })),
  );
  const titles = (list: typeof olds): Set<string> => new Set(list.map(({ placed }) => placed.syntax.title));
  const [wasTitled, nowTitled] = [titles(olds), titles(nexts)];
  return paired(olds, nexts, ({ key }) => key).flatMap((pair): RulesDifference[] => {
    const { placed } = pair.next ?? pair.old;
    const { kind, title } = placed.syntax;
    const name = `the ${kind === "odds" ? "question" : kind} "${title}"`;
    if (!pair.next) return nowTitled.has(title) ? [] : [{ sentence: sentence(placed, `${name} is gone`), clauses: [] }];
    if (pair.old) return [];
    return [
      {
        sentence: sentence(placed, `${name} is ${wasTitled.has(title) ? "changed" : "new"}`),
        clauses: [clause(placed, whole(next, placed))],
      },
    ];
  });
}

/** Comments and rule text that no clause has brought along. */
function newComments({ old, next }: Versions, differences: readonly RulesDifference[]): RulesDifference[] {
  const commentsIn = (text: string): string[] =>
    lexemesOf(text).flatMap(({ kind, text: comment }) =>
      kind === "comment" ? comment.replace(/^\/+/, "").trim() : [],
    );
  const texts = ({ sources }: Program): string[] =>
    sources.flatMap(({ path, text }) => (isSheetPath(path) || isArtPath(path) ? [] : text));
  const unchanged = new Set(texts(old));
  const edited = texts(next).filter((text) => !unchanged.has(text));
  const kept = new Set(texts(next));
  const carried = differences.flatMap(({ clauses }) => clauses.map(({ text }) => text));
  const known = new Set([...texts(old).filter((text) => !kept.has(text)), ...carried].flatMap(commentsIn));
  const now = edited.flatMap(commentsIn).filter((comment) => comment !== "" && !known.has(comment));
  const text = now.map((comment) => `// ${comment}`).join("\n");
  return now.length === 0
    ? []
    : [{ sentence: "Comments or rule text are changed.", now, clauses: [{ inside: [], text }] }];
}
