/** Who sees a state or a field, and what makes it a pile. */
import type { Secrecy } from "../../../runtime/bundle/bundle";
import { PLAYER_KIND } from "../../../runtime/bundle/bundle";
import type { Type } from "../../../runtime/bundle/code";
import { contextAt } from "../names/context";
import type { Program } from "../names/program";
import type { StoredSymbol } from "../names/symbols";
import { reportUnknown } from "../names/unknown";
import { describeType, typeName } from "../types/describe";
import { fits, isUnknown } from "../types/types";
import { typeOfStored } from "./stored";

export function secrecyOf(program: Program, symbol: StoredSymbol): Secrecy {
  const { secret, syntax } = symbol;
  const written = syntax.seenBy?.who;
  if (syntax.seenBy && (written === "owner" || written === "others") && !hasOwner(program, symbol)) {
    const hint =
      symbol.kind === "field"
        ? `Give \`${symbol.of.name}\` a field \`owner: Player\`.`
        : "Declare it inside `extend kind Player { … }`, so that each player has one.";
    program.report.error(syntax.seenBy.at, `\`${symbol.name}\` has no owner.`, hint);
  }
  return {
    secret,
    ...((written === "others" || written === "nobody") && { seenBy: written }),
    ...(syntax.pile && { pile: pileOf(program, symbol) }),
  };
}

function hasOwner(program: Program, symbol: StoredSymbol): boolean {
  if (symbol.kind !== "field") return false;
  return symbol.of.index === PLAYER_KIND || symbol.of.fields.named("owner").length > 0 || program.isDoubtful("owner");
}

export function refuseAsItems(program: Program, item: Type, at: StoredSymbol["at"]): void {
  if (["row", "piece", "int"].includes(item.kind) || isUnknown(item)) return;
  const hint =
    item.kind === "list"
      ? `Write the type of one item: \`${typeName(program, item.item)}\`.`
      : "Make an `enum`, a `table` or a `kind` of them.";
  program.report.error(at, `A pile holds rows, pieces or numbers, but this is ${describeType(program, item)}.`, hint);
}

function pileOf(program: Program, symbol: StoredSymbol): Secrecy["pile"] {
  const type = typeOfStored(program, symbol, symbol.at);
  if (type.kind === "list") refuseAsItems(program, type.item, symbol.syntax.type?.at ?? symbol.at);
  const name = symbol.syntax.pile?.refills;
  if (!name) return { refills: null };
  const context = contextAt(program, symbol);
  const beside = symbol.kind === "field" ? symbol.of.fields.find(name.text, context.view) : undefined;
  const other = beside ?? program.values.find(name.text, context.view);
  program.notes?.mention(name, other);
  if (!other) {
    const piles = [...program.states, ...(symbol.kind === "field" ? symbol.of.fields.entries : [])];
    reportUnknown(context, name, {
      elsewhere: program.values.named(name.text),
      message: `There is no pile called \`${name.text}\`.`,
      candidates: piles.flatMap((each) => (each.syntax.pile ? [each.name] : [])),
      hint: "A pile refills from one that stands by itself, or from another of the same piece.",
    });
  } else if ((other.kind !== "field" && other.kind !== "state") || !other.syntax.pile || other === symbol) {
    program.report.error(
      name.at,
      `\`${symbol.name}\` can refill only from another pile.`,
      "Declare one: `pile discards: Card`.",
    );
  } else if (!fits(typeOfStored(program, other, name.at), type)) {
    const hint = "Give both the same type.";
    program.report.error(name.at, `\`${other.name}\` holds another type of item than \`${symbol.name}\`.`, hint);
  } else {
    program.used.add(other);
    return { refills: { of: other.kind === "field" ? "field" : "state", index: other.index } };
  }
  return { refills: null };
}
