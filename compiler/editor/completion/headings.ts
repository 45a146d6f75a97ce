/** Completions in a heading, where the words so far tell what must follow. Half a heading can't be checked. */
import { headingOfAction, requirementNames } from "../../checker/declarations/actions";
import { LOOK_TYPES } from "../../checker/declarations/looks";
import type { Meaning } from "../../checker/names/notes";
import type { Program } from "../../checker/names/program";
import type { Changeable } from "../../checker/names/symbols";
import { typeName } from "../../checker/types/describe";
import { BUILT_IN_TYPES } from "../../checker/types/resolve";
import type { Cursor } from "../cursor";
import { ownParameters, typeOf } from "../describe";
import { type Completion, itemFor, keywords } from "./items";

const CHANGE = /^(amend(?: last)?|before|after|instead of|forbid|waive \S+ in) +/;
const NAMES_SOMETHING_NEW =
  /(?:^(?:secret )?(?:rule|phase|turn|action|setting|state|die|enum|table|kind|board|area|ending|measure|house|scenario|players(?: .*,)?)|\b(?:let|var|for|as)) +$/;

/** Gives null where the cursor is not in a heading. */
export function completeHeading(program: Program, { line, call, block, after }: Cursor): Completion[] | null {
  const items = (meanings: readonly Meaning[]): Completion[] =>
    meanings
      .filter((each) => !("group" in each) || each.group?.kind !== "example")
      .map((each) => itemFor(program, each));
  const groups = (...kinds: string[]): Completion[] =>
    items(program.groupNames.entries.filter(({ kind }) => kinds.includes(kind)));
  const actions = program.changeables.entries.filter(({ kind }) => kind === "action");
  const called = (targets: readonly Changeable[], fill: (names: string[]) => string): Completion[] =>
    targets.flatMap((target) => {
      const names = ownParameters(program, target).map(({ name }) => name);
      const snippet = names.length > 0 && !after.startsWith("(") ? `${target.name}(${fill(names)})` : undefined;
      return items([target]).map((item) => ({ ...item, snippet }));
    });
  const bare = line.replace(/"(?:[^"\\]|\\.)*"/g, '""');

  const change = CHANGE.exec(bare);
  if (change && !/=>|\{|\bwhen\b|\bbecause\b/.test(bare)) {
    if (call) {
      const target = program.changeables.named(call.name)[0];
      if (!target || !/[(,] *$/.test(bare)) return [];
      const given = target.kind === "action" ? headingOfAction(program, target).context.slice(1) : [];
      const listed: readonly string[] = bare.slice(bare.lastIndexOf("(")).match(/[\p{L}\p{N}_]+/gu) ?? [];
      const locals = [...ownParameters(program, target), ...given].filter(({ name }) => !listed.includes(name));
      return items(locals.map((local) => ({ kind: "local", local })));
    }
    if (/\bwithin +$/.test(bare)) return items(program.changeables.entries);
    if (bare === change[0] || /, *$/.test(bare)) {
      const word = change[1] ?? "";
      const withResult = program.rules.filter((rule) => typeOf(program, rule)?.kind !== "nothing");
      const targets = word.startsWith("amend")
        ? withResult
        : /^forbid|^waive/.test(word)
          ? actions
          : program.changeables.entries;
      return called(targets, (names) => names.join(", "));
    }
  }
  if (/^waive +$/.test(bare))
    return program.actions.flatMap((of) =>
      requirementNames(of).map((name) => ({
        ...itemFor(program, { kind: "requirement", name, of }),
        label: `${name} in ${of.name}`,
      })),
    );
  if (/\bduring +(?:\S+, *)*$/.test(bare)) return items(program.rules.filter(({ kind }) => kind === "turn"));
  if (/(?:^|[{;] *)(?:play|expect refused|expect .* after) +$/.test(bare))
    return [...called(actions, () => "$1"), ...keywords(["pass"], 1)];
  if (/^(?:example|odds) +"" +in +$|^scenario .*\bextends +$/.test(bare)) return groups("scenario");
  if (/^(?:example|odds|scenario|house) [^{=]*\b(?:with|overrides) +(?:\S+, *)*$/.test(bare)) return groups("house");
  if (/^(?:scenario|house) [^{]*\b(?:needs|excludes) +(?:\S+, *)*$/.test(bare)) return groups("house", "scenario");
  if (/(?:\bspawn|^extend kind|^kind \S+ extends) +$/.test(bare)) return items(program.kinds);
  if (/^extend (?:table|enum) +$/.test(bare)) return items(program.tables);
  if (/^extend +$/.test(bare)) return keywords(["kind", "table", "enum"]);
  if (/^(?:map|legend) +$/.test(bare)) return items(program.boards);
  if (/^look +$/.test(bare))
    return items([
      ...program.kinds,
      ...program.players,
      ...program.dice,
      ...program.tables,
      ...program.states,
      ...actions,
    ]);

  const [, word, path] = /(?:^|[{;] *)(set|look) +((?:[\p{L}\p{N}_]+\.)*)$/u.exec(bare) ?? [];
  const owner = path?.split(".").at(-2) ?? "";
  if (word === "look") return items(program.kinds.find(({ name }) => name === owner)?.fields.entries ?? []);
  if (word && owner === "") {
    const rows = program.rows.entries.filter(({ table }) => table.columns.entries.length > 0);
    return [...items(program.settings), ...items(rows).map((item) => ({ ...item, rank: 1 }))];
  }
  if (word) {
    const rows = program.tables.find(({ name }) => name === owner)?.rows.entries ?? [];
    return items([...rows, ...program.rows.named(owner).flatMap(({ table }) => table.columns.entries)]);
  }
  if (block === "look" && /(?:^|[{;] *)$/.test(bare))
    return Object.entries(LOOK_TYPES).map(([label, type]) => ({
      label,
      category: "field",
      detail: `${label}: ${typeName(program, type)}`,
      doc: null,
      snippet: `${label}: `,
      rank: 0,
    }));

  const declares =
    /^(?:secret )?(?:rule|phase|turn|setting|state|let|var) /.test(bare) || block === "kind" || block === "table";
  const clause = bare.replace(/^.*[{;|]/, "");
  const inValue =
    /=(?![^(),]*,)|=>/.test(clause) || (bare.includes("{") && block !== "kind" && !/^ *(?:let|var) /.test(clause));
  if (
    declares &&
    !inValue &&
    /: *(?:\[ *(?:\S+: *)?)*$/.test(clause) &&
    (block !== "table" || !clause.trimStart().startsWith("["))
  ) {
    const plain = [...BUILT_IN_TYPES].filter(([, { kind }]) => kind !== "piece");
    return items([...program.kinds, ...program.tables, ...plain.map(([name]) => ({ kind: "library", name }) as const)]);
  }
  const namesParameter = /^(?:rule|phase|turn|action) +[^\s(]+ *\((?:[^()]*,)? *$/.test(bare);
  return NAMES_SOMETHING_NEW.test(bare) || namesParameter ? [] : null;
}
