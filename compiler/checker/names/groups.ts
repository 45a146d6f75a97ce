/** Opens out files, sections and groups, and links the groups to one another. */
import type { Declaration, Name, Span } from "../../../language/index";
import { LIMITS } from "../../../runtime/limits";
import { grouped } from "../../../runtime/values/words";
import { capitalised, didYouMean, listedNames } from "../../messages/wording";
import type { Files } from "../../sources/load";
import { groupNamesIn, Parts, refuseInAction } from "./parts";
import type { Program } from "./program";
import { CALLED, isAmong } from "./revisions";
import type { GroupSymbol, Home, Revising, SyntaxOf } from "./symbols";
import { describeGroup } from "./visibility";

type GroupSyntax = SyntaxOf<"scenario" | "house">;
type Inside = Pick<Revising, "inSection" | "inAction">;

const OUTSIDE: Inside = { inSection: null, inAction: null };

export type GroupName = { readonly text: string; readonly at: Span | null };

type Heading = Pick<GroupSymbol, "kind" | "name" | "title" | "doc" | "at">;

export function addGroup(program: Program, heading: Heading): GroupSymbol {
  const group = newGroup(program, heading);
  program.groups.push(group);
  return group;
}

/** A group to check names from, which the program doesn't list. */
export function newGroup(program: Program, heading: Heading): GroupSymbol {
  const group: GroupSymbol = {
    group: null,
    section: null,
    index: program.groups.length,
    extends: null,
    needs: [],
    with: [],
    excludes: [],
    overrides: [],
    sees: new Set(),
    game: program.usedGames.get(heading.at.file),
    ...heading,
  };
  group.sees.add(group);
  return group;
}

export function gatherGroups(program: Program, files: Files): void {
  const headings = program.groupSyntax;
  const parts = new Parts(program, groupNamesIn(files));

  function open(declarations: readonly Declaration[], around: Home, inside: Inside = OUTSIDE): void {
    for (const syntax of declarations) {
      const home = { group: around.group, section: around.section, game: program.usedGames.get(syntax.at.file) };
      if (syntax.kind === "revision") openRevision({ syntax, ...home, ...inside });
      else if (inside.inAction && syntax.kind !== "broken") refuseInAction(program, syntax.at, inside.inAction);
      else if (syntax.kind === "inside") openInside(syntax, home, inside);
      else if (syntax.kind === "use") open(files.used.get(syntax) ?? [], home);
      else if (syntax.kind === "section") open(syntax.declarations, { group: home.group, section: syntax.title });
      else if (syntax.kind === "scenario" || syntax.kind === "house") openGroup(syntax, home);
      else program.placed.push({ syntax, ...home });
      if (syntax.kind === "example" && syntax.declarations.length > 0) openExample(syntax);
    }
  }

  function openInside({ place, isSection, declarations }: SyntaxOf<"inside">, home: Home, inside: Inside): void {
    if (isSection) return open(declarations, { ...home, section: place.text }, { ...inside, inSection: place.text });
    const group = parts.of(home.group, place);
    if (group) open(declarations, { group, section: null });
    else open(declarations, home, { ...inside, inAction: place });
  }

  function openRevision(revision: Revising): void {
    const { syntax, group, section, game } = revision;
    program.revisions.push(revision);
    for (const successor of syntax.declarations) {
      const takesOver = syntax.verb === "replace" && isAmong(CALLED, successor);
      if (takesOver || successor.kind === "require") continue;
      program.placed.push({ syntax: { ...successor, doc: syntax.doc }, group, section, game, revises: true });
    }
  }

  function openExample(syntax: SyntaxOf<"example">): void {
    const { title, doc } = syntax;
    const at = headingOf(program, syntax.at);
    if (program.exampleGroups.size >= LIMITS.ownExamples) {
      const message = `At most ${grouped(LIMITS.ownExamples)} examples can have rules or changes of their own.`;
      program.report.error(at, message, "Declare what they share outside them.");
      program.doubt(syntax.at);
      return;
    }
    const group = addGroup(program, { kind: "example", name: title, title, doc, at });
    program.exampleGroups.set(syntax, group);
    open(syntax.declarations, { group, section: null });
  }

  function openGroup(syntax: GroupSyntax, home: Home): void {
    const { kind, name, title, doc } = syntax;
    if (headings.size >= LIMITS.groups) {
      program.report.error(name.at, `A game has at most ${LIMITS.groups} scenarios and house rules.`);
      return program.doubt(syntax.at);
    }
    const group = addGroup(program, { kind, name: name.text, title, doc, at: name.at });
    if (home.group) {
      const message = `${capitalised(describeGroup(group))} can't stand inside ${describeGroup(home.group)}.`;
      program.report.error(name.at, message, "Move it out, and link the two with `needs`.");
      group.sees.add(home.group);
    }
    program.groupNames.declare(group, program.report);
    headings.set(group, syntax);
    open(syntax.declarations, { group, section: null });
  }

  open(files.declarations, { group: null, section: null });
  for (const [group, syntax] of headings) link(program, group, syntax);
  for (const [group, syntax] of headings) breakCircles(program, group, syntax);
  for (const group of headings.keys()) {
    for (const seen of group.sees) {
      for (const next of seen.extends ? [seen.extends, ...seen.needs] : seen.needs) group.sees.add(next);
    }
  }
  parts.link();
  const scenarios = program.groups.filter(({ kind }) => kind === "scenario");
  program.defaultScenario = scenarios.find(({ at }) => at.file === 0) ?? scenarios[0] ?? null;
}

