/** The things that a player can see, and that an action may change. */
import { variableOf } from "../bundle/variables";
import { type Slot, variableSlot } from "../link/layout";
import type { Machine } from "../machine/machine";
import { equal, type Value } from "../values/value";
import { labelOf, listed } from "../values/words";
import { Sight } from "../views/sight";
import type { Forecast } from "../views/view";

export interface Watched extends Omit<Forecast["changes"][number], "outcomes"> {
  /** What it has become in the machine, or null if it is as it was. */
  becomes(): string | null;
}

/** Lists what is watched as it is in the position that the machine holds. */
export function watchedBy(machine: Machine, player: number): Watched[] {
  const { layout, names, pieces, program } = machine;
  const sight = new Sight(machine, names.playerName(player));
  const text = (value: Value, slot: Slot): string => sight.shown(value, slot.type).text;
  const isGone = (piece: number | null): boolean => piece !== null && pieces.isRemoved(piece);

  function variables(piece: number | null, subject: string): Watched[] {
    const id = piece === null ? null : sight.idOf(piece);
    return (piece === null ? [...layout.states.keys()] : pieces.layoutOf(piece).fields).flatMap((index) => {
      const before = sight.read(index, piece);
      if (before === undefined || sight.variable(index, piece).length === 0) return [];
      const slot = variableSlot(layout, index, piece);
      const becomes = (): string | null => {
        const after = machine.read(slot, piece);
        return isGone(piece) || equal(after, before) ? null : text(after, slot);
      };
      return [
        {
          id,
          subject,
          field: labelOf(variableOf(program.weave.bundle, index, piece).name),
          from: text(before, slot),
          becomes,
        },
      ];
    });
  }

  const ends = (): string | null => {
    const { winners } = pieces;
    if (!machine.isOver) return null;
    if (machine.isLost) return "is lost";
    return winners.length > 0 ? `is won by ${listed(winners.map((winner) => names.playerName(winner)))}` : "is a tie";
  };
  const standing = [...pieces.spawned()].filter((piece) => !isGone(piece));
  const inOrder = standing.toSorted(
    (a, b) => pieces.kindOf(a) - pieces.kindOf(b) || machine.numbers.of(a) - machine.numbers.of(b),
  );
  return [
    { id: null, subject: "The game", field: null, from: null, becomes: ends },
    ...inOrder.flatMap((piece) => [
      {
        id: sight.idOf(piece),
        subject: names.piece(piece),
        field: null,
        from: null,
        becomes: () => (isGone(piece) ? "leaves play" : null),
      },
      ...variables(piece, names.piece(piece)),
    ]),
    ...pieces.players.flatMap((player) => variables(player, labelOf(names.playerName(player)))),
    ...variables(null, "The game"),
  ];
}
