import { itemAt } from "../problem";
import type { Bundle } from "./bundle";

/** A kind and those that it extends, the furthest first. */
export function ancestry({ kinds }: Pick<Bundle, "kinds">, kind: number): number[] {
  const line: number[] = [];
  for (let at: number | null = kind; at !== null && !line.includes(at); at = itemAt(kinds, at).extends)
    line.unshift(at);
  return line;
}
