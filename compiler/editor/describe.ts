/** What a name means, in the words of its declaration. */
import type { Span } from "../../language/index";
import type { Local, Type } from "../../runtime/bundle/code";
import { headingOfAction } from "../checker/declarations/actions";
import { parametersOf, resultOf } from "../checker/declarations/rules";
import { typeOfReading } from "../checker/expressions/names";
import type { Meaning } from "../checker/names/notes";
import type { Program } from "../checker/names/program";
import { type Changeable, pieceOf } from "../checker/names/symbols";
import { typeName } from "../checker/types/describe";
import { CELL, listOf } from "../checker/types/types";
import { libraryText } from "./library";

export type Category =
  "type" | "row" | "rule" | "action" | "library" | "field" | "variable" | "state" | "setting" | "group";

export function categoryOf(meaning: Meaning): Category {
  switch (meaning.kind) {
    case "kind":
    case "table":
    case "board":
      return "type";
    case "row":
    case "player":
    case "die":
      return "row";
    case "rule":
    case "phase":
    case "turn":
      return "rule";
    case "field":
    case "column":
    case "requirement":
      return "field";
    case "local":
      return "variable";
    case "library":
      if (/^\p{Lu}/u.test(meaning.name)) return "type";
      return meaning.isMember && meaning.entry?.parameters.length === 0 ? "field" : "library";
    case "action":
    case "state":
    case "setting":
      return meaning.kind;
    default:
      return "group";
  }
}

export function nameOf(meaning: Meaning): string {
  return meaning.kind === "local" ? meaning.local.name : meaning.name;
}

export function ownParameters(program: Program, target: Changeable): readonly Local[] {
  return target.kind === "action"
    ? headingOfAction(program, target).parameters.map(({ item }) => item)
    : parametersOf(program, target);
}

/** The type that the name has as a value, or that a call of it gives. */
export function typeOf(program: Program, meaning: Meaning): Type | null {
  switch (meaning.kind) {
    case "local":
      return meaning.local.type;
    case "field":
    case "column":
    case "state":
    case "setting":
      return meaning.type ?? null;
    case "rule":
    case "phase":
    case "turn":
      return resultOf(program, meaning);
    case "kind":
      return listOf(pieceOf(meaning));
    case "table":
      return listOf({ kind: "row", table: meaning.index });
    case "board":
      return listOf(CELL);
    case "action":
    case "library":
    case "requirement":
      return null;
    default:
      return typeOfReading(meaning);
  }
}

export function parameterLabels(program: Program, target: Changeable): string[] {
  return ownParameters(program, target).map(({ name, type }, index) => {
    const fallback = target.kind === "action" ? null : target.syntax.parameters[index]?.fallback;
    return `${name}: ${typeName(program, type)}${valueAt(program, fallback)}`;
  });
}

function valueAt(program: Program, value: { readonly at: Span } | null | undefined): string {
  return value ? ` = ${program.quote(value.at)}` : "";
}

export function headingOf(program: Program, meaning: Meaning): string {
  const name = nameOf(meaning);
  const type = typeOf(program, meaning);
  const typed = type && type.kind !== "nothing" && type.kind !== "never" ? `: ${typeName(program, type)}` : "";
  if (meaning.kind === "setting" && meaning.seats) return `setting ${name}${typed} = ${meaning.seats.least}`;
  const seen = (meaning.kind === "field" || meaning.kind === "state") && meaning.syntax.seenBy;
  const seenBy = seen ? ` seen by ${seen.who}` : "";
  if ((meaning.kind === "field" || meaning.kind === "state") && meaning.syntax.pile && type?.kind === "list") {
    const { refills } = meaning.syntax.pile;
    const holder = meaning.kind === "field" ? `${meaning.of.name}.` : "";
    return `pile ${holder}${name}: ${typeName(program, type.item)}${seenBy}${refills ? ` refills from ${refills.text}` : ""}`;
  }
  switch (meaning.kind) {
    case "library":
      return libraryText(name, meaning.isMember ?? false, meaning.entry?.parameters).heading;
    case "rule":
    case "phase":
    case "turn":
    case "action": {
      const parameters = parameterLabels(program, meaning);
      const word = meaning.kind !== "action" && meaning.syntax.kind !== "turn" && meaning.syntax.word;
      return `${word || meaning.kind} ${name}${parameters.length > 0 ? `(${parameters.join(", ")})` : ""}${typed}`;
    }
    case "field":
      return `${meaning.secret ? "secret " : ""}${meaning.of.name}.${name}${typed}${seenBy}${valueAt(program, meaning.syntax.value)}`;
    case "state":
    case "setting":
      return `${meaning.secret ? "secret " : ""}${meaning.isArea ? "area" : meaning.kind} ${name}${typed}${valueAt(program, meaning.syntax.value)}`;
    case "local":
    case "column":
      return name + typed;
    case "row":
      return `${meaning.table.name}.${name}`;
    case "die":
      return `die ${name}${valueAt(program, meaning.syntax.faces)}`;
    case "board":
      return `board ${name}${valueAt(program, meaning.syntax.shape)}`;
    case "kind":
      return `kind ${name}${meaning.extends ? ` extends ${meaning.extends.name}` : ""}`;
    case "table":
      return `${meaning.columns.entries.length > 0 ? "table" : "enum"} ${name}`;
    case "requirement":
      return `require ${name}`;
    case "player":
      return `${name}: Player`;
    default:
      return `${meaning.kind} ${name} ${JSON.stringify(meaning.title)}`;
  }
}

const GIVEN: ReadonlyMap<string, string> = new Map([
  ["me", "The player who takes this action."],
  ["result", "What the rule has come to so far."],
]);

/** The rule text that goes with a name. */
export function docOf(meaning: Meaning): string | null {
  if (meaning.kind === "local") return GIVEN.get(meaning.local.name) ?? null;
  if (meaning.kind === "requirement") return `A requirement of \`${meaning.of.name}\`, which \`waive\` can lift.`;
  if (meaning.kind !== "library") return meaning.doc;
  return libraryText(meaning.name, meaning.isMember ?? false, meaning.entry?.parameters).doc;
}
