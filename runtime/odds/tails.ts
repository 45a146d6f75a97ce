/** Reads odds as the chance of at least, or at most, each value, and lays several sets of odds side by side. */
import { add, fractionWriter, ONE, subtract, toNumber, ZERO } from "../values/fraction";
import type { Odds } from "./exact-odds";

/** In an estimate, `p` is empty. */
type Chances = Odds["outcomes"];

export type Tail = "exactly" | "atLeast" | "atMost";

/** Other values than numbers are left as they are. What was cut off counts as lying above them all. */
export function asTail(outcomes: Chances, tail: Tail): Chances {
  if (tail === "exactly" || outcomes.some(({ value }) => typeof value !== "number")) return outcomes;
  const write = fractionWriter();
  let [below, roughlyBelow] = [ZERO, 0];
  return outcomes.map(({ value, p, chance }) => {
    const [top = 0n, bottom = 1n] = p.split("/").map(BigInt);
    const [upTo, roughlyUpTo] = [add(below, { top, bottom }), roughlyBelow + chance];
    const [exact, rough] = tail === "atMost" ? [upTo, roughlyUpTo] : [subtract(ONE, below), 1 - roughlyBelow];
    [below, roughlyBelow] = [upTo, roughlyUpTo];
    return p === ""
      ? { value, p, chance: Math.min(1, Math.max(0, rough)) }
      : { value, p: write(exact), chance: toNumber(exact) };
  });
}

/** Each side's outcomes, over the values that any side has. One that an estimate never met may still be possible. */
export function sideBySide(sides: readonly Chances[]): Chances[] {
  const keyOf = ({ value }: Chances[number]): string => JSON.stringify(value);
  const all = [...new Map(sides.flat().map((outcome) => [keyOf(outcome), outcome])).values()];
  if (all.every(({ value }) => typeof value === "number" || typeof value === "boolean"))
    all.sort((a, b) => Number(a.value) - Number(b.value));
  return sides.map((outcomes) => {
    const own = new Map(outcomes.map((outcome) => [keyOf(outcome), outcome]));
    const p = outcomes[0]?.p === "" ? "" : "0/1";
    return all.map((each) => own.get(keyOf(each)) ?? { value: each.value, chance: 0, p });
  });
}
