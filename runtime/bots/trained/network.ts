/**
 * A small network that says how good a position is, and how much it likes each option in it.
 *
 * The position's inputs add up to one hidden layer, from which the worth is read. An option's inputs are added on top of
 * that, and its liking is read by two rows: one for the question that is asked, and one for what the option is.
 */
import type { Inputs } from "./inputs";
import { HIDDEN, keyOf, MOST_ROWS, UNKNOWN, WIDTH } from "./weights";

export const MOST_OPTIONS = 128;
const WORTH = keyOf("worth");
/** How much of its memory of a weight's earlier slopes each step keeps. */
const MEMORY = 0.99;

/** One question with several answers. Option `n` has the inputs from `bounds[n]` up to `bounds[n + 1]`. */
export interface Stage {
  readonly bounds: readonly number[];
  readonly questionRow: number;
  readonly optionRows: readonly number[];
  picked: number;
  /** The chance that the pick had when it was made. */
  chance: number;
}

export class Network {
  /** Of the options that were last weighed. */
  readonly chances: Float64Array = new Float64Array(MOST_OPTIONS);
  protected readonly weights: Float32Array;
  protected readonly worthRow: number;
  protected readonly position: Float64Array = new Float64Array(HIDDEN);
  protected readonly options: Float64Array = new Float64Array(MOST_OPTIONS * HIDDEN);

  constructor(protected readonly inputs: Inputs) {
    this.weights = inputs.weights.values;
    this.worthRow = inputs.weights.row(WORTH);
  }

  /** Takes in a position, and gives its worth. */
  see(start: number, end: number): number {
    const { position, weights } = this;
    position.fill(0);
    let worth = this.addUp(start, end, position, 0);
    const reader = this.worthRow * WIDTH;
    for (let unit = 0; unit < HIDDEN; unit++) worth += Math.max(0, position[unit] ?? 0) * (weights[reader + unit] ?? 0);
    return worth;
  }

  /** Fills `chances`, for the position that it last saw. */
  weigh({ bounds, questionRow, optionRows }: Stage): void {
    const { options, position, weights, chances } = this;
    const count = optionRows.length;
    const question = questionRow * WIDTH;
    let most = Number.NEGATIVE_INFINITY;
    for (let option = 0; option < count; option++) {
      const at = option * HIDDEN;
      for (let unit = 0; unit < HIDDEN; unit++) options[at + unit] = position[unit] ?? 0;
      let liking = this.addUp(bounds[option] ?? 0, bounds[option + 1] ?? 0, options, at);
      const own = (optionRows[option] ?? UNKNOWN) * WIDTH;
      for (let unit = 0; unit < HIDDEN; unit++) {
        const sum = options[at + unit] ?? 0;
        if (sum > 0) liking += sum * ((weights[question + unit] ?? 0) + (weights[own + unit] ?? 0));
      }
      chances[option] = liking;
      if (liking > most) most = liking;
    }
    let total = 0;
    for (let option = 0; option < count; option++) total += chances[option] = Math.exp((chances[option] ?? 0) - most);
    for (let option = 0; option < count; option++) chances[option] = (chances[option] ?? 0) / total;
  }

  /** Adds the rows of some inputs to a hidden layer, and gives what they add to the output directly. */
  private addUp(start: number, end: number, layer: Float64Array, at: number): number {
    const { weights } = this;
    const { rows, amounts } = this.inputs;
    let direct = 0;
    let place = start;
    // Four rows at a time spare three of every four writes, which is most of the work.
    for (; place + 3 < end; place += 4) {
      const a = (rows[place] ?? 0) * WIDTH;
      const b = (rows[place + 1] ?? 0) * WIDTH;
      const c = (rows[place + 2] ?? 0) * WIDTH;
      const d = (rows[place + 3] ?? 0) * WIDTH;
      const p = amounts[place] ?? 0;
      const q = amounts[place + 1] ?? 0;
      const r = amounts[place + 2] ?? 0;
      const s = amounts[place + 3] ?? 0;
      for (let unit = 0; unit <= HIDDEN; unit++) {
        const sum =
          p * (weights[a + unit] ?? 0) +
          q * (weights[b + unit] ?? 0) +
          r * (weights[c + unit] ?? 0) +
          s * (weights[d + unit] ?? 0);
        if (unit < HIDDEN) layer[at + unit] = (layer[at + unit] ?? 0) + sum;
        else direct += sum;
      }
    }
    for (; place < end; place++) {
      const row = (rows[place] ?? 0) * WIDTH;
      const amount = amounts[place] ?? 0;
      for (let unit = 0; unit < HIDDEN; unit++)
        layer[at + unit] = (layer[at + unit] ?? 0) + amount * (weights[row + unit] ?? 0);
      direct += amount * (weights[row + HIDDEN] ?? 0);
    }
    return direct;
  }
}

