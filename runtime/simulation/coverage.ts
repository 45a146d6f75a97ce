import type { Bundle, Change, Conditional, Declared } from "../bundle/bundle";
import { type Markable, markOf } from "../emit/marks";
import type { Program } from "../emit/program";
import { Reach } from "../link/reach";
import type { Weave } from "../link/weave";
import type { Autoplay } from "../machine/autoplay";
import { itemAt } from "../problem";
import type { RuleName } from "./totals";

export interface Watched {
  readonly rule: RuleName;
  /** The same declaration has the same key in another bundle. */
  readonly key: string;
  /** Its name, if it is an action. */
  readonly action: string | null;
  /** It is a rule, phase or turn, which runs only when something else calls it. */
  readonly isCalled: boolean;
  hasRun(): boolean;
  /** Gives a way to ask, once, whether it has run since. */
  watchOneGame(): () => boolean;
}

/** Which of the rules in play have run, in a `marked` program. A change has run once it has applied. */
export class Coverage {
  readonly watched: readonly Watched[];
  /** Working out the settings and tables may run rules, once, before any game. */
  private readonly atStart: Uint8Array;

  constructor(
    { weave }: Program,
    private readonly autoplay: Autoplay,
  ) {
    const { bundle, layers } = weave;
    const aside = rulesAside(weave);
    const { taken, marks } = autoplay;
    const naming = (name: string, { at, group }: Declared): Pick<Watched, "rule" | "key"> => ({
      rule: { name, at },
      key: `${bundle.groups[group ?? -1]?.name ?? ""} ${name}`,
    });
    const marked = (list: Markable, index: number, name: string): Watched => {
      const mark = markOf(bundle, list, index);
      return {
        ...naming(name, itemAt<Declared>(bundle[list], index)),
        action: null,
        isCalled: list === "rules",
        hasRun: () => marks.ran[mark] === 1,
        watchOneGame: () => {
          const earlier = itemAt(marks.ran, mark);
          marks.ran[mark] = itemAt(this.atStart, mark);
          return () => {
            const hasRun = marks.ran[mark] === 1;
            marks.ran[mark] ||= earlier;
            return hasRun;
          };
        },
      };
    };
    this.watched = [
      ...layers.order(bundle.actions).flatMap((index): Watched[] => {
        const action = itemAt(bundle.actions, index);
        const watched: Watched = {
          ...naming(`action ${action.name}`, action),
          action: action.name,
          isCalled: false,
          hasRun: () => itemAt(taken, index) > 0,
          watchOneGame() {
            const earlier = itemAt(taken, index);
            return () => itemAt(taken, index) > earlier;
          },
        };
        return action.passes ? [] : [watched];
      }),
      ...layers.order(bundle.changes).flatMap((index) => {
        const change = itemAt(bundle.changes, index);
        if (!("target" in change) || (change.target.kind === "rule" && aside.has(change.target.index))) return [];
        return marked("changes", index, headingOf(bundle, change));
      }),
      ...layers
        .order(bundle.endings)
        .map((index) => marked("endings", index, `ending ${itemAt(bundle.endings, index).name}`)),
      ...layers.order(bundle.rules).flatMap((index) => {
        const { kind, name } = itemAt(bundle.rules, index);
        return aside.has(index) ? [] : marked("rules", index, `${kind} ${name}`);
      }),
    ];
    this.atStart = autoplay.marks.ran.slice();
  }

  /** What has not run since the last call: actions first, then changes, endings and the rest. */
  takeNeverRan(): RuleName[] {
    const idle = this.watched.flatMap(({ rule, hasRun }) => (hasRun() ? [] : rule));
    this.autoplay.marks.ran.set(this.atStart);
    return idle;
  }
}

/**
 * The rules that play can't reach, and that serve something else: examples, odds, looks, bots, a house rule that is
 * off.
 */
function rulesAside(weave: Weave): Set<number> {
  const aside = new Set([...weave.bundle.advice, ...weave.bundle.guesses]);
  const parts: unknown[] = [weave.bundle];
  for (const part of parts) {
    if (typeof part !== "object" || part === null) continue;
    if ("kind" in part && part.kind === "call" && "rule" in part) aside.add(Number(part.rule));
    for (const inner of Object.values(part)) if (typeof inner === "object") parts.push(inner);
  }
  for (const rule of Reach.ofPlay(weave).rules) aside.delete(rule);
  return aside;
}

function headingOf(bundle: Bundle, { kind, target }: Change & Conditional): string {
  const verb = kind === "instead" ? "instead of" : kind === "amendLast" ? "amend last" : kind;
  return `${verb} ${(target.kind === "rule" ? itemAt(bundle.rules, target.index) : itemAt(bundle.actions, target.index)).name}`;
}
