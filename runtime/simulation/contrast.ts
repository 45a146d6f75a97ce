/** What the two sides of a comparison differ in, and whether that came into play in a pair of games. */
import type { Declared } from "../bundle/bundle";
import type { Expression } from "../bundle/code";
import { objectsIn } from "../bundle/walk";
import { overriddenSets } from "../link/overridden";
import type { Weave } from "../link/weave";
import type { Machine } from "../machine/machine";
import { itemAt } from "../problem";
import { equal } from "../values/value";
import type { Watched } from "./coverage";
import type { Simulator } from "./simulator";
import type { ChangeFacts } from "./totals";

/** The expressions by which a first value can change the game, even if no rule reads it. */
const ACTING = ["spawn", "call", "draw", "choice", "layOut"];

export class Contrast {
  readonly facts: ChangeFacts;
  /** The actions, changes and endings that only one side has. */
  private readonly watched: readonly Watched[];
  /** Whether the sides also differ in something that leaves no mark when it runs, such as a setting or a map. */
  private readonly hasUnmarked: boolean;
  private readonly isLaidOutAlike: boolean;

  constructor(
    private readonly base: Simulator,
    private readonly variant: Simulator,
  ) {
    const [before, after] = [base.runner.machine, variant.runner.machine];
    const [old, next] = [before.program.weave, after.program.weave];
    const [added, removed] = [onlyIn(variant, base), onlyIn(base, variant)];
    const texts = ({ bundle }: Weave): string[] => bundle.sources.map(({ text }) => text);
    this.watched = [...added, ...removed];
    this.hasUnmarked =
      this.watched.length === 0 ||
      !equal(texts(old), texts(next)) ||
      [...unmarkedIn(next, old), ...unmarkedIn(old, next)].length > 0;
    this.isLaidOutAlike = equal(shapeOf(before), shapeOf(after));
    const isOnBefore = (house: string): boolean =>
      old.layers.groups.some((group) => old.bundle.groups[group]?.name === house);
    this.facts = {
      newActions: added.flatMap(({ action }) => action ?? []),
      overridden: [
        ...new Set(
          overriddenSets(next.bundle, variant.setup.selection).flatMap(({ house, setting }) =>
            isOnBefore(house) ? [] : setting,
          ),
        ),
      ],
      onlyForbids:
        !this.hasUnmarked &&
        removed.length === 0 &&
        added.length > 0 &&
        added.every(({ rule }) => rule.name.startsWith("forbid ")),
    };
  }

  /** Plays that game on both sides, and gives whether the change came into play. */
  play(game: number): boolean {
    const sinceThen = this.watched.map((each) => each.watchOneGame());
    this.base.play(game);
    this.variant.play(game);
    const haveRun = sinceThen.map((hasRun) => hasRun());
    return haveRun.includes(true) || (this.hasUnmarked && !this.endedAlike());
  }

  private endedAlike(): boolean {
    const [a, b] = [this.base, this.variant];
    const [before, after] = [a.runner.machine, b.runner.machine];
    const endOf = ({ last, runner }: Simulator): number[] => [
      ...[Number(last.finished), last.winners, runner.length, runner.questions],
      ...(last.finished ? last.figures : []),
      ...runner.chance.state,
    ];
    if (!equal(endOf(a), endOf(b))) return false;
    if (!this.isLaidOutAlike) return true;
    if (before.wordCount !== after.wordCount || before.valueCount !== after.valueCount) return false;
    for (let address = 0; address < before.wordCount; address++)
      if (before.words[address] !== after.words[address]) return false;
    return equal(before.values.slice(0, before.valueCount), after.values.slice(0, after.valueCount));
  }
}

function shapeOf({ layout }: Machine): number[] {
  return [layout.words, layout.values, ...layout.kinds.flatMap(({ words, values }) => [words, values])];
}

/**
 * Rules are matched by name, since the sides may come from two files. A plain rule only runs when one of these calls
 * it.
 */
function onlyIn(side: Simulator, other: Simulator): Watched[] {
  const others = other.coverage.watched.map(({ key }) => key);
  return side.coverage.watched.filter(({ key, isCalled }) => {
    const twin = others.indexOf(key);
    if (twin >= 0) others.splice(twin, 1);
    return twin < 0 && !isCalled;
  });
}

/** The declarations that are in play on this side, in a group that is not on the other. */
function ownIn<T extends Declared>(side: Weave, other: Weave, declarations: readonly T[]): T[] {
  const shared = new Set(other.layers.groups.map((group) => itemAt(other.bundle.groups, group).name));
  return side.layers
    .active(declarations)
    .filter(({ group }) => group !== null && !shared.has(itemAt(side.bundle.groups, group).name));
}

function unmarkedIn(side: Weave, other: Weave): Declared[] {
  const { players, boards, maps, legends, flows, setups, playForScore, ...bundle } = side.bundle;
  const acts = (first: Expression | undefined): boolean =>
    objectsIn(first ?? {}).some((part) => "kind" in part && ACTING.includes(`${part.kind}`));
  return ownIn<Declared>(side, other, [
    ...[players, boards, maps, legends, flows, setups, playForScore].flat(),
    ...bundle.tables.flatMap(({ rows }) => rows),
    ...bundle.scores.map((index) => itemAt(bundle.rules, index)),
    ...bundle.changes.filter((change) => "value" in change),
    ...bundle.states.filter(({ value }) => acts(value)),
    ...bundle.fields.filter(({ initial }) => acts(initial?.value)),
  ]);
}
