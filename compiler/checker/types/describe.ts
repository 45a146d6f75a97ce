import { LINK_KIND } from "../../../runtime/bundle/bundle";
import type { Type } from "../../../runtime/bundle/code";
import { withArticle } from "../../messages/wording";
import type { Program } from "../names/program";

/** Spells a type as it is written in a ruleset. */
export function typeName(program: Program, type: Type): string {
  switch (type.kind) {
    case "int":
      return "Int";
    case "bool":
      return "Bool";
    case "text":
      return "Text";
    case "dice":
      return "Dice";
    case "roll":
      return "Roll";
    case "rolledDie":
      return "RolledDie";
    case "nothing":
    case "never":
      return "…";
    case "row":
      return program.tables[type.table]?.name ?? "…";
    case "piece":
      return program.kinds[type.of]?.name ?? "…";
    case "optional":
      return `${typeName(program, type.inner)}?`;
    case "list":
      return `[${typeName(program, type.item)}]`;
    case "pile":
      return `pile of ${typeName(program, type.holds)}`;
    case "map":
      return `[${program.tables[type.table]?.name}: ${typeName(program, type.item)}]`;
  }
}

/** Describes a type as a phrase for a sentence. */
export function describeType(program: Program, type: Type): string {
  const name = `\`${typeName(program, type)}\``;
  switch (type.kind) {
    case "int":
      return "a number (`Int`)";
    case "bool":
      return "true or false (`Bool`)";
    case "text":
      return "text (`Text`)";
    case "dice":
      return "a pool of dice (`Dice`)";
    case "roll":
      return "a roll (`Roll`)";
    case "rolledDie":
      return "one die of a roll (`RolledDie`)";
    case "nothing":
    case "never":
      return "nothing";
    case "row":
      return withArticle(name);
    case "piece": {
      const hidden = program.values.named(typeName(program, type)).some((other) => other !== program.kinds[type.of]);
      return hidden && type.of <= LINK_KIND ? `the built-in ${name}` : withArticle(name);
    }
    case "optional":
      return type.inner.kind === "never" ? "`none`" : `${withArticle(name)}, which may be \`none\``;
    case "list":
      return type.item.kind === "never" ? "an empty list" : `a list (${name})`;
    case "pile":
      return `a pile of \`${typeName(program, type.holds)}\``;
    case "map":
      return `a map (${name})`;
  }
}
