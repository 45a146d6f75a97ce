import picocolors from "picocolors";
import type { Study } from "../runtime/index";
import type { WorkerPool } from "./studies/pool";

/** All that a command knows of the process around it. */
export interface Host {
  readonly folder: string;
  readonly input: () => NodeJS.ReadableStream & { readonly isTTY?: boolean };
  readonly out: (text: string) => void;
  readonly err: (text: string) => void;
  /** Standard output is a terminal. */
  readonly interactive: boolean;
  readonly colour: boolean;
  /** Standard error is a terminal that can rewrite a line. */
  readonly showsProgress: boolean;
  readonly startPool: (study: Study, jobs: number) => Promise<WorkerPool>;
  /** Takes over the next Ctrl-C, and gives the way to hand it back. */
  readonly onInterrupt: (listener: () => void) => () => void;
}

type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

export class Terminal {
  private readonly colours: ReturnType<typeof picocolors.createColors>;

  constructor(readonly host: Host) {
    this.colours = picocolors.createColors(host.colour);
  }

  paint(style: Style, text: string): string {
    return this.colours[style](text);
  }

  /** Texts from rules must have gone through `printable`, or be printed by `say`. */
  print(...lines: readonly string[]): void {
    if (lines.length > 0) this.host.out(`${lines.join("\n")}\n`);
  }

  say(text: string, style?: Style): void {
    this.print(style ? this.paint(style, printable(text)) : printable(text));
  }

  heading(text: string): void {
    this.print("");
    this.say(text, "bold");
  }

  /** `align` has an `l` or an `r` for each column; those left out are `l`. */
  table(rows: readonly (readonly string[])[], align = ""): void {
    if (rows.length > 0) this.print(aligned(rows, align).join("\n"));
  }

  json(value: unknown): void {
    this.print(JSON.stringify(value, null, 2));
  }
}

/** Rule files come from strangers, and must not be able to steer a terminal. */
export function printable(text: string): string {
  return text.replaceAll("\t", " ").replace(/[^\P{Cc}\n]/gu, "\uFFFD");
}

const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}]/gu;

export function widthOf(text: string): number {
  return [...text.replace(/\p{Mn}/gu, "")].length + (text.match(WIDE)?.length ?? 0);
}

export function aligned(rows: readonly (readonly string[])[], align: string): string[] {
  const cells = rows.map((row) => row.map((cell) => printable(cell).replaceAll("\n", " ")));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
  }
  return cells.map((row) => {
    const padded = row.map((cell, column) => {
      const room = " ".repeat((widths[column] ?? 0) - widthOf(cell));
      return align[column] === "r" ? room + cell : cell + room;
    });
    return `  ${padded.join("  ")}`.trimEnd();
  });
}

/** `share` runs from 0 to 1. */
export function bar(share: number): string {
  const eighths = Math.round(share * 30 * 8);
  return "█".repeat(Math.floor(eighths / 8)) + " ▏▎▍▌▋▊▉".charAt(eighths % 8).trim();
}

/** Never rounds to a certainty that isn't one. */
export function percent(share: number, digits = 2): string {
  const text = (share * 100).toFixed(digits);
  if (share > 0 && Number(text) === 0) return `<${(10 ** -digits).toFixed(digits)}%`;
  if (share < 1 && Number(text) === 100) return `>${(100 - 10 ** -digits).toFixed(digits)}%`;
  return `${text}%`;
}

export function firstSentence(doc: string | null): string {
  const [sentence = ""] = (doc ?? "").replaceAll("\n", " ").split(/(?<=[.!?])\s/, 1);
  return sentence.length > 90 ? `${sentence.slice(0, 89)}…` : sentence;
}
