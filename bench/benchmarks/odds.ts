import { compileDice } from "../../compiler/index";
import { exactOdds } from "../../runtime/index";
import { figure, type Options, ratio } from "../benchmark";
import { warmMilliseconds } from "../timing";

export const title = "Exact odds, from the text to reduced fractions, warm";

/** What Python's icepool took on a two-core build machine, in milliseconds: stated here, and not measured in this run. */
const ICEPOOL = { "100d6": 141, "1000d6": 14_800, "20d10kh5": 6, "100d20kh10": 136 };

export function* rows({ seconds }: Options): Generator<string[]> {
  yield ["dice", "ms", "icepool's ms (stated)", "faster by"];
  for (const [dice, theirs] of Object.entries(ICEPOOL)) {
    const ours = warmMilliseconds(seconds, () => {
      const { bundle } = compileDice(dice);
      if (!bundle) throw new Error(`${dice} doesn't compile.`);
      return exactOdds(bundle, 0);
    });
    yield [dice, figure(ours), figure(theirs), ratio(theirs / ours)];
  }
}
