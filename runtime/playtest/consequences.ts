/**
 * The chances of all that follows from one action, up to the next that somebody picks.
 *
 * It starts from the true position, secrets included, so it is for studying rules and never for a player's screen.
 */
import { Lookahead } from "../bots/lookahead";
import { variableOf } from "../bundle/variables";
import { variableSlot } from "../link/layout";
import type { Machine } from "../machine/machine";
import { type Picked, takeAction } from "../machine/menu";
import type { Position } from "../machine/position";
import { explore } from "../odds/explore";
import { itemAt, RulesError } from "../problem";
import { toNumber } from "../values/fraction";
import { equal } from "../values/value";
import { capitalised, labelOf, listed } from "../values/words";
import { Sight } from "../views/sight";

const EFFORT = 0.03;
export const ESTIMATE_TRIES = 400;
export const OUT_OF_PLAY = "out of play";

/** Something on the sheets that an action may change. */
interface Gauge {
  readonly label: string;
  readonly now: string;
  /** A `number` or `other` value is a field's or a state's. A `summary` repeats what those say. */
  readonly kind: "presence" | "number" | "other" | "summary";
  /** What it has become in the machine, or null if it is as it was. */
  read(): string | null;
}

/** What each thing is now, and the chance of each other value. The keys are the same under other rules. */
export type Consequences = ReadonlyMap<
  string,
  Pick<Gauge, "label" | "now" | "kind"> & { readonly chances: Map<string, number> }
>;

type Changes = readonly (readonly [gauge: number, text: string])[];

/** Gives null if the action is too large to follow, or fails. */
export function exactConsequences(machine: Machine, from: Position, picked: Picked): Consequences | null {
  const gauges = gaugesIn(machine, from);
  let changes: Changes = [];
  const finish = (): undefined => {
    changes = changesOf(gauges);
    machine.restack({ frames: [], question: null });
  };
  try {
    const { outcomes } = explore(machine, {
      at: itemAt(machine.program.weave.bundle.actions, picked.action).at,
      from,
      effort: EFFORT,
      stages: [{ begin: () => takeAction(machine, picked), stopsHere: () => true }, { begin: finish }],
      outcomeOf: () => ({ key: JSON.stringify(changes), outcome: changes }),
    });
    return gathered(
      gauges,
      outcomes.map(([each, chance]) => [each, toNumber(chance)]),
    );
  } catch (error) {
    if (error instanceof RulesError) return null;
    throw error;
  }
}

/** Each try has the same dice under any rules, so two estimates differ only where the rules do. Null if a try fails. */
export function estimatedConsequences(
  machine: Machine,
  from: Position,
  picked: Picked,
  tries: number = ESTIMATE_TRIES,
): Consequences | null {
  const gauges = gaugesIn(machine, from);
  const lookahead = new Lookahead(machine);
  const runs: [Changes, number][] = [];
  lookahead.limitChoices(0);
  for (let run = 0; run < tries; run++) {
    lookahead.random.seed(run, 0, 0);
    lookahead.begin(from);
    if (!lookahead.play(picked)) return null;
    runs.push([changesOf(gauges), 1 / tries]);
  }
  return gathered(gauges, runs);
}

function changesOf(gauges: readonly Gauge[]): Changes {
  const changes: [number, string][] = [];
  for (const [index, { read }] of gauges.entries()) {
    const text = read();
    if (text !== null) changes.push([index, text]);
  }
  return changes;
}

function gathered(gauges: readonly Gauge[], runs: readonly (readonly [Changes, number])[]): Consequences {
  const all = gauges.map(({ label, now, kind }) => ({ label, now, kind, chances: new Map<string, number>() }));
  for (const [changes, chance] of runs) {
    for (const [index, text] of changes) {
      const { chances } = itemAt(all, index);
      chances.set(text, (chances.get(text) ?? 0) + chance);
    }
  }
  const keyed = new Map<string, (typeof all)[number]>();
  for (const each of all) {
    // Several pieces may go by one name.
    let key = each.label;
    while (keyed.has(key)) key += "'";
    keyed.set(key, each);
  }
  return keyed;
}

/** Several moves are tried from each position, which belongs to one machine. */
const known = new WeakMap<Position, readonly Gauge[]>();

function gaugesIn(machine: Machine, position: Position): readonly Gauge[] {
  const gauges = known.get(position) ?? listGauges(machine, position);
  known.set(position, gauges);
  return gauges;
}

function listGauges(machine: Machine, position: Position): Gauge[] {
  machine.load(position);
  const { layout, names, pieces } = machine;
  const { bundle } = machine.program.weave;
  const sight = new Sight(machine, { referee: true });
  function gauge(label: string, kind: Gauge["kind"], text: () => string): Gauge {
    const now = text();
    return { label: capitalised(label), now, kind, read: () => (text() === now ? null : text()) };
  }
  function variables(piece: number | null, holder: string): Gauge[] {
    return (piece === null ? [...layout.states.keys()] : pieces.layoutOf(piece).fields).flatMap((index) => {
      const before = sight.read(index, piece);
      if (before === undefined || sight.variable(index, piece).length === 0) return [];
      const slot = variableSlot(layout, index, piece);
      const name = labelOf(variableOf(bundle, index, piece).name);
      const read = (): string | null => {
        if (piece !== null && pieces.isRemoved(piece)) return OUT_OF_PLAY;
        const after = machine.read(slot, piece);
        return equal(after, before) ? null : sight.shown(after, slot.type).text;
      };
      const label = piece === null ? name : `${capitalised(holder)}: ${name.toLowerCase()}`;
      return {
        label,
        now: sight.shown(before, slot.type).text,
        kind: slot.type.kind === "int" ? "number" : "other",
        read,
      };
    });
  }
  const standing = (): number[] => [...pieces.spawned()].filter((piece) => !pieces.isRemoved(piece));
  const result = (): string => {
    const winners = pieces.winners.map((winner) => names.playerName(winner));
    if (!machine.isOver) return "goes on";
    return machine.isLost ? "is lost" : winners.length > 0 ? `is won by ${listed(winners)}` : "is a tie";
  };
  const next = (): string => {
    const { question } = machine;
    return question && "player" in question ? names.playerName(question.player) : "nobody";
  };
  return [
    ...standing().flatMap((piece) => [
      gauge(names.piece(piece), "presence", () => (pieces.isRemoved(piece) ? OUT_OF_PLAY : "in play")),
      ...variables(piece, names.piece(piece)),
    ]),
    ...pieces.players.flatMap((player) => variables(player, labelOf(names.playerName(player)))),
    ...variables(null, ""),
    gauge("The game", "presence", result),
    gauge("Pieces in play", "summary", () => String(standing().length)),
    gauge("Next to act", "summary", next),
  ];
}
