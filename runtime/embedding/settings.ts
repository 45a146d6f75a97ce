/** Changes settings with no compiler at hand. The bundle gains what `--set` would give it, for plain values. */

import { type Bundle, type Change, PLAYER_KIND, SETTING_PATH, type Setting } from "../bundle/bundle";
import type { Type } from "../bundle/code";
import { required } from "../bundle/types";
import { fault } from "../problem";
import { quoted } from "../values/words";
import type { Fields, Value } from "./api";
import { readLiteral } from "./literals";

/** Each text is the value as one would write it in the rules. */
export function withSettings(bundle: Bundle, texts: Readonly<Record<string, string>>): Bundle {
  return Object.entries(texts).reduce((changed, [name, text]) => withSetting(changed, name, text), bundle);
}

function withSetting(bundle: Bundle, name: string, text: string): Bundle {
  const source = { path: SETTING_PATH, text: `${name}=${text}` };
  // A playtest lists those that the bundle was built with too, which may be more than plain values.
  const present = bundle.sources.findLast((each) => each.path === source.path && each.text.startsWith(`${name}=`));
  if (present?.text === source.text) return bundle;
  const at = { file: bundle.sources.length, start: 0, end: source.text.length };
  const groups = [...bundle.groups];
  if (!groups.some(({ kind }) => kind === "override")) {
    const unrelated = { extends: null, needs: [], with: [], excludes: [], overrides: [] };
    groups.push({ kind: "override", name: SETTING_PATH, title: "Changed settings", doc: null, at, ...unrelated });
  }
  const group = groups.findIndex(({ kind }) => kind === "override");
  const changes = settingsCalled(bundle, name).map(
    (each): Change => ({
      ...{ group, section: null, doc: null, at },
      kind: "setSetting",
      setting: bundle.settings.indexOf(each),
      value: readLiteral(bundle, each, text, at),
    }),
  );
  const isReplaced = (change: Change): boolean =>
    change.kind === "setSetting" && change.group === group && bundle.settings[change.setting]?.name === name;
  return {
    ...bundle,
    groups,
    sources: [...bundle.sources, source],
    changes: [...bundle.changes.filter((change) => !isReplaced(change)), ...changes],
  };
}

/** Several scenarios may each have a setting of one name. */
function settingsCalled({ settings }: Bundle, name: string): [Setting, ...Setting[]] {
  const [first, ...others] = settings.filter((setting) => setting.name === name && !setting.isArea);
  if (!first) throw fault(`There is no setting called \`${name}\`.`);
  return [first, ...others];
}

/** A program's values as `withSettings` takes them. */
export function textsOf(bundle: Bundle, values: Fields): Record<string, string> {
  return Object.fromEntries(
    Object.entries(values).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, written(value, settingsCalled(bundle, name)[0].type)]],
    ),
  );
}

function written(value: Value, declared: Type): string {
  const type = required(declared);
  const item = "item" in type ? type.item : type;
  if (value === null) return "none";
  if (Array.isArray(value)) return `[${value.map((each) => written(each, item)).join(", ")}]`;
  if (typeof value === "object")
    return `[${Object.entries(value)
      .map(([row, each]) => `${row}: ${written(each, item)}`)
      .join(", ")}]`;
  const isBare = item.kind === "row" || item.kind === "dice" || (item.kind === "piece" && item.of === PLAYER_KIND);
  return typeof value !== "string" || isBare ? `${value}` : quoted(value);
}
