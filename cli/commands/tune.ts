import {
  attainmentInWords,
  attainmentsOf,
  type Batch,
  type Candidate,
  doubtsAboutBots,
  goalsFrom,
  tune,
  tunedHouseRule,
} from "../../runtime/index";
import { itemAt } from "../../runtime/problem";
import { counted } from "../../runtime/values/words";
import { asFlags, dialIn } from "../options";
import { Interrupted, type Session, WrongCall } from "../session";
import { showFailures } from "../studies/findings";
import { jsonOf } from "../studies/json";
import { type FinishedStudy, prepare, type Request, type StudyFlags } from "../studies/plan";
import { outcomeOf } from "../studies/run";

interface TuneFlags extends Omit<StudyFlags, "first"> {
  readonly games: number;
  readonly goal: readonly string[];
}

export async function tuneCommand(session: Session, file: string, flags: TuneFlags): Promise<number> {
  const { terminal } = session;
  const given = session.flags.set ?? {};
  const dials = Object.entries(given).flatMap(([name, text]) => dialIn(name, text) ?? []);
  if (dials.length === 0) throw new WrongCall("say what to tune, as in --set goal=20..100.");
  const goals = asFlags(() => goalsFrom(flags.goal.length > 0 ? flags.goal.join() : "even"));
  const requestFor = (values: Candidate): Request => ({
    file,
    selection: session.selection,
    settings: { ...given, ...values },
  });
  async function play(
    command: "sweep" | "simulate",
    candidates: readonly Candidate[],
    { first, games }: Batch,
  ): Promise<FinishedStudy> {
    const outcome = await outcomeOf(session, command, candidates.map(requestFor), {
      ...flags,
      first: first + 1,
      games,
    });
    if (outcome.stopped) throw new Interrupted("Stopped before any values were confirmed.");
    return outcome;
  }

  const { best, tried, fresh } = await tune(dials, goals, flags.games, async (candidates, batch) => {
    return (await play("sweep", candidates, batch)).results.totals;
  });
  const outcome = await play("simulate", [best], fresh);
  const totals = itemAt(outcome.results.totals, 0);
  const found = attainmentsOf(goals, totals);
  const met = found.every((each) => each.met);
  const houseRule = tunedHouseRule(prepare(session, requestFor(best), { ...flags, first: 1 }).setup, best, goals);
  if (session.flags.json) {
    const set = Object.fromEntries(Object.entries(best).map(([name, value]) => [name, Number(value)]));
    const reports = found.map(({ goal, value, low, high, met }) => ({ goal, value, low, high, met }));
    terminal.json({ set, met, goals: reports, houseRule, tried, confirmed: jsonOf(outcome) });
  } else {
    const values = Object.entries(best).map(([name, value]) => `${name}=${value}`);
    for (const sentence of doubtsAboutBots([totals])) terminal.say(sentence, "yellow");
    terminal.say(`${met ? "Found" : "Nothing tried meets every goal. The nearest is"} ${values.join(", ")}.`, "bold");
    terminal.say(`It was the best of ${tried}. In ${counted(totals.games, "fresh game")}:`);
    for (const each of found) terminal.say(`  ${attainmentInWords(each)}`);
    terminal.print("");
    terminal.say(houseRule.trimEnd());
    showFailures(session, outcome);
  }
  return totals.errors > 0 ? 1 : 0;
}
