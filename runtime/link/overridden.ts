/** A setting that is given for one game wins over every house rule, which a designer who ticked one must be told. */
import type { Bundle, Change } from "../bundle/bundle";
import type { Span } from "../bundle/code";
import { itemAt, type Problem } from "../problem";
import { spaced } from "../values/words";
import { layersOf, type Selection, switchesOf } from "./selection";

type Setter = Extract<Change, { kind: "setSetting" | "setCell" }>;

/** A `set` in a house rule that is on, which has no effect. */
export interface OverriddenSet {
  readonly house: string;
  readonly houseTitle: string;
  /** The setting as `--set` names it: `goal`, or `Rifle.range`. */
  readonly setting: string;
  /** The house rule's value and the one that holds, each as it is written. */
  readonly houseValue: string;
  readonly value: string;
  readonly at: Span;
}

/** The bundle must have the settings compiled in, or added by `withSettings`. */
export function overriddenSets(bundle: Bundle, selection: Selection): OverriddenSet[] {
  const layers = layersOf(bundle, switchesOf(bundle, selection));
  const setters = layers.active(bundle.changes).flatMap((change) => {
    const isSetter = change.kind === "setSetting" || change.kind === "setCell";
    return isSetter && change.group !== null ? [{ change, group: itemAt(bundle.groups, change.group) }] : [];
  });
  const given = new Map(
    setters.flatMap(({ change, group }) => {
      if (group.kind !== "override") return [];
      const { text } = itemAt(bundle.sources, change.at.file);
      return [[settingOf(bundle, change), text.slice(text.indexOf("=") + 1).trim()] as const];
    }),
  );
  return setters.flatMap(({ change, group }) => {
    const setting = settingOf(bundle, change);
    const value = group.kind === "house" ? given.get(setting) : undefined;
    const { file, start, end } = change.value.at;
    const houseValue = itemAt(bundle.sources, file).text.slice(start, end);
    if (value === undefined || value === houseValue) return [];
    const houseTitle = group.title || spaced(group.name);
    return [{ house: group.name, houseTitle, setting, houseValue, value, at: change.at }];
  });
}

export function overriddenWarning({ houseTitle, setting, houseValue, value, at }: OverriddenSet): Problem {
  const message = `The setting \`${setting}=${value}\` overrides the house rule “${houseTitle}”, which would make it ${houseValue}.`;
  return { severity: "warning", message, at };
}

function settingOf({ settings, tables }: Bundle, change: Setter): string {
  if (change.kind === "setSetting") return itemAt(settings, change.setting).name;
  const { rows, columns } = itemAt(tables, change.table);
  return `${itemAt(rows, change.row).name}.${itemAt(columns, change.column).name}`;
}
