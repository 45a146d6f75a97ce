import { expect, test } from "vitest";
import { compileDice } from "../../compiler";
import { enumerate, type Pick, tableOf, total, upTo } from "../../tests/testing/chances";
import { exactOdds } from "../index";

function odds(text: string) {
  const { bundle, diagnostics } = compileDice(text);
  if (!bundle) throw new Error(diagnostics[0]?.message);
  return exactOdds(bundle, 0);
}

const d = (pick: Pick, sides: number) => pick(upTo(sides));
/** Highest first. */
const pool = (count: number, die: () => number) => Array.from({ length: count }, die).sort((a, b) => b - a);
const once = (pick: Pick, sides: number, face: number) => {
  const first = d(pick, sides);
  return first === face ? d(pick, sides) : first;
};

test.each<[string, (pick: Pick) => unknown]>([
  ["D6", (p) => d(p, 6)],
  ["d%", (p) => d(p, 100)],
  ["3dF", (p) => total(pool(3, () => p([-1, 0, 1])))],
  ["0d6", () => 0],
  ["0d6kh2 + 1", () => 1],
  ["d8+-3", (p) => d(p, 8) - 3],
  ["d6+20", (p) => d(p, 6) + 20],
  ["2d4-2d4", (p) => d(p, 4) + d(p, 4) - d(p, 4) - d(p, 4)],
  ["2*d6", (p) => 2 * d(p, 6)],
  ["(d6-4)/2", (p) => Math.floor((d(p, 6) - 4) / 2)],
  ["4d6kh3 >= 15", (p) => total(pool(4, () => d(p, 6)).slice(0, 3)) >= 15],
  ["3d6>4", (p) => total(pool(3, () => d(p, 6))) > 4],
  ["3d8kl", (p) => pool(3, () => d(p, 8))[2]],
  ["4d4dh1", (p) => total(pool(4, () => d(p, 4)).slice(1))],
  ["5d4dl2", (p) => total(pool(5, () => d(p, 4)).slice(0, 3))],
  ["2d6kh5", (p) => d(p, 6) + d(p, 6)],
  ["2d6dl5", () => 0],
  ["3dFkh2", (p) => total(pool(3, () => p([-1, 0, 1])).slice(0, 2))],
  ["2d4r1", (p) => p([2, 3, 4]) + p([2, 3, 4])],
  ["d4r9", (p) => d(p, 4)],
  ["2d4ro1+3", (p) => once(p, 4, 1) + once(p, 4, 1) + 3],
  ["3d4ro4kl2", (p) => total(pool(3, () => once(p, 4, 4)).slice(1))],
  ["roll(4d6).count(5..6)", (p) => pool(4, () => d(p, 6)).filter((face) => face > 4).length],
  ["roll(5d4).drop_highest(1).drop_lowest(2)", (p) => total(pool(5, () => d(p, 4)).slice(1, 3))],
  ["roll(5d4).drop_highest(3).drop_lowest(1)", (p) => pool(5, () => d(p, 4))[3]],
  ["roll(5d4kh3).lowest", (p) => pool(5, () => d(p, 4))[2]],
  [
    "roll(4d4dh1).count([1, 4])",
    (p) => pool(4, () => d(p, 4)).filter((face, rank) => rank > 0 && face % 3 === 1).length,
  ],
  ["roll(2d4kl0).highest", () => 0],
  ["roll(2d4 + d6).keep_highest(2)", (p) => total([d(p, 4), d(p, 4), d(p, 6)].sort().slice(1))],
  ["4d6k3", (p) => total(pool(4, () => d(p, 6)).slice(0, 3))],
  ["4d5dh1dl2", (p) => pool(4, () => d(p, 5))[1]],
  ["d6r1r2", (p) => p([3, 4, 5, 6])],
  ["d6r<=2", (p) => p([3, 4, 5, 6])],
  ["2d4ro<2", (p) => once(p, 4, 1) + once(p, 4, 1)],
  ["2d4kl1r1", (p) => [pool(2, () => d(p, 4))[1]].map((low) => (low === 1 ? p([2, 3, 4]) : low))[0]],
  ["3d6min2max5", (p) => total(pool(3, () => Math.min(5, Math.max(2, d(p, 6)))))],
  ["4d6cs>=5", (p) => pool(4, () => d(p, 6)).filter((face) => face >= 5).length],
  ["4d4kh2cs<3", (p) => pool(4, () => d(p, 4)).filter((face, rank) => rank < 2 && face < 3).length],
  ["2d4 [fire] + 3[for strength] # to hit", (p) => d(p, 4) + d(p, 4) + 3],
  ["(d4 + 1) [cold] * 2", (p) => (d(p, 4) + 1) * 2],
  ["[d4, 7][1]", (p) => d(p, 4)],
  ["(roll(d4).faces - 7)[abs(1)]", (p) => d(p, 4)],
  ["60 // 1d6", (p) => 60 / d(p, 6)],
  ["15 // 2", () => 7],
  ["roll(d6) != 5", (p) => d(p, 6) !== 5],
  ["roll(d6)!=5", (p) => d(p, 6) !== 5],
  ["d4!=d4", (p) => new Set(pool(2, () => d(p, 4))).size === 2],
  [
    "roll(2d3 + d4 + 2d5).keep_lowest(3)",
    (p) =>
      total(
        [3, 3, 4, 5, 5]
          .map((n) => d(p, n))
          .sort()
          .slice(0, 3),
      ),
  ],
  ["roll(3d4).faces", (p) => pool(3, () => d(p, 4))],
])("%s agrees with listing every roll", (text, model) => {
  expect(tableOf(odds(text))).toEqual(enumerate(model));
});

