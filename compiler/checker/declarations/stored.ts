/** Settings, states and fields. Their types come from their values, in whatever order they are asked for. */

import {
  type Bounds,
  type Field,
  isFixture,
  type Setting,
  type State,
  type Stored,
} from "../../../runtime/bundle/bundle";
import type { Expression, Span, Type } from "../../../runtime/bundle/code";
import { withArticle } from "../../messages/wording";
import { constant, unknown } from "../expressions/build";
import { checkAs, checkValue } from "../expressions/check";
import { type Context, contextAt, withVariable } from "../names/context";
import { isUserOf } from "../names/games";
import type { Program } from "../names/program";
import { type FieldSymbol, type GlobalSymbol, named, pieceOf, type StoredSymbol } from "../names/symbols";
import { describeGroup } from "../names/visibility";
import type { Widen } from "../types/inference";
import { resolveType } from "../types/resolve";
import { INT, isUnknown, listOf, UNKNOWN } from "../types/types";
import { secrecyOf } from "./piles";
import { addUpkeep } from "./upkeep";

/** `use` is blamed if the type turns out to depend on itself. */
export function typeOfStored(program: Program, symbol: StoredSymbol, use: Span): Type {
  symbol.type ??= statedType(program, symbol);
  if (symbol.type) return symbol.type;
  if (!symbol.checking) {
    storedValue(program, symbol);
    return symbol.type ?? UNKNOWN;
  }
  program.report.error(use, `The value of \`${symbol.name}\` depends on itself.`, {
    hint: `Start it from another value. If the circle is never followed in play, write its type: \`${symbol.name}: Int = …\`.`,
    related: [{ at: symbol.at, label: "it is declared here" }],
  });
  return UNKNOWN;
}

function statedType(program: Program, symbol: StoredSymbol): Type | undefined {
  const { type } = symbol.syntax;
  return type ? resolveType(contextAt(program, symbol), type) : program.inference.typeOf(symbol.syntax);
}

export function widenerOf(program: Program, symbol: StoredSymbol): Widen | undefined {
  const { syntax, type } = symbol;
  const isArea = symbol.kind === "setting" && symbol.isArea;
  return syntax.type || isArea || !type ? undefined : program.inference.widener(syntax, type);
}

function contextOfValue(program: Program, symbol: StoredSymbol): Context {
  if (symbol.kind !== "field") return contextAt(program, symbol, symbol.kind === "state" ? { state: symbol } : {});
  symbol.self = program.newLocal("self", pieceOf(symbol.of));
  return contextAt(program, symbol, { field: { symbol, self: symbol.self } });
}

/** Gives null if no value is written, and the type has no `none` to start as. */
function storedValue(program: Program, symbol: StoredSymbol): Expression | null {
  if (symbol.value !== undefined) return symbol.value;
  const { value: written } = symbol.syntax;
  const context = contextOfValue(program, symbol);
  const type = symbol.type ?? statedType(program, symbol);
  symbol.type = type;
  symbol.checking = true;
  if (written)
    symbol.value = type
      ? checkAs(context, written, type, `\`${symbol.name}\``)
      : (program.infer(symbol, () => checkValue(context, written)) ?? unknown(written.at));
  else symbol.value = type?.kind === "optional" ? constant(null, symbol.at) : null;
  symbol.checking = false;
  symbol.type ??= symbol.value?.type ?? UNKNOWN;
  return symbol.value;
}

export function translateSetting(program: Program, symbol: GlobalSymbol): Setting {
  if (symbol.isArea) program.used.add(symbol);
  return {
    ...translateGlobal(program, symbol),
    isArea: symbol.isArea ?? false,
    ...(symbol.seats && { seats: symbol.seats }),
  };
}

function translateGlobal(program: Program, symbol: GlobalSymbol): Stored {
  const value = storedValue(program, symbol);
  const type = typeOfStored(program, symbol, symbol.at);
  if (!value && !isUnknown(type)) {
    program.report.error(
      symbol.at,
      `\`${symbol.name}\` needs a first value.`,
      "Add `= …`. Only a type with a `?` starts as `none` by itself.",
    );
  }
  return { ...named(symbol), type, value: value ?? unknown(symbol.at) };
}

export function translateState(program: Program, symbol: GlobalSymbol): State {
  const stored = translateGlobal(program, symbol);
  if (symbol.syntax.upkeep)
    addUpkeep(program, symbol, symbol, symbol.syntax.upkeep, { type: stored.type, hasValue: true });
  return { ...stored, ...secrecyOf(program, symbol), bounds: boundsOf(program, symbol) };
}

export function translateField(program: Program, symbol: FieldSymbol): Field {
  const value = storedValue(program, symbol);
  const type = typeOfStored(program, symbol, symbol.at);
  const { of, self } = symbol;
  if (symbol.syntax.upkeep)
    addUpkeep(program, symbol, symbol, symbol.syntax.upkeep, { type, hasValue: value !== null });
  if (
    !value &&
    !isUnknown(type) &&
    (isFixture(of.index) || of.group !== symbol.group || (of.game?.isShipped && isUserOf(symbol, of)))
  ) {
    const why = isFixture(of.index)
      ? `${withArticle(`\`${of.name}\``)} is never spawned`
      : `${describeGroup(of.group)} spawns \`${of.name}\` without it`;
    program.report.error(
      symbol.at,
      `\`${symbol.name}\` needs a default, since ${why}.`,
      "Add `= …`, or put a `?` after its type to start it as `none`.",
    );
  }
  return {
    ...named(symbol),
    of: of.index,
    type,
    ...secrecyOf(program, symbol),
    initial: value && self ? { self, value } : null,
    bounds: boundsOf(program, symbol),
  };
}

export function boundsOf(program: Program, symbol: StoredSymbol): Bounds | null {
  const { bounds: written } = symbol.syntax;
  if (!written) return null;
  const self = symbol.kind === "field" ? program.newLocal("self", pieceOf(symbol.of)) : null;
  const context =
    self && symbol.kind === "field"
      ? withVariable(contextAt(program, symbol, { field: { symbol, self, readsAll: true } }), self, "given")
      : contextAt(program, symbol);
  const range = checkValue(context, written, listOf(INT));
  const [low, high] = range.kind === "operate" && range.operation === "range" ? range.operands : [];
  const type = typeOfStored(program, symbol, symbol.at);
  if (low && high && type.kind === "int") return { self, low, high };
  if (isUnknown(type) || isUnknown(range.type)) return null;
  const message = low ? `\`${symbol.name}\` is not an \`Int\`, so it can't have bounds.` : "A range follows `within`.";
  program.report.error(written.at, message, "Write it like this: `hull = 4 within 0..6`.");
  return null;
}
