/** The members that pieces and kinds have by themselves. */
import { BOARD_KIND, CELL_KIND, EDGE_KIND } from "../../../runtime/bundle/bundle";
import type { Type } from "../../../runtime/bundle/code";
import { typeOfStored } from "../declarations/stored";
import { unknown } from "../expressions/build";
import type { Context } from "../names/context";
import { describeType } from "../types/describe";
import { BOOL, CELL, fits, isUnknown, join, listOf, optional } from "../types/types";
import { OF_BOARD, OF_CELL, OF_EDGE } from "./boards";
import { type Library, type LibraryFunction, plain } from "./entry";

function kindTest(operation: "isKind" | "asKind"): LibraryFunction {
  return {
    parameters: ["kind"],
    check(call) {
      const [piece] = call.receiver;
      const kind = call.value(0);
      if (!piece || isUnknown(kind.type)) return unknown(call.at);
      if (kind.kind !== "pieces" || kind.type.kind !== "list")
        return call.refuse(
          `\`${call.name}\` takes the name of a kind.`,
          `Write it like this: \`target.${call.name}(Ship)\`.`,
        );
      const { item } = kind.type;
      if (join(piece.type, item)) return call.gives(operation, [kind], operation === "isKind" ? BOOL : optional(item));
      const [own, other] = [piece.type, item].map((type) => describeType(call.context.program, type));
      return call.refuse(`This is ${own}, which is never ${other}.`, "One kind builds on another with `extends`.");
    },
  };
}

/** Whether the pieces of a kind stand on a board, where everyone can see. */
function standsOnBoard({ program, view }: Context, kind: number): boolean {
  const at = program.kinds[kind]?.fields.find("at", view);
  return at !== undefined && !at.secret && !at.checking && fits(typeOfStored(program, at, at.at), optional(CELL));
}

export function ofPiece(context: Context, kind: number): Library {
  const common = { removed: plain("removed", {}, BOOL), revealed: plain("revealed", {}, BOOL) };
  if (kind === CELL_KIND) return { ...common, ...OF_CELL };
  if (kind === EDGE_KIND) return { ...common, ...OF_EDGE };
  if (kind === BOARD_KIND) return { ...common, ...OF_BOARD };
  const placed = standsOnBoard(context, kind) && { cells: plain("covered", {}, listOf(CELL)) };
  return { ...common, is: kindTest("isKind"), as: kindTest("asKind"), ...placed };
}

/** The members of a kind's name. */
export function ofKind(context: Context, kind: number, piece: Type): Library {
  if (!standsOnBoard(context, kind)) return {};
  return {
    at: plain("pieceAt", { cell: CELL }, optional(piece)),
    all_at: plain("piecesAt", { cell: CELL }, listOf(piece)),
  };
}
