/** What a learner is paid. It may read secrets, since it only marks games that are played for practice. */
import { playsForScore } from "../../link/advice";
import type { Machine } from "../../machine/machine";
import { payoffsIn, standingsIn } from "../payoff";

/** The typical size of some numbers, as the root of their mean square. */
class Size {
  private count: number = 0;
  private square: number = 0;

  note(square: number): number {
    this.square += (square - this.square) / Math.min(++this.count, 500);
    return Math.sqrt(this.square) || 1;
  }
}

export class Rewards {
  private readonly payoff: (player: number) => number;
  private readonly standing: ((player: number) => number) | null;
  private readonly ownedKinds: readonly number[];
  private readonly gains: Size = new Size();
  /** The size of scores, or null where the result is a win or a loss, which needs no scale. */
  private readonly scores: Size | null;
  /** Some game has been won by only some of the players. */
  private hasRivals: boolean = false;

  constructor(private readonly machine: Machine) {
    const { kinds } = machine.layout;
    this.payoff = payoffsIn(machine);
    this.standing = standingsIn(machine);
    this.scores = playsForScore(machine.program.weave) ? new Size() : null;
    this.ownedKinds = [...kinds.keys()].filter((kind) => kinds[kind]?.owner && kinds[kind].ancestry.length === 1);
  }

  /** The player's reward for the game that has just ended, or been cut short. */
  result(player: number): number {
    const payoff = this.payoff(player);
    if (this.scores) return payoff / this.scores.note(payoff * payoff);
    const { winners, players } = this.machine.pieces;
    this.hasRivals ||= winners.length > 0 && winners.length < players.length;
    if (!this.hasRivals || winners.length === 0) return payoff;
    // Among rivals a win counts only against those who don't share it, or they would learn to draw level and all win.
    return 0.5 + (0.5 * (payoff * players.length - winners.length)) / (players.length - 1);
  }

  /** How well the player stands: by the advice or the score, or else by how many more pieces they have than the others. */
  progress(player: number): number {
    const { machine } = this;
    if (this.standing) return this.standing(player);
    let lead = 0;
    for (const kind of this.ownedKinds)
      for (const piece of machine.pieces.members(kind)) {
        const owner = machine.pieces.ownerOf(piece);
        if (owner !== null) lead += owner === player ? 1 : -1;
      }
    return lead;
  }

  /** The steps of one game's progress, on a scale at which all of them together weigh about as much as a win. */
  gainsAlong(trail: readonly number[]): number[] {
    const steps = trail.slice(1).map((progress, index) => progress - (trail[index] ?? 0));
    const size = this.gains.note(steps.reduce((sum, step) => sum + step * step, 0));
    return steps.map((step) => Math.max(-1, Math.min(1, step / size)));
  }
}
