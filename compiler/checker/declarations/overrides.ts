/** The settings that a caller passes in. They form a last layer of `set` changes. */
import type * as Syntax from "../../../language/index";
import { type Change, SETTING_PATH } from "../../../runtime/bundle/bundle";
import type { Override } from "../../sources/inputs";
import { constant } from "../expressions/build";
import { checkValue } from "../expressions/check";
import { contextAt } from "../names/context";
import { addGroup } from "../names/groups";
import type { Program } from "../names/program";
import { declared, type GroupSymbol } from "../names/symbols";
import { present } from "../types/types";
import { findSettable, type Settable, setTo, typeOfSettable } from "./set";

export const SETTINGS_HEADING = { kind: "override", name: SETTING_PATH, title: "Changed settings", doc: null } as const;

export function translateOverrides(program: Program, overrides: readonly Override[]): Change[] {
  const at = overrides[0]?.at;
  return at ? overrideChanges(program, addGroup(program, { ...SETTINGS_HEADING, at }), overrides) : [];
}

export function overrideChanges(program: Program, group: GroupSymbol, overrides: readonly Override[]): Change[] {
  // Which scenario and house rules will be on is not known yet.
  for (const other of program.groupNames.entries) group.sees.add(other);
  const context = contextAt(program, { group });

  return overrides.flatMap((override) => {
    const found = findSettable(context, override.path);
    return (found ? namesakes(program, found, override.path) : []).map((target) => {
      const type = typeOfSettable(program, target);
      const isBare =
        present(type).kind === "text" &&
        !/^".*"$/s.test(override.text) &&
        !(type.kind === "optional" && override.text === "none");
      if (!isBare) for (const diagnostic of override.diagnostics) program.report.add(diagnostic);
      const value = isBare ? constant(override.text, override.value.at) : checkValue(context, override.value, type);
      return setTo(context, declared({ group, section: null }, null, override.at), target, value);
    });
  });
}

/** Several scenarios may each have a setting of that name. */
function namesakes(program: Program, found: Settable, path: readonly Syntax.Name[]): Settable[] {
  return found.kind === "cell"
    ? [found]
    : program.settings.filter(({ name, alias }) => (alias ?? name) === path[0]?.text);
}
