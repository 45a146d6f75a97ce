/** What people are told when they are to roll real dice: whose roll it is, and what it is for. */
import { PLAYER_KIND } from "../bundle/bundle";
import type { Span } from "../bundle/code";
import { HEADER, NO_WORD } from "../link/layout";
import type { Machine } from "../machine/machine";
import type { ChanceQuestion } from "../machine/position";
import { itemAt } from "../problem";
import { labelOf } from "../values/words";
import type { Waiting } from "./view";

/** A die with more has none listed. */
const MOST_FACES = 100;

/** Who answers for a roll: the player on turn, or else the one that the rules are dealing with, or else the first. */
export function rollerIn(machine: Machine): number {
  const onTurn = machine.word(HEADER.onTurn);
  return onTurn === NO_WORD ? (subjectIn(machine)?.player ?? itemAt(machine.pieces.players, 0)) : onTurn;
}

export function rollView(machine: Machine, { pool, site }: Extract<ChanceQuestion, { kind: "roll" }>): Waiting {
  const dice = pool.terms.flatMap(({ die, count }) => {
    const faces = [...new Set(Array.from({ length: Math.min(die.sides, MOST_FACES) }, (_, side) => die.face(side)))];
    return Array.from({ length: count }, () => ({ die: die.name, faces: die.sides > MOST_FACES ? [] : faces }));
  });
  const [roller, subject] = [rollerIn(machine), subjectIn(machine)];
  const other = subject && subject.player !== roller ? subject : null;
  const isInTurn = machine.word(HEADER.onTurn) !== NO_WORD;
  return {
    kind: "dice",
    player: machine.names.playerName(roller),
    // A rule about another player may be their saving throw, or the damage that is done to them.
    isTheirs: other ? other.isOfAction : isInTurn || subject !== null,
    rule: ruleAround(machine, site.at),
    about: other && machine.names.playerName(other.player),
    line: lineAround(machine, site.at),
    pool: pool.key,
    dice,
  };
}

/** The player that the innermost paused rule has most lately taken up, such as that of a loop, where it is no secret. */
function subjectIn({ frames, program }: Machine): { readonly player: number; readonly isOfAction: boolean } | null {
  for (const { point, slots } of frames) {
    const { types, openSlots, isOfAction } = itemAt(program.points, point);
    const slot = types.findLastIndex(
      (type, index) => type.kind === "piece" && type.of === PLAYER_KIND && openSlots.includes(index),
    );
    const player = slots[slot];
    if (typeof player === "number") return { player, isOfAction };
    if (isOfAction) break;
  }
  return null;
}

/** The label of the rule or action that this place stands in. Null in the flow, a setup or a first value. */
function ruleAround({ program }: Machine, place: Span): string | null {
  const { rules, actions, endings, changes, flows, setups, states, fields } = program.weave.bundle;
  const headings = [
    ...[...rules, ...actions, ...endings].map(({ at, name }) => ({ at, name })),
    ...[...changes, ...flows, ...setups, ...states, ...fields].map(({ at }) => ({ at, name: null })),
  ];
  const [nearest] = headings
    .filter(({ at }) => at.file === place.file && at.start <= place.start)
    .sort((a, b) => b.at.start - a.at.start);
  return nearest?.name ? labelOf(nearest.name) : null;
}

function lineAround({ program }: Machine, { file, start }: Span): string {
  const text = program.weave.bundle.sources[file]?.text ?? "";
  const end = text.indexOf("\n", start);
  return text.slice(text.lastIndexOf("\n", start) + 1, end < 0 ? undefined : end).trim();
}
