/** What can be assigned, or drawn from. */
import type { Expression, Place } from "../../../runtime/bundle/code";
import { capitalised } from "../../messages/wording";
import { widenerOf } from "../declarations/stored";
import { unnarrowed } from "../expressions/build";
import { type Context, findVariable, type Variable } from "../names/context";
import { subject } from "../types/convert";
import type { Widen } from "../types/inference";
import { isUnknown, listOf } from "../types/types";

export interface CheckedPlace {
  readonly place: Place;
  /** The place as it reads, narrowed if it is. */
  readonly value: Expression;
  readonly widen: Widen | undefined;
}

type Purpose = "assign" | "draw";

/** Gives null once it has reported an error. */
export function placeOf(context: Context, value: Expression, purpose: Purpose): CheckedPlace | null {
  const { program } = context;
  const read = unnarrowed(value);
  const { type, at } = read;
  if (read.kind === "state") {
    const state = program.states[read.state];
    return { place: { kind: "state", state: read.state, type, at }, value, widen: state && widenerOf(program, state) };
  }
  if (read.kind === "field") {
    const field = program.fields[read.field];
    const place: Place = { kind: "field", of: read.of, field: read.field, type, at };
    return { place, value, widen: field && widenerOf(program, field) };
  }
  if (read.kind === "index") {
    const whole = placeOf(context, read.of, purpose);
    const container = read.of.type;
    const widen: Widen = (item) =>
      whole?.widen?.(container.kind === "map" ? { ...container, item } : listOf(item)) ?? false;
    return (
      whole && {
        place: { kind: "element", of: { ...whole.place, type: container }, index: read.index, type, at },
        value,
        widen,
      }
    );
  }
  const variable = read.kind === "local" ? variableOf(context, read.id) : null;
  if (variable?.role === "var" || variable?.role === "changed") {
    return { place: { kind: "local", id: variable.local.id, type, at }, value, widen: variable.widen };
  }
  if (isUnknown(type)) return null;
  const [why, hint] = variable ? whyFixed(context, variable) : whyNoPlace(context, read);
  const what = subject(program, read);
  if (purpose === "assign") program.report.error(at, `${capitalised(what)} can't be changed: ${why}.`, hint);
  else {
    const advice =
      variable?.role === "let"
        ? hint
        : "Keep the deck in a state, a field or a `var`. To pick without taking, use `random`.";
    program.report.error(at, `\`draw\` can't take anything out of ${what}: ${why}.`, advice);
  }
  return null;
}

function variableOf({ scope }: Context, id: number): Variable | null {
  let variable = scope;
  while (variable && variable.local.id !== id) variable = variable.outer;
  return variable;
}

function whyFixed(context: Context, { role, local }: Variable): [string, string] {
  const copy = `Copy it first: \`var new_${local.name} = ${local.name}\`.`;
  if (role === "let") return ["it is declared with `let`", `Declare it with \`var ${local.name}\` instead.`];
  if (role === "item") return ["it is the item of a list", copy];
  if (local.name === "result" && findVariable(context, "result")?.role === "given") {
    return ["it is the result so far", "An `amend` gives the new result with `return`."];
  }
  if (role === "given" && context.site.kind === "before" && local.name !== "me")
    return ["it belongs to the turn", `A turn's own \`before\` can assign to its parameters. ${copy}`];
  return [
    role === "given" ? "it is given by the game" : "it is a parameter",
    `Only a \`before\` assigns to the parameters of what it changes. ${copy}`,
  ];
}

function whyNoPlace({ program }: Context, value: Expression): [string, string] {
  if (value.kind === "setting") {
    return [
      "it is a setting",
      `Declare it as a \`state\` if it changes in play. A house rule or an example can \`set ${program.quote(value.at)} = …\`.`,
    ];
  }
  if (value.kind === "column") {
    return [
      "a table is constant",
      "Keep what changes in a field or a state. A house rule can change a cell with `set`.",
    ];
  }
  if (value.kind === "operate" && (value.operation === "pileItems" || value.operation === "pileTop"))
    return ["it is part of a pile", "Move its items with `put` or `deal`, or give the whole pile a list with `=`."];
  if (value.kind === "chain")
    return ["with `?.` it may not be there", "Name the piece with `let`, and test it against `none` first."];
  if (value.kind === "operate" && value.operation === "removed") return ["the game keeps it", "Call `remove(…)`."];
  if (value.kind === "operate" && value.operation === "revealed")
    return ["the game keeps it", "Call `reveal(…)` or `hide(…)`."];
  if (value.kind === "operate" && value.operation === "winner") return ["the game keeps it", "Call `win(…)`."];
  return ["it is not a variable", "Only a `var`, a state, a field, or an item of one of those can be changed."];
}
