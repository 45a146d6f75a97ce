import type { Session } from "../session";
import { csvOf } from "./csv";
import { jsonOf } from "./json";
import type { Outcome, StudyFlags } from "./plan";
import { showOutcome } from "./prose";
import { shardRecord } from "./shards";

/** What a shell gives for a command that Ctrl-C ended. */
const INTERRUPTED = 130;

/** Gives the exit code. */
export function report(session: Session, outcome: Outcome, shard?: StudyFlags["shard"]): number {
  const { terminal, flags } = session;
  if (shard) terminal.json({ ...jsonOf(outcome), shard: shardRecord(outcome, shard) });
  else if (flags.json) terminal.json(jsonOf(outcome));
  else if (flags.csv) terminal.host.out(csvOf(outcome));
  else showOutcome(session, outcome);
  if (outcome.stopped) return INTERRUPTED;
  return outcome.results.totals.some(({ errors }) => errors > 0) ? 1 : 0;
}
