/**
 * A lower bound on the summed cost of all positions, from those that some random walks met. The more seldom two walks
 * meet, the more they must have missed: this is Chao's estimator, with each position weighted by its cost.
 */

/** The walks are taken to meet this many standard deviations more often than they did. */
const CAUTION = 4;

interface Sighting {
  readonly cost: number;
  walks: number;
  lastWalk: number;
}

export class Census {
  /** The cost of the positions that any walk met. */
  seenWork: number = 0;
  private readonly sightings = new Map<string, Sighting>();
  /** The cost of the positions that just one walk met, and that just two did. */
  private once: number = 0;
  private twice: number = 0;
  private walks: number = 0;
  private thisWalk: number = 0;
  /** Two walks that meet may go on together, so meetings come in lumps up to this large. */
  private dearestWalk: number = 0;

  beginWalk(): void {
    this.walks++;
    this.thisWalk = 0;
  }

  note(key: string, cost: number): void {
    const sighting = this.sightings.get(key) ?? { cost: Math.floor(cost), walks: 0, lastWalk: 0 };
    if (sighting.lastWalk === this.walks) return;
    sighting.lastWalk = this.walks;
    const walks = ++sighting.walks;
    if (walks === 1) {
      this.sightings.set(key, sighting);
      this.seenWork += sighting.cost;
    }
    this.once += sighting.cost * (Number(walks === 1) - Number(walks === 2));
    this.twice += sighting.cost * (Number(walks === 2) - Number(walks === 3));
    this.thisWalk += sighting.cost;
    this.dearestWalk = Math.max(this.dearestWalk, this.thisWalk);
  }

  get leastWork(): number {
    const { seenWork, once, walks } = this;
    if (once === 0) return seenWork;
    const twice = (Math.sqrt(this.twice) + (CAUTION / 2) * Math.sqrt(this.dearestWalk)) ** 2;
    return seenWork + (((walks - 1) / walks) * once * once) / (2 * twice);
  }
}
