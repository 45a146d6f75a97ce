/** How something is drawn, as far as the ruleset says. */
export interface LookView {
  /** The name of a game-icons.net icon, as the ruleset wrote it. */
  readonly icon?: string;
  /** A word or `#rrggbb`, and never anything else. */
  readonly colour?: string;
  /** One letter. */
  readonly symbol?: string;
  readonly badges?: readonly string[];
}

export const EDGE_STYLES = ["wall", "door", "doorway", "low"] as const;
export type EdgeStyle = (typeof EDGE_STYLES)[number];

export function isColour(text: string): boolean {
  return /^(?:[a-z]+|#[\da-f]{3}|#[\da-f]{6}|#[\da-f]{8})$/i.test(text);
}
