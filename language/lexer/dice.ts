/** Dice as players type them. */
import type { DiceLiteral } from "../syntax";

/** A word that goes on, like `d6_bonus`, is a name. `d%2` is a remainder, and the `!` of `d6!=3` is not the die's. */
export const DICE_PATTERN =
  /(?:\d*[dD](?:\d+|%(?!\()|F)|\d+[dD]f)(?:[kdKD][hlHL]\d*|[rR][oO]?\d+|!(?!=(?!=)))*(?!\p{ID_Continue})/uy;

export const LARGEST_NUMBER = 2 ** 31 - 1;

interface DiceFault {
  readonly message: string;
  readonly hint: string;
}

/** Reads a text that `DICE_PATTERN` matched. */
export function readDice(written: string): DiceLiteral | DiceFault {
  const [, count = "", faces = "", modifiers = ""] = /^(\d*)d(\d+|%|f)(.*)$/.exec(written.toLowerCase()) ?? [];
  const sides = faces === "f" ? "fudge" : faces === "%" ? 100 : Number(faces);
  const rerolls = [...modifiers.matchAll(/r(o?)(\d+)/g)];
  const keeps = [...modifiers.matchAll(/([kd])([hl])(\d*)/g)];
  const explosions = modifiers.split("!").length - 1;
  const [reroll] = rerolls.map(([, once, face]) => ({ face: Number(face), once: once === "o" }));
  const [keep] = keeps.map(([, verb, end, kept]) => ({
    mode: `${verb === "k" ? "k" : "d"}${end === "h" ? "h" : "l"}` as const,
    count: kept ? Number(kept) : 1,
  }));

  if (written.match(/\d+/g)?.some((digits) => Number(digits) > LARGEST_NUMBER)) {
    return { message: "A number in these dice is too large.", hint: "Use fewer dice, or fewer sides." };
  }
  if (sides === 0) return { message: "A die needs at least one side.", hint: "For no dice at all, write `0d6`." };
  if (rerolls.length > 1 || keeps.length > 1 || explosions > 1) {
    return {
      message: "Dice take at most one reroll, one `!` and one keep or drop.",
      hint: "For more steps, roll first: `roll(5d6).drop_highest(1).drop_lowest(1)`.",
    };
  }
  if (sides === 1 && (explosions > 0 || (reroll?.face === 1 && !reroll.once))) {
    return { message: "This die has only one face, so it would be rolled for ever.", hint: "Give it more sides." };
  }
  const pool = count === "" ? 1 : Number(count);
  return { count: pool, sides, reroll: reroll ?? null, explodes: explosions > 0, keep: keep ?? null };
}
