import type { Shown } from "../runtime/index";
import { capitalised } from "../runtime/index";

/** As it stands on a button or in a heading. Dice keep their small d. */
export function titleOf({ kind, text }: Shown): string {
  return kind === "dice" ? text : capitalised(text);
}

/** False, none or empty: what the eye may skip. */
export function isBlank(value: Shown): boolean {
  switch (value.kind) {
    case "none":
      return true;
    case "bool":
      return !value.value;
    case "text":
      return value.text === "";
    case "list":
      return value.items.length === 0;
    case "map":
      return value.entries.every((entry) => isBlank(entry.value) || isZero(entry.value));
    default:
      return false;
  }
}

export function isZero(value: Shown): boolean {
  return value.kind === "number" && value.value === 0;
}
