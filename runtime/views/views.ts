import { hasScores } from "../link/advice";
import { HEADER } from "../link/layout";
import type { Machine } from "../machine/machine";
import type { Entry } from "../machine/seals";
import { itemAt } from "../problem";
import { labelOf } from "../values/words";
import { areaViews, boardView, linkViews, pieceViews } from "./board-views";
import { hasSecrets, isPrivate } from "./discretion";
import { lookView, REFEREE } from "./looks";
import type { Sight } from "./sight";
import type { LogLine, View } from "./view";
import { waitingFor } from "./waiting";

/** Of the position that the machine holds. */
export function viewOf(sight: Sight, log: readonly Entry[]): View {
  const { machine, looks } = sight;
  const { names, pieces, layout, program } = machine;
  const { bundle, layers } = program.weave;
  const since = machine.tracer.now();
  const waiting = waitingFor(sight);
  const asksInPrivate = waiting.kind !== "other" && isPrivate(machine, since);
  return {
    title: bundle.title,
    phases: phasesOf(machine),
    hasSecrets: hasSecrets(program),
    state: layers
      .order(bundle.states)
      .slice(0, machine.word(HEADER.statesReady))
      .flatMap((index) => sight.variable(index, null)),
    players: pieces.players.map((player, seat) => ({
      name: names.playerName(player),
      label: labelOf(names.playerName(player)),
      look: {
        ...lookView(looks.ofPiece(player)),
        ...lookView(looks.of("player", itemAt(layout.players, seat), [player])),
      },
      fields: sight.fields(player),
      ...(hasScores(program.weave) && { score: scoreOf(sight, player) }),
    })),
    pieces: pieceViews(sight),
    boards: machine.boards.all.map((grid) => boardView(sight, grid)),
    links: linkViews(sight),
    areas: areaViews(sight),
    dice: layers
      .order(bundle.dice)
      .map((index) => ({ name: itemAt(bundle.dice, index).name, look: lookView(looks.of("die", index, [])) })),
    waiting,
    asksInPrivate,
    log: log.flatMap((entry) => readable(entry, sight.bit)),
    faultInLooks: looks.fault,
  };
}

function scoreOf({ looks }: Sight, player: number): number | null {
  const score = looks.ask("score", [player]);
  return typeof score === "number" ? score : null;
}

export function mayRead({ audience }: Entry, bit: number): boolean {
  return bit === REFEREE || (audience & bit) !== 0;
}

export function readable(entry: Entry, bit: number): LogLine[] {
  if (mayRead(entry, bit)) return [entry.line];
  const { figures: _, ...line } = entry.line;
  return entry.otherwise === null ? [] : [{ ...line, text: entry.otherwise }];
}

function phasesOf({ frames, program }: Machine): string[] {
  return frames.toReversed().flatMap(({ point }) => {
    const index = /^rule(\d+)$/.exec(itemAt(program.points, point).routine)?.[1];
    const rule = index === undefined ? undefined : program.weave.bundle.rules[Number(index)];
    return rule?.kind === "phase" ? [labelOf(rule.name)] : [];
  });
}
