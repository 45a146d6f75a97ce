/**
 * Lists every world that agrees with a seat's observations, with its exact weight, for as long as they are few. Worlds
 * that come to the same position are merged.
 *
 * Invariant: the real game is among them. So where one is left, it is the real game, and nothing need be played again
 * until the next hidden answer. Guarded by tests/properties/beliefs.slow.test.ts.
 */
import type { Position } from "../machine/position";
import { Random } from "../machine/random";
import { itemAt } from "../problem";
import { add, type Fraction, multiply, ONE } from "../values/fraction";
import type { List, Value } from "../values/value";
import type { Possibilities } from "./outcomes";
import { hashOf, isSamePosition } from "./positions";
import type { SeatHistory } from "./seat-history";
import { type AnswerSource, hasFailed, type World, WorldPlayer } from "./world";

export interface Listed {
  readonly world: World;
  /** How likely it and the observations are together. The weights of a list don't add up to 1. */
  readonly weight: Fraction;
}

/** The most memory that the worlds of a list may fill. */
const MOST_WORDS = 8_000_000;

/** Goes through every way to answer what one move hides, like the wheels of a counter. */
class Branches implements AnswerSource {
  readonly weighs: boolean = true;
  weight: Fraction = ONE;
  /** There are more ways than `most`, or they can't be listed. */
  areTooMany: boolean = false;
  private readonly wheels: { readonly values: List; at: number }[] = [];
  private depth: number = 0;
  /** How many ways there are to answer all that was asked since something was last observed. */
  private untested: number = 1;
  private agreed: number = -1;

  constructor(
    private readonly most: number,
    private readonly spare: Random,
  ) {}

  answer(_: object, outcomes: Possibilities, __: number, agreed: number): Value {
    const wheel = this.wheels[this.depth] ?? { values: this.listed(outcomes), at: 0 };
    this.wheels[this.depth++] = wheel;
    this.untested = (agreed === this.agreed ? this.untested : 1) * wheel.values.length;
    this.agreed = agreed;
    this.areTooMany ||= this.untested > this.most || this.depth > this.most;
    // A die that explodes must stop some time, so the rest of a move that is given up is drawn at random.
    if (this.areTooMany) return outcomes.draw(this.spare);
    const value = wheel.values[wheel.at];
    this.weigh(outcomes.waysTo(value), outcomes.ways);
    return value;
  }

  weigh(ways: number, outOf: number): void {
    if (ways !== outOf) this.weight = multiply(this.weight, { top: BigInt(ways), bottom: BigInt(outOf) });
  }

  /** Turns to the next way. False after the last. */
  turn(): boolean {
    const { wheels } = this;
    [this.depth, this.agreed, this.weight] = [0, -1, ONE];
    for (let wheel = wheels.at(-1); wheel; wheel = wheels.at(-1)) {
      if (++wheel.at < wheel.values.length) return true;
      wheels.pop();
    }
    return false;
  }

  private listed(outcomes: Possibilities): List {
    const values = this.areTooMany ? [] : outcomes.values();
    this.areTooMany ||= values === null;
    return values ?? [];
  }
}

export class Listing {
  /** The last world of which the seat was sure. */
  origin: World;
  /** The worlds after the last move for which they could be listed. */
  worlds: readonly Listed[];
  /** How many moves had been made when the number of worlds last changed. */
  changedAt: number = 0;
  /** The listing gives up once the worlds have become too many, or none is left. */
  isGivenUp: boolean = false;
  private readonly player: WorldPlayer;
  private readonly spare: Random = new Random().seed(0, 0, 0);
  private spent: number = 0;

  /** `budget` is the work that it may take since the seat was last sure, beyond that of keeping one world. */
  constructor(
    private readonly history: SeatHistory,
    private readonly budget: number,
  ) {
    this.player = new WorldPlayer(history);
    this.origin = { moves: 0, position: history.start, steps: null, evidence: 0 };
    this.worlds = [{ world: this.origin, weight: ONE }];
  }

  /** Lists the worlds up to the end of the history, if it can. */
  catchUp(): void {
    const { history } = this;
    if (history.lastSeenWhole > this.moves) {
      const { until, position } = history.staysSure(history.lastSeenWhole);
      if (position) this.beSure(until, position);
    }
    while (!this.isGivenUp && this.moves < history.length) {
      if (this.worlds.length === 1) {
        const { until, position } = history.staysSure(this.moves);
        if (position) this.beSure(until, position);
        if (this.moves === history.length) break;
      }
      const next = this.afterNextMove();
      if (!next || next.length === 0) this.isGivenUp = true;
      else {
        if (next.length !== this.worlds.length) this.changedAt = this.moves + 1;
        this.worlds = next;
        if (next.length === 1) this.beSure(this.moves, itemAt(next, 0).world.position);
      }
    }
  }

  /** A copy that goes on along another history, which begins with this one. */
  fork(history: SeatHistory): Listing {
    const { origin, worlds, changedAt, isGivenUp, spent } = this;
    return Object.assign(new Listing(history, this.budget), { origin, worlds, changedAt, isGivenUp, spent });
  }

  private get moves(): number {
    return itemAt(this.worlds, 0).world.moves;
  }

  private beSure(moves: number, position: Position): void {
    this.spent = 0;
    this.isGivenUp = false;
    this.origin = { moves, position, steps: null, evidence: 0 };
    this.worlds = [{ world: this.origin, weight: ONE }];
  }

  private afterNextMove(): Listed[] | null {
    const { player, history, worlds, moves } = this;
    const { cause } = history.move(moves);
    // There is no telling what a referee may have done out of sight.
    if (cause.kind === "intervention" && !(cause.intervention.audience & (1 << history.seat))) return null;
    const merged = new Merged();
    let isFirst = true;
    for (const { world, weight } of worlds) {
      const branches = new Branches((this.budget - this.spent) / worlds.length, this.spare);
      do {
        const before = player.work;
        const next = player.play(world, moves + 1, branches);
        player.chargeFor(world.position);
        if (!isFirst) this.spent += player.work - before;
        isFirst = false;
        const isFull = merged.worlds.length * world.position.words.length > MOST_WORDS;
        if (branches.areTooMany || isFull || this.spent > this.budget) return null;
        if (!hasFailed(next)) merged.add(next, multiply(weight, branches.weight));
      } while (branches.turn());
    }
    return merged.worlds;
  }
}

class Merged {
  readonly worlds: Listed[] = [];
  private readonly places = new Map<number, number[]>();

  add(world: World, weight: Fraction): void {
    const { worlds, places } = this;
    const hash = hashOf(world.position);
    const alike = places.get(hash) ?? [];
    const place = alike.find((other) => isSamePosition(itemAt(worlds, other).world.position, world.position));
    if (place === undefined) places.set(hash, [...alike, worlds.push({ world, weight }) - 1]);
    else worlds[place] = { world: itemAt(worlds, place).world, weight: add(itemAt(worlds, place).weight, weight) };
  }
}
