import type { Bundle, Change, Conditional, Declared } from "../bundle/bundle";
import { type Markable, markOf } from "../emit/marks";
import type { Program } from "../emit/program";
import { Reach } from "../link/reach";
import type { Weave } from "../link/weave";
import type { Autoplay } from "../machine/autoplay";
import { itemAt } from "../problem";
import type { RuleName } from "./totals";

interface Watched {
  readonly rule: RuleName;
  hasRun(): boolean;
}

/** Which of the rules in play have run, in a `marked` program. A change has run once it has applied. */
export class Coverage {
  private readonly watched: readonly Watched[];
  /** Working out the settings and tables may run rules, once, before any game. */
  private readonly atStart: Uint8Array;

  constructor(
    { weave }: Program,
    private readonly autoplay: Autoplay,
  ) {
    const { bundle, layers } = weave;
    const aside = rulesAside(weave);
    const marked = (list: Markable, index: number, name: string): Watched => ({
      rule: { name, at: itemAt<Declared>(bundle[list], index).at },
      hasRun: (): boolean => autoplay.marks.ran[markOf(bundle, list, index)] === 1,
    });
    this.watched = [
      ...layers.order(bundle.actions).flatMap((index) => {
        const { name, at, passes } = itemAt(bundle.actions, index);
        return passes ? [] : { rule: { name: `action ${name}`, at }, hasRun: () => itemAt(autoplay.taken, index) > 0 };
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

/** Those that play can't reach, and that serve something else: examples, odds, looks, bots, a house rule that is off. */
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
