/** What is to be drawn, as plain data. Each shape carries its own paint, so it needs no style sheet. */
import type { Box, Point } from "./board/plan";
import type { Colour } from "./colours";

interface Common {
  /** What it is, for a screen that lights it up or moves it. */
  readonly role?: string;
  readonly opacity?: number;
}

export interface PathShape extends Common {
  readonly kind: "path";
  /** As in SVG. */
  readonly d: string;
  readonly fill?: Colour;
  readonly fillOpacity?: number;
  readonly stroke?: Colour;
  readonly width?: number;
  readonly dash?: readonly number[];
  /** The ends of a stroke are round unless this says otherwise. */
  readonly cap?: "butt" | "square";
}

/** One line. `y` is its middle, and so is `x` unless `anchor` says otherwise. */
export interface TextShape extends Common, Point {
  readonly kind: "text";
  readonly text: string;
  readonly size: number;
  readonly fill: Colour;
  readonly anchor?: "start" | "end";
  readonly isLight?: boolean;
  /** It is spaced to just this length, so that an icon can follow it in any font. */
  readonly length?: number;
  /** An outline that sets it off from what is behind it. */
  readonly halo?: Colour;
}

/** One of the game-icons.net icons, around its middle. */
export interface IconShape extends Common, Point {
  readonly kind: "icon";
  readonly name: string;
  readonly size: number;
  readonly fill: Colour;
  /** Drawn in its place by whoever doesn't have that icon. */
  readonly otherwise?: Shape;
}

/** One of the designer's pictures. It covers its box, and is cut off at the sides, unless it is kept `whole`. */
export interface ImageShape extends Common {
  readonly kind: "image";
  readonly art: string;
  readonly box: Box;
  readonly whole?: boolean;
}

/** Its shapes are clipped, scaled, turned clockwise and then moved. */
export interface GroupShape extends Common {
  readonly kind: "group";
  readonly shapes: readonly Shape[];
  readonly at?: Point;
  readonly scale?: number;
  readonly turn?: number;
  /** A path, outside which nothing is drawn. */
  readonly clip?: string;
}

export type Shape = PathShape | TextShape | IconShape | ImageShape | GroupShape;

/** A whole picture. Shapes are drawn from the first to the last. */
export interface Scene {
  readonly box: Box;
  readonly shapes: readonly Shape[];
}

/** Lists are opened out, and what isn't a shape is left out. */
export type Shapes = Shape | false | "" | null | undefined | readonly Shapes[];

export function flattened(shapes: Shapes): Shape[] {
  if (!shapes) return [];
  return "kind" in shapes ? [shapes] : shapes.flatMap(flattened);
}

export function group(placing: Omit<GroupShape, "kind" | "shapes">, ...shapes: Shapes[]): GroupShape {
  return { kind: "group", ...placing, shapes: flattened(shapes) };
}

export function path(d: string, paint: Omit<PathShape, "kind" | "d">): PathShape {
  return { kind: "path", d, ...paint };
}

export function text(words: string, setting: Omit<TextShape, "kind" | "text">): TextShape {
  return { kind: "text", text: words, ...setting };
}

/** With no name, there is only what stands in for it. */
export function icon(name: string | undefined, setting: Omit<IconShape, "kind" | "name">): Shapes {
  return name === undefined ? setting.otherwise : { kind: "icon", name, ...setting };
}

export function image(art: string | undefined, box: Box, whole: boolean = false): Shapes {
  return art !== undefined && { kind: "image", art, box, whole };
}

export const ORIGIN: Point = { x: 0, y: 0 };

export function squareOf(side: number, centre: Point = ORIGIN): Box {
  return { x: centre.x, y: centre.y, width: side, height: side };
}

/** The path of a box with round corners. */
export function rounded({ x, y, width, height }: Box, wanted: number): string {
  const radius = Math.min(wanted, width / 2, height / 2);
  const [left, top, r, across, down] = [
    x - width / 2 + radius,
    y - height / 2,
    radius,
    width - 2 * radius,
    height - 2 * radius,
  ].map(tidy);
  const arc = `a${r} ${r} 0 0 1 `;
  return `M${left} ${top}h${across}${arc}${r} ${r}v${down}${arc}-${r} ${r}h-${across}${arc}-${r} -${r}v-${down}${arc}${r} -${r}Z`;
}

export function disc(centre: Point, radius: number): string {
  return rounded(squareOf(2 * radius, centre), radius);
}

export function tidy(length: number): number {
  return Math.round(length * 100) / 100;
}
