export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

export function milliseconds(work: () => unknown): number {
  const started = performance.now();
  work();
  return performance.now() - started;
}

/** The median time of `work`, which first runs as long again to warm up. */
export function warmMilliseconds(seconds: number, work: () => unknown): number {
  function repeat(): number[] {
    const times: number[] = [];
    const until = performance.now() + seconds * 500;
    while (times.length < 3 || performance.now() < until) times.push(milliseconds(work));
    return times;
  }
  repeat();
  return median(repeat());
}
