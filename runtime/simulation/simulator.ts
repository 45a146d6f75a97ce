import type { BotName } from "../bots/thinker";
import type { Bundle } from "../bundle/bundle";
import { link } from "../emit/link";
import { HEADER } from "../link/layout";
import { seated } from "../link/seating";
import { layersOf, type Selection, switchesOf } from "../link/selection";
import { weave } from "../link/weave";
import { Autoplay, TooManyChoices } from "../machine/autoplay";
import { Machine } from "../machine/machine";
import { CHANCE_STREAM, Random } from "../machine/random";
import { itemAt, RulesError } from "../problem";
import { asNumber } from "../values/value";
import { Coverage } from "./coverage";
import { seatingOf } from "./seating";
import { MomentCounter } from "./statistics";
import { type Failure, firstFailures, type GameLength, type Totals } from "./totals";

export const DEFAULT_MAX_ACTIONS = 20_000;

/** One way to set a game up. */
export interface Setup {
  readonly bundle: Bundle;
  readonly selection: Selection;
  /** By seat. Seats that are left out play at random. */
  readonly bots?: readonly BotName[];
  /** Of `search`, as a multiple of its usual work. */
  readonly strength?: number;
}

/** What has been counted since the totals were last taken. */
class Count {
  games: number = 0;
  ties: number = 0;
  errors: number = 0;
  failures: Failure[] = [];
  shortest: GameLength | null = null;
  longest: GameLength | null = null;
  readonly length: MomentCounter = new MomentCounter();
  /** By length, with gaps. */
  readonly lengths: number[] = [];
  readonly wins: Float64Array;
  readonly measures: readonly MomentCounter[];

  constructor(seats: number, measures: number) {
    this.wins = new Float64Array(seats);
    this.measures = Array.from({ length: measures }, () => new MomentCounter());
  }
}

/** Plays games of one setup, which it links once. Each game depends only on the seed and its index, and can't be undone. */
export class Simulator {
  readonly players: readonly string[];
  readonly measures: readonly string[];
  /** Of the game that was played last. `winners` has a bit for each seat. */
  readonly last: { finished: boolean; winners: number; length: number; readonly measures: Int32Array };
  private readonly machine: Machine;
  private readonly chance: Random = new Random();
  private readonly playOut: (seed: number, game: number) => void;
  private readonly measureRoutines: readonly string[];
  private readonly autoplay: Autoplay;
  private readonly coverage: Coverage;
  private count: Count;

  constructor(
    { bundle, selection, bots = [], strength = 1 }: Setup,
    private readonly seed: number,
    private readonly maxActions: number = DEFAULT_MAX_ACTIONS,
  ) {
    const switches = switchesOf(bundle, selection);
    const layers = layersOf(bundle, switches);
    const seating = seatingOf(
      seated(weave(bundle, layers)).map((_, seat) => bots[seat] ?? "random"),
      strength,
    );
    const program = link(
      bundle,
      switches,
      { pauses: seating.pauses, traced: false, observed: seating.pauses, marked: true },
      { game: true },
    );
    this.autoplay = new Autoplay(program, () => new Random());
    const machine = new Machine(program, this.autoplay);
    this.machine = machine;
    this.coverage = new Coverage(program, this.autoplay);
    this.playOut = seating.seat(machine, this.chance, this.autoplay);
    this.players = machine.pieces.players.map((player) => machine.names.playerName(player));
    this.measures = layers.active(bundle.measures).map(({ name }) => name);
    this.measureRoutines = layers.order(bundle.measures).map((index) => `measure${index}`);
    this.last = { finished: false, winners: 0, length: 0, measures: new Int32Array(this.measures.length) };
    this.count = new Count(this.players.length, this.measures.length);
  }

  play(game: number): void {
    const { count, last } = this;
    count.games++;
    last.finished = false;
    last.winners = 0;
    try {
      this.run(game);
    } catch (error) {
      if (error instanceof TooManyChoices) return;
      if (!(error instanceof RulesError)) throw error;
      count.errors++;
      if (count.failures.push({ game, problem: error.problems[0] }) > 1000)
        count.failures = firstFailures(count.failures);
    }
    if (!last.finished) return;

    const { winners, length } = last;
    const { wins, measures, shortest, longest } = count;
    for (let seat = 0; seat < wins.length; seat++) wins[seat] = (wins[seat] ?? 0) + ((winners >> seat) & 1);
    if (winners === 0) count.ties++;
    for (let index = 0; index < measures.length; index++) measures[index]?.add(last.measures[index] ?? 0);
    count.length.add(length);
    count.lengths[length] = (count.lengths[length] ?? 0) + 1;
    if (!shortest || length < shortest.actions) count.shortest = { game, actions: length };
    if (!longest || length > longest.actions) count.longest = { game, actions: length };
  }

  private run(game: number): void {
    const { machine, autoplay, seed, last, measureRoutines } = this;
    this.chance.seed(seed, game, CHANCE_STREAM);
    for (let seat = 0; seat < autoplay.streams.length; seat++) autoplay.streams[seat]?.seed(seed, game, seat + 1);
    machine.load(machine.blank);
    autoplay.limit(this.maxActions);
    this.playOut(seed, game);
    machine.refuseStrayEndTurn();
    if (!machine.isOver) return;

    for (let index = 0; index < measureRoutines.length; index++)
      last.measures[index] = asNumber(machine.query(itemAt(measureRoutines, index), []));
    last.winners = machine.word(HEADER.winners);
    last.length = this.maxActions - autoplay.actionsLeft;
    last.finished = true;
  }

  /** The totals of the games since the last call, which must have been played in rising order. */
  take(): Totals {
    const { machine, autoplay, count } = this;
    const { bundle, layers } = machine.program.weave;
    const byName = (counts: Float64Array): Record<string, number> => {
      const sums = new Map<string, number>();
      for (const index of layers.order(bundle.actions)) {
        const { name } = itemAt(bundle.actions, index);
        sums.set(name, (sums.get(name) ?? 0) + itemAt(counts, index));
      }
      return Object.fromEntries(sums);
    };
    const length = count.length.moments;
    const totals: Totals = {
      games: count.games,
      wins: Object.fromEntries(this.players.map((player, seat) => [player, itemAt(count.wins, seat)])),
      ties: count.ties,
      unfinished: count.games - length.count - count.errors,
      errors: count.errors,
      actions: byName(autoplay.taken),
      offered: byName(autoplay.marks.offered),
      measures: Object.fromEntries(this.measures.map((name, index) => [name, itemAt(count.measures, index).moments])),
      length,
      lengths: Object.fromEntries(Object.entries(count.lengths)),
      shortest: count.shortest,
      longest: count.longest,
      failures: firstFailures(count.failures),
      neverRan: this.coverage.takeNeverRan(),
    };
    autoplay.taken.fill(0);
    autoplay.marks.offered.fill(0);
    this.count = new Count(this.players.length, this.measures.length);
    return totals;
  }
}
