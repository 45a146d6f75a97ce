import type { Rules } from "../../worker/engine";
import { SHIPPED_TEXTS } from "./shipped";

/** The house rules in the designer's opened file. */
export function ownHouses(rules: Rules | null): string[] {
  const text = rules && !SHIPPED_TEXTS.has(rules.entry) ? (rules.texts.get(rules.entry) ?? "") : "";
  return [...text.matchAll(/^\s*house\s+([^\s"{]+)/gm)].flatMap(([, name]) => name ?? []);
}
