/**
 * The worlds that one player has reason to believe in: games that, played from the start, give just their observations.
 * In a `together`, they are found only for the player who is asked.
 *
 * Invariant: they depend on nothing but those observations and the seed, which is never that of the game's dice.
 * Guarded by tests/properties/beliefs.slow.test.ts.
 */
import type { Machine } from "../machine/machine";
import type { Position } from "../machine/position";
import { Random } from "../machine/random";
import { itemAt } from "../problem";
import { add, type Fraction, lowestTerms, multiply, ONE, toNumber, ZERO } from "../values/fraction";
import { Follower } from "./follower";
import { guessed } from "./guess";
import type { Played } from "./history";
import { type Listed, Listing } from "./listing";
import type { ObservedMove } from "./observations";
import { SeatHistory } from "./seat-history";
import { stirred } from "./stirring";
import { type World, wordsHeldBy } from "./world";

export interface WeightedPosition {
  readonly position: Position;
  readonly chance: Fraction;
}

/** The work, in plain moves, that listing worlds may take. A bot's is small, since it thinks in every game. */
export const LISTING_WORK = { bot: 60, odds: 60_000 } as const;
/** This many samples stand for a short list, so that a bot goes with the likelier world. */
const SAMPLES_OF_A_LIST = 6;
/** The worlds behind an estimate: as many as work and memory allow, and so much stirring for them all. */
const SURVEY = { most: 240, fewest: 12, work: 30_000, stirring: 15_000, mostLost: 2, wordsPerWork: 300 } as const;

/** The game's dice and bots have the streams from 0 up, and other parts of the runtime the first few below. */
const STREAM = { picks: -16, guesses: -17, stirring: -18, followers: -32 } as const;

interface Progress {
  readonly history: SeatHistory;
  readonly listing: Listing;
  readonly followers: Follower[];
  /** The progress up to the start of a `together` that isn't over. */
  readonly settled: Progress | null;
}

export class Beliefs {
  private readonly seat: number;
  private progress: Progress | null = null;

  /** The machine is one to think with. Beliefs for `odds` take more work, and weigh what others were seen to do. */
  constructor(
    private readonly machine: Machine,
    private readonly player: number,
    private readonly count: number,
    private readonly seed: number,
    private readonly purpose: keyof typeof LISTING_WORK = "bot",
  ) {
    this.seat = machine.pieces.seatOf(player);
  }

  /** Gives a bot equally likely worlds, with the ruleset's guesses made. The list is empty if no world was found. */
  samples(played: Played): Position[] {
    const { machine } = this;
    const positions = this.some(played);
    if (machine.program.weave.bundle.guesses.length === 0 || !machine.program.secrecy) return positions;
    const random = new Random().seed(
      this.seed,
      played.observed ? (this.progress?.history.length ?? 0) : played.index,
      STREAM.guesses,
    );
    const spread = positions.length === 1 ? Array.from({ length: this.count }, () => itemAt(positions, 0)) : positions;
    return spread.map((position) => guessed(machine, position, this.player, random));
  }

  /** Gives about `count` worlds, or just one if there is no other. */
  some(played: Played): Position[] {
    if (!played.observed) return [played.position];
    const progress = this.progressTo(played, played.observed);
    const { listing } = progress;
    if (listing.isGivenUp)
      return Array.from({ length: this.count }, (_, index) => this.follower(progress, index).latest()).flatMap(
        (world) => world?.position ?? [],
      );
    if (listing.worlds.length === 1) return [listing.origin.position];
    const random = new Random().seed(this.seed, listing.changedAt, STREAM.picks);
    return evenPicks(listing.worlds, Math.max(this.count, SAMPLES_OF_A_LIST), random).map(({ position }) => position);
  }

  /** Every world with its exact chance, or null if they are too many. */
  all(played: Played): WeightedPosition[] | null {
    if (!played.observed) return [{ position: played.position, chance: ONE }];
    const { listing } = this.progressTo(played, played.observed);
    if (listing.isGivenUp) return null;
    return normalised(listing.worlds).map(({ world, weight }) => ({ position: world.position, chance: weight }));
  }

  /** Gives an estimate as many equally likely worlds as the work allows, each found apart from the others. */
  survey(played: Played): Position[] {
    if (!played.observed) return [played.position];
    const progress = this.progressTo(played, played.observed);
    const { history, listing } = progress;
    const random = new Random().seed(this.seed, history.length, STREAM.stirring);
    if (!listing.isGivenUp) return evenPicks(listing.worlds, SURVEY.most, random).map(({ position }) => position);
    const worlds: World[] = [];
    for (let index = 0, work = 0; index < SURVEY.most && (index < SURVEY.fewest || work < SURVEY.work); index++) {
      const follower = this.follower(progress, index);
      const world = follower.latest();
      work += follower.work + (world ? wordsHeldBy(world) / SURVEY.wordsPerWork : 0);
      if (world) worlds.push(world);
      else if (index + 1 - 2 * worlds.length >= SURVEY.mostLost) break;
    }
    return worlds.map(
      (world) => stirred(history, listing.origin, world, random, SURVEY.stirring / worlds.length).position,
    );
  }

  /** Lists the worlds as far as it can. After an undo, it starts again. */
  private progressTo({ position }: Played, latest: ObservedMove): Progress {
    if (!this.progress?.history.extendTo(latest, position)) {
      const history = new SeatHistory(this.machine, this.seat);
      history.extendTo(latest, position);
      const listing = new Listing(history, LISTING_WORK[this.purpose]);
      this.progress = { history, listing, followers: [], settled: null };
    }
    const settled = this.progress;
    const { origin } = settled.listing;
    settled.listing.catchUp();
    if (settled.listing.origin !== origin) settled.followers.length = 0;
    const history = settled.history.provisional();
    if (!history) return settled;
    const listing = settled.listing.fork(history);
    listing.catchUp();
    return { history, listing, followers: [], settled };
  }

  /** Each goes on from one of the last worlds that could be listed. */
  private follower({ history, listing, followers, settled }: Progress, index: number): Follower {
    const known = followers[index];
    if (known) return known;
    if (settled?.listing.isGivenUp) return this.follower(settled, index).fork(history);
    const random = new Random().seed(this.seed, listing.origin.moves, STREAM.followers - index);
    const start = itemAt(evenPicks(listing.worlds, 1, random), 0);
    followers[index] = new Follower(history, listing.origin, start, random, this.purpose === "odds");
    return followers[index];
  }
}

const normalisedLists = new WeakMap<readonly Listed[], readonly Listed[]>();

function normalised(listed: readonly Listed[]): readonly Listed[] {
  const known = normalisedLists.get(listed);
  if (known) return known;
  const { top, bottom } = listed.reduce((sum, { weight }) => add(sum, weight), ZERO);
  const shares = listed.map(({ world, weight }) => ({
    world,
    weight: lowestTerms(multiply(weight, { top: bottom, bottom: top })),
  }));
  normalisedLists.set(listed, shares);
  return shares;
}

/** Picks at even steps through the weights, from a random start, so that each world comes up about as often as it should. */
function evenPicks(listed: readonly Listed[], count: number, random: Random): World[] {
  const picks: World[] = [];
  const start = random.below(2 ** 30) / 2 ** 30;
  let passed = 0;
  for (const [place, { world, weight }] of normalised(listed).entries()) {
    passed = place === listed.length - 1 ? 1 : passed + toNumber(weight);
    while (picks.length < count && (start + picks.length) / count < passed) picks.push(world);
  }
  for (let place = picks.length - 1; place > 0; place--) picks.push(...picks.splice(random.below(place + 1), 1));
  return picks;
}
