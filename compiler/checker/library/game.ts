/** Numbers, pieces and the end of the game. */

import { isFixture } from "../../../runtime/bundle/bundle";
import type { Expression } from "../../../runtime/bundle/code";
import { needScores } from "../declarations/play";
import { unknown } from "../expressions/build";
import { adviseOnNone, fit, subject } from "../types/convert";
import { describeType } from "../types/describe";
import { INT, isUnknown, listOf, NEVER, NOTHING, PLAYER, TEXT } from "../types/types";
import type { LibraryCall } from "./call";
import { type Library, plain } from "./entry";

function piece(call: LibraryCall): Expression {
  const { program } = call.context;
  const value = call.value(0);
  const { type } = value;
  if (type.kind === "piece" || isUnknown(type)) return value;
  const hint =
    type.kind === "list"
      ? `Go through the list: \`for p in … { ${call.name}(p) }\`. To take an item out of a list, use \`-=\`.`
      : "Give it the piece itself, not one of its fields.";
  const message = `\`${call.name}\` takes a piece, but ${subject(program, value)} is ${describeType(program, type)}.`;
  program.report.error(value.at, message, type.kind === "optional" ? adviseOnNone(program, value) : hint);
  return unknown(value.at);
}

export const GAME: Library = {
  abs: plain("abs", { number: INT }, INT),
  divide_up: plain("divideUp", { a: INT, b: INT }, INT),
  remove: {
    parameters: ["piece"],
    check(call) {
      const value = piece(call);
      const isBuiltIn = value.type.kind === "piece" && isFixture(value.type.of);
      if (!isBuiltIn) return call.gives("remove", [value], NOTHING);
      return call.refuse(
        "Players, boards, cells and edges can't be removed.",
        "Give them a field that says so, such as `out = false`.",
      );
    },
  },
  reveal: {
    parameters: ["piece", "to?"],
    check: (call) => call.gives("reveal", call.written[1] ? [piece(call), call.as(1, PLAYER)] : [piece(call)], NOTHING),
  },
  hide: { parameters: ["piece"], check: (call) => call.gives("hide", [piece(call)], NOTHING) },
  numbered: {
    parameters: ["kind", "number"],
    check(call) {
      const [kind, number] = [call.value(0), call.as(1, INT)];
      const isSpawned = kind.kind === "pieces" && !isFixture(kind.of);
      if (isSpawned && kind.type.kind === "list") return call.gives("numbered", [kind, number], kind.type.item);
      return isUnknown(kind.type)
        ? kind
        : call.refuse("`numbered` takes a kind that is spawned.", "Write `numbered(Unit, 3)`.");
    },
  },
  fail: plain("fail", { why: TEXT }, NEVER),
  flaw: {
    parameters: ["subject", "why"],
    check: (call) => call.gives("flaw", [call.value(0), call.as(1, TEXT)], NEVER),
  },
  win: {
    parameters: ["player…"],
    check(call) {
      const type = listOf(PLAYER);
      const given = call.written.map((_, index) => call.value(index, PLAYER));
      const [first] = given;
      if (given.length === 1 && first?.type.kind === "list") {
        return call.gives("win", [fit(call.context, first, type, "A list of winners")], NEVER);
      }
      const items = given.map((player) => fit(call.context, player, PLAYER, "A winner"));
      return call.gives("win", [{ kind: "list", items, type, at: call.at }], NEVER);
    },
  },
  tie: plain("tie", {}, NEVER),
  lose: plain("lose", {}, NEVER),
  win_by_score: {
    parameters: [],
    check(call) {
      needScores(call.context.program, call.at, "`win_by_score`");
      return call.gives("winByScore", [], NEVER);
    },
  },
  usual: {
    parameters: [],
    check(call) {
      const { site } = call.context;
      if (site.kind === "instead") return { kind: "usual", type: site.result, at: call.at };
      const hint =
        site.kind === "amend" || site.kind === "after"
          ? "The result so far is called `result`."
          : "It runs the body that an `instead of` replaces.";
      return call.refuse("`usual()` can only be called in the body of an `instead of`.", hint);
    },
  },
};
