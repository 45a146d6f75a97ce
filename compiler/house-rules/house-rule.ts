/** Writes the differences between two versions of a game as a house rule, and makes sure that it compiles. */
import { type Diagnostic, format } from "../../language/index";
import type { Bundle, Source } from "../../runtime/bundle/bundle";
import { groupsOfKind, layersOf } from "../../runtime/link/selection";
import { weave } from "../../runtime/link/weave";
import { RulesError } from "../../runtime/problem";
import { type Compilation, compile } from "../compile";
import { analyse } from "../editor/analysis";
import type { ReadSource } from "../sources/load";
import { differencesBetween } from "./compare";
import { type Clause, quoted, type RulesDifference } from "./difference";

export interface Version {
  readonly entry: string;
  readonly read: ReadSource;
}

export type Comparison =
  | { readonly kind: "compared"; readonly differences: readonly RulesDifference[] }
  | {
      readonly kind: "faulty";
      readonly version: "old" | "new";
      readonly errors: readonly Diagnostic[];
      readonly sources: readonly Source[];
    };

function errorsOf({ diagnostics }: Compilation): Diagnostic[] {
  return diagnostics.filter(({ severity }) => severity === "error");
}

export function compareVersions(old: Version, next: Version): Comparison {
  const [before, after] = [analyse(old.entry, old.read), analyse(next.entry, next.read)];
  const faulty = [before, after].find(({ bundle }) => !bundle);
  if (faulty)
    return {
      kind: "faulty",
      version: faulty === before ? "old" : "new",
      errors: errorsOf(faulty),
      sources: faulty.sources,
    };
  return { kind: "compared", differences: differencesBetween(before.program, after.program) };
}

export interface Heading {
  readonly name: string;
  readonly title: string;
}

export type HouseRuleDraft =
  /** `text` is to follow the text of the file that it was drafted for. */
  | { readonly kind: "written"; readonly text: string }
  /** Each reason is a few whole sentences. */
  | { readonly kind: "refused"; readonly reasons: readonly string[] };

/**
 * `file` is where the house rule is to go, and already uses the old game. The house rule `overrides` those of that
 * file that change the same things, so that the latest edit is the one in play.
 */
export function draftHouseRule(
  differences: readonly RulesDifference[],
  heading: Heading,
  file: Version,
): HouseRuleDraft {
  const reasons = differences.flatMap(({ sentence, obstacle }) => (obstacle ? `${sentence} ${obstacle}` : []));
  if (reasons.length > 0) return { kind: "refused", reasons };

  const clauses = differences.flatMap((difference) => difference.clauses);
  const before = file.read(file.entry) ?? "";
  const text = houseText(clauses, heading, []);
  const compiled = compile(file.entry, (path) => (path === file.entry ? `${before}\n${text}` : file.read(path)));
  const errors = errorsOf(compiled).filter(({ at }) => at?.file !== 0 || at.start >= before.length);
  if (errors.length > 0)
    return { kind: "refused", reasons: errors.map(({ message, hint }) => `${message} ${hint ?? ""}`.trim()) };
  return {
    kind: "written",
    text: compiled.bundle ? houseText(clauses, heading, rivalsOf(compiled.bundle, heading.name)) : text,
  };
}

function rivalsOf(bundle: Bundle, name: string): string[] {
  const own = groupsOfKind(bundle, "house").filter((index) => bundle.groups[index]?.at.file === 0);
  const added = own.find((index) => bundle.groups[index]?.name === name) ?? -1;
  const clashes = (scenario: number | null, houses: number[]): number => {
    try {
      return weave(bundle, layersOf(bundle, { scenario, houses })).clashes.length;
    } catch (error) {
      if (error instanceof RulesError) return 0;
      throw error;
    }
  };
  const hosts = bundle.groups.flatMap(({ kind, needs }) =>
    kind === "part" && needs[0] === added ? needs.slice(1) : [],
  );
  const beside = hosts.filter((index) => bundle.groups[index]?.kind === "house");
  const isRival = (other: number): boolean =>
    [null, ...groupsOfKind(bundle, "scenario")].some((scenario) =>
      [[], ...beside.map((host) => [host])].some(
        (others) =>
          clashes(scenario, [...others, other, added]) >
          clashes(scenario, [...others, other]) + clashes(scenario, [...others, added]),
      ),
    );
  return own.filter((other) => other < added && isRival(other)).flatMap((other) => bundle.groups[other]?.name ?? []);
}

function houseText(clauses: readonly Clause[], { name, title }: Heading, overrides: readonly string[]): string {
  const inner = clauses.flatMap(({ inside, text }) => (inside ? { inside, text } : []));
  const beside = clauses.flatMap(({ inside, text }) => (inside ? [] : text));
  const heading = `house ${name} ${quoted(title)}${overrides.length > 0 ? ` overrides ${overrides.join(", ")}` : ""}`;
  return tidied([`${heading} {\n${nested(inner)}\n}`, ...beside].join("\n\n"));
}

function nested(clauses: readonly { readonly inside: readonly string[]; readonly text: string }[]): string {
  const own = clauses.flatMap(({ inside, text }) => (inside.length === 0 ? text : []));
  const places = new Set(clauses.flatMap(({ inside }) => inside.slice(0, 1)));
  const blocks = [...places].map((place) => {
    const held = clauses.flatMap(({ inside: [first, ...inside], text }) => (first === place ? { inside, text } : []));
    return `inside ${place} {\n${nested(held)}\n}`;
  });
  const parts = [...own, ...blocks];
  const isLine = (index: number): boolean => parts[index]?.includes("\n") === false;
  return parts
    .map((part, index) => (index === 0 ? "" : isLine(index) && isLine(index - 1) ? "\n" : "\n\n") + part)
    .join("");
}

export function tidied(text: string): string {
  return format(text).text;
}
