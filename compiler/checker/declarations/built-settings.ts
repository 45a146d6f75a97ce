/**
 * The settings that a used bundle was built with. Inside that bundle they replace every value that the setting or cell
 * is given. So they win over its scenarios and house rules, as they did, and the rules around it can change them again.
 */
import type { Bundle, Change } from "../../../runtime/bundle/bundle";
import type { Span } from "../../../runtime/bundle/code";
import { itemAt } from "../../../runtime/problem";
import { overridesOfUsedBundles } from "../../sources/bundles";
import { newGroup } from "../names/groups";
import type { Program } from "../names/program";
import { overrideChanges, SETTINGS_HEADING } from "./overrides";

type Setter = Extract<Change, { kind: "setSetting" | "setCell" }>;

export function withBuiltSettings(program: Program, bundle: Bundle): Bundle {
  const overrides = overridesOfUsedBundles(program.sources);
  const at = overrides[0]?.at;
  if (!at) return bundle;
  const changes = overrideChanges(program, newGroup(program, { ...SETTINGS_HEADING, at }), overrides);
  return changes.filter(isSetter).reduce(builtIn, bundle);
}

function builtIn(bundle: Bundle, setter: Setter): Bundle {
  const { sources, settings, tables } = bundle;
  const { value } = setter;
  const isInside = ({ file }: Span): boolean =>
    itemAt(sources, file).path.startsWith(`${itemAt(sources, setter.at.file).path}/`);
  const changes = bundle.changes.map((change) =>
    isSetter(change) && targetOf(change) === targetOf(setter) && isInside(change.at) ? { ...change, value } : change,
  );
  if (setter.kind === "setSetting") {
    const setting = itemAt(settings, setter.setting);
    return isInside(setting.at)
      ? { ...bundle, changes, settings: settings.with(setter.setting, { ...setting, value }) }
      : bundle;
  }
  const table = itemAt(tables, setter.table);
  const column = itemAt(table.columns, setter.column);
  const columns = table.columns.with(setter.column, { ...column, cells: column.cells.with(setter.row, value) });
  return { ...bundle, changes, tables: tables.with(setter.table, { ...table, columns }) };
}

function isSetter(change: Change): change is Setter {
  return change.kind === "setSetting" || change.kind === "setCell";
}

function targetOf(setter: Setter): string {
  return setter.kind === "setSetting" ? `${setter.setting}` : `${setter.table} ${setter.column} ${setter.row}`;
}
