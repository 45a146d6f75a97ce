export interface Options {
  /** About how long each measurement runs. */
  readonly seconds: number;
  /** The shipped games to measure. */
  readonly games: readonly string[];
}

/** What each file in `benchmarks/` exports. The file's name is the benchmark's. */
export interface Benchmark {
  readonly title: string;
  /** Gives a table: the header, then the rows. */
  rows(options: Options): Iterable<readonly string[]> | AsyncIterable<readonly string[]>;
}

/** Three significant digits, which is more than a timing deserves. */
export function figure(value: number): string {
  return value.toLocaleString("en", { maximumSignificantDigits: 3 });
}

export function ratio(value: number): string {
  return `${figure(value)}×`;
}
