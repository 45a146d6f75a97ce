/**
 * An example runs on one set of rules, but a game may have been played on several. This retells such a game on the
 * present ones, with corrections that bring it to the position which the table really had before its last actions.
 */
import { fault, itemAt } from "../problem";
import type { Moment } from "./move-runner";
import type { PlaytestRecord, RecordedStep } from "./record";
import { type Assignment, Referee } from "./referee";
import { replay } from "./replay";

const REPLAY_HINT = "Or choose What if, keep that replay, and save the example from there.";

/** `moments` are those of the `record`. Throws if the last actions don't come to the same end on the present rules. */
export function onPresentRules(moments: readonly Moment[], record: PlaytestRecord, lastActions: number): Moment[] {
  const now = itemAt(moments, moments.length - 1);
  const { bundle, selection } = now.runner;
  function retold(steps: RecordedStep[]): Moment[] {
    const playOptions = { seed: record.seed, game: record.game, ownDice: false, replaying: true };
    const { timeline, stopped } = replay([bundle], { ...record, steps }, playOptions, selection);
    if (stopped) throw fault(`This game can't be played from its start on the present rules. ${stopped}`);
    return timeline.moments();
  }

  const starts = [...moments.keys()].filter((index) => itemAt(moments, index).cause !== null);
  const actions = [...record.steps.keys()].filter((step) => step > 0 && !itemAt(record.steps, step).rules);
  const first = actions[Math.max(0, actions.length - lastActions)];
  if (first === undefined) throw fault("Take an action first.");
  const earlier = record.steps.slice(0, first);
  const corrections = differences(retold(earlier), itemAt(moments, itemAt(starts, first) - 1)).map(
    (correction): RecordedStep => ({ action: null, correction, events: [] }),
  );
  const whole = retold([...earlier, ...corrections, ...record.steps.slice(first)]);
  if (differences(whole, now).length === 0 && piecesIn(itemAt(whole, whole.length - 1)) === piecesIn(now)) return whole;
  throw fault(
    "On the present rules, this game doesn't come to what is on the table.",
    undefined,
    `Undo the actions to check, and play them again. ${REPLAY_HINT}`,
  );
}

function assignmentsIn(moment: Moment): Assignment[] {
  return new Referee(moment.runner.restore(moment)).assignments();
}

function piecesIn(moment: Moment): string {
  return JSON.stringify([...new Set(assignmentsIn(moment).map(({ piece }) => piece))].sort());
}

/** What must be set at the end of the retold game for it to stand as the real one did. */
function differences(retold: readonly Moment[], real: Moment): Assignment[] {
  const placeOf = ({ piece, field }: Assignment): string => JSON.stringify([piece, field]);
  const held = new Map(assignmentsIn(itemAt(retold, retold.length - 1)).map((each) => [placeOf(each), each.value]));
  return assignmentsIn(real).filter(
    (each) => held.has(placeOf(each)) && JSON.stringify(held.get(placeOf(each))) !== JSON.stringify(each.value),
  );
}
