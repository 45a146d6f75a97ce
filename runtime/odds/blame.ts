/** Says where the positions of a question that is too large multiply, and what to write instead. */
import type { Span } from "../bundle/code";
import type { Machine } from "../machine/machine";
import { itemAt } from "../problem";
import type { Branches, RollQuestion } from "./branches";
import { TooLargeError } from "./meter";
import { EACH_DIE } from "./readings";
import type { StageQuestion } from "./steps";

type Asked = StageQuestion["question"];

export function placeOf({ program }: Machine, question: Asked): Span {
  return question.kind === "action" ? itemAt(program.weave.bundle.rules, question.turn).at : question.site.at;
}

const KEEP_LESS =
  "Keep less from one roll to the next: add to a total or a count as you go, and cap what need not grow.";
const COUNT_CARDS =
  "Draw them in one `repeat`, and ask only `count`, `sum`, `any` or `all` of them. To take one by its place, sort them first.";

export class Blame {
  /** The question whose answers are being worked out, which is itself too large if the budget ends there. */
  listing: Asked | null = null;
  /** The rolls that were read bit by bit, and were too large even so. */
  readonly outgrown = new Set<Span>();
  private readonly made = new Map<Span, { question: Asked; positions: number }>();

  constructor(
    private readonly machine: Machine,
    private readonly branches: Branches,
  ) {}

  note(question: Asked, positions: number): void {
    const at = placeOf(this.machine, question);
    this.made.set(at, { question, positions: positions + (this.made.get(at)?.positions ?? 0) });
  }

  tooLarge(asked: Span): TooLargeError {
    const [busiest] = [...this.made.values()].sort((a, b) => b.positions - a.positions);
    const question = this.listing ?? busiest?.question;
    if (!question) return new TooLargeError(asked, "", "Ask about fewer steps.");
    return new TooLargeError(placeOf(this.machine, question), ...this.adviceOn(question));
  }

  private adviceOn(question: Asked): readonly [cause: string, advice: string] {
    switch (question.kind) {
      case "roll":
        return this.adviceOnRoll(question);
      case "action":
        return [
          "The positions multiply in this turn, where every action is tried.",
          "Ask about one rule, and not about whole turns.",
        ];
      case "lot":
        return ["The positions multiply at this draw.", COUNT_CARDS];
      case "hands":
      case "unopened":
      case "reading":
        return [
          "There are too many ways for these to fall together.",
          `Take fewer, or read less of each. ${COUNT_CARDS}`,
        ];
      case "solved":
        return ["The positions multiply with the results of this rule.", KEEP_LESS];
      default:
        return ["The positions multiply at this choice.", "Say what a player would do, with `usually:`."];
    }
  }

  private adviceOnRoll(question: RollQuestion): readonly [string, string] {
    const { pool } = question;
    const readings = this.branches.readingsOf(question);
    const tooMany = [`${pool.key} can fall in too many ways.`, "Use fewer dice, or fewer sides."] as const;
    if (this.outgrown.has(question.site.at)) return tooMany;
    if (pool.size > 1 && readings.includes(EACH_DIE)) {
      return [
        `The rules tell the dice of this ${pool.key} apart, so every way that they can fall is followed.`,
        "In place of `.dice`, read `.count(…)`, `.nth_highest(…)` or `.largest_set`, and reroll by a test of `.value`.",
      ];
    }
    if (pool.size > 1 && (readings.length > 2 || readings.some(({ gauge }) => gauge.of === "faces"))) {
      return [
        `So much is read of this ${pool.key} that every set of faces is followed.`,
        "Read it in one way: by `.count` of each face in turn, or by `.nth_highest` from the top down.",
      ];
    }
    if (question === this.listing) return tooMany;
    return ["The positions multiply at this roll.", KEEP_LESS];
  }
}
