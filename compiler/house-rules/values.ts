/** Compares settings, states, dice, areas and the fields of kinds. */
import type { Expression, Span } from "../../language/index";
import { wordsOf } from "../checker/names/citations";
import { BUILT_IN_KINDS } from "../checker/names/kinds";
import type { Program } from "../checker/names/program";
import type { DieSymbol, FieldSymbol, GlobalSymbol, Home, KindSymbol, NamedSymbol } from "../checker/names/symbols";
import { kindsAbove } from "../checker/names/symbols";
import { canBeOnTogether, layerOf } from "../checker/names/visibility";
import { typeName } from "../checker/types/describe";
import {
  clause,
  documented,
  groupName,
  isShared,
  meaning,
  type Pair,
  paired,
  type RulesDifference,
  sentence,
  type Versions,
  written,
} from "./difference";

/** The game reads these fields by their names. */
const FIELDS_WITH_A_MEANING = ["name", "owner", "at", "footprint"];

/**
 * `set` beats the `set` of a scenario, which an edit to the declaration would not. So where there is one, the word
 * is `replace`, which changes the declaration alone.
 */
export function verbFor(
  old: Program,
  home: Pick<Home, "group">,
  path: readonly string[],
  own?: object,
): "set" | "replace" {
  const isRival = old.placedOf("set").some((other) => {
    const names = other.syntax.path.map(({ text }) => text);
    const isSame = [1, 2].every((back) => names.at(-back) === path.at(-back));
    const mayWin =
      other.group?.kind !== "example" && canBeOnTogether(other.group, home.group) && layerOf(other) >= layerOf(home);
    return other.syntax !== own && isSame && mayWin;
  });
  return isRival ? "replace" : "set";
}

export function keyOf(symbol: NamedSymbol): string {
  return `${groupName(symbol)} ${symbol.name}`;
}

export function declarationAt(program: Program, { at }: NamedSymbol): Span {
  const holds = (span: Span): boolean => span.file === at.file && span.start <= at.start && at.end <= span.end;
  const found = program.placed.find(({ syntax }) => holds(syntax.at))?.syntax;
  const field = found?.kind === "kind" ? found.fields.find(({ name }) => name.at === at) : undefined;
  return (field ?? found)?.at ?? at;
}

export function compareValues(versions: Versions): RulesDifference[] {
  const { old, next } = versions;
  const pairs = <Item extends NamedSymbol>(
    pick: (program: Program) => readonly Item[],
    key: (item: Item) => string = keyOf,
  ): Pair<Item>[] => {
    const [olds = [], nexts = []] = [old, next].map((program) =>
      pick(program).filter((item) => isShared(versions, item)),
    );
    return paired(olds, nexts, key);
  };
  const kinds = pairs(({ kinds }) => kinds.slice(BUILT_IN_KINDS.length));
  const newKinds = new Set(kinds.flatMap((pair) => (pair.old ? [] : pair.next)));
  const goneKinds = new Set(kinds.flatMap((pair) => (pair.next ? [] : pair.old)));
  const isOwn = (program: Program, field: FieldSymbol): boolean =>
    program
      .placedOf("kind")
      .some(({ syntax }) => !syntax.extend && syntax.fields.some(({ name }) => name.at === field.at));
  const fields = pairs(
    (program) =>
      program.fields.filter((field) => !goneKinds.has(field.of) && !(newKinds.has(field.of) && isOwn(program, field))),
    (field) => `${field.of.name} ${keyOf(field)}`,
  );
  const states = pairs(({ states }) => states);
  return [
    ...pairs(({ players }) => players).flatMap((pair): RulesDifference[] => {
      if (pair.old && pair.next)
        return pair.old.index === pair.next.index
          ? []
          : [
              cannot(
                pair.next,
                `the player \`${pair.next.name}\` has another seat`,
                "A house rule can only add players after the others.",
              ),
            ];
      if (pair.old)
        return [cannot(pair.old, `the player \`${pair.old.name}\` is gone`, "A house rule can't take a player away.")];
      return [
        {
          sentence: sentence(pair.next, `there is a new player, \`${pair.next.name}\``),
          clauses: [clause(pair.next, `players ${pair.next.name}`)],
        },
      ];
    }),
    ...pairs(({ dice }) => dice).flatMap((pair) => {
      if (!pair.old || !pair.next) return addedOrGone(next, pair, "die");
      return newValue(versions, pair, "die", [pair.next.name], pair.old.syntax.faces, pair.next.syntax.faces);
    }),
    ...kinds.flatMap((pair) => compareKind(versions, pair)),
    ...pairs(({ settings }) => settings).flatMap((pair) => compareStored(versions, pair)),
    ...fields.flatMap((pair) => compareStored(versions, pair)),
    ...states.flatMap((pair) => compareStored(versions, pair)),
    ...reordered(states.filter((pair) => pair.old && doesSomething(old, pair.old))).map((state) =>
      cannot(
        state,
        `the state \`${state.name}\` has moved`,
        "A house rule can't change the order in which states get their first values.",
      ),
    ),
  ];
}

