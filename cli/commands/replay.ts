import { comparableRecord, openPlaytest, type PlaytestFile, readPlaytest, settingsIn } from "../../compiler/index";
import { lastSelection, layeredOn, noteText, Playtest, type Replay } from "../../runtime/index";
import { counted } from "../../runtime/values/words";
import { groupedBy } from "../../scene/index";
import { readText } from "../files";
import { showLog } from "../play/display";
import { type Session, WrongCall } from "../session";

/** Exit 1 if the game no longer plays to where it stood. */
export function replayCommand(session: Session, path: string, flags: { readonly rules?: string }): number {
  const { terminal } = session;
  if (flags.rules === undefined && session.changesRules)
    throw new WrongCall("--scenario, --house, --without and --set need --rules FILE.");
  const file = readPlaytest(readText(path, terminal.host.folder));
  const { playtest, stopped, changed, changedMoves } =
    flags.rules === undefined ? openPlaytest(file) : whatIf(session, file, flags.rules);
  const { log, waiting, title } = playtest.view({ referee: true });
  const winners = waiting.kind === "over" ? waiting.winners : null;
  if (session.flags.json) {
    terminal.json({
      title,
      moves: playtest.moves,
      over: winners !== null,
      winners: winners ?? [],
      ...(waiting.kind === "over" && waiting.lost && { lost: true }),
      stopped,
      changed,
      changedMoves,
      notes: playtest.notes,
    });
    return stopped ? 1 : 0;
  }
  terminal.say(title, "bold");
  const lines = groupedBy(log, ({ move }) => move);
  const notes = groupedBy(playtest.notes, ({ move }) => Math.min(move, playtest.moves));
  const differing = new Set(changedMoves);
  for (let move = 0; move <= playtest.moves; move++) {
    if (differing.has(move)) terminal.say("This comes out differently:", "yellow");
    showLog(terminal, lines.get(move) ?? [], false);
    for (const note of notes.get(move) ?? []) terminal.say(`Note: ${noteText(note)}`, "cyan");
  }
  terminal.print("");
  for (const sentence of [changed, stopped]) if (sentence) terminal.say(sentence, "yellow");
  if (!changed && !stopped) terminal.say(`${counted(playtest.moves, "move")}, as recorded.`);
  return stopped ? 1 : 0;
}

function whatIf(session: Session, saved: PlaytestFile, file: string): Replay {
  const record = comparableRecord(saved);
  const bundle = session.load(file, { settings: { ...settingsIn(saved.rules.at(-1) ?? []), ...session.flags.set } });
  const selection = session.selectionIn(file, layeredOn(lastSelection(record), session.selection));
  session.warnOfOverridden(bundle, selection);
  return Playtest.replay(bundle, record, selection);
}
