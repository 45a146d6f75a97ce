import type { Bot } from "../bots/bot";
import { hasScores } from "../link/advice";
import { HEADER } from "../link/layout";
import { itemAt, RulesError } from "../problem";
import { asNumber } from "../values/value";
import { Coverage } from "./coverage";
import { GameRunner, linkForBots } from "./game-runner";
import { Leads } from "./leads";
import { Picks } from "./picks";
import { botsIn, DEFAULT_MAX_ACTIONS, type Setup } from "./setup";
import { MomentCounter } from "./statistics";
import { type Failure, firstFailures, type GameLength, type Totals } from "./totals";

/** Some games are played again with `random` in one seat: many of the first, so that a short run can tell too. */
function hasControl(game: number): boolean {
  return game < 1400 && game % (game < 300 ? 3 : 7) === 0;
}
/** The seat that `random` takes changes after so many games. */
const GAMES_FOR_A_SEAT = 12;

/** What has been counted since the totals were last taken. */
class Count {
  games: number = 0;
  ties: number = 0;
  losses: number = 0;
  errors: number = 0;
  failures: Failure[] = [];
  shortest: GameLength | null = null;
  longest: GameLength | null = null;
  readonly length: MomentCounter = new MomentCounter();
  readonly firstSeat: MomentCounter = new MomentCounter();
  /** How many games had each length. The array has gaps. */
  readonly lengths: number[] = [];
  readonly wins: Float64Array;
  readonly figures: readonly MomentCounter[];
  readonly teams: readonly { games: number; readonly wins: Float64Array }[];
  readonly againstRandom: readonly { games: number; better: number; worse: number }[];

  constructor(seats: number, figures: number, teams: number) {
    this.wins = new Float64Array(seats);
    this.figures = Array.from({ length: figures }, () => new MomentCounter());
    this.teams = Array.from({ length: teams }, () => ({ games: 0, wins: new Float64Array(seats) }));
    this.againstRandom = Array.from({ length: seats }, () => ({ games: 0, better: 0, worse: 0 }));
  }
}

/** Plays games of one setup, which it links once. Each game depends only on the seed and its index, and can't be undone. */
export class Simulator {
  readonly players: readonly string[];
  readonly measures: readonly string[];
  /** The players, if the game has a `score`. */
  readonly scored: readonly string[];
  /** How the last game ended. `winners` has a bit for each seat, and `figures` are the measures and then the scores. */
  readonly last: { finished: boolean; winners: number; length: number; readonly figures: Int32Array };
  readonly runner: GameRunner;
  readonly coverage: Coverage;
  private readonly lineUps: readonly (readonly Bot[])[];
  private readonly queries: readonly (readonly [routine: string, values: readonly number[]])[];
  private readonly picks: Picks;
  private readonly leads: Leads;
  /** The control has a machine of its own, so that nothing of its games is counted. */
  private control: GameRunner | null = null;
  private count: Count;

  /** With `isControlled`, it also finds out whether its bots do better than `random`. */
  constructor(
    readonly setup: Setup,
    private readonly seed: number,
    private readonly maxActions: number = DEFAULT_MAX_ACTIONS,
    private readonly isControlled: boolean = false,
  ) {
    const { bundle, selection, bots = [], teams = [], strength } = setup;
    const isAllRandom = bots.every((name) => name === "random");
    const program = linkForBots(bundle, selection, isAllRandom);
    const { layers } = program.weave;
    const runner = new GameRunner(program, isAllRandom, maxActions, strength);
    const { machine } = runner;
    const { players } = machine.pieces;
    this.runner = runner;
    this.lineUps = Array.from({ length: bots.includes("trained") ? teams.length || 1 : 1 }, (_, team) =>
      botsIn({ bots: players.map((_, seat) => bots[seat] ?? "random"), teams }, team),
    );
    this.coverage = new Coverage(program, runner.autoplay);
    this.picks = new Picks(machine);
    this.leads = new Leads(machine);
    runner.onAnswer = (question, answer) => {
      this.picks.note(question, answer);
      this.leads.note();
    };
    this.players = players.map((player) => machine.names.playerName(player));
    this.measures = layers.active(bundle.measures).map(({ name }) => name);
    this.scored = hasScores(program.weave) ? this.players : [];
    this.queries = [
      ...layers.order(bundle.measures).map((index) => [`measure${index}`, []] as const),
      ...this.scored.map((_, seat) => ["score", [itemAt(players, seat)]] as const),
    ];
    this.last = { finished: false, winners: 0, length: 0, figures: new Int32Array(this.queries.length) };
    this.count = this.newCount();
  }

