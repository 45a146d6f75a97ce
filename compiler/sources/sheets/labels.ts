/** Turns what people type in a sheet into the names that rules write. */
import { parseExpression } from "../../../language/index";

/** Two texts that differ only in case, spaces and punctuation have the same key. */
export function looseKey(text: string): string {
  return wordsOf(text.normalize("NFKC")).join("").toLowerCase();
}

/** `Heavy bolter` is `HeavyBolter`. One that can't stand alone, such as `9mm` or `D6`, follows its table's name. */
export function rowNameOf(label: string, table: string): string | null {
  const name = wordsOf(label)
    .map((word) => word.replace(/^./u, (letter) => letter.toUpperCase()))
    .join("")
    .normalize();
  if (name === "") return null;
  const isName =
    /^\p{ID_Start}/u.test(name) && (name[0] !== "D" || parseExpression(name, 0).expression.kind === "name");
  return isName ? name : table + name;
}

function wordsOf(text: string): string[] {
  const spelled = text.replace(/['’]|\p{Cf}|\p{Variation_Selector}/gu, "").replaceAll("+", " plus ");
  return spelled.replaceAll("_", " ").match(/\p{ID_Continue}+/gu) ?? [];
}
