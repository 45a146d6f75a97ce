/** Compares rules, turns, actions and boards by their names, and all that has no name by its order. */
import { diffArrays } from "diff";
import type { Declaration } from "../../language/index";
import { cited, headingWords, nameWords, sameWords, wordsOf } from "../checker/names/citations";
import type { Program } from "../checker/names/program";
import { CALLED, isAmong, standingIn } from "../checker/names/revisions";
import type { Placed, SyntaxOf } from "../checker/names/symbols";
import { canBeOnTogether, layerOf } from "../checker/names/visibility";
import { changedLines, citationsOf } from "./citing";
import {
  type Clause,
  clause,
  documented,
  groupName,
  isShared,
  meaning,
  type Pair,
  paired,
  quoted,
  type RulesDifference,
  sentence,
  type Versions,
  whole,
  written,
} from "./difference";
import { compareMap } from "./maps";
import { changedRequirements } from "./requirements";
import { cannot, goesFrom, verbFor } from "./values";

/** These declarations share a list in the bundle, so that one can stand in another's place. */
const SEQUENCES: readonly (readonly Declaration["kind"][])[] = [
  ["change", "forbid", "waive", "set"],
  ["setup"],
  ["flow"],
  ["ending"],
  ["measure"],
  ["legend"],
  ["map"],
  ["look"],
];

export function compareCode(versions: Versions): RulesDifference[] {
  const { old, next } = versions;
  const among = (program: Program, kinds: readonly Declaration["kind"][]): Placed[] =>
    program.placed.filter((placed) => !placed.revises && isAmong(kinds, placed.syntax) && isShared(versions, placed));
  const key = (placed: Placed): string =>
    `${groupName(placed)} ${placed.syntax.kind} ${"name" in placed.syntax && placed.syntax.name?.text}`;
  const groups = ["", ...next.groupNames.entries.map(({ name }) => name)];
  const sequences = [
    paired(among(old, CALLED), among(next, CALLED), key),
    ...SEQUENCES.flatMap((kinds) =>
      groups.map((name) => {
        const [olds = [], nexts = []] = [old, next].map((program) =>
          among(program, kinds).filter((placed) => groupName(placed) === name),
        );
        return aligned(versions, olds, nexts);
      }),
    ),
  ];
  return sequences.flatMap((pairs) => pairs.flatMap((pair, place) => comparePair(versions, pair, pairs, place)));
}

/** Pairs up the declarations that are the same, and then in each gap those with the same name. */
function aligned({ old, next }: Versions, olds: readonly Placed[], nexts: readonly Placed[]): Pair<Placed>[] {
  function align(
    a: readonly Placed[],
    b: readonly Placed[],
    keys: readonly ((words: string[]) => readonly string[])[],
  ): Pair<Placed>[] {
    const [key, ...coarser] = keys;
    if (!key || a.length === 0 || b.length === 0)
      return [...a.map((each) => ({ old: each, next: null })), ...b.map((each) => ({ old: null, next: each }))];
    const spell =
      (program: Program) =>
      ({ syntax }: Placed): string =>
        key(wordsOf(program.text(syntax.at))).join("\0");
    const [left, right] = [[...a], [...b]];
    const pairs: Pair<Placed>[] = [];
    let gone = 0;
    let come = 0;
    const closeGap = (): void => {
      pairs.push(...align(left.splice(0, gone), right.splice(0, come), coarser));
      [gone, come] = [0, 0];
    };
    for (const { added, removed, count } of diffArrays(a.map(spell(old)), b.map(spell(next)))) {
      if (added) come += count;
      else if (removed) gone += count;
      else {
        closeGap();
        const same = right.splice(0, count);
        pairs.push(
          ...left.splice(0, count).flatMap((each, index) => (same[index] ? { old: each, next: same[index] } : [])),
        );
      }
    }
    closeGap();
    return pairs;
  }
  return align(olds, nexts, [(words) => words, headingWords, nameWords]);
}

function describe(program: Program, { syntax, section }: Placed): string {
  const words = nameWords(wordsOf(program.text(syntax.at)));
  if ("name" in syntax && syntax.name) return `the ${words[0]} \`${syntax.name.text}\``;
  return `\`${words.join(" ").replaceAll(" . ", ".")}\`${section ? ` in "${section}"` : ""}`;
}

