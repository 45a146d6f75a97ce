/**
 * A small network that says how good a position is, and how much it likes each option in it.
 *
 * The position's inputs add up to one hidden layer, from which the worth is read. An option's inputs are added on top of
 * that, and its liking is read by two rows: one for the question that is asked, and one for what the option is.
 */
import { itemAt } from "../../problem";
import type { Inputs, Stretch } from "./inputs";
import { HIDDEN, keyOf, MOST_ROWS, UNKNOWN, WIDTH } from "./weights";

export const MOST_OPTIONS = 128;
/** The most positions that are learned from as differences from one whole one. */
export const LONGEST_RUN = 8;
const WORTH = keyOf("worth");
/** How much of its memory of a weight's earlier slopes each step keeps. */
const MEMORY = 0.99;

/** One question with several answers. */
export interface Stage {
  readonly optionInputs: readonly Stretch[];
  readonly questionRow: number;
  readonly optionRows: readonly number[];
  picked: number;
  /** The chance that the pick had when it was made. */
  chance: number;
}

export class Network {
  /** The chance of each option that was last weighed. */
  readonly chances: Float64Array = new Float64Array(MOST_OPTIONS);
  protected readonly weights: Float32Array;
  protected readonly worthRow: number;
  protected readonly position: Float64Array = new Float64Array(HIDDEN);
  protected readonly options: Float64Array = new Float64Array(MOST_OPTIONS * HIDDEN);
  /**
   * The unscaled sums of the last position, and of the option at hand. The last sum of each goes to the output
   * directly.
   */
  private readonly positionSums: Float64Array = new Float64Array(WIDTH);
  private readonly optionSums: Float64Array = new Float64Array(WIDTH);

  constructor(protected readonly inputs: Inputs) {
    this.weights = inputs.weights.values;
    this.worthRow = inputs.weights.row(WORTH);
  }

  /** Takes in a position, and gives its worth. With `isDifference`, the inputs add to those of the one before. */
  see(inputs: Stretch, isDifference: boolean = false): number {
    const { position, positionSums, weights } = this;
    if (!isDifference) positionSums.fill(0);
    this.addUp(inputs, positionSums);
    for (let unit = 0; unit < HIDDEN; unit++) position[unit] = (positionSums[unit] ?? 0) * inputs.scale;
    let worth = (positionSums[HIDDEN] ?? 0) * inputs.scale;
    const reader = this.worthRow * WIDTH;
    for (let unit = 0; unit < HIDDEN; unit++) worth += Math.max(0, position[unit] ?? 0) * (weights[reader + unit] ?? 0);
    return worth;
  }

  /** Fills `chances`, for the position that it last saw. */
  weigh({ optionInputs, questionRow, optionRows }: Stage): void {
    const { options, optionSums, position, weights, chances } = this;
    const count = optionRows.length;
    const question = questionRow * WIDTH;
    let most = Number.NEGATIVE_INFINITY;
    for (let option = 0; option < count; option++) {
      const at = option * HIDDEN;
      const inputs = itemAt(optionInputs, option);
      optionSums.fill(0);
      this.addUp(inputs, optionSums);
      let liking = (optionSums[HIDDEN] ?? 0) * inputs.scale;
      const own = (optionRows[option] ?? UNKNOWN) * WIDTH;
      for (let unit = 0; unit < HIDDEN; unit++) {
        const sum = (position[unit] ?? 0) + (optionSums[unit] ?? 0) * inputs.scale;
        options[at + unit] = sum;
        if (sum > 0) liking += sum * ((weights[question + unit] ?? 0) + (weights[own + unit] ?? 0));
      }
      chances[option] = liking;
      if (liking > most) most = liking;
    }
    let total = 0;
    for (let option = 0; option < count; option++) total += chances[option] = Math.exp((chances[option] ?? 0) - most);
    for (let option = 0; option < count; option++) chances[option] = (chances[option] ?? 0) / total;
  }

