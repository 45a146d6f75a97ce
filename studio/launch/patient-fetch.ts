/** A `fetch` that gives up once nothing has arrived for `patience` milliseconds, and whose errors name their cause. */
export function patientFetch(plain: typeof fetch, patience: number, onAnswer: () => void): typeof fetch {
  return async (address, options) => {
    const { host } = new URL(address instanceof Request ? address.url : address);
    const stop = new AbortController();
    const stalled = new Error(`nothing arrived from ${host} for ${patience / 1000} seconds`);
    const timer = setTimeout(() => stop.abort(stalled), patience).unref();
    const response = await plain(address, { ...options, signal: stop.signal }).catch((error: unknown) => {
      throw error === stalled ? error : new Error(`${host} can't be reached (${causeOf(error)})`);
    });
    if (!response.ok || !response.body) return response;
    onAnswer();
    const watched = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, onward): void {
        timer.refresh();
        onward.enqueue(chunk);
      },
      flush: () => clearTimeout(timer),
    });
    return new Response(response.body.pipeThrough(watched), response);
  };
}

/** Node's own message is always "fetch failed". */
function causeOf(error: unknown): string {
  if (error instanceof AggregateError) return causeOf(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  return error.cause instanceof Error ? causeOf(error.cause) : error.message;
}
