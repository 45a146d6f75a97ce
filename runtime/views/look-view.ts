/** How something is drawn, as far as the ruleset says. */
export interface LookView {
  /** The name of a game-icons.net icon, as the ruleset wrote it. */
  readonly icon?: string;
  /** A word or `#rrggbb`, and never anything else. */
  readonly colour?: string;
  /** The symbol is a single letter. */
  readonly symbol?: string;
  readonly badges?: readonly string[];
  /** The key of one of the designer's pictures, for `artIn`. It changes when the picture does. */
  readonly art?: string;
  /** A tile's colour at each side, clockwise from north, or "" for none. */
  readonly sides?: readonly string[];
  /** The colour of the road from each side to the middle, or "" for none. */
  readonly roads?: readonly string[];
  /** How far a cell's or a row's tile is turned, in degrees clockwise. A piece has its own `facing`. */
  readonly facing?: number;
  readonly face?: FaceView;
}

/** Words, with icons among them. An icon's `word` stands in where it can't be drawn. */
export type Inscription = readonly (
  | string
  | { readonly icon: string; readonly word: string; readonly colour?: string }
)[];

/** What is written on a card. */
export interface FaceView {
  readonly title?: Inscription;
  readonly subtitle?: Inscription;
  readonly text?: Inscription;
  readonly cost?: Inscription;
  readonly corner?: Inscription;
  readonly bottomLeft?: Inscription;
  readonly bottomRight?: Inscription;
  /** The columns or fields that the look has no place for. One that is simply true has no `value`. */
  readonly numbers?: readonly { readonly label: string; readonly value?: Inscription }[];
}

export const EDGE_STYLES = ["wall", "door", "doorway", "low"] as const;
export type EdgeStyle = (typeof EDGE_STYLES)[number];

export function isColour(text: string): boolean {
  return /^(?:[a-z]+|#[\da-f]{3}|#[\da-f]{6}|#[\da-f]{8})$/i.test(text);
}

export const LAYOUTS = ["stack", "row"] as const;

/** In a text on a face, `[two-coins]` is that icon. */
export const ICON_IN_TEXT = /\[([a-z][a-z\d-]*|\d+[a-z-][a-z\d-]*)\]/g;