  private addUp({ start, end }: Stretch, sums: Float64Array): void {
    const { weights } = this;
    const { rows, amounts } = this.inputs;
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
      for (let unit = 0; unit < WIDTH; unit++)
        sums[unit] =
          (sums[unit] ?? 0) +
          p * (weights[a + unit] ?? 0) +
          q * (weights[b + unit] ?? 0) +
          r * (weights[c + unit] ?? 0) +
          s * (weights[d + unit] ?? 0);
    }
    for (; place < end; place++) {
      const row = (rows[place] ?? 0) * WIDTH;
      const amount = amounts[place] ?? 0;
      for (let unit = 0; unit < WIDTH; unit++) sums[unit] = (sums[unit] ?? 0) + amount * (weights[row + unit] ?? 0);
    }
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
  /** The pushes on the sums of the inputs at hand. */
  private readonly passing: Float64Array = new Float64Array(WIDTH);
  /** The positions since the last `endRun`, and for each the pushes on its sums. */
  private run: Stretch[] = [];
  private readonly ofRun: Float64Array = new Float64Array(LONGEST_RUN * WIDTH);

  /** Asks for this much more liking of one option. Call it after `weigh`. */
  pushOption({ optionInputs, questionRow, optionRows }: Stage, option: number, push: number): void {
    const { options, weights, slopes, passing, ofPosition } = this;
    const question = this.note(questionRow);
    const own = this.note(optionRows[option] ?? UNKNOWN);
    for (let unit = 0; unit < HIDDEN; unit++) {
      const sum = options[option * HIDDEN + unit] ?? 0;
      passing[unit] = 0;
      if (sum <= 0) continue;
      const slope = push * ((weights[question + unit] ?? 0) + (weights[own + unit] ?? 0));
      passing[unit] = slope;
      ofPosition[unit] = (ofPosition[unit] ?? 0) + slope;
      slopes[question + unit] = (slopes[question + unit] ?? 0) + push * sum;
      slopes[own + unit] = (slopes[own + unit] ?? 0) + push * sum;
    }
    passing[HIDDEN] = push;
    const inputs = itemAt(optionInputs, option);
    this.spread(inputs, inputs.scale);
  }

  /**
   * Asks for this much more worth of the position. Call it after `see`, and after the pushes on the position's options.
   */
  pushPosition(inputs: Stretch, push: number): void {
    const { position, weights, slopes, ofPosition } = this;
    const reader = this.note(this.worthRow);
    for (let unit = 0; unit < HIDDEN; unit++) {
      const sum = position[unit] ?? 0;
      if (sum <= 0) continue;
      ofPosition[unit] = (ofPosition[unit] ?? 0) + push * (weights[reader + unit] ?? 0);
      slopes[reader + unit] = (slopes[reader + unit] ?? 0) + push * sum;
    }
    const at = (this.run.push(inputs) - 1) * WIDTH;
    for (let unit = 0; unit < HIDDEN; unit++) this.ofRun[at + unit] = (ofPosition[unit] ?? 0) * inputs.scale;
    this.ofRun[at + HIDDEN] = push * inputs.scale;
    ofPosition.fill(0);
  }

  /**
   * Ends a run of one whole position and some differences. Each difference is part of every later position, and takes
   * their pushes too.
   */
  endRun(): void {
    const { passing: later, ofRun, run } = this;
    later.fill(0);
    for (let index = run.length - 1; index >= 0; index--) {
      for (let unit = 0; unit < WIDTH; unit++) later[unit] = (later[unit] ?? 0) + (ofRun[index * WIDTH + unit] ?? 0);
      this.spread(itemAt(run, index), 1);
    }
    this.run = [];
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

  /** Hands the pushes in `passing` on to the rows of some inputs. */
  private spread({ start, end }: Stretch, scale: number): void {
    const { slopes, passing: pushes } = this;
    const { rows, amounts } = this.inputs;
    for (let place = start; place < end; place++) {
      const row = this.note(rows[place] ?? 0);
      const amount = (amounts[place] ?? 0) * scale;
      for (let unit = 0; unit < WIDTH; unit++)
        slopes[row + unit] = (slopes[row + unit] ?? 0) + amount * (pushes[unit] ?? 0);
    }
  }

  /** Gives where the row starts. */
  private note(row: number): number {
    if (this.isPushed[row] === 0) this.pushed.push(row);
    this.isPushed[row] = 1;
    return row * WIDTH;
  }
}