/** The items of the new version that now stand after one that they stood before. */
export function reordered<Item extends NamedSymbol>(pairs: readonly Pair<Item>[]): Item[] {
  const kept = pairs.flatMap(({ old, next }) => (old && next ? { old, next } : []));
  return kept.filter(({ old }, place) => old.index < (kept[place - 1]?.old.index ?? -1)).map(({ next }) => next);
}

export function cannot(home: Pick<Home, "group">, what: string, obstacle: string): RulesDifference {
  return { sentence: sentence(home, what), clauses: [], obstacle };
}

/** What the new version no longer has, nothing in it uses, so a house rule can leave it be. */
export function addedOrGone(
  next: Program,
  pair: Pair<NamedSymbol>,
  noun: string,
  wrap = (text: string): string => text,
): RulesDifference[] {
  if (!pair.next) return [{ sentence: sentence(pair.old, `the ${noun} \`${pair.old.name}\` is gone`), clauses: [] }];
  const text = written(next, declarationAt(next, pair.next));
  return [
    {
      sentence: sentence(pair.next, `there is a new ${noun}, \`${pair.next.name}\``),
      now: text.split("\n"),
      clauses: [clause(pair.next, wrap(documented(pair.next.doc, text)))],
    },
  ];
}

function compareKind({ next }: Versions, pair: Pair<KindSymbol>): RulesDifference[] {
  if (!pair.old || !pair.next) return addedOrGone(next, pair, "kind");
  const [was, now] = [pair.old, pair.next].map((kind) =>
    kindsAbove(kind)
      .map(({ name }) => name)
      .join(),
  );
  return was === now
    ? []
    : [
        cannot(
          pair.next,
          `\`${pair.next.name}\` extends another kind`,
          "A house rule can't change what a kind extends.",
        ),
      ];
}

/** Whether working out its first value may roll, spawn or change something. */
function doesSomething(program: Program, { syntax }: GlobalSymbol | FieldSymbol): boolean {
  const words = syntax.value ? wordsOf(program.text(syntax.value.at)) : [];
  return words.some((word) => word === "(" || word === "spawn" || program.changeables.named(word).length > 0);
}

