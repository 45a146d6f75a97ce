/** A game's own names, as the TypeScript that fills in `Names`. Each is quoted, so none can become code. */
import { type Bundle, CELL_KIND, type Declared, LINK_KIND, PLAYER_KIND, type State } from "../../runtime/bundle/bundle";
import type { Type } from "../../runtime/bundle/code";
import { ancestry } from "../../runtime/bundle/kinds";
import { itemType, required } from "../../runtime/bundle/types";
import { quoted } from "./files";

/** TypeScript takes none of these as a label in a tuple. */
const RESERVED = `break case catch class const continue debugger default delete do else enum export extends false
  finally for function if import in instanceof new null return super switch this throw true try typeof var void while with abstract`.split(
  /\s+/,
);

interface Member {
  readonly name: string;
  readonly type: string;
  readonly doc: string | null;
  readonly isOptional?: boolean;
}

export function namesOf(bundle: Bundle): string {
  const inGame = ({ group }: Declared): boolean => group === null || bundle.groups[group]?.kind !== "example";
  const groups = (kind: string): string[] =>
    bundle.groups.filter((group) => group.kind === kind).map(({ name }) => name);
  const players = union(bundle.players.filter(inGame).map(({ name }) => name));

  function typeOf(type: Type, use: "view" | "setting" | "key"): string {
    switch (type.kind) {
      case "int":
        return "number";
      case "bool":
        return "boolean";
      case "roll":
      case "rolledDie":
        return use === "key" ? "string" : "number";
      case "row":
        return union(bundle.tables[type.table]?.rows.filter(inGame).map(({ name }) => name) ?? []);
      case "piece":
        return type.of === PLAYER_KIND ? "Player" : "string";
      case "optional":
        return use === "key" ? "Key" : `${typeOf(type.inner, use)} | null`;
      case "list":
        return use === "key" ? "string" : `readonly (${typeOf(type.item, use)})[]`;
      case "map": {
        const rows = use === "setting" ? typeOf({ kind: "row", table: type.table }, use) : "string";
        return use === "key" ? "string" : `{ readonly [Row in ${rows}]: ${typeOf(type.item, use)} }`;
      }
      case "text":
      case "dice":
        return "string";
      case "pile":
      case "nothing":
      case "never":
        return "never";
    }
  }

  /** Something that a scenario adds, a secret, or what a look may hide, is not in every view. */
  function viewed(subject: "field" | "state", index: number, held: Omit<State, "value">, home: number | null): Member {
    const mayHide = bundle.looks.some(
      (look) =>
        look.subject === subject && look.index === index && look.properties.some(({ name }) => name === "shown"),
    );
    const isOptional = (held.secret && !held.pile) || mayHide || (held.group !== null && held.group !== home);
    // A pile is always there, with null for each item that the viewer doesn't know.
    const item: Type = { kind: "optional", inner: itemType(held.type) };
    const type: Type = held.pile && held.secret ? { kind: "list", item } : held.type;
    return { name: held.name, doc: held.doc, type: typeOf(type, "view"), isOptional };
  }

  function fieldsOf(kind: number, indent: string): string {
    const line = ancestry(bundle, kind);
    const home = bundle.kinds[kind]?.group ?? null;
    const members = bundle.fields.flatMap((field, index) =>
      inGame(field) && line.includes(field.of) ? [viewed("field", index, field, home)] : [],
    );
    return record(members, indent);
  }

  const settings = bundle.settings
    .filter((setting) => inGame(setting) && !setting.isArea && isPlain(setting.type))
    .map(({ name, doc, type }) => ({ name, doc, type: typeOf(type, "setting") }));
  const states = bundle.states.flatMap((state, index) => (inGame(state) ? [viewed("state", index, state, null)] : []));
  const pieces = bundle.kinds.flatMap((kind, index) =>
    index > LINK_KIND && inGame(kind) ? [{ name: kind.name, doc: kind.doc, type: fieldsOf(index, "    ") }] : [],
  );
  const actions = bundle.actions.filter(inGame).map(({ name, doc, passes, parameters }) => {
    const keys = parameters.map(({ item }) => `${labelFor(item.name)}: ${typeOf(item.type, "key")}`);
    return { name, doc: passes ? null : doc, type: `[${keys.join(", ")}]` };
  });

  return `export type Player = ${players};

export type GameNames = {
  readonly player: Player;
  readonly scenario: ${union(groups("scenario"))};
  readonly house: ${union(groups("house"))};
  readonly question: ${union(bundle.questions.map(({ title }) => title))};
  readonly settings: ${settings.length > 0 ? record(settings, "  ") : "Record<string, never>"};
  readonly state: ${record(states, "  ")};
  readonly playerFields: ${fieldsOf(PLAYER_KIND, "  ")};
  readonly cellFields: ${fieldsOf(CELL_KIND, "  ")};
  readonly pieces: ${record(pieces, "  ")};
  readonly actions: ${record(actions, "  ")};
};`;
}

/** Whether a program can give a value of that type. */
function isPlain(declared: Type): boolean {
  const type = required(declared);
  if ("item" in type) return isPlain(type.item);
  return type.kind === "piece" ? type.of === PLAYER_KIND : type.kind !== "roll" && type.kind !== "rolledDie";
}

function union(names: readonly string[]): string {
  return [...new Set(names)].map(quoted).join(" | ") || "never";
}

function labelFor(name: string): string {
  if (!/^[A-Za-z_]\w*$/.test(name)) return "key";
  return RESERVED.includes(name) ? `${name}_` : name;
}

/** Scenarios may each declare the same name, with types of their own. */
function record(members: readonly Member[], indent: string): string {
  const lines = [...new Set(members.map(({ name }) => name))].map((name) => {
    const namesakes = members.filter((member) => member.name === name);
    const type = [...new Set(namesakes.map((member) => member.type))].join(" | ");
    const doc = namesakes[0]?.doc?.replace(/\s+/g, " ").replaceAll("*/", "*\\/");
    const mark = namesakes.some(({ isOptional }) => isOptional) ? "?" : "";
    return `${doc ? `${indent}  /** ${doc} */\n` : ""}${indent}  readonly ${quoted(name)}${mark}: ${type};\n`;
  });
  return lines.length === 0 ? "{}" : `{\n${lines.join("")}${indent}}`;
}
