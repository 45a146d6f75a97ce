/**
 * Finds what the checker knows at the cursor.
 *
 * Only the declaration there is parsed and checked, against the names of the last analysis. That takes about as long
 * in a large game as in a small one.
 */
import { type Declaration, type Expression, parse } from "../../../language/index";
import { translateAction } from "../../checker/declarations/actions";
import { translateChange } from "../../checker/declarations/changes";
import { translateExample, translateOdds } from "../../checker/declarations/examples";
import { translateLook } from "../../checker/declarations/looks";
import { translateRule } from "../../checker/declarations/rules";
import { translateSet } from "../../checker/declarations/set";
import { checkExpression } from "../../checker/expressions/check";
import { contextAt, withVariable } from "../../checker/names/context";
import { Notes, type Slot } from "../../checker/names/notes";
import type { Program } from "../../checker/names/program";
import { type GroupSymbol, symbolFor } from "../../checker/names/symbols";
import { checkBlock } from "../../checker/statements/block";
import { resolveType } from "../../checker/types/resolve";
import { BOOL, CELL, EDGE } from "../../checker/types/types";
import type { Cursor } from "../cursor";

const MARK = "ǂcursorǂ";

/** What an unfinished line may lack, before it can be read. */
const ENDINGS: readonly string[] = [" {}", " => 0", " then 0 else 0", " else 0", " during _ {}"];

export function probe(program: Program, { before, after, closers }: Cursor): Slot | null {
  const cut = after.search(/\/\/|[\r\n]|$|\s\}/);
  const [rest, below] = [after.slice(0, cut), after.slice(cut)];
  const lacking = closers.slice(rest.replace(/[^)\]]/g, "").length);
  const tries = [rest, ...ENDINGS.map((ending) => rest + lacking + ending), ` then 0 else 0${rest}`, `}"${rest}`];
  const kept = program.notes;
  const notes = new Notes(MARK);
  program.notes = notes;
  try {
    for (const ending of tries) {
      const { declarations } = parse(before + MARK + ending + below, -1).tree;
      // Twice, since the first time may settle the type of a `var`.
      for (let pass = 0; pass < 2; pass++) checkAround(program, declarations, before.length, null);
      if (notes.slot) return notes.slot;
    }
    return null;
  } finally {
    program.notes = kept;
  }
}

function checkAround(program: Program, all: readonly Declaration[], offset: number, group: GroupSymbol | null): void {
  const syntax = all.findLast(({ at }) => at.start <= offset);
  if (!syntax) return;
  const home = { group, section: null };
  const context = contextAt(program, home);
  const value = (written: Expression | null | undefined, hint?: Slot["wanted"]): void => {
    if (written) checkExpression(context, written, hint);
  };
  switch (syntax.kind) {
    case "inside":
      checkAround(
        program,
        syntax.declarations,
        offset,
        program.groups.findLast(
          ({ kind, needs }) => kind === "part" && needs[0] === group && needs.at(-1)?.name === syntax.place.text,
        ) ?? group,
      );
      break;
    case "revision":
    case "section":
      checkAround(program, syntax.declarations, offset, group);
      break;
    case "scenario":
    case "house":
      checkAround(program, syntax.declarations, offset, program.groupNames.named(syntax.name.text).at(-1) ?? group);
      break;
    case "example": {
      const own = program.groups.find(({ kind, title }) => kind === "example" && title === syntax.title);
      if (own) program.exampleGroups.set(syntax, own);
      translateExample(program, { ...home, syntax });
      checkAround(program, syntax.declarations, offset, own ?? group);
      break;
    }
    case "rule":
    case "phase":
    case "turn":
      translateRule(program, { kind: syntax.kind, syntax, ...symbolFor(syntax.name, home, null, -1) });
      break;
    case "action":
      translateAction(program, { kind: "action", source: syntax, ...symbolFor(syntax.name, home, null, -1) });
      break;
    case "change":
    case "forbid":
    case "waive":
      translateChange(program, { ...home, syntax });
      break;
    case "set":
      translateSet(program, { ...home, syntax });
      break;
    case "look":
      translateLook(program, { ...home, syntax });
      break;
    case "odds":
      translateOdds(program, { ...home, syntax });
      break;
    case "legend":
      for (const { of, body } of syntax.entries)
        checkBlock(withVariable(context, program.newLocal(of.text, of.text === "edge" ? EDGE : CELL), "given"), body);
      break;
    case "kind":
      for (const field of syntax.fields) value(field.value, field.type ? resolveType(context, field.type) : undefined);
      break;
    case "table": {
      const table = program.tables.find(({ name }) => name === syntax.name.text);
      for (const [index, { name }] of syntax.columns.entries())
        for (const { cells } of syntax.rows) value(cells[index], table?.columns.named(name.text)[0]?.type);
      break;
    }
    default:
      if ("when" in syntax) value(syntax.when, BOOL);
      if ("body" in syntax) checkBlock(context, syntax.body);
      if ("value" in syntax)
        value(syntax.value, "type" in syntax && syntax.type ? resolveType(context, syntax.type) : undefined);
  }
}
