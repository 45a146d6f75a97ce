import { createInterface, type Interface } from "node:readline";
import { Writable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Host } from "../terminal";

/** Reads lines from a person or a pipe. Lines that arrive early wait for their question. */
export class Prompt {
  private readonly reader: Interface;
  private readonly lines: AsyncIterator<string>;
  private readonly typed: boolean;
  private closed = false;

  constructor(private readonly host: Host) {
    const input = host.input();
    this.typed = input.isTTY === true && host.interactive;
    const output = new Writable({
      write: (chunk, _encoding, done): void => {
        host.out(String(chunk));
        done();
      },
    });
    this.reader = createInterface({ input, output, terminal: this.typed, crlfDelay: Number.POSITIVE_INFINITY });
    this.reader.on("SIGINT", () => this.close());
    this.reader.on("close", () => {
      this.closed = true;
    });
    this.lines = this.reader[Symbol.asyncIterator]();
  }

  /** Gives null at the end of the input. `beforeWaiting` runs first, unless the answer has been typed ahead. */
  async ask(question: string, beforeWaiting: () => Promise<void>): Promise<string | null> {
    const next = this.lines.next();
    if (!(await Promise.race([next, nextTurn(null)]))) await beforeWaiting();
    if (this.typed && !this.closed) {
      this.reader.setPrompt(question);
      this.reader.prompt();
    } else this.host.out(question);
    const { done, value } = await next;
    if (done || !this.typed) this.host.out(`${done ? "" : value}\n`);
    return done ? null : value.trim();
  }

  close(): void {
    this.reader.close();
  }
}
