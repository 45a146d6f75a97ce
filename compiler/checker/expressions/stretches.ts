/** A stretch runs from one number to another, both included. */
export type Stretch = readonly [low: number, high: number];

/** A set of whole numbers, kept as stretches that are in order and don't touch. */
export class Stretches {
  private readonly parts: Stretch[] = [];

  add([low, high]: Stretch): void {
    if (low > high) return;
    const first = this.firstReaching(low - 1);
    let end = first;
    let joined: Stretch = [low, high];
    for (let part = this.parts[end]; part && part[0] <= high + 1; part = this.parts[++end])
      joined = [Math.min(joined[0], part[0]), Math.max(joined[1], part[1])];
    this.parts.splice(first, end - first, joined);
  }

  covers([low, high]: Stretch): boolean {
    const part = this.parts[this.firstReaching(low)];
    return part !== undefined && part[0] <= low && high <= part[1];
  }

  /** The stretches as patterns are written: `2`, `4..6`. */
  get written(): string[] {
    return this.parts.map(([low, high]) => (low === high ? `${low}` : `${low}..${high}`));
  }

  private firstReaching(number: number): number {
    let [low, high] = [0, this.parts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.parts[middle]?.[1] ?? number) < number) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