function comparePair(
  versions: Versions,
  pair: Pair<Placed>,
  pairs: readonly Pair<Placed>[],
  place: number,
): RulesDifference[] {
  const { old, next } = versions;
  if (!pair.old) return [added(versions, pair.next, pairs, place)];
  const name = describe(old, pair.old);
  const was = written(old, pair.old.syntax.at);
  if (!pair.next) {
    const { syntax } = pair.old;
    const isIdle = isAmong(["rule", "phase", "turn", "board"], syntax) && !(syntax.kind === "rule" && syntax.word);
    const told = {
      sentence: sentence(pair.old, `${name} is gone`),
      ...(!("name" in syntax) && { was: was.split("\n") }),
    };
    return [{ ...told, clauses: isIdle ? [] : [revising(versions, pair.old, (words) => `remove ${words}`)] }];
  }

  const [before, after] = [pair.old.syntax, pair.next.syntax];
  if (meaning(old, before) === meaning(next, after)) {
    if (before.doc === after.doc || after.doc === null) return [];
    const told = changedLines(documented(before.doc, ""), documented(after.doc, ""));
    return [
      {
        sentence: sentence(pair.next, `${name} has another text`),
        ...told,
        clauses: [replacing(versions, pair.old, pair.next)],
      },
    ];
  }
  if (before.kind === "set" && after.kind === "set" && !after.spot && !after.bounds) {
    const path = after.path.map(({ text }) => text);
    const [from, to] = [written(old, before.value.at), written(next, after.value.at)];
    const isPlain = pair.old.group?.kind !== "house" && verbFor(old, pair.old, path, before) === "set";
    const text = isPlain ? clause(pair.next, whole(next, pair.next)) : replacing(versions, pair.old, pair.next);
    return [{ ...goesFrom(pair.next, `\`${path.join(".")}\``, from, to), clauses: [text] }];
  }
  const painted =
    before.kind === "map" && after.kind === "map" && compareMap(old, { ...pair.old, syntax: before }, after);
  if (painted) return painted;
  const clauses = briefly(versions, pair.old, pair.next) ?? [replacing(versions, pair.old, pair.next)];
  return [
    { sentence: sentence(pair.next, `${name} is changed`), ...changedLines(was, written(next, after.at)), clauses },
  ];
}

/** Says less than the whole declaration, where that comes to the same. Other house rules then go along with it. */
function briefly(versions: Versions, old: Placed, next: Placed): Clause[] | null {
  const [before, after] = [old.syntax, next.syntax];
  if (before.doc !== after.doc) return null;
  if (before.kind === "action" && after.kind === "action")
    return changedRequirements(versions, { ...old, syntax: before }, after);
  if ((before.kind !== "rule" && before.kind !== "phase") || (after.kind !== "rule" && after.kind !== "phase"))
    return null;
  const head = (program: Program, { at, body }: SyntaxOf<"rule" | "phase">): string =>
    meaning(program, { at: { ...at, end: body.at.start } }).replace(/\0=>$/, "");
  const isReplaced = versions.old
    .placedOf("change")
    .some(
      ({ syntax }) =>
        syntax.timing === "instead" &&
        [syntax.target, ...syntax.also].some(({ name }) => name.text === after.name.text),
    );
  // `instead of` would leave out what resets or counts there.
  if (versions.next.upkeeps.some(({ rule }) => versions.next.rules[rule]?.syntax === after)) return null;
  if (isReplaced || meaning(versions.old, before.reason) !== meaning(versions.next, after.reason)) return null;
  if (head(versions.old, before) !== head(versions.next, after)) return null;

  const body = written(versions.next, { ...after.at, end: after.body.at.end }).slice(
    written(versions.next, { ...after.at, end: after.body.at.start }).length,
  );
  const mentioned = new Set(body.normalize().split(/[^\p{L}\p{M}\p{N}_]+/u));
  const wanted = after.parameters.map(({ name }) => name.text).filter((name) => mentioned.has(name));
  const target = `${after.name.text}${wanted.length > 0 ? `(${wanted.join(", ")})` : ""}`;
  return [clause(next, `instead of ${target} ${after.body.kind === "block" ? "" : "=> "}${body}`)];
}

