import { hasScores } from "../link/advice";
import { EVERYONE, HEADER } from "../link/layout";
import type { LogEntry } from "../machine/entry";
import type { Machine } from "../machine/machine";
import { Menu } from "../machine/menu";
import { itemAt } from "../problem";
import { labelOf } from "../values/words";
import { areaViews, boardView, linkViews, pieceViews } from "./board-views";
import { spreadViews } from "./card-views";
import { layered, lookView, REFEREE } from "./looks";
import type { Sight } from "./sight";
import type { LogLine, View } from "./view";
import { waitingFor } from "./waiting";

/** The view of the position that the machine holds. */
export function viewOf(sight: Sight, log: readonly LogEntry[]): View {
  const { machine } = sight;
  const [waiting, readers] = machine.knowledge.watching(() => waitingFor(sight));
  const asksInPrivate = waiting.kind !== "other" && (machine.together.isRunning || isPrivate(machine, readers));
  const table = machine.together.asSeenBy(sight.bit, () => tableOf(sight));
  const lines = log.flatMap((entry) => readable(entry, sight.bit));
  const together = machine.together.isRunning && { together: true as const };
  return { ...table, waiting, asksInPrivate, ...together, log: lines, faultInLooks: sight.looks.fault };
}

function tableOf(sight: Sight): Omit<View, "waiting" | "asksInPrivate" | "log" | "faultInLooks"> {
  const { machine, looks } = sight;
  const { names, pieces, layout, program } = machine;
  const { bundle, layers } = program.weave;
  return {
    title: bundle.title,
    phases: machine.tracer.headings.flatMap((heading) =>
      heading.phase && mayRead(heading, sight.bit) ? [heading.phase] : [],
    ),
    hasSecrets: [...layers.active(bundle.fields), ...layers.active(bundle.states)].some(({ secret }) => secret),
    state: layers
      .order(bundle.states)
      .slice(0, machine.word(HEADER.statesReady))
      .flatMap((index) => sight.variable(index, null)),
    players: pieces.players.map((player, seat) => ({
      name: names.playerName(player),
      label: labelOf(names.playerName(player)),
      look: looks.view(layered(looks.ofPiece(player), looks.of("player", itemAt(layout.players, seat), [player]))),
      fields: sight.fields(player),
      ...(hasScores(program.weave) && { score: scoreOf(sight, player) }),
    })),
    spreads: spreadViews(sight),
    pieces: pieceViews(sight),
    boards: machine.boards.all.map((grid) => boardView(sight, grid)),
    links: linkViews(sight),
    areas: areaViews(sight),
    dice: layers
      .order(bundle.dice)
      .map((index) => ({ name: itemAt(bundle.dice, index).name, look: lookView(looks.of("die", index, [])) })),
  };
}

function scoreOf({ looks }: Sight, player: number): number | null {
  const score = looks.ask("score", [player]);
  return typeof score === "number" ? score : null;
}

export function mayRead({ audience }: Pick<LogEntry, "audience">, bit: number): boolean {
  return bit === REFEREE || (audience & bit) !== 0;
}

export function readable(entry: LogEntry, bit: number): LogLine[] {
  if (entry.isRepeat && bit === REFEREE) return [];
  if (mayRead(entry, bit)) return [entry.line];
  const { otherwise } = entry;
  const { figures: _, dice: __, ...line } = entry.line;
  return otherwise && mayRead(otherwise, bit) ? [{ ...line, text: otherwise.text, at: otherwise.at }] : [];
}

/** Whether the question at hand must be put to its player alone. `readers` see all that it took to offer it. */
function isPrivate(machine: Machine, readers: number): boolean {
  const { question, program, knowledge } = machine;
  if (!question || !("player" in question)) return false;
  if (question.kind !== "action") return question.isPrivate;
  const known = (question.audiences ?? []).reduce((a, b) => a & b, readers);
  const picks = new Menu(machine, question).actions.flatMap((action) => program.picks[action] ?? []);
  return (
    knowledge.whole(known) !== EVERYONE || picks.some(({ secrets, isPublished }) => secrets.length > 0 && !isPublished)
  );
}
