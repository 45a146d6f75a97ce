/** Explains a name that stands by itself and means nothing there. */
import type { Name } from "../../../language/index";
import type { Type } from "../../../runtime/bundle/code";
import { habitOfValue } from "../../messages/habits";
import { listedNames } from "../../messages/wording";
import { hasMember } from "../library/members";
import { LIBRARY_VALUES } from "../library/values";
import { type Context, variablesInSight } from "../names/context";
import { reportUnknown } from "../names/unknown";
import { isVisible } from "../names/visibility";
import { innermost } from "../types/types";

const MISPLACED: ReadonlyMap<string, string> = new Map([
  ["me", "`me` is the player who takes an action. Only actions and changes to them see it; pass it on as a parameter."],
  ["result", "Only an `amend` or an `after` sees `result`, and only for a rule that has one."],
  ["pass", "Mark a turn as `optional` to offer `pass`. To leave a turn from an action, write `end turn`."],
  ["self", "Name the piece as a parameter. A field's default reads earlier fields by their bare names."],
]);

export function explainUnknown(context: Context, name: Name, hint: Type | undefined): void {
  const { program, view, site } = context;
  const { text } = name;
  if (program.report.isFull) return;
  const withheld = site.withheld?.get(text) ?? (program.isDoubtful(text) ? undefined : MISPLACED.get(text));
  const laterField = site.field?.symbol.of.fields.find(text, view) && "A default can only read the fields above it.";
  const elsewhere = [...program.values.named(text), ...program.rows.named(text), ...program.changeables.named(text)];
  const advice = withheld ?? laterField;
  if (advice && (site.withheld?.has(text) || elsewhere.length === 0)) {
    program.report.error(name.at, `\`${text}\` can't be used here.`, advice);
    return;
  }
  if (text.replace("_", "").toLowerCase() === "endturn" && elsewhere.length === 0) {
    const fix = { at: name.at, text: "end turn" };
    program.report.error(name.at, `There is nothing called \`${text}\`.`, { hint: "Write `end turn`.", fix });
    return;
  }
  const variables = variablesInSight(context).map(({ local }) => local);
  const owners = variables.filter(({ type }) => hasMember(context, type, text)).map((owner) => `${owner.name}.${text}`);
  if (owners[0] && elsewhere.length === 0 && !program.isDoubtful(text)) {
    program.report.error(name.at, `Nothing says whose \`${text}\` this is.`, {
      hint: `Write ${listedNames(owners, "or")}.`,
      ...(owners.length === 1 && { fix: { at: name.at, text: owners[0] } }),
    });
    return;
  }
  const wanted = hint && innermost(hint);
  const table = wanted?.kind === "row" ? program.tables[wanted.table] : undefined;
  const holder = program.fields.find((field) => field.name === text && isVisible(field, view))?.of;
  reportUnknown(context, name, {
    elsewhere,
    message: `There is nothing called \`${text}\`.`,
    candidates: [
      ...(table?.rows.names(view) ?? []),
      ...variables.map((variable) => variable.name),
      ...[program.values, program.rows, program.changeables, program.groupNames].flatMap((space) => space.names(view)),
      ...LIBRARY_VALUES.keys(),
      ...["true", "false", "none"],
    ],
    hint: holder
      ? `\`${text}\` is a field of \`${holder.name}\`. Say whose, as in \`${holder.name.toLowerCase()}.${text}\`.`
      : table
        ? `\`${table.name}\` has ${listedNames(table.rows.names(view))}.`
        : (habitOfValue(text) ?? "Check its spelling, or declare it with `let`, `var`, `state` or `setting`."),
  });
}
