import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fraction, tableOf } from "../../tests/testing/chances";
import { build } from "../../tests/testing/programs";
import { exactOdds } from "../index";

test("every hand of poker has its known count among the 2,598,960", { timeout: 120_000 }, () => {
  const counts = {
    High: 1_302_540,
    Pair: 1_098_240,
    TwoPair: 123_552,
    Three: 54_912,
    Straight: 10_200,
    Flush: 5108,
    FullHouse: 3744,
    Four: 624,
    StraightFlush: 40,
  };
  const odds = exactOdds(build(readFileSync("bench/questions/poker-5-of-52.rules", "utf8")), 0);
  expect(tableOf(odds)).toEqual(
    Object.fromEntries(Object.entries(counts).map(([hand, count]) => [hand, fraction(BigInt(count), 2_598_960n)])),
  );
});
