import { grouped } from "../../runtime/values/words";
import { type Host, percent } from "../terminal";

const REDRAW_MILLISECONDS = 200;
const ERASE_LINE = "\r\u001b[K";

/** One line on standard error, which rewrites itself, and only on a terminal. */
export class Progress {
  private shownAt: number = 0;

  constructor(
    private readonly host: Host,
    private readonly games: number,
  ) {}

  show(done: number, milliseconds: number): void {
    if (!this.host.showsProgress || milliseconds - this.shownAt < REDRAW_MILLISECONDS) return;
    this.shownAt = milliseconds;
    const left = duration(((this.games - done) / done) * (milliseconds / 1000));
    const count = `${grouped(done)} of ${grouped(this.games)} games`;
    this.host.err(`${ERASE_LINE}${count} (${percent(done / this.games, 0)}), ${left} left. Ctrl-C stops.`);
  }

  clear(): void {
    if (this.shownAt > 0) this.host.err(ERASE_LINE);
  }
}

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