/** The first line of a declaration that has no name, up to its body. */
export function headingOf(program: Program, at: Span): Span {
  const heading = /^(?:"(?:[^"\\\r\n]|\\.)*"|(?!=>)[^"{\r\n])*/.exec(program.text(at))?.[0].trimEnd();
  return heading ? { file: at.file, start: at.start, end: at.start + heading.length } : at;
}

export function findGroup(
  program: Program,
  name: GroupName,
  kind: "scenario" | "house" | null,
  otherKindHint?: string,
): GroupSymbol | null {
  const group = program.groupNamed(name.text, program.usedGames.get(name.at?.file ?? -1));
  if (name.at) program.notes?.mention({ text: name.text, at: name.at }, group);
  const noun = kind === "scenario" ? "scenario" : kind === "house" ? "house rule" : "house rule or scenario";
  if (group && (kind === null || group.kind === kind)) return group;
  if (group) {
    const actual = group.kind === "house" ? "house rule" : "scenario";
    program.report.error(name.at, `\`${name.text}\` is a ${actual}, not a ${noun}.`, otherKindHint);
  } else if (!program.isDoubtful(name.text)) {
    const names = program.groupNames.entries.filter((other) => !kind || other.kind === kind).map((other) => other.name);
    const hint = names.length > 0 ? `This game has ${listedNames(names)}.` : "This game has none.";
    program.report.error(name.at, `There is no ${noun} called \`${name.text}\`.`, didYouMean(name, names, hint));
  }
  return null;
}

function link(program: Program, group: GroupSymbol, syntax: GroupSyntax): void {
  const isScenario = group.kind === "scenario";
  const find = (names: readonly Name[], kind: "scenario" | "house" | null, hint?: string): GroupSymbol[] =>
    names.flatMap((name) => findGroup(program, name, kind, hint) ?? []);

  group.needs = find(syntax.needs, isScenario ? "house" : null, "A scenario builds on another with `extends`.");
  group.excludes = find(syntax.excludes, null);
  group.overrides = find(syntax.overrides, "house", "A house rule already beats every scenario.");
  group.extends = syntax.extends && findGroup(program, syntax.extends, "scenario", "Switch it on with `needs`.");
  group.with = find(syntax.with, "house", "A scenario builds on another with `extends`.");
  const itself = syntax.excludes.find(({ text }) => text === group.name);
  if (itself) {
    const hint = "Name the house rule that it doesn't go with.";
    program.report.error(itself.at, `\`${group.name}\` can't exclude itself.`, hint);
  }
}

function breakCircles(program: Program, group: GroupSymbol, syntax: GroupSyntax): void {
  const extended = pathBack(group, (other) => (other.extends ? [other.extends] : []));
  if (extended) {
    const message = `These scenarios go in a circle: ${circle(extended, "extends")}.`;
    program.report.error(syntax.extends?.at ?? group.at, message, "Take one `extends` away.");
    group.extends = null;
    for (const other of extended) group.sees.add(other);
  }
  const overridden = pathBack(group, (other) => other.overrides);
  if (overridden) {
    const name = syntax.overrides.find(({ text }) => text === overridden[1]?.name);
    const message = `These house rules go in a circle: ${circle(overridden, "overrides")}.`;
    program.report.error(name?.at ?? group.at, message, "Take one `overrides` away, so that one of them wins.");
    group.overrides = [];
  }
}

function circle(path: readonly GroupSymbol[], verb: string): string {
  const [first, ...rest] = path.map(({ name }) => `\`${name}\``);
  return `${first} ${verb} ${rest.join(`, which ${verb} `)}`;
}

function pathBack(start: GroupSymbol, next: (group: GroupSymbol) => readonly GroupSymbol[]): GroupSymbol[] | null {
  const paths = new Map([[start, [start]]]);
  for (const [group, path] of paths) {
    for (const other of next(group)) {
      if (other === start) return [...path, start];
      if (!paths.has(other)) paths.set(other, [...path, other]);
    }
  }
  return null;
}
