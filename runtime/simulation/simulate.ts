import type { Bundle } from "../bundle/bundle";
import { HEADER } from "../link/layout";
import { link } from "../link/link";
import { type Selection, switchesOf } from "../link/selection";
import { evenAnswer } from "../machine/choices";
import { Machine } from "../machine/machine";
import { SIGNAL } from "../machine/position";
import { CHANCE_STREAM, Random } from "../machine/random";
import { itemAt, type Problem, RulesError } from "../problem";
import { asNumber } from "../values/value";

export interface SimulationOptions {
  readonly games: number;
  readonly seed: number;
  /** The index of the first game. Each game depends only on the seed and its index. */
  readonly first?: number;
  readonly maxActions?: number;
  /** In milliseconds. */
  readonly clock?: () => number;
}

/** Whole numbers throughout, so that the totals of several runs add up exactly. */
export interface Totals {
  readonly games: number;
  readonly wins: Readonly<Record<string, number>>;
  readonly ties: number;
  readonly unfinished: number;
  readonly errors: number;
  readonly actions: Readonly<Record<string, number>>;
  /** Over the games that finished. */
  readonly measures: Readonly<Record<string, { readonly sum: number; readonly count: number }>>;
  /** The first few. */
  readonly failures: readonly { readonly game: number; readonly problem: Problem }[];
  /** By `clock`, without linking. */
  readonly milliseconds: number;
}

export const DEFAULT_MAX_ACTIONS = 20_000;
const FAILURES_KEPT = 5;

/** Plays games with the `random` bot in every seat. Everything is answered in place, and nothing can be undone. */
export function simulate(bundle: Bundle, selection: Selection, options: SimulationOptions): Totals {
  const { games, seed, first = 0, maxActions = DEFAULT_MAX_ACTIONS, clock = () => 0 } = options;
  const machine = new Machine(
    link(bundle, switchesOf(bundle, selection), { pauses: false, traced: false }, { game: true }),
  );
  const { layers } = machine.program.weave;
  const chance = new Random();
  const bots = machine.layout.players.map(() => new Random());
  machine.bots = bots;
  machine.answerers = {
    chance,
    chooser: (choice, lone) => (lone === undefined ? evenAnswer(choice, machine.botFor(choice.player)) : lone),
  };

  const measures = layers
    .order(bundle.measures)
    .map((index) => ({ index, routine: `measure${index}`, sum: 0, last: 0 }));
  const wins = bots.map(() => 0);
  const failures: { game: number; problem: Problem }[] = [];
  let [finished, ties, errors] = [0, 0, 0];

  function play(game: number): void {
    chance.seed(seed, game, CHANCE_STREAM);
    for (let seat = 0; seat < bots.length; seat++) bots[seat]?.seed(seed, game, seat + 1);
    machine.load(machine.blank);
    machine.actionsLeft = maxActions;
    machine.start("setup");
    if (machine.signal === SIGNAL.none) machine.start("flow");
    machine.refuseStrayEndTurn();
    if (!machine.isOver) return;

    for (const measure of measures) measure.last = asNumber(machine.query(measure.routine, []));
    for (const measure of measures) measure.sum += measure.last;
    const winners = machine.word(HEADER.winners);
    for (let seat = 0; seat < wins.length; seat++) wins[seat] = (wins[seat] ?? 0) + ((winners >> seat) & 1);
    if (winners === 0) ties++;
    finished++;
  }

  const started = clock();
  for (let game = first; game < first + games; game++) {
    try {
      play(game);
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      if (errors++ < FAILURES_KEPT) failures.push({ game, problem: error.problems[0] });
    }
  }
  const milliseconds = clock() - started;

  const actions = new Map<string, number>();
  for (const index of layers.order(bundle.actions)) {
    const { name } = itemAt(bundle.actions, index);
    actions.set(name, (actions.get(name) ?? 0) + itemAt(machine.taken, index));
  }
  return {
    games,
    ties,
    errors,
    failures,
    milliseconds,
    unfinished: games - finished - errors,
    wins: Object.fromEntries(
      machine.pieces.players.map((player, seat) => [machine.names.playerName(player), itemAt(wins, seat)]),
    ),
    actions: Object.fromEntries(actions),
    measures: Object.fromEntries(
      measures.map(({ index, sum }) => [itemAt(bundle.measures, index).name, { sum, count: finished }]),
    ),
  };
}
