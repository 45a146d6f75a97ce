/** Dice as players type them. */
import type { DiceLiteral, DiceStep, FaceTest } from "../syntax";

const TEST = String.raw`(?:[<>]=?|=)?\d+`;
/** A `!` before `=` is the die's only if a number follows, so that `d6!=d8` and `d6!==d8` compare. */
const STEP = String.raw`(?:[kK][hlHL]?|[dD][hlHL])\d*|(?:[rR][oOrR]?|[cC][sS])${TEST}|(?:min|max|MIN|MAX)\d+|!!?[pP]?(?:${TEST}|(?!=(?!=)))`;

/** A word that goes on, like `d6_bonus`, is a name, and `d%2` is a remainder. */
export const DICE_PATTERN = new RegExp(
  String.raw`(?:\d*[dD](?:\d+|%(?!\()|F)|\d+[dD]f)(?:${STEP})*(?!\p{ID_Continue})`,
  "uy",
);

export const LARGEST_NUMBER = 2 ** 31 - 1;
const MOST_STEPS = 20;

interface DiceFault {
  readonly message: string;
  readonly hint: string;
}

/** Reads a text that `DICE_PATTERN` matched. */
export function readDice(written: string): DiceLiteral | DiceFault {
  const [, count = "", faces = "", modifiers = ""] = /^(\d*)d(\d+|%|f)(.*)$/.exec(written.toLowerCase()) ?? [];
  const sides = faces === "f" ? "fudge" : faces === "%" ? 100 : Number(faces);
  const steps = [...modifiers.matchAll(/(k[hl]?|d[hl]|r[or]?|cs|min|max|!!?p?)([<>]=?|=)?(\d*)/g)].map(
    ([, word = "", sign = "=", digits = ""]) => stepOf(word, sign, digits),
  );

  if (written.match(/\d+/g)?.some((digits) => Number(digits) > LARGEST_NUMBER)) {
    return { message: "A number in these dice is too large.", hint: "Use fewer dice, or fewer sides." };
  }
  if (sides === 0) return { message: "A die needs at least one side.", hint: "For no dice at all, write `0d6`." };
  if (steps.length > MOST_STEPS) {
    return { message: `Dice take at most ${MOST_STEPS} modifiers.`, hint: "Name several faces at once, as in `r<4`." };
  }
  return { count: count === "" ? 1 : Number(count), sides, steps };
}

const SIGNS = ["=", "<", "<=", ">", ">="] as const;

function stepOf(word: string, written: string, digits: string): DiceStep {
  const test: FaceTest = { sign: SIGNS.find((sign) => sign === written) ?? "=", face: Number(digits) };
  if (word.startsWith("r")) return { kind: "reroll", test, once: word === "ro" };
  if (word.startsWith("!"))
    return { kind: "explode", test: digits ? test : null, compounds: word[1] === "!", penetrates: word.endsWith("p") };
  if (word === "cs") return { kind: "successes", test };
  if (word === "min" || word === "max") return { kind: word, face: test.face };
  const mode = `${word.startsWith("k") ? "k" : "d"}${word.endsWith("l") ? "l" : "h"}` as const;
  return { kind: "keep", mode, count: digits ? Number(digits) : 1 };
}

/** What other rollers write for a modifier, with what it is here. Rollers disagree on `x`, so it gets both readings. */
const FOREIGN_STEPS: readonly (readonly [RegExp, string])[] = [
  [/^d(\d+)/, "To drop the lowest, write `dl$1`."],
  [/^mi(\d+)/, "For a lowest face, write `min$1`."],
  [/^ma(\d+)/, "For a highest face, write `max$1`."],
  [/^e(\d*)/, "To explode, write `!$1`."],
  [/^x(\d+)/, "To multiply, write `* $1`. To explode on that face, write `!$1`."],
  [/^x/, "To explode, write `!`."],
  [/^(ro?)$/, "Say which faces are rolled again, as in `$11` or `$1<3`."],
  [/^cs$/, "Say which faces are successes, as in `cs>=5`."],
];

/** Advice for a word that starts like dice, and isn't. */
export function adviceOnDice(written: string): string {
  const rest = written.toLowerCase().replace(/^\d*d(\d+|%|f)/, "");
  for (const [pattern, advice] of FOREIGN_STEPS) {
    const found = pattern.exec(rest);
    if (found) return advice.replaceAll("$1", found[1] ?? "");
  }
  return "Dice look like `2d6`, `d%`, `4dF`, `4d6kh3`, `2d6ro<3`, `d6!` or `5d10cs>=8`.";
}
