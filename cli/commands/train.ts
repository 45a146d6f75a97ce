import { describeSelection, furtherTraining, standInsOf } from "../../runtime/index";
import { itemAt } from "../../runtime/problem";
import { grouped } from "../../runtime/values/words";
import type { Session } from "../session";
import { BotsFile, follow, lineUpsFor, type TrainingFlags } from "../studies/training";

interface TrainFlags extends TrainingFlags {
  readonly seed: number;
  readonly afresh?: boolean;
}

export async function trainCommand(session: Session, rules: string, flags: TrainFlags): Promise<number> {
  const { terminal } = session;
  const setup = { bundle: session.load(rules), selection: session.selectionIn(rules) };
  describeSelection(setup.bundle, setup.selection);
  session.warnOfOverridden(setup.bundle, setup.selection);
  const file = new BotsFile(session, rules);
  const kept = file.read();
  const curriculum = furtherTraining([setup], flags.afresh ? [] : kept, flags.effort ?? 1, flags.seed);
  const started = performance.now();
  const trainings = await follow(session, [setup], curriculum, flags);
  const seconds = (performance.now() - started) / 1000;
  await file.add(trainings);

  const { winners } = itemAt(lineUpsFor([setup], trainings), 0);
  const continued = curriculum.start !== null;
  if (session.flags.json) {
    terminal.json({ file: file.path, continued, tournament: winners, seconds });
    return 0;
  }
  terminal.say(
    `Trained ${continued ? "further" : "from nothing"} in ${seconds.toFixed(0)} s, and kept in ${file.path}.`,
  );
  terminal.heading("Mean results, with `greedy` in the other seats");
  const rows = Object.entries(winners).map(([player, { bot, trained, greedy, games }]) =>
    trained === null
      ? [player, "", "", "", "has nothing to decide"]
      : [player, trained.toFixed(2), greedy?.toFixed(2) ?? "", grouped(games), bot],
  );
  terminal.table([["", "trained", "greedy", "games", "who plays"], ...rows], "lrrr");
  terminal.say("  A win counts 1 and a tie 0.5. Where the rules play for score, it is the score.", "dim");
  for (const sentence of standInsOf(winners)) terminal.say(sentence);
  return 0;
}
