import type { Name } from "../../../language/index";
import { isArtPath } from "../../../runtime/bundle/art";
import {
  CELL_KIND,
  EDGE_KIND,
  isFixture,
  LINK_KIND,
  type Look,
  type LookProperty,
} from "../../../runtime/bundle/bundle";
import type { Expression, Type } from "../../../runtime/bundle/code";
import { INSCRIBED } from "../../../runtime/link/cards";
import { EDGE_STYLES, ICON_IN_TEXT, isColour, LAYOUTS } from "../../../runtime/views/look-view";
import { didYouMean, listedNames } from "../../messages/wording";
import { checkAs, checkValue } from "../expressions/check";
import { assuming } from "../expressions/narrowing";
import { type Context, contextAt, withVariable } from "../names/context";
import { BUILT_IN_KINDS } from "../names/kinds";
import type { Program } from "../names/program";
import { declared, type KindSymbol, type Placed, pieceOf, type SyntaxOf } from "../names/symbols";
import { reportUnknown, reportUnknownField } from "../names/unknown";
import { BOOL, CELL, INT, listOf, optional, PLAYER, TEXT, UNKNOWN } from "../types/types";
import { bindTarget } from "./targets";

export const LOOK_TYPES: Readonly<Record<LookProperty, Type>> = {
  icon: TEXT,
  colour: TEXT,
  symbol: TEXT,
  badge: TEXT,
  sees: listOf(CELL),
  shown: BOOL,
  facing: INT,
  flat: BOOL,
  style: TEXT,
  most: INT,
  boxes: listOf(TEXT),
  cards: BOOL,
  on_token: BOOL,
  path: listOf(CELL),
  area: listOf(CELL),
  log: TEXT,
  title: TEXT,
  subtitle: TEXT,
  text: TEXT,
  cost: TEXT,
  corner: TEXT,
  bottom_left: TEXT,
  bottom_right: TEXT,
  art: TEXT,
  back: TEXT,
  layout: TEXT,
  sides: listOf(TEXT),
  roads: listOf(TEXT),
  stock: INT,
  workers: listOf(PLAYER),
};

const OF_MARKERS: readonly LookProperty[] = ["icon", "colour", "badge"];
const OF_VARIABLES: readonly LookProperty[] = ["most", "boxes", "cards", "layout", "on_token", "shown"];
const OF_TILES: readonly LookProperty[] = ["art", "sides", "roads", "facing"];
const OF_CARDS: readonly LookProperty[] = [...INSCRIBED, "back", ...OF_TILES];

interface Subject extends Pick<Look, "subject" | "index"> {
  /** What its one parameter is, if it has one. */
  readonly parameter: Type | null;
  readonly properties: readonly LookProperty[];
}

export function translateLook(program: Program, placed: Placed<SyntaxOf<"look">>): Look[] {
  const { owner, target, when, properties, doc } = placed.syntax;
  const start = contextAt(program, placed);
  const action = owner ? undefined : program.changeables.find(target.name.text, start.view);
  const subject: Subject | null =
    action?.kind === "action"
      ? { subject: "action", index: action.index, parameter: null, properties: ["path", "area", "icon", "log"] }
      : findSubject(start, owner, target.name);

  let context = start;
  let bindings: Look["bindings"] = [];
  if (action?.kind === "action") {
    program.notes?.mention(target.name, action);
    const bound = bindTarget(start, target, action, { role: "parameter", implied: "context" });
    [context, bindings] = [bound.context, bound.target.bindings];
  } else {
    for (const [parameter, { name }] of target.parameters.entries()) {
      const type = parameter === 0 ? subject?.parameter : null;
      if (subject && !type) {
        const message = `This look takes ${subject.parameter ? "one name" : "no name"} in brackets.`;
        program.report.error(name.at, message, "Take this one out.");
      }
      const local = program.newLocal(name.text, type ?? UNKNOWN);
      program.notes?.declare(name, local);
      [context, bindings] = [withVariable(context, local, "parameter"), [{ parameter, local }]];
    }
  }

  const test = when && checkAs(context, when, BOOL, "What follows `when`");
  const inside = test ? assuming(context, test, true) : context;
  const values = properties.flatMap(({ name: written, value }) => {
    const name = subject?.properties.find((known) => known === written.text);
    if (name === "back" && target.parameters.length > 0) {
      const hint = `Give it a look of its own, with no name in brackets: \`look ${target.name.text} { back: … }\`.`;
      program.report.error(written.at, "A back can't depend on the card.", hint);
    }
    if (INSCRIBED.some((each) => each === name) && name) return [{ name, value: checkValue(inside, value) }];
    if (name)
      return [
        { name, value: judged(program, name, checkAs(inside, value, optional(LOOK_TYPES[name]), `\`${name}\``)) },
      ];
    checkValue(inside, value, UNKNOWN);
    if (subject) {
      const hint = `It can have ${listedNames(subject.properties, "or")}.`;
      program.report.error(
        written.at,
        `This look has no \`${written.text}\`.`,
        didYouMean(written, subject.properties, hint),
      );
    }
    return [];
  });
  if (!subject) return [];
  const heading = declared(placed, doc, target.at);
  return [{ ...heading, subject: subject.subject, index: subject.index, bindings, when: test, properties: values }];
}

