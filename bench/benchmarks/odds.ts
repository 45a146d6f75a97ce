import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { PACKAGE } from "../../cli/paths/package";
import { type Compilation, compile, compileDice, echoOf } from "../../compiler/index";
import { exactOdds, type Odds } from "../../runtime/index";
import { figure, type Options, ratio } from "../benchmark";
import { milliseconds, warmMilliseconds } from "../timing";

export const title = "Exact odds, from the question's text to reduced fractions, warm";

/** What icepool took on a two-core build machine, in milliseconds, for a run that can't import it. */
const STATED: Readonly<Record<string, number>> = {
  "100d6": 141,
  "1000d6": 14_800,
  "20d10kh5": 6,
  "100d20kh10": 136,
  "matching-10d10": 5.8,
  "matching-30d10": 38.9,
  "straight-8d6": 2.8,
  "straight-20d10": 22.1,
  "pairs-6-against-5": 20.4,
  "pairs-12-against-10": 170.5,
  "pushed-15-against-15": 1.5,
  "mixed-keep-3": 4.7,
  "third-best-of-six": 4.9,
  "lands-in-7-of-60": 1.2,
  "of-a-kind-in-7-of-52": 4.2,
};

function answered({ bundle }: Compilation): Odds {
  if (!bundle) throw new Error("A question doesn't compile.");
  return exactOdds(bundle, 0);
}

/** As the command and the studio do it: compiled, linked and solved afresh, and typed dice said back. */
function asking(question: string): () => Odds {
  if (/^\d/.test(question))
    return () => {
      const compilation = compileDice(question);
      if (compilation.bundle) echoOf(compilation.bundle, 0);
      return answered(compilation);
    };
  const text = readFileSync(join(PACKAGE, "bench/questions", `${question}.rules`), "utf8");
  return () => answered(compile("question.rules", () => text));
}

function python(...args: string[]): string | null {
  const { status, stdout } = spawnSync("python3", ["-B", ...args], { encoding: "utf8", maxBuffer: 2 ** 28 });
  return status === 0 ? stdout : null;
}

function icepoolsTime(question: string, seconds: number, { outcomes }: Odds): number {
  const script = join(PACKAGE, "bench/peers/icepool-questions.py");
  const theirs = JSON.parse(python(script, question, `${seconds}`) ?? "{}");
  if (!isDeepStrictEqual(theirs.outcomes, Object.fromEntries(outcomes.map(({ value, p }) => [value, p]))))
    throw new Error(`icepool failed on ${question}, or has another answer.`);
  return theirs.milliseconds;
}

export function* rows({ seconds }: Options): Generator<string[]> {
  const isMeasured = python("-c", "import icepool") !== null;
  yield ["question", "ms", `icepool's ms (${isMeasured ? "measured" : "stated"})`, "faster by"];
  for (const [question, stated] of Object.entries(STATED)) {
    const ask = asking(question);
    const ours = warmMilliseconds(seconds, ask);
    const theirs = isMeasured ? icepoolsTime(question, seconds, ask()) : stated;
    yield [question, figure(ours), figure(theirs), ratio(theirs / ours)];
  }
  yield ["poker-5-of-52, once", figure(milliseconds(asking("poker-5-of-52"))), "", ""];
}
