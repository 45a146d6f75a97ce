/** Whether a `match` has an arm for everything that its subject can be. */
import { PLAYER_KIND } from "../../../runtime/bundle/bundle";
import type { Expression, Pattern, Span } from "../../../runtime/bundle/code";
import { listed } from "../../messages/wording";
import type { Context } from "../names/context";
import type { RowSymbol } from "../names/symbols";
import { canBeOnTogether, isVisible } from "../names/visibility";
import { present } from "../types/types";
import { constantNumber } from "./constants";
import { outcomesOf } from "./outcomes";
import { type Stretch, Stretches } from "./stretches";
import { isDamaged } from "./walk";

interface Arm {
  readonly patterns: readonly Pattern[] | null;
  readonly at: Span;
}

/** Every constant has a number, so that each pattern is a stretch of numbers. This is that of `none`. */
const NONE_KEY = Number.NEGATIVE_INFINITY;

export function checkCoverage(context: Context, subject: Expression, arms: readonly Arm[], whole: Span): void {
  const { program } = context;
  const heading = { ...whole, end: subject.at.end };
  const patterns = arms.flatMap((arm) => arm.patterns ?? []);
  const ends = patterns.flatMap((pattern) =>
    pattern.kind === "value" ? [pattern.value] : [pattern.low, pattern.high],
  );
  if ([subject, ...ends].some(isDamaged)) return;
  const taken = takenBy(context, arms);
  if (arms.some((arm) => arm.patterns === null) || program.hasSyntaxErrorIn(whole)) return;

  const isOpen = (key: number): boolean => !taken.covers([key, key]);
  const missing = missingValues(context, subject, isOpen, heading);
  if (!missing) {
    const hint =
      present(subject.type).kind === "int"
        ? "End it with `_ => …`. Only a fixed pool that is rolled right here, as in `match roll(2d6)`, can do without."
        : "End it with `_ => …`.";
    program.report.error(heading, "This `match` needs an arm for all other values.", hint);
    return;
  }
  if (subject.type.kind === "optional" && isOpen(NONE_KEY)) missing.push("none");
  if (missing.length === 0) return;
  const values = listed(
    missing.map((value) => `\`${value}\``),
    "or",
  );
  const message = `This \`match\` has no arm for ${values}.`;
  program.report.error(heading, message, `Add \`${missing[0]} => …\`, or end with \`_ => …\` for all others.`);
}

/** Gives null if the values can't be listed. */
function missingValues(
  context: Context,
  subject: Expression,
  isOpen: (key: number) => boolean,
  at: Span,
): string[] | null {
  const { program, view } = context;
  const type = present(subject.type);
  if (type.kind === "bool") return ["false", "true"].filter((_, key) => isOpen(key));
  if (type.kind === "piece" && type.of === PLAYER_KIND) {
    return program.players.filter((player) => isVisible(player, view) && isOpen(player.index)).map(({ name }) => name);
  }
  if (type.kind === "row") {
    const rows = program.tables[type.table]?.rows.entries.filter((row) => isOpen(row.index)) ?? [];
    for (const row of rows) noteGap(context, row, at);
    return rows.filter((row) => isVisible(row, view) && !program.isDoubtful(row.name)).map(({ name }) => name);
  }
  const outcomes = type.kind === "int" ? outcomesOf(program, subject) : null;
  return outcomes && asRanges(outcomes.filter(isOpen));
}

function noteGap({ program, view, group, site }: Context, row: RowSymbol, at: Span): void {
  if (isVisible(row, view) || site.kind === "example" || !canBeOnTogether(row.group, group)) return;
  program.gaps.push({ row, at, owner: site.owner ?? null });
}

function asRanges(numbers: readonly number[]): string[] {
  const ranges = new Stretches();
  for (const number of numbers.toSorted((a, b) => a - b)) ranges.add([number, number]);
  return ranges.written;
}

function keyOf(value: Expression): number | null {
  if (value.kind === "row") return value.row;
  if (value.kind === "player") return value.player;
  if (value.kind === "constant" && value.value === null) return NONE_KEY;
  return value.kind === "constant" && typeof value.value === "boolean" ? Number(value.value) : constantNumber(value);
}

function stretchOf(pattern: Pattern): Stretch | null {
  const low = keyOf(pattern.kind === "value" ? pattern.value : pattern.low);
  const high = pattern.kind === "value" ? low : keyOf(pattern.high);
  return low === null || high === null ? null : [low, high];
}

/** The constants that have an arm. It warns of an arm that adds none. */
function takenBy({ program }: Context, arms: readonly Arm[]): Stretches {
  const taken = new Stretches();
  let allTaken = false;
  for (const { patterns, at } of arms) {
    const stretches = patterns?.map(stretchOf);
    if (allTaken || stretches?.every((stretch) => stretch !== null && taken.covers(stretch))) {
      program.report.warn(
        at,
        "This arm is never reached: an arm above it matches first.",
        "Take it out, or move it up.",
      );
    }
    allTaken ||= patterns === null;
    for (const stretch of stretches ?? []) if (stretch) taken.add(stretch);
  }
  return taken;
}