  play(game: number): void {
    const { count, last, runner, queries } = this;
    const { machine } = runner;
    const team = game % this.lineUps.length;
    count.games++;
    last.finished = false;
    last.winners = 0;
    this.leads.begin(game);
    try {
      if (runner.play(this.seed, game, itemAt(this.lineUps, team))) {
        for (let index = 0; index < queries.length; index++)
          last.figures[index] = asNumber(machine.query(...itemAt(queries, index)));
        last.winners = machine.word(HEADER.winners);
        last.length = runner.length;
        last.finished = true;
      }
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      count.errors++;
      if (count.failures.push({ game, problem: error.problems[0] }) > 1000)
        count.failures = firstFailures(count.failures);
    }
    this.countWins(team);
    this.picks.end(last.winners);
    this.leads.end(last.winners);
    if (!last.finished) return;

    const { winners, length } = last;
    const { figures, shortest, longest } = count;
    if (winners === 0) count[machine.isLost ? "losses" : "ties"]++;
    for (let index = 0; index < figures.length; index++) figures[index]?.add(last.figures[index] ?? 0);
    count.length.add(length);
    count.lengths[length] = (count.lengths[length] ?? 0) + 1;
    if (!shortest || length < shortest.actions) count.shortest = { game, actions: length };
    if (!longest || length > longest.actions) count.longest = { game, actions: length };
    if (this.isControlled && runner.deciders !== 0 && hasControl(game))
      this.playControl(game, itemAt(this.lineUps, team));
  }

  private countWins(team: number): void {
    const { wins, teams, firstSeat } = this.count;
    const { winners } = this.last;
    const own = teams[team];
    let edge = 0;
    if (own) own.games++;
    for (let seat = 0; seat < wins.length; seat++) {
      if (!((winners >> seat) & 1)) continue;
      wins[seat] = (wins[seat] ?? 0) + 1;
      if (own) own.wins[seat] = (own.wins[seat] ?? 0) + 1;
      edge += seat === 0 ? wins.length - 1 : -1;
    }
    firstSeat.add(edge);
  }

  private playControl(game: number, bots: readonly Bot[]): void {
    const { runner } = this;
    const { program, pieces } = runner.machine;
    const seats = [...bots.keys()].filter((seat) => bots[seat] !== "random" && (runner.deciders >> seat) & 1);
    const seat = seats[Math.floor(game / GAMES_FOR_A_SEAT) % seats.length];
    if (seat === undefined) return;
    const player = itemAt(pieces.players, seat);
    // A `random` player can drag a game out for ever, and then hasn't won it.
    this.control ??= new GameRunner(program, false, this.maxActions, this.setup.strength);
    this.control.maxActions = Math.min(this.maxActions, 100 + 5 * runner.length);
    try {
      this.control.play(this.seed, game, bots.with(seat, "random"));
      const gain = runner.payoff(player) - this.control.payoff(player);
      const tally = itemAt(this.count.againstRandom, seat);
      tally.games++;
      if (gain !== 0) tally[gain > 0 ? "better" : "worse"]++;
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
    }
  }

  /** The totals of the games since the last call, which must have been played in rising order. */
  take(): Totals {
    const { count } = this;
    const { machine, autoplay } = this.runner;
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
    const figures = count.figures.map(({ moments }) => moments);
    const totals: Totals = {
      games: count.games,
      wins: named(this.players, count.wins),
      ties: count.ties,
      losses: count.losses,
      unfinished: count.games - length.count - count.errors,
      errors: count.errors,
      actions: byName(autoplay.taken),
      offered: byName(autoplay.marks.offered),
      measures: named(this.measures, figures),
      scores: named(this.scored, figures.slice(this.measures.length)),
      length,
      lengths: Object.fromEntries(Object.entries(count.lengths)),
      shortest: count.shortest,
      longest: count.longest,
      failures: firstFailures(count.failures),
      neverRan: this.coverage.takeNeverRan(),
      teams: count.teams.map(({ games, wins }) => ({ games, wins: named(this.players, wins) })),
      againstRandom: named(this.players, count.againstRandom),
      firstSeat: count.firstSeat.moments,
      picks: this.picks.take(),
      leads: this.leads.take(),
    };
    autoplay.taken.fill(0);
    autoplay.marks.offered.fill(0);
    this.count = this.newCount();
    return totals;
  }

  private newCount(): Count {
    const teams = this.lineUps.length;
    return new Count(this.players.length, this.queries.length, teams > 1 ? teams : 0);
  }
}

function named<T>(names: readonly string[], items: ArrayLike<T>): Record<string, T> {
  return Object.fromEntries(names.map((name, index) => [name, itemAt(items, index)]));
}
