/** The chances of what an action would change, from what its player knows. */

import { isSameFrame, type Played } from "../bots/history";
import { Imagination } from "../bots/imagination";
import { Lookahead } from "../bots/lookahead";
import { variableOf } from "../bundle/variables";
import { LIMITS } from "../limits";
import { type Slot, variableSlot } from "../link/layout";
import type { Machine } from "../machine/machine";
import { type Picked, takeAction } from "../machine/menu";
import type { Position } from "../machine/position";
import { explore } from "../odds/explore";
import { itemAt, RulesError } from "../problem";
import { add, type Fraction, toNumber, writeFraction, ZERO } from "../values/fraction";
import { equal, type Value } from "../values/value";
import { labelOf, listed } from "../values/words";
import { Sight } from "../views/sight";
import type { Forecast } from "../views/view";

/** A share of the work that a question of odds may take, since this is asked while pointing. */
const EFFORT = 0.04;
const ESTIMATE = { tries: 240, steps: 20_000_000 };
/** Each imagined world takes the whole game so far, at about a position's words for each move. */
const WORLDS = { sizes: [240, 60], fewest: 12, words: 6_000_000, wordsPerMove: 1_500 };

type Heading = Omit<Forecast["changes"][number], "outcomes">;

/** Something that the player can see, and that the action may change. */
interface Watched extends Heading {
  /** What it has become in the machine, or null if it is as it was. */
  becomes(): string | null;
}

/** For each thing watched, by its place. */
type Changes = readonly (readonly [place: number, text: string])[];

export class Forecaster {
  private readonly glimpse: Imagination;
  private survey: { readonly size: number; readonly imagination: Imagination } | null = null;

  /** The machine is one to think with. */
  constructor(
    private readonly machine: Machine,
    private readonly player: number,
    private readonly seed: number,
  ) {
    this.glimpse = new Imagination(machine, player, 2, seed);
  }

  forecast(played: Played, picked: Picked): Forecast {
    const { machine } = this;
    const worlds = this.glimpse.samples(played);
    const from = itemAt(worlds, 0);
    const watched = this.watch(from);
    const changes = (): Changes =>
      watched.flatMap((each, place) => {
        const text = each.becomes();
        return text === null ? [] : [[place, text] as const];
      });
    // The tries stop with the action, so the rules around its turn have no say.
    const knowsTurn = worlds.every(({ frames }) => isSameFrame(machine, itemAt(frames, 0), played.position.frames[0]));
    const exact = knowsTurn ? this.stopping(() => this.exactly(from, picked, changes)) : null;
    if (exact) return { tries: null, changes: gathered(watched, exact, (chance) => writeFraction(chance)) };

    const samples = this.surveyed(played);
    const [runs, readers] = machine.knowledge.watching(() =>
      this.stopping(() => this.sampled(samples, played.index, picked, changes)),
    );
    const share = { top: 1n, bottom: BigInt(Math.max(1, runs.length)) };
    return {
      // More tries than worlds say no more about a secret.
      tries: knowsTurn && this.isAmong(readers) ? runs.length : Math.min(runs.length, this.survey?.size ?? 0),
      changes: gathered(
        watched,
        runs.map((run) => [run, share]),
        () => null,
      ),
    };
  }

  private surveyed(played: Played): Position[] {
    const cost = (played.index + 1) * (played.position.words.length + WORLDS.wordsPerMove);
    const size = WORLDS.sizes.find((worlds) => worlds * cost <= WORLDS.words) ?? WORLDS.fewest;
    if (this.survey?.size !== size)
      this.survey = { size, imagination: new Imagination(this.machine, this.player, size, this.seed) };
    return this.survey.imagination.samples(played);
  }

  private isAmong(audience: number): boolean {
    return (audience & this.machine.knowledge.bitOf(this.player)) !== 0;
  }

  /** Null if it is too large, fails, or reads a secret that the player can't see. */
  private exactly(
    from: Position,
    picked: Picked,
    changes: () => Changes,
  ): readonly (readonly [Changes, Fraction])[] | null {
    const { machine } = this;
    try {
      const [{ outcomes }, readers] = machine.knowledge.watching(() =>
        explore(machine, {
          at: itemAt(machine.program.weave.bundle.actions, picked.action).at,
          from,
          effort: EFFORT,
          stages: [
            { begin: () => takeAction(machine, picked), stopsHere: () => true },
            { begin: () => void machine.restack({ frames: [], question: null }) },
          ],
          outcomeOf: () => ({ key: JSON.stringify(changes()), outcome: changes() }),
        }),
      );
      return this.isAmong(readers) ? outcomes : null;
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      return null;
    }
  }

  /** The tries share one budget, so that a heavy or runaway action doesn't hold up the table. */
  private sampled(samples: readonly Position[], move: number, picked: Picked, changes: () => Changes): Changes[] {
    const { machine } = this;
    const lookahead = new Lookahead(machine);
    const runs: Changes[] = [];
    for (let run = 0, left = ESTIMATE.steps; run < ESTIMATE.tries && left > 0; run++) {
      lookahead.random.seed(run, move, 0);
      lookahead.begin(itemAt(samples, run % samples.length));
      const isSound = lookahead.play(picked);
      left -= LIMITS.work - machine.fuel;
      if (isSound) runs.push(changes());
    }
    return runs;
  }

  private stopping<Result>(work: () => Result): Result {
    this.machine.driver.haltsAfterAction = true;
    try {
      return work();
    } finally {
      this.machine.driver.haltsAfterAction = false;
    }
  }

  private watch(from: Position): Watched[] {
    const { machine } = this;
    const { layout, names, pieces, program } = machine;
    machine.load(from);
    const sight = new Sight(machine, names.playerName(this.player));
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
}

function gathered(
  watched: readonly Watched[],
  runs: readonly (readonly [Changes, Fraction])[],
  write: (chance: Fraction) => string | null,
): Forecast["changes"] {
  const chances = watched.map(() => new Map<string, Fraction>());
  for (const [changes, chance] of runs)
    for (const [place, text] of changes) chances[place]?.set(text, add(chances[place]?.get(text) ?? ZERO, chance));
  return watched.flatMap(({ becomes: _, ...heading }, place) => {
    const outcomes = [...itemAt(chances, place)].map(([text, chance]) => ({
      text,
      chance: toNumber(chance),
      p: write(chance),
    }));
    return outcomes.length > 0
      ? [{ ...heading, outcomes: outcomes.sort((a, b) => a.text.localeCompare(b.text, "en", { numeric: true })) }]
      : [];
  });
}
