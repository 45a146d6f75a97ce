import type * as Syntax from "../../../language/index";
import { LINK_KIND } from "../../../runtime/bundle/bundle";
import type { Argument, Expression } from "../../../runtime/bundle/code";
import { capitalised, listedNames, withArticle } from "../../messages/wording";
import { typeOfStored, widenerOf } from "../declarations/stored";
import type { Context } from "../names/context";
import { BUILT_IN_KINDS } from "../names/kinds";
import { type KindSymbol, pieceOf } from "../names/symbols";
import { reportUnknown, reportUnknownField } from "../names/unknown";
import { isVisible } from "../names/visibility";
import { fit } from "../types/convert";
import { checkStrayArguments } from "./arguments";
import { unknown } from "./build";
import { checkValue, type ExpressionOf } from "./check";

export function checkSpawn(context: Context, syntax: ExpressionOf<"spawn">): Expression {
  const { program, view } = context;
  const kind = spawnedKind(context, syntax.name);
  if (!kind) {
    checkStrayArguments(context, syntax.arguments);
    return unknown(syntax.at);
  }
  const fields: Argument[] = [];
  const given = new Set<string>();
  let isSound = true;
  for (const argument of syntax.arguments) {
    const { value } = argument;
    const label =
      argument.label ?? (value.kind === "name" && kind.fields.find(value.name.text, view) ? value.name : null);
    const field = label && kind.fields.find(label.text, view);
    if (label) program.notes?.mention(label, field, !argument.label);
    if (!label || !field) {
      isSound = false;
      checkStrayArguments(context, [argument]);
      if (label) reportUnknownField(context, kind, label);
      else if (value.kind !== "missing") {
        const example = `${kind.fields.names(view)[fields.length] ?? "field"}: ${program.quote(value.at)}`;
        program.report.error(
          value.at,
          "`spawn` names the field that each value is for.",
          `Write it as \`${example}\`.`,
        );
      }
      continue;
    }
    if (given.has(field.name)) {
      program.report.error(label.at, `\`${label.text}\` is given twice.`, "Take one of them out.");
    }
    given.add(field.name);
    program.used.add(field);
    const type = typeOfStored(program, field, label.at);
    const what = `The \`${field.name}\` of \`${kind.name}\``;
    fields.push({
      index: field.index,
      value: fit(context, checkValue(context, value, type), type, what, widenerOf(program, field)),
    });
  }
  const missing = kind.fields.entries.filter(
    (field) =>
      field.group === field.of.group &&
      isVisible(field, view) &&
      !field.syntax.value &&
      field.syntax.type &&
      !["optional", "missing"].includes(field.syntax.type.kind) &&
      !given.has(field.name),
  );
  if (isSound && missing[0]) {
    const message = `A new \`${kind.name}\` still needs its ${listedNames(missing.map(({ name }) => name))}.`;
    program.report.error(syntax.at, message, `Add \`${missing[0].name}: …\`, or give that field a default.`);
  }
  return { kind: "spawn", of: kind.index, fields, type: pieceOf(kind), at: syntax.at };
}

function spawnedKind(context: Context, name: Syntax.Name): KindSymbol | null {
  const { program, view } = context;
  const symbol = program.values.find(name.text, view);
  program.notes?.mention(name, symbol ?? program.kinds[BUILT_IN_KINDS.indexOf(name.text)]);
  if (symbol?.kind === "kind") return symbol;
  if (!symbol && name.text === BUILT_IN_KINDS[LINK_KIND]) return program.kinds[LINK_KIND] ?? null;
  if (!symbol && BUILT_IN_KINDS.includes(name.text)) {
    const hint =
      name.text === "Player" ? "Players are declared with `players`." : "It comes with a `board`, or from `lay_out`.";
    program.report.error(name.at, `${capitalised(withArticle(`\`${name.text}\``))} can't be spawned.`, hint);
    return null;
  }
  reportUnknown(context, name, {
    elsewhere: symbol ? [] : program.values.named(name.text),
    message: `There is no kind called \`${name.text}\`.`,
    candidates: program.kinds.map((kind) => kind.name),
    hint: `Only pieces are spawned. Their kind is declared as \`kind ${name.text} { … }\`.`,
  });
  return null;
}