/** A network that can be pushed towards other outputs. Pushes add up until `step` applies them, by RMSProp. */
export class LearningNetwork extends Network {
  /** In how many steps each row has moved. */
  readonly steps: Uint32Array = new Uint32Array(MOST_ROWS);
  private readonly slopes: Float32Array = new Float32Array(MOST_ROWS * WIDTH);
  private readonly squares: Float32Array = new Float32Array(MOST_ROWS * WIDTH);
  private readonly isPushed: Uint8Array = new Uint8Array(MOST_ROWS);
  private pushed: number[] = [];
  private readonly ofPosition: Float64Array = new Float64Array(HIDDEN);
  private readonly ofOption: Float64Array = new Float64Array(HIDDEN);

  /** After `weigh`: asks for this much more liking of one option. */
  pushOption({ bounds, questionRow, optionRows }: Stage, option: number, push: number): void {
    const { options, weights, slopes, ofOption, ofPosition } = this;
    const question = this.note(questionRow);
    const own = this.note(optionRows[option] ?? UNKNOWN);
    for (let unit = 0; unit < HIDDEN; unit++) {
      const sum = options[option * HIDDEN + unit] ?? 0;
      ofOption[unit] = 0;
      if (sum <= 0) continue;
      const slope = push * ((weights[question + unit] ?? 0) + (weights[own + unit] ?? 0));
      ofOption[unit] = slope;
      ofPosition[unit] = (ofPosition[unit] ?? 0) + slope;
      slopes[question + unit] = (slopes[question + unit] ?? 0) + push * sum;
      slopes[own + unit] = (slopes[own + unit] ?? 0) + push * sum;
    }
    this.spread(bounds[option] ?? 0, bounds[option + 1] ?? 0, ofOption, push);
  }

  /** After `see`, and after the pushes on its options: asks for this much more worth. */
  pushPosition(start: number, end: number, push: number): void {
    const { position, weights, slopes, ofPosition } = this;
    const reader = this.note(this.worthRow);
    for (let unit = 0; unit < HIDDEN; unit++) {
      const sum = position[unit] ?? 0;
      if (sum <= 0) continue;
      ofPosition[unit] = (ofPosition[unit] ?? 0) + push * (weights[reader + unit] ?? 0);
      slopes[reader + unit] = (slopes[reader + unit] ?? 0) + push * sum;
    }
    this.spread(start, end, ofPosition, push);
    ofPosition.fill(0);
  }

  /** Gives how many rows moved. */
  step(rate: number): number {
    const { weights, slopes, squares, pushed } = this;
    for (const row of pushed) {
      this.isPushed[row] = 0;
      if (row === UNKNOWN) continue;
      const steps = (this.steps[row] ?? 0) + 1;
      this.steps[row] = steps;
      const share = Math.max(1 - MEMORY, 1 / steps);
      for (let at = row * WIDTH; at < (row + 1) * WIDTH; at++) {
        const slope = slopes[at] ?? 0;
        const square = (squares[at] ?? 0) + share * (slope * slope - (squares[at] ?? 0));
        squares[at] = square;
        slopes[at] = 0;
        weights[at] = (weights[at] ?? 0) + (rate * slope) / (Math.sqrt(square) + 0.01);
      }
    }
    this.pushed = [];
    return pushed.length;
  }

  private spread(start: number, end: number, layer: Float64Array, direct: number): void {
    const { slopes } = this;
    const { rows, amounts } = this.inputs;
    for (let place = start; place < end; place++) {
      const row = this.note(rows[place] ?? 0);
      const amount = amounts[place] ?? 0;
      for (let unit = 0; unit < HIDDEN; unit++)
        slopes[row + unit] = (slopes[row + unit] ?? 0) + amount * (layer[unit] ?? 0);
      slopes[row + HIDDEN] = (slopes[row + HIDDEN] ?? 0) + amount * direct;
    }
  }

  /** Gives where the row starts. */
  private note(row: number): number {
    if (this.isPushed[row] === 0) this.pushed.push(row);
    this.isPushed[row] = 1;
    return row * WIDTH;
  }
}