test("advantage has its known mean", () => {
  expect(odds("2d20kh1").mean).toBe("553/40");
});

test.each([
  // The higher of two averages 161/36, and is a 6 in 11 throws of 36, which adds an exploding die's 4.2.
  ["2d6kh1!", 161 / 36 + (11 / 36) * 4.2],
  // One that explodes on a share p of its faces is thrown 1 / (1 - p) times.
  ["2d6!>4", 7 / (2 / 3)],
  ["2d6!=5", 7 / (5 / 6)],
  ["4d10!<=3", 22 / 0.7],
  ["d6!p", 3.5 + 2.5 / 5],
  ["d6!r1", 4 / (4 / 5)],
  ["3d10!cs>=8", (3 * 0.3) / 0.9],
  // The sum over n of the chance that the higher reaches n.
  ["2d6!!kh1", total(upTo(200).map((n) => 1 - (1 - 6 ** -Math.floor((n - 1) / 6) * (1 - ((n - 1) % 6) / 6)) ** 2))],
])("%s has the mean %d", (text, mean) => {
  expect(total(odds(text).outcomes.map(({ value, chance }) => Number(value) * chance))).toBeCloseTo(mean, 8);
});

test("a hundred dice agree with adding them one by one", () => {
  let ways = [1n];
  for (let die = 0; die < 100; die++) {
    const before = ways;
    ways = upTo(before.length + 5).map((end) => before.slice(Math.max(0, end - 6), end).reduce((a, b) => a + b));
  }
  const { outcomes, mean } = odds("100d6");
  expect(outcomes.map(({ p }) => p.split("/").map(BigInt)).map(([top, bottom]) => (top * 6n ** 100n) / bottom)).toEqual(
    ways,
  );
  expect([outcomes[0].p, mean]).toEqual([`1/${6n ** 100n}`, "350/1"]);
});

test("an exploding die skips its multiples, and leaves next to nothing unresolved", () => {
  const result = odds("d6!");
  expect(tableOf(result)).toMatchObject({ 5: "1/6", 7: "1/36", 13: "1/216" });
  expect(tableOf(result)).not.toHaveProperty("6");
  const [top, bottom] = result.unresolved.split("/").map(Number);
  expect(top / bottom).toBeGreaterThan(0);
  expect(top / bottom).toBeLessThan(1e-9);
});

test.each([
  ["d1!", "for ever"],
  ["d2r1!", "for ever"],
  ["d6r<7", "for ever"],
  ["d6!>0", "for ever"],
  ["d6!!5!6", "two different ways"],
  ["d6cs>3kh1", "no faces left"],
  ["dex", "nothing called `dex`"],
  ["d6/(d2-1)", "with chance 1/2"],
  ["1000d1000", "too large"],
])("%s is refused", (text, words) => {
  expect(() => odds(text)).toThrow(words);
});
