/** Every way to take some items from a stock, where their order doesn't matter. */
import { itemAt } from "../problem";

/** A stock is `count` items, each of one of some sorts. They are dice where it `replaces` them, and otherwise cards. */
export interface Stock {
  readonly weights: readonly bigint[];
  readonly count: number;
  readonly replaces: boolean;
}

const rows: bigint[][] = [[1n]];

export function binomial(n: number, k: number): bigint {
  if (n > 200) return k === 0 ? 1n : (binomial(n - 1, k - 1) * BigInt(n)) / BigInt(k);
  for (let last = itemAt(rows, rows.length - 1); rows.length <= n; rows.push(last))
    last = [...last, 0n].map((ways, index, row) => ways + (row[index - 1] ?? 0n));
  return rows[n]?.[k] ?? 0n;
}

/** The ways to take `count` items in order, from those that weigh so much together. */
export function waysToTake(weight: bigint, count: number, replaces: boolean): bigint {
  if (replaces) return weight ** BigInt(count);
  let ways = 1n;
  for (let taken = 0n; taken < count; taken++) ways *= weight - taken;
  return ways;
}

/** How many hands `eachHand` gives, or a little more. */
export function handsIn({ weights, count, replaces }: Stock, ordered: number): number {
  const rest = Math.max(0, count - ordered);
  let ways = Array.from({ length: rest + 1 }, (_, taken) => Number(taken === 0));
  for (const weight of weights) {
    const [before, most] = [ways, replaces ? rest : Number(weight)];
    let running = 0;
    ways = before.map((own, taken) => {
      running += own - (before[taken - most - 1] ?? 0);
      return running;
    });
  }
  const hands = itemAt(ways, rest) * weights.length ** (count - rest);
  return Number.isNaN(hands) ? Number.POSITIVE_INFINITY : hands;
}

/**
 * Visits each hand as a list of sorts, which it must not keep, with its weight out of `waysToTake` them all. The first
 * `ordered` are in the order taken, and the others are sorted.
 */
export function eachHand(
  stock: Stock,
  ordered: number,
  visit: (sorts: readonly number[], weight: bigint) => void,
): void {
  const { count, replaces } = stock;
  const left = [...stock.weights];
  const hand: number[] = [];

  function takeSorted(from: number, weight: bigint): void {
    const free = count - hand.length;
    if (free === 0) return visit(hand, weight);
    for (let sort = from; sort < left.length; sort++) {
      const [size, own] = [hand.length, itemAt(left, sort)];
      let ways = weight;
      for (let copies = 1; copies <= free && (replaces || copies <= own); copies++) {
        ways *= replaces || copies === 1 ? own : own - BigInt(copies - 1);
        hand.push(sort);
        if (copies === free) visit(hand, ways);
        else if (sort + 1 < left.length) takeSorted(sort + 1, ways * binomial(free, copies));
      }
      while (hand.length > size) hand.pop();
    }
  }

  function takeInOrder(weight: bigint): void {
    if (hand.length >= Math.min(ordered, count)) return takeSorted(0, weight);
    for (const [sort, own] of left.entries()) {
      if (own === 0n) continue;
      hand.push(sort);
      if (!replaces) left[sort] = own - 1n;
      takeInOrder(weight * own);
      left[sort] = own;
      hand.pop();
    }
  }

  takeInOrder(1n);
}
