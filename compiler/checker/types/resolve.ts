import type { Name, TypeSyntax } from "../../../language/index";
import type { Type } from "../../../runtime/bundle/code";
import type { Context } from "../names/context";
import { pieceOf } from "../names/symbols";
import { reportUnknown } from "../names/unknown";
import {
  BOARD,
  BOOL,
  CELL,
  DICE,
  EDGE,
  INT,
  LINK,
  listOf,
  optional,
  PLAYER,
  ROLL,
  ROLLED_DIE,
  TEXT,
  UNKNOWN,
} from "./types";

export const BUILT_IN_TYPES: ReadonlyMap<string, Type> = new Map([
  ["Int", INT],
  ["Bool", BOOL],
  ["Text", TEXT],
  ["Dice", DICE],
  ["Roll", ROLL],
  ["RolledDie", ROLLED_DIE],
  ["Player", PLAYER],
  ["Cell", CELL],
  ["Edge", EDGE],
  ["Board", BOARD],
  ["Link", LINK],
]);

const OTHER_WORDS: ReadonlyMap<string, string> = new Map([
  ["number", "Int"],
  ["integer", "Int"],
  ["string", "Text"],
  ["boolean", "Bool"],
  ["square", "Cell"],
]);

export function resolveType(context: Context, syntax: TypeSyntax): Type {
  switch (syntax.kind) {
    case "named":
      return namedType(context, syntax.name);
    case "optional":
      return optional(resolveType(context, syntax.inner));
    case "list":
      return listOf(resolveType(context, syntax.item));
    case "pile": {
      const hint = "Declare a pile as `pile deck: Card`. A list of its items is a `[Card]`.";
      context.program.report.error(syntax.at, "Only a parameter can be a `pile of`.", hint);
      return UNKNOWN;
    }
    case "map": {
      const key = namedType(context, syntax.key);
      const item = resolveType(context, syntax.item);
      if (key.kind === "row") return { kind: "map", table: key.table, item };
      if (key !== UNKNOWN) {
        const hint =
          key.kind === "piece" ? `Give each one a field instead: \`extend kind ${syntax.key.text} { … }\`.` : "";
        context.program.report.error(syntax.key.at, "The keys of a map are the rows of an enum or a table.", hint);
      }
      return UNKNOWN;
    }
    case "missing":
      return UNKNOWN;
  }
}

function namedType(context: Context, name: Name): Type {
  const { program, view } = context;
  const symbol = program.values.find(name.text, view);
  const builtIn = BUILT_IN_TYPES.get(name.text);
  const own = symbol?.kind === "table" || symbol?.kind === "kind" ? symbol : null;
  const given =
    builtIn?.kind === "piece" ? program.kinds[builtIn.of] : builtIn && ({ kind: "library", name: name.text } as const);
  program.notes?.mention(name, own ?? given);
  if (symbol?.kind === "table") return { kind: "row", table: symbol.index };
  if (symbol?.kind === "kind") return pieceOf(symbol);
  if (builtIn) return builtIn;

  const meant =
    symbol?.kind === "board" ? "Cell" : symbol?.kind === "die" ? "Dice" : OTHER_WORDS.get(name.text.toLowerCase());
  const message = `There is no type called \`${name.text}\`.`;
  if (meant && !program.isDoubtful(name.text) && (symbol || program.values.named(name.text).length === 0)) {
    program.report.error(name.at, message, { hint: `Write \`${meant}\`.`, fix: { at: name.at, text: meant } });
    return UNKNOWN;
  }
  reportUnknown(context, name, {
    elsewhere: symbol ? [] : program.values.named(name.text),
    message,
    candidates: [...BUILT_IN_TYPES.keys(), ...[...program.kinds, ...program.tables].map((other) => other.name)],
    hint: "A type is `Int`, `Bool`, `Text`, `Dice`, `Roll`, or the name of a kind, an enum or a table.",
  });
  return UNKNOWN;
}
