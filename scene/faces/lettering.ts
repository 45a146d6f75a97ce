/** Sets words and icons in a box. No font is at hand, so widths are those of a wide sans-serif, rounded up. */
import type { Inscription } from "../../runtime/index";
import type { Box } from "../board/plan";
import { type Colour, colourNamed, mixed } from "../colours";
import { flattened, icon, type Shape, text } from "../shapes";

export interface Style {
  /** The size is the largest from `most` down to `least` at which all of it fits. */
  readonly most: number;
  readonly least: number;
  readonly fill: Colour;
  readonly isLight?: boolean;
  readonly anchor?: "start" | "end";
}

export interface Lettered {
  readonly shapes: readonly Shape[];
  /** Otherwise it is cut short, with an ellipsis. */
  readonly fits: boolean;
}

type Run = Inscription[number];
type Line = Run[];

const LEADING = 1.2;
const ICON_WIDTH = 1.25;
const WIDE =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Extended_Pictographic}\u3000-\u303f\uff00-\uffef]/u;
/** A line may break between any two of these: a new line, spaces, a wide sign, or a word up to its hyphen. */
const PIECES = new RegExp(`\\n|[^\\S\\n]+|${WIDE.source}|(?:(?!${WIDE.source})[^\\s-])+-?|-`, "gu");
const WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/\p{M}/u, 0],
  [/[ilIj.,:;'’!|\s]/, 0.28],
  [/[ftr()[\]/-]/, 0.39],
  [/[mwMW%@—…]/, 0.92],
  [/[a-z]/, 0.58],
  [/[\p{Lu}+=<>×−]/u, 0.72],
  [WIDE, 1.05],
];
const measured = new Map<string, number>();

function signWidth(sign: string): number {
  const width = measured.get(sign) ?? WIDTHS.find(([signs]) => signs.test(sign))?.[1] ?? 0.63;
  measured.set(sign, width);
  return width;
}

/** At a size of 1. */
export function widthOf(runs: Inscription, isLight: boolean = false): number {
  let width = 0;
  for (const run of runs) {
    if (typeof run !== "string") width += ICON_WIDTH;
    else for (const sign of run) width += signWidth(sign) * (isLight ? 0.97 : 1.04);
  }
  return width;
}

export function plainOf(runs: Inscription): string {
  return runs
    .map((run) => (typeof run === "string" ? run : ` ${run.word} `))
    .join("")
    .replace(/ +/g, " ")
    .trim();
}

/** What stays together on a line. An icon clings to the number before it, and to the stop after it. */
function wordsOf(runs: Inscription): Line[] {
  const words: Line[] = [];
  const isSpace = (run: Run | undefined): boolean => typeof run === "string" && run.trim() === "";
  for (const run of runs.flatMap((each): Run[] => (typeof each === "string" ? (each.match(PIECES) ?? []) : [each]))) {
    const last = words.at(-1);
    const clings = typeof run !== "string" || typeof last?.at(-1) !== "string";
    if (last && clings && !isSpace(run) && !isSpace(last.at(-1))) last.push(run);
    else words.push([run]);
  }
  return words;
}

/** Null if a word is wider than the room, unless words may be split. */
function wrapped(words: readonly Line[], room: number, isLight: boolean, splits: boolean): Line[] | null {
  const lines: Line[] = [];
  let [line, used, gap]: [Line, number, boolean] = [[], 0, false];
  const end = (): void => {
    lines.push(line);
    [line, used, gap] = [[], 0, false];
  };
  const isTooWide = (word: Line): boolean => widthOf(word, isLight) > room;
  const signsOf = (word: Line): Line[] =>
    word.flatMap((run): Line[] => (typeof run === "string" ? [...run].map((sign) => [sign]) : [[run]]));
  if (!splits && words.some(isTooWide)) return null;
  for (const word of words.flatMap((each) => (isTooWide(each) ? signsOf(each) : [each]))) {
    const [first] = word;
    if (first === "\n") end();
    else if (typeof first === "string" && first.trim() === "") gap = line.length > 0;
    else {
      if (line.length > 0 && used + widthOf(gap ? [" ", ...word] : word, isLight) > room) end();
      const added = gap ? [" ", ...word] : word;
      line.push(...added);
      used += widthOf(added, isLight);
      gap = false;
    }
  }
  return [...lines, line];
}

/** The lines stand in the middle of the box's height. */
export function lettered(runs: Inscription, box: Box, style: Style): Lettered {
  const words = wordsOf(runs);
  const isLight = style.isLight ?? false;
  const roomAt = (size: number): number => Math.max(1, Math.floor(box.height / size / LEADING + 0.1));
  for (let size = style.most; size > style.least; size *= 0.95) {
    const lines = wrapped(words, box.width / size, isLight, false);
    if (lines && lines.length <= roomAt(size)) return { shapes: set(lines, box, size, style), fits: true };
  }
  const lines = wrapped(words, box.width / style.least, isLight, true) ?? [];
  const kept = lines.slice(0, roomAt(style.least));
  if (kept.length < lines.length) kept.at(-1)?.splice(-1, 1, "…");
  return { shapes: set(kept, box, style.least, style), fits: kept.length === lines.length };
}

function set(lines: readonly Line[], box: Box, size: number, { fill, isLight, anchor }: Style): Shape[] {
  const lean = anchor === "start" ? 0 : anchor === "end" ? 1 : 0.5;
  return lines.flatMap((line, row) => {
    const y = box.y + (row - (lines.length - 1) / 2) * size * LEADING;
    const runs = joined(line);
    const [only] = runs;
    if (runs.length === 1 && typeof only === "string")
      return [text(only, { x: box.x + (lean - 0.5) * box.width, y, size, fill, isLight, anchor })];
    let next = box.x - box.width / 2 + lean * (box.width - widthOf(runs, isLight) * size);
    return runs.flatMap((run) => {
      const [x, width] = [next, widthOf([run], isLight) * size];
      next += width;
      if (typeof run === "string") {
        const words = run.trim();
        const indent = run.startsWith(" ") ? widthOf([" "], isLight) * size : 0;
        const length = widthOf([words], isLight) * size;
        return flattened(words && text(words, { x: x + indent, y, size, fill, isLight, anchor: "start", length }));
      }
      const place = { x: x + width / 2, y, fill: mixed(colourNamed(run.colour) ?? fill, fill, 0.75) };
      const otherwise = text([...run.word].slice(0, 2).join(""), { ...place, size: size * 0.8 });
      return flattened(icon(run.icon, { ...place, size: size * 1.15, otherwise }));
    });
  });
}

function joined(line: Line): Line {
  const runs: Line = [];
  for (const run of line) {
    const last = runs.at(-1);
    if (typeof run === "string" && typeof last === "string") runs[runs.length - 1] = last + run;
    else runs.push(run);
  }
  return runs;
}
