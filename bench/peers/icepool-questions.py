"""Times one question in icepool, from nothing to reduced fractions. Prints the median milliseconds, and the answer."""
import gc, json, statistics, sys, time
from fractions import Fraction

import icepool
from icepool import Deck, Die, Pool


def d(sides):
    return Die(range(1, sides + 1))


def pushed():
    die = d(6).reroll(range(1, 6), depth=1)
    successes = 15 @ (die == 6)
    return successes - successes


QUESTIONS = {
    "100d6": lambda: 100 @ d(6),
    "1000d6": lambda: 1000 @ d(6),
    "20d10kh5": lambda: d(10).highest(20, 5),
    "100d20kh10": lambda: d(20).highest(100, 10),
    "lands-in-7-of-60": lambda: Deck({0: 36, 1: 24}).deal(7).sum(),
    "matching-10d10": lambda: d(10).pool(10).largest_count(),
    "matching-30d10": lambda: d(10).pool(30).largest_count(),
    "mixed-keep-3": lambda: Pool({d(sides): 3 for sides in (4, 6, 8, 10, 12)}).highest(3).sum(),
    "of-a-kind-in-7-of-52": lambda: Deck(range(1, 14), times=4).deal(7).largest_count(),
    "pairs-12-against-10": lambda: d(6).pool(12).sort_pair(">", d(6).pool(10)).size(),
    "pairs-6-against-5": lambda: d(6).pool(6).sort_pair(">", d(6).pool(5)).size(),
    "pushed-15-against-15": pushed,
    "straight-20d10": lambda: d(10).pool(20).largest_straight(),
    "straight-8d6": lambda: d(6).pool(8).largest_straight(),
    "third-best-of-six": lambda: d(6).highest(4, 3).pool(6)[-3],
}


def forget():
    """icepool keeps earlier results, and a question that is looked up has not been worked out."""
    for module in [module for name, module in sys.modules.items() if name.startswith("icepool")]:
        for held in list(vars(module).values()):
            for each in [held, *(vars(held).values() if isinstance(held, type) else [])]:
                each = getattr(each, "__func__", each)
                if hasattr(each, "cache_clear"):
                    each.cache_clear()
            if isinstance(held, icepool.MultisetEvaluator):
                getattr(held, "_cache", {}).clear()
    gc.collect()


def answer(name):
    die = QUESTIONS[name]()
    total = die.denominator()
    chances = ((int(value), Fraction(weight, total)) for value, weight in die.items() if weight)
    return {value: f"{chance.numerator}/{chance.denominator}" for value, chance in chances}


# icepool adds up dice by recursion, one level for each.
sys.setrecursionlimit(20_000)
name, seconds = sys.argv[1], float(sys.argv[2])
times, until = [], time.perf_counter() + seconds
while not times or time.perf_counter() < until:
    forget()
    started = time.perf_counter()
    outcomes = answer(name)
    times.append(1000 * (time.perf_counter() - started))
print(json.dumps({"milliseconds": statistics.median(times), "outcomes": outcomes}))