function findSubject(context: Context, owner: Name | null, name: Name): Subject | null {
  const { program, view } = context;
  const { text } = owner ?? name;
  const found = program.values.find(text, view) ?? program.kinds[BUILT_IN_KINDS.indexOf(text)];
  program.notes?.mention(owner ?? name, found);
  if (found?.kind === "kind" && owner) {
    const field = found.fields.find(name.text, view);
    program.notes?.mention(name, field);
    if (field) {
      program.used.add(field);
      return { subject: "field", index: field.index, parameter: pieceOf(field.of), properties: OF_VARIABLES };
    }
    reportUnknownField(context, found, name);
    return null;
  }
  const index = found?.index ?? -1;
  switch (owner ? undefined : found?.kind) {
    case "player":
      return { subject: "player", index, parameter: PLAYER, properties: [...OF_MARKERS, "art"] };
    case "die":
      return { subject: "die", index, parameter: null, properties: ["colour"] };
    case "table":
      return {
        subject: "table",
        index,
        parameter: { kind: "row", table: index },
        properties: [...OF_MARKERS, ...OF_CARDS, "stock", "workers", "shown"],
      };
    case "state":
      return { subject: "state", index, parameter: null, properties: OF_VARIABLES };
  }
  if (found?.kind === "kind") return { subject: "kind", index, parameter: pieceOf(found), properties: ofKind(found) };
  reportUnknown(context, owner ?? name, {
    elsewhere: found ? [] : program.values.named(text),
    message: owner
      ? `There is no kind called \`${text}\`.`
      : `There is nothing called \`${text}\` that can have a look.`,
    candidates: [...program.values.names(view), ...program.actions.map((action) => action.name), ...BUILT_IN_KINDS],
    hint: "A look is for a kind, a field, a state, a player, a die, a table or an action.",
  });
  return null;
}

function ofKind({ index }: KindSymbol): readonly LookProperty[] {
  if (index === CELL_KIND) return [...OF_MARKERS, ...OF_TILES, "symbol", "shown"];
  if (index === EDGE_KIND) return ["style", "colour"];
  if (index === LINK_KIND) return OF_MARKERS;
  if (isFixture(index)) return [...OF_MARKERS, "art"];
  return [...OF_MARKERS, ...OF_CARDS, "symbol", "sees", "flat", "shown"];
}

/** Reports a plain text that the table could do nothing with. */
function judged({ report }: Program, name: LookProperty, value: Expression): Expression {
  const text = value.kind === "constant" && typeof value.value === "string" ? value.value : null;
  if (text === null) return value;
  if (name === "colour" && !isColour(text))
    report.error(value.at, "This is not a colour.", 'Write a name such as `"crimson"`, or `"#rrggbb"`.');
  if (name === "layout" && !LAYOUTS.some((layout) => layout === text))
    report.error(value.at, "This is not a layout.", 'Write `"stack"` or `"row"`.');
  if (name === "back" && !isArtPath(text) && !isColour(text.replace(ICON_IN_TEXT, "").trim() || "gray"))
    report.error(
      value.at,
      "This is not a back.",
      'Write a colour, an icon or both, as in `"navy [crown]"`, or a picture\'s name.',
    );
  if (name === "style" && !EDGE_STYLES.some((style) => style === text))
    report.error(
      value.at,
      "This is not a style of edge.",
      `Write ${listedNames(
        EDGE_STYLES.map((style) => `"${style}"`),
        "or",
      )}.`,
    );
  return value;
}
