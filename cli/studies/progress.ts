import { type Host, percent } from "../terminal";

const REDRAW_MILLISECONDS = 200;
const ERASE_LINE = "\r\u001b[K";

/** One line on standard error, which rewrites itself, and only on a terminal. */
export class Progress {
  private shownAt: number = 0;
  private readonly started: number = performance.now();

  constructor(private readonly host: Host) {}

  /** `share` runs from 0 to 1. */
  show(what: string, share: number): void {
    const milliseconds = performance.now() - this.started;
    if (!this.host.showsProgress || milliseconds - this.shownAt < REDRAW_MILLISECONDS) return;
    this.shownAt = milliseconds;
    const left = duration(((1 - share) / share) * (milliseconds / 1000));
    this.host.err(`${ERASE_LINE}${what} (${percent(share, 0)}), ${left} left. Ctrl-C stops.`);
  }

  clear(): void {
    if (this.shownAt > 0) this.host.err(ERASE_LINE);
  }
}

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
