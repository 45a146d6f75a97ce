import { INTERRUPTED, type Session } from "../session";
import { csvOf } from "./csv";
import { jsonOf } from "./json";
import type { FinishedStudy, StudyFlags } from "./plan";
import { showOutcome } from "./prose";
import { shardRecord } from "./shards";

/** Gives the exit code. */
export function report(session: Session, outcome: FinishedStudy, shard?: StudyFlags["shard"]): number {
  const { terminal, flags } = session;
  if (shard) terminal.json({ ...jsonOf(outcome), shard: shardRecord(outcome, shard) });
  else if (flags.json) terminal.json(jsonOf(outcome));
  else if (flags.csv) terminal.host.out(csvOf(outcome));
  else showOutcome(session, outcome);
  if (outcome.stopped) return INTERRUPTED;
  return outcome.results.totals.some(({ errors }) => errors > 0) ? 1 : 0;
}
