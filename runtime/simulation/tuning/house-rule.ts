import type { Declared } from "../../bundle/bundle";
import { overriddenSets } from "../../link/overridden";
import { itemAt } from "../../problem";
import type { Setup } from "../setup";
import type { Goal } from "./goals";
import type { Candidate } from "./tune";

/** The text of a house rule that sets these values. The setup is one that has them as its settings. */
export function tunedHouseRule({ bundle, selection }: Setup, values: Candidate, goals: readonly Goal[]): string {
  const names = Object.keys(values);
  const cells = bundle.tables.flatMap(({ rows, columns }) =>
    names.flatMap((name): Declared[] => {
      const [row, column] = [
        rows.find((each) => name.startsWith(`${each.name}.`)),
        columns.find((each) => name.endsWith(`.${each.name}`)),
      ];
      return row && column ? [row, column] : [];
    }),
  );
  const declared = [...bundle.settings.filter(({ name }) => names.includes(name)), ...cells];
  const needs = declared.flatMap(({ group }) => (group === null ? [] : itemAt(bundle.groups, group).name));
  const overrides = overriddenSets(bundle, selection).flatMap(({ house, setting }) =>
    names.includes(setting) ? house : [],
  );
  let number = 1;
  const suffix = (): string => (number === 1 ? "" : `${number}`);
  while (bundle.groups.some(({ name }) => name === `Tuned${suffix()}`)) number++;
  const clause = (word: string, groups: readonly string[]): string =>
    groups.length > 0 ? ` ${word} ${[...new Set(groups)].join(", ")}` : "";
  return [
    `/// Tuned for: ${goals.map(({ text }) => text).join(", ")}.`,
    `house Tuned${suffix()} "${`Tuned ${suffix()}`.trim()}"${clause("needs", needs)}${clause("overrides", overrides)} {`,
    ...names.map((name) => `  set ${name} = ${values[name]}`),
    "}\n",
  ].join("\n");
}
