/** How early the winner is known: whether the player who leads, part of the way through a game, goes on to win it. */
import { standingsIn } from "../bots/payoff";
import type { Machine } from "../machine/machine";
import { itemAt, RulesError } from "../problem";
import type { Totals } from "./totals";

/** The shares of a game's decisions at which the lead is looked at. */
export const LEAD_POINTS = [0.25, 0.5, 0.75] as const;
/** Asking who leads at every decision is dear, so past the first games only one in so many is followed. */
const FOLLOWED = { first: 200, every: 7 } as const;

export class Leads {
  private readonly standing: ((player: number) => number) | null;
  private readonly players: readonly number[];
  /**
   * The bit of the one seat that led at each decision of the game in play, or 0. It is null if that game isn't
   * followed.
   */
  private leaders: number[] | null = null;
  private counts = LEAD_POINTS.map(() => ({ led: 0, won: 0 }));

  constructor(private readonly machine: Machine) {
    this.players = machine.pieces.players;
    this.standing = this.players.length > 1 ? standingsIn(machine, "score") : null;
  }

  begin(game: number): void {
    this.leaders = this.standing && (game < FOLLOWED.first || game % FOLLOWED.every === 0) ? [] : null;
  }

  note(): void {
    if (!this.leaders || !this.standing) return;
    // A rule that only this question calls has not come up in play.
    const ran = this.machine.driver.marks?.ran;
    const hadRun = ran?.slice() ?? [];
    try {
      const standings = this.players.map(this.standing);
      const best = Math.max(...standings);
      const seat = standings.indexOf(best);
      this.leaders.push(seat === standings.lastIndexOf(best) ? 1 << seat : 0);
    } catch (error) {
      // Advice that fails is no fault of the game, in which nobody may have asked it.
      if (!(error instanceof RulesError)) throw error;
      this.leaders = null;
    }
    ran?.set(hadRun);
  }

  /** `winners` has a bit for each seat. */
  end(winners: number): void {
    const { leaders } = this;
    if (!leaders || winners === 0) return;
    for (const [index, point] of LEAD_POINTS.entries()) {
      const leader = leaders[Math.floor(leaders.length * point)];
      if (!leader) continue;
      itemAt(this.counts, index).led++;
      if (leader & winners) itemAt(this.counts, index).won++;
    }
  }

  take(): Totals["leads"] {
    const { counts } = this;
    this.counts = LEAD_POINTS.map(() => ({ led: 0, won: 0 }));
    return counts;
  }
}