function compareStored(versions: Versions, pair: Pair<GlobalSymbol | FieldSymbol>): RulesDifference[] {
  const { old, next } = versions;
  const symbol = pair.next ?? pair.old;
  const noun = symbol.kind === "setting" && symbol.isArea ? "area" : symbol.kind;
  const path = symbol.kind === "field" ? [symbol.of.name, symbol.name] : [symbol.name];
  const name = `\`${path.join(".")}\``;
  if (!pair.next) {
    const matters =
      noun !== "setting" &&
      noun !== "area" &&
      (doesSomething(old, symbol) || (noun === "field" && FIELDS_WITH_A_MEANING.includes(symbol.name)));
    if (matters)
      return [
        cannot(
          symbol,
          `the ${noun} ${name} is gone`,
          `A house rule can't take a ${noun} away. Give it another value instead.`,
        ),
      ];
  }
  if (!pair.old || !pair.next) {
    const wrap = (text: string): string =>
      symbol.kind === "field" ? `extend kind ${symbol.of.name} {\n${text}\n}` : text;
    return addedOrGone(next, pair, symbol.kind === "field" ? `field of \`${symbol.of.name}\`` : noun, wrap);
  }

  const [was, now] = [pair.old.syntax, pair.next.syntax];
  if (pair.old.secret !== pair.next.secret)
    return [
      cannot(
        symbol,
        `${name} is ${symbol.secret ? "now" : "no longer"} secret`,
        "A house rule can't change what is secret, but it can `reveal` a piece.",
      ),
    ];
  if (pair.old.type && pair.next.type && typeName(old, pair.old.type) !== typeName(next, pair.next.type))
    return [
      cannot(
        symbol,
        `${name} is now of the type \`${typeName(next, pair.next.type)}\``,
        "A house rule can't change a type.",
      ),
    ];
  const [from, to] = [clausesOf(old, was), clausesOf(next, now)];
  const changed = newValue(versions, pair, noun, path, was.value, now.value);
  if (wordsOf(from).join() === wordsOf(to).join()) return changed;
  const told = `${name} goes from ${from ? `\`${from.trim()}\`` : "a plain value"} to ${to ? `\`${to.trim()}\`` : "a plain value"}`;
  const value = now.value ? written(next, now.value.at) : now.type?.kind === "optional" ? "none" : null;
  if (value === null)
    return [cannot(symbol, told, "A house rule can only change the bounds of a field that has a default.")];
  return [
    ...changed.map((difference) => ({ ...difference, clauses: [] })),
    { sentence: sentence(symbol, told), clauses: [clause(symbol, `replace ${path.join(".")} = ${value}${to}`)] },
  ];
}

/** All that follows the value in a field's declaration. */
function clausesOf(program: Program, { bounds, upkeep }: FieldSymbol["syntax"]): string {
  return `${bounds ? ` within ${written(program, bounds.at)}` : ""}${upkeep ? ` ${written(program, upkeep.at)}` : ""}`;
}

const VALUE_OF: Readonly<Record<string, string>> = {
  field: "the default of",
  state: "the first value of",
  die: "the die",
};

function newValue(
  { old, next }: Versions,
  pair: { readonly old: NamedSymbol; readonly next: GlobalSymbol | FieldSymbol | DieSymbol },
  noun: string,
  path: readonly string[],
  was: Expression | null,
  now: Expression | null,
): RulesDifference[] {
  if (meaning(old, was) === meaning(next, now)) return [];
  const [from, to] = [was ? written(old, was.at) : "none", now ? written(next, now.at) : "none"];
  const subject = `${VALUE_OF[noun] ?? `the ${noun}`} \`${path.join(".")}\``;
  const verb = verbFor(old, pair.old, path);
  const { doc } = pair.next;
  const stored = pair.next.kind === "die" ? null : pair.next.syntax;
  const bounds = verb === "replace" && stored ? clausesOf(next, stored) : "";
  const isGivenAtSpawn = !now && stored?.type?.kind !== "optional";
  const text = documented(doc === pair.old.doc ? null : doc, `${verb} ${path.join(".")} = ${to}${bounds}`);
  return [{ ...goesFrom(pair.next, subject, from, to), clauses: isGivenAtSpawn ? [] : [clause(pair.next, text)] }];
}

export function goesFrom(
  home: Pick<Home, "group">,
  subject: string,
  from: string,
  to: string,
): Omit<RulesDifference, "clauses"> {
  return `${from}${to}`.includes("\n")
    ? { sentence: sentence(home, `${subject} is changed`), was: from.split("\n"), now: to.split("\n") }
    : { sentence: sentence(home, `${subject} goes from \`${from}\` to \`${to}\``) };
}
