/** Gives every declaration its symbol, so that a name may be used above it. */
import type { Name, PlayerRange } from "../../../language/index";
import { LIMITS } from "../../../runtime/limits";
import { counted, grouped } from "../../../runtime/values/words";
import { CELL, listOf } from "../types/types";
import { type Context, contextAt } from "./context";
import { BUILT_IN_KINDS, declareBuiltInKinds, declareFields, linkKind } from "./kinds";
import { Namespace } from "./namespace";
import type { Program } from "./program";
import {
  type GlobalSymbol,
  kindsAbove,
  type Placed,
  type RuleSymbol,
  type SyntaxOf,
  symbolFor,
  type ValueSymbol,
} from "./symbols";
import { declareRows } from "./tables";
import { reportUnknown } from "./unknown";
import { layerOf } from "./visibility";

export function declareNames(program: Program): void {
  declareBuiltInKinds(program);
  const symbols = new Map(program.placed.map((placed) => [placed, declare(program, placed)]));
  for (const turn of program.rules) declarePass(program, turn);
  for (const placed of program.placedOf("kind")) {
    const kind = symbols.get(placed);
    if (kind?.kind === "kind" && placed.syntax.extends) linkKind(program, kind, placed.syntax.extends);
  }

  // Members come once every kind and table is known: their own first, then those added, layer by layer.
  const members = program.placedOf("kind", "enum", "table").map((placed) => {
    const { syntax } = placed;
    const owner = syntax.extend ? findExtended(contextAt(program, placed), syntax) : symbols.get(placed);
    const depth = owner?.kind === "kind" ? kindsAbove(owner).length : 0;
    return { placed, owner, depth, rank: syntax.extend ? layerOf(placed) : -1 };
  });
  const cellFilers: (() => void)[] = [];
  for (const { placed, owner } of members.sort((a, b) => a.depth - b.depth || a.rank - b.rank)) {
    const { syntax } = placed;
    if (owner?.kind === "kind" && syntax.kind === "kind") declareFields(program, owner, { ...placed, syntax });
    else if (owner?.kind === "table" && syntax.kind !== "kind")
      cellFilers.push(declareRows(program, owner, { ...placed, syntax }));
    else program.doubt(syntax.at);
  }
  for (const fileCells of cellFilers) fileCells();
}

function declare(program: Program, placed: Placed): ValueSymbol | null {
  const { syntax } = placed;
  const next = (name: Name, list: readonly unknown[]): ReturnType<typeof symbolFor> =>
    symbolFor(name, placed, syntax.doc, list.length);
  const value = <Entry extends ValueSymbol>(list: Entry[], symbol: Entry, hint?: string): Entry => {
    list.push(symbol);
    program.values.declare(symbol, program.report, hint);
    return symbol;
  };

  switch (syntax.kind) {
    case "players":
      if (syntax.range) {
        const symbol = playerCount(program, placed, syntax.range, syntax.names.length);
        value(program.settings, symbol, "change its value with `set player_count = …`");
      }
      for (const name of syntax.names) value(program.players, { kind: "player", ...next(name, program.players) });
      return null;
    case "setting": {
      const hint = `change its value with \`set ${syntax.name.text} = …\``;
      const symbol = next(syntax.name, program.settings);
      return value(program.settings, { kind: "setting", syntax, secret: false, ...symbol }, hint);
    }
    case "area": {
      const symbol = { ...next(syntax.name, program.settings), type: listOf(CELL), secret: false, isArea: true };
      const hint = `move it with \`set ${syntax.name.text} = …\``;
      return value(program.settings, { kind: "setting", syntax: { type: null, value: syntax.value }, ...symbol }, hint);
    }
    case "state": {
      const symbol = next(syntax.name, program.states);
      return value(program.states, { kind: "state", syntax, secret: syntax.secret, ...symbol });
    }
    case "die":
      return value(program.dice, { kind: "die", syntax, faces: [], ...next(syntax.name, program.dice) });
    case "board":
      return value(program.boards, { kind: "board", syntax, isPattern: false, ...next(syntax.name, program.boards) });
    case "enum":
    case "table": {
      if (syntax.extend) return null;
      const symbol = next(syntax.name, program.tables);
      const hint = `add to it with \`extend ${syntax.kind}\``;
      return value(program.tables, { kind: "table", rows: new Namespace(), columns: new Namespace(), ...symbol }, hint);
    }
    case "kind": {
      if (syntax.extend) return null;
      if (program.kinds.length - BUILT_IN_KINDS.length >= LIMITS.kinds) {
        const hint = "Make one kind of those that are alike, with a field for a row of a table.";
        program.report.error(syntax.name.at, `A game has at most ${grouped(LIMITS.kinds)} kinds.`, hint);
        return null;
      }
      const symbol = next(syntax.name, program.kinds);
      return value(
        program.kinds,
        { kind: "kind", fields: new Namespace(), extends: null, ...symbol },
        "add to it with `extend kind`",
      );
    }
    case "rule":
    case "phase":
    case "turn": {
      const rule: RuleSymbol = { kind: syntax.kind, syntax, ...next(syntax.name, program.rules) };
      program.rules.push(rule);
      program.changeables.declare(rule, program.report, `replace it with \`instead of ${rule.name}\``);
      return null;
    }
    case "action": {
      const action = { kind: "action", source: syntax, ...next(syntax.name, program.actions) } as const;
      program.actions.push(action);
      program.changeables.declare(action, program.report, `replace it with \`instead of ${action.name}\``);
      return null;
    }
    case "change":
      for (const { name } of syntax.timing === "instead" ? [syntax.target, ...syntax.also] : [syntax.target])
        program.changedNames.add(name.text);
      return null;
    default:
      return null;
  }
}

