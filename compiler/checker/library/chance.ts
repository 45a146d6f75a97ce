import { unknown } from "../expressions/build";
import { pileOf } from "../expressions/piles";
import { placeOf } from "../statements/places";
import { fit } from "../types/convert";
import { describeType } from "../types/describe";
import { DICE, isUnknown, listOf, PLAYER, ROLL, ROLLED_DIE } from "../types/types";
import type { Library } from "./entry";

export const CHANCE: Library = {
  roll: {
    parameters: ["dice", "seen_by?"],
    check: (call) =>
      call.gives("roll", [call.as(0, DICE), ...(call.written[1] ? [call.as(1, listOf(PLAYER))] : [])], ROLL),
  },
  reroll: {
    parameters: ["roll", "dice…"],
    check(call) {
      const roll = call.as(0, ROLL);
      const given = call.written.slice(1).map((_, index) => call.value(index + 1));
      const [first] = given;
      if (first?.type.kind === "int" || first?.type.kind === "dice") {
        const example = `[d in ${call.context.program.quote(roll.at)}.dice where d.value == 1]`;
        return call.refuse(
          "`reroll` takes some of the roll's own `.dice`.",
          `For those that show a 1, write \`${call.context.program.quote(roll.at)}.reroll(1)\`. For any other test, pick them out, as in \`${example}\`.`,
        );
      }
      const type = listOf(ROLLED_DIE);
      if (given.length === 1 && first?.type.kind === "list") {
        return call.gives("reroll", [roll, fit(call.context, first, type, call.what(1))], ROLL);
      }
      const items = given.map((die) => fit(call.context, die, ROLLED_DIE, "What is rerolled"));
      return call.gives("reroll", [roll, { kind: "list", items, type, at: first?.at ?? call.at }], ROLL);
    },
  },
  random: {
    parameters: ["list"],
    usage: "It picks from one list, as in `random(1..6)` or `random([a, b])`.",
    check(call) {
      const { list, item } = call.list(0, call.hint);
      return call.gives("random", [list], item);
    },
  },
  draw: {
    parameters: ["list"],
    usage: "It takes one item: `draw(deck)`. For more, write `repeat 2 { hand += draw(deck) }`.",
    check(call) {
      const list = call.value(0);
      const pile = pileOf(list);
      if (pile?.type.kind === "pile") return call.gives("pileDraw", [pile], pile.type.holds);
      const from = placeOf(call.context, list, "draw")?.place;
      if (!from || isUnknown(from.type)) return unknown(call.at);
      if (from.type.kind === "list") return { kind: "draw", from, type: from.type.item, at: call.at };
      const message = `\`draw\` takes an item out of a list, but this is ${describeType(call.context.program, from.type)}.`;
      return call.refuse(message, "Keep the deck in a state, a field or a `var` that holds a list.");
    },
  },
};