/** Whether the compiler finds just that declaration by these words. */
function finds({ citables }: Versions, placed: Placed, section: string | null, text: string, own: boolean): boolean {
  const near = standingIn(citables, placed.group, section).filter((other) => other.placed.group === placed.group);
  const [found, other] = cited(near, wordsOf(text), own);
  return (
    !other &&
    found !== undefined &&
    sameWords(found.words, citables.find((each) => each.placed === placed)?.words ?? [])
  );
}

function sectionOf({ syntax, section }: Placed): string | null {
  return "name" in syntax ? null : section;
}

function at(placed: Placed, text: string): Clause {
  const section = sectionOf(placed);
  return clause(placed, text, ...(section ? [quoted(section)] : []));
}

/** A revision that names the old declaration by as few of its words as will do. */
function revising(versions: Versions, old: Placed, write: (citation: string) => string): Clause {
  const options = citationsOf(written(versions.old, old.syntax.at));
  return at(
    old,
    write(options.find((text) => finds(versions, old, sectionOf(old), text, false)) ?? options.at(-1) ?? ""),
  );
}

function replacing(versions: Versions, old: Placed, next: Placed): Clause {
  return finds(versions, old, sectionOf(old), written(versions.next, next.syntax.at), true)
    ? at(old, whole(versions.next, next, "replace "))
    : revising(versions, old, (words) => whole(versions.next, next, `replace ${words}\nwith `));
}

function added(versions: Versions, placed: Placed, pairs: readonly Pair<Placed>[], place: number): RulesDifference {
  const { next } = versions;
  const name = describe(next, placed);
  const told = { sentence: sentence(placed, `${name} is new`), now: written(next, placed.syntax.at).split("\n") };
  const isLater = (other: Placed): boolean =>
    layerOf(other) > layerOf(placed) ||
    (layerOf(other) === layerOf(placed) && next.placed.indexOf(other) > next.placed.indexOf(placed));
  const mustPrecede = next.placed.some(
    (other) =>
      other.group?.kind !== "example" &&
      interacts(placed.syntax, other.syntax) &&
      canBeOnTogether(other.group, placed.group) &&
      isLater(other),
  );
  if (!mustPrecede) return { ...told, clauses: [clause(placed, whole(next, placed))] };

  const isAnchor = ({ old, next: kept }: Pair<Placed>): boolean =>
    old !== null &&
    groupName(old) === groupName(placed) &&
    (placed.syntax.kind !== "action" || (old.syntax.kind === "action" && kept !== null));
  const below = pairs.slice(place + 1).find(isAnchor)?.old;
  const anchor = below ?? pairs.slice(0, place).findLast(isAnchor)?.old;
  if (!anchor && placed.syntax.kind === "action") return { ...told, clauses: [clause(placed, whole(next, placed))] };
  if (!anchor)
    return {
      ...cannot(
        placed,
        `${name} is new`,
        "It comes before a scenario's or a house rule's own, and the game has nothing like it to insert it beside.",
      ),
      now: told.now,
    };
  return {
    ...told,
    clauses: [
      revising(versions, anchor, (words) => whole(next, placed, "insert ", `\n${below ? "above" : "below"} ${words}`)),
    ],
  };
}

/** Whether it can matter which of the two comes first. */
function interacts(a: Declaration, b: Declaration): boolean {
  const shares = (one: readonly { readonly text: string }[], other: readonly { readonly text: string }[]): boolean =>
    one.some(({ text }) => other.some((name) => name.text === text));
  if (a.kind === "action") return b.kind === "action" && shares(a.during, b.during);
  if (a.kind === "set") return b.kind === "set" && shares(a.path.slice(-1), b.path.slice(-1));
  if (a.kind === "look") return b.kind === "look" && a.target.name.text === b.target.name.text;
  if (a.kind === "change" || a.kind === "forbid") {
    if (b.kind !== "change" && b.kind !== "forbid") return false;
    const [one, other] = [a, b].map((each) => (each.kind === "change" ? each.timing : each.kind));
    const [mine = [], theirs = []] = [a, b].map(({ target, also }) => [target, ...also].map(({ name }) => name));
    return one === other && shares(mine, theirs);
  }
  return a.kind === b.kind && isAmong(["setup", "ending", "flow", "legend", "map"], a);
}