/** The setting that a range of players declares. Its name is written nowhere, so its place is empty. */
function playerCount(program: Program, placed: Placed, { least, most, at }: PlayerRange, named: number): GlobalSymbol {
  if (least < 1 || least > most)
    program.report.error(at, "A range of players runs from at least 1 upwards.", "Write the fewest first: `2..4`.");
  else if (most !== named)
    program.report.error(
      at,
      `This game is for up to ${most}, but names ${counted(named, "player")}.`,
      "Name as many as can play.",
    );
  const name = { text: "player_count", at: { ...at, end: at.start } };
  const symbol: GlobalSymbol = {
    kind: "setting",
    syntax: { type: null, value: { kind: "number", value: least, at } },
    secret: false,
    seats: { first: program.players.length, least, most },
    ...symbolFor(name, placed, `How many play, from ${least} to ${most}.`, program.settings.length),
  };
  program.used.add(symbol);
  return symbol;
}

function declarePass(program: Program, turn: RuleSymbol): void {
  if (turn.syntax.kind !== "turn" || !turn.syntax.optional) return;
  const symbol = symbolFor({ text: "pass", at: turn.at }, turn, null, program.actions.length);
  program.actions.push({ kind: "action", source: turn, ...symbol });
}

function findExtended(context: Context, syntax: SyntaxOf<"kind" | "enum" | "table">): ValueSymbol | null {
  const { program, view } = context;
  const { name } = syntax;
  const wanted = syntax.kind === "kind" ? "kind" : "table";
  const found = program.values.find(name.text, view) ?? program.kinds[BUILT_IN_KINDS.indexOf(name.text)];
  program.notes?.mention(name, found);
  if (found?.kind === wanted) return found;
  if (found) {
    const hint = found.kind === "kind" || found.kind === "table" ? `Write \`extend ${found.kind}\`.` : undefined;
    program.report.error(
      name.at,
      `\`${name.text}\` is a ${found.kind}, so \`extend ${syntax.kind}\` can't add to it.`,
      hint,
    );
    return null;
  }
  reportUnknown(context, name, {
    elsewhere: program.values.named(name.text),
    message: `There is no ${syntax.kind} called \`${name.text}\` to extend.`,
    candidates: (wanted === "kind" ? program.kinds : program.tables).map((symbol) => symbol.name),
    hint: "Leave out `extend` to declare a new one.",
  });
  return null;
}
