/** The steps of dice, in words. */
import type { DiceStep, FaceTest } from "../../runtime/bundle/code";

/** What follows "a" or "no": "5", "5 or more". */
export function facesInWords({ sign, face }: FaceTest): string {
  const said = { "=": "", "<": " or less", "<=": " or less", ">": " or more", ">=": " or more" }[sign];
  return `${face + Number(sign === ">") - Number(sign === "<")}${said}`;
}

const KEPT = { kh: "keep the highest", kl: "keep the lowest", dh: "drop the highest", dl: "drop the lowest" };

export function stepInWords(step: DiceStep): string {
  switch (step.kind) {
    case "reroll":
      return `roll any ${facesInWords(step.test)} again${step.once ? ", once" : ", as often as it comes"}`;
    case "explode": {
      const cause = step.test ? `any ${facesInWords(step.test)}` : "a highest face";
      const added = step.compounds ? "another roll to that same die" : "another die";
      return `${cause} adds ${added}${step.penetrates ? ", less 1" : ""}`;
    }
    case "keep":
      return `${KEPT[step.mode]} ${step.count}`;
    case "successes":
      return `count the dice that show ${facesInWords(step.test)}`;
    default:
      return `a die counts as at ${step.kind === "min" ? "least" : "most"} ${step.face}`;
  }
}
