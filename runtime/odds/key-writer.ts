/** Packs numbers and texts into a short string, for a key. Sequences that differ give keys that differ. */

/** Each of these is one letter, which says what the number after it is. */
export const MARK = { piece: 0, list: 1, frame: 2, board: 3, difference: 4, text: 5, constant: 6, wide: 7 } as const;
type Mark = (typeof MARK)[keyof typeof MARK];

const MARKS = Object.keys(MARK).length;
const LETTERS = 2 ** 16;
/** A call takes only so many arguments. */
const CHUNK = 4096;

export class KeyWriter {
  private letters: number[] = [];
  private written: string = "";

  /** A whole number of 32 bits. */
  number(value: number): void {
    if (value >= 0 && value < LETTERS - MARKS) this.letters.push(value + MARKS);
    else this.letters.push(MARK.wide, value >>> 16, value & (LETTERS - 1));
    if (this.letters.length >= CHUNK) this.flush();
  }

  marked(mark: Mark, value: number): void {
    this.letters.push(mark);
    this.number(value);
  }

  text(text: string): void {
    this.marked(MARK.text, text.length);
    this.flush();
    this.written += text;
  }

  /** Gives the key, and starts the next. */
  finish(): string {
    this.flush();
    const key = this.written;
    this.written = "";
    return key;
  }

  private flush(): void {
    this.written += String.fromCharCode(...this.letters);
    this.letters = [];
  }
}
