/** What a screen is given: all that one player may know of a game, as plain data. */

import type { Span } from "../bundle/code";
import type { DieView, LogLine, TextRange } from "../machine/log-line";
import type { Problem } from "../problem";
import type { EdgeStyle, LAYOUTS, LookView } from "./look-view";

export type { DieView, EdgeStyle, LogLine, LookView, TextRange };

/** A player's name, an onlooker who knows no secret (`null`), or the referee, who sees everything. */
export type Viewer = string | null | { readonly referee: true };

/** A value as people see it. `text` is always a fair way to print it. */
export type Shown = { readonly text: string } & (
  | { readonly kind: "number"; readonly value: number }
  | { readonly kind: "bool"; readonly value: boolean }
  | { readonly kind: "text" | "dice" | "none" | "hidden" }
  | { readonly kind: "row"; readonly name: string; readonly doc: string | null; readonly look: LookView }
  | { readonly kind: "player"; readonly name: string }
  /** `id` is that of a `PieceView`, a `CellView` or an `EdgeView`, if the thing is shown. A card or an option has its `look` too. */
  | { readonly kind: "piece" | "cell" | "edge"; readonly id: string; readonly look?: LookView }
  | { readonly kind: "roll"; readonly total: number; readonly dice: readonly DieView[] }
  | { readonly kind: "list"; readonly items: readonly Shown[] }
  | { readonly kind: "map"; readonly entries: readonly { readonly key: string; readonly value: Shown }[] }
);

export interface FieldView {
  readonly name: string;
  readonly label: string;
  readonly doc: string | null;
  readonly secret: boolean;
  readonly value: Shown;
  /** A number that is drawn as a track. `boxes` are what is written in each box, from the first. */
  readonly track?: {
    readonly least: number;
    readonly most: number;
    readonly boxes: readonly string[];
    readonly onToken: boolean;
  };
  /** It is drawn as cards: a list of them, a single one, or a map that counts them. */
  readonly cards?: true;
  /** A pile is a list, top first, in which each item that the viewer doesn't know is `hidden`. */
  readonly pile?: true;
  /** Left out, the screen goes by how many cards there are. */
  readonly layout?: (typeof LAYOUTS)[number];
  /** The back of each of the field's cards. */
  readonly back?: LookView;
  /** What a map counts. */
  readonly places?: readonly PlaceView[];
  /** What an open pile held before it was last cleared, as a trick is. */
  readonly swept?: readonly Shown[];
}

/** A card on show, with how many are left of it, or the players whose workers stand on it. */
export interface PlaceView {
  readonly card: Shown;
  readonly stock: number | null;
  readonly workers: readonly string[] | null;
}

/** The rows of a table, laid out as a market or as places for workers. */
export interface SpreadView {
  readonly name: string;
  readonly label: string;
  readonly doc: string | null;
  readonly places: readonly PlaceView[];
}

export interface PlayerView {
  readonly name: string;
  readonly label: string;
  readonly look: LookView;
  readonly fields: readonly FieldView[];
  /** Only a game with scores has this. It is null where the score rests on a secret. */
  readonly score?: number | null;
}

export interface PieceView {
  readonly id: string;
  readonly kind: string;
  readonly label: string;
  /** The player in its `owner` field. */
  readonly owner: string | null;
  /** The id of the cell in its field `at`, or else in its first field that holds a cell. */
  readonly cell: string | null;
  /** The side of the square that it covers, of which `cell` is the top left. */
  readonly footprint: number;
  /** A facing is in degrees clockwise from north. */
  readonly facing: number | null;
  /** A flat piece is drawn as floor, under other pieces. */
  readonly flat: boolean;
  /** It is drawn where a pile or a field holds it, and needs no sheet. */
  readonly isCard?: true;
  readonly look: LookView;
  readonly fields: readonly FieldView[];
}

export interface CellView {
  readonly id: string;
  readonly label: string;
  readonly x: number;
  readonly y: number;
  readonly look: LookView;
  readonly fields: readonly FieldView[];
}

/** The top or the left side of the square at `x` and `y`, which may be just off the board. */
export interface EdgeView {
  readonly id: string;
  readonly label: string;
  readonly x: number;
  readonly y: number;
  readonly side: "top" | "left";
  /** The style is null where nothing is drawn. */
  readonly style: EdgeStyle | null;
  readonly look: LookView;
}

export interface BoardView {
  /** The name is unique among the boards of a view. */
  readonly name: string;
  readonly label: string;
  /** Hexes have their points up; their `x` runs east, and their `y` south-east. */
  readonly shape: "square" | "hex" | "track";
  /** The lowest `x` and `y`. */
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  readonly look: LookView;
  /** The cells come row by row, without those that a look leaves out. */
  readonly cells: readonly CellView[];
  /** Only the edges that are drawn are listed. */
  readonly edges: readonly EdgeView[];
}

/** A link joins two cells, by their ids, which may be on different boards. */
export interface LinkView {
  readonly id: string;
  readonly label: string;
  readonly from: string;
  readonly to: string;
  readonly look: LookView;
}

export interface AreaView {
  readonly label: string;
  readonly doc: string | null;
  readonly cells: readonly string[];
}

/** The ids of the cells that an action would go along, and those that it would affect. */
export interface Preview {
  readonly path: readonly string[];
  readonly area: readonly string[];
}

/** Something to pick. `key` stays the same for the same thing, also when the rules are edited. */
export interface OptionView {
  readonly key: string;
  readonly value: Shown;
  /** Where an option that is an edge lies, whether or not it is drawn. */
  readonly edge?: EdgeView & { readonly board: string };
  /** Why it can't be picked, or null if it can. */
  readonly refusal: string | null;
}

export interface ActionView {
  readonly name: string;
  readonly label: string;
  readonly doc: string | null;
  readonly section: string | null;
  readonly at: Span;
  /** The labels of its parameters: one stage each. */
  readonly stages: readonly string[];
  /** What each stage picks from, where that is plainly one state, field or table. */
  readonly sources: readonly ({ readonly of: "variable" | "table"; readonly name: string } | null)[];
  /** The stage from which on all are asked in one form, where several of them are numbers. */
  readonly form?: number;
  readonly look: LookView;
  readonly refusal: string | null;
}

export type Waiting =
  | {
      readonly kind: "action";
      readonly player: string;
      readonly turn: string;
      /** The pieces among the turn's parameters: the crew member whose turn it is, say. */
      readonly about: readonly Shown[];
      /** The turn was opened in the middle of an action. */
      readonly isReaction?: true;
      readonly actions: readonly ActionView[];
    }
  /** Real dice are to be rolled, and their faces typed in this order. `player` answers for them. */
  | {
      readonly kind: "dice";
      readonly player: string;
      /** The roll is the player's own. Otherwise the rules don't say whose it is, and no name should stand over it. */
      readonly isTheirs: boolean;
      /** What it is for: the label of its rule or action, any other player whom that is about, and its line as written. */
      readonly rule: string | null;
      readonly about: string | null;
      readonly line: string;
      readonly pool: string;
      readonly dice: readonly { readonly die: string; readonly faces: readonly number[] }[];
    }
  /** Answered with one line of text. */
  | { readonly kind: "text"; readonly player: string; readonly prompt: string; readonly suggestion: string }
  /** Answered with one key. `confirm` and `choose_or_none` come as this too. */
  | ({ readonly kind: "one" } & ChoiceView)
  /** Answered with as many keys as one of `sizes`. Equal options stand once for each copy, with the same key.
   * An `ordered` one takes them all, top first. */
  | ({ readonly kind: "some"; readonly sizes: readonly number[]; readonly ordered?: true } & ChoiceView)
  /** Answered with a number for each option, which add up to `points`. */
  | ({ readonly kind: "share"; readonly points: number } & ChoiceView)
  /** Another player is deciding. */
  | { readonly kind: "other"; readonly player: string }
  /** No winners is a tie, unless all have `lost`. `ending` is the label of the `ending` that brought it about. */
  | {
      readonly kind: "over";
      readonly winners: readonly string[];
      readonly lost?: true;
      readonly ending: string | null;
      readonly measures: readonly { readonly label: string; readonly value: number }[];
    };

export interface ChoiceView {
  readonly player: string;
  readonly prompt: string;
  readonly options: readonly OptionView[];
}

export type Move =
  /** A key for each stage. */
  | { readonly kind: "action"; readonly action: string; readonly keys: readonly string[] }
  /** Answers `one` and `some`. */
  | { readonly kind: "pick"; readonly keys: readonly string[] }
  | { readonly kind: "share"; readonly amounts: readonly number[] }
  | { readonly kind: "text"; readonly text: string }
  /** With no faces, the table rolls. A die that explodes or is rolled again is followed by its further faces. */
  | { readonly kind: "dice"; readonly faces: readonly number[] | null };

/** A value as the referee gives it. A row, a piece or a cell is its key, and a map is a list in the order of its rows. */
export type Typed = number | boolean | string | null | readonly Typed[];

/** `piece` is the id of a piece or a cell, or a player's name; or null, for a state. */
export type Correction =
  | { readonly kind: "set"; readonly piece: string | null; readonly field: string; readonly value: Typed }
  | {
      readonly kind: "spawn";
      readonly of: string;
      readonly fields: readonly { readonly name: string; readonly value: Typed }[];
    }
  | { readonly kind: "remove"; readonly piece: string };

/** What a field can be given. A `place` is the id of a cell or an edge. `dice` are typed, as `2d6 + 1`. Rolls are `fixed`. */
export type Form = { readonly optional: boolean } & (
  | { readonly kind: "number" | "bool" | "text" | "dice" | "place" | "fixed" }
  | { readonly kind: "one"; readonly options: readonly { readonly key: string; readonly text: string }[] }
  | { readonly kind: "list"; readonly item: Form }
  | { readonly kind: "map"; readonly keys: readonly string[]; readonly item: Form }
);

export interface FormField {
  readonly name: string;
  readonly label: string;
  readonly form: Form;
  /** What it holds now. For a new piece, null. */
  readonly value: Typed;
  /** A new piece can't be made without it. */
  readonly isNeeded: boolean;
}

/** What an action may change. Each change's chances add up to less than 1 where it may not happen. */
export interface Forecast {
  /**
   * This is null where the odds are exact. Otherwise they are an estimate from so many tries, as there was too much to
   * list.
   */
  readonly tries: number | null;
  /** Where the rarest branches were not followed: by how much any chance may be too low. There are then no fractions. */
  readonly within?: number;
  /** No game could be imagined that fits all that the player has observed, and so there are no odds. */
  readonly isUnknown?: true;
  readonly changes: readonly {
    /** The id of a piece, a player's name, or null for the game. */
    readonly id: string | null;
    readonly subject: string;
    /** The field is null where the subject leaves play, or the game ends. */
    readonly field: string | null;
    readonly from: string | null;
    /** `p` is the exact chance as a fraction. */
    readonly outcomes: readonly { readonly text: string; readonly chance: number; readonly p: string | null }[];
  }[];
}

export interface Note {
  /** How many moves had been made. */
  readonly move: number;
  readonly text: string;
  /** The move that it was written for, where that was undone and replaced. `move` is then the last that both share. */
  readonly replaced?: number;
}

/** One of a line's `figures`. `copy` counts the lines of that move with the same text that stand before it. */
export interface Figure {
  readonly move: number;
  readonly text: string;
  readonly copy: number;
  readonly index: number;
}

/** How a value came about. */
export interface Why {
  /** "2", or "+1" for a step that adds to the one before. */
  readonly value: string;
  /** What it is: "Armor (Scout 2)". */
  readonly label: string;
  /** The label is an expression, as the rules have it. */
  readonly isCode: boolean;
  /** "1, +1 Dug in = 2", "5 − 2", or where it came from in words. */
  readonly working: string | null;
  /** The title of the house rule or change that is behind this step. */
  readonly by: string | null;
  readonly dice: readonly DieView[];
  readonly at: Span;
  /** The rest of its story is not for this viewer. */
  readonly isSecret: boolean;
  /** This is null where there are parts, but they must be asked for by their path. */
  readonly parts: readonly Why[] | null;
}

export interface View {
  readonly title: string;
  /** The labels of the phases that are running, outermost first. */
  readonly phases: readonly string[];
  /** Whether the rules in play have any secret field or state. */
  readonly hasSecrets: boolean;
  /** What the viewer is asked rests on a secret, or their answer may become one. */
  readonly asksInPrivate: boolean;
  /** A `together for` is running, and the view shows nothing of the other players' rounds in it. */
  readonly together?: true;
  readonly state: readonly FieldView[];
  readonly spreads: readonly SpreadView[];
  readonly players: readonly PlayerView[];
  readonly pieces: readonly PieceView[];
  readonly boards: readonly BoardView[];
  readonly links: readonly LinkView[];
  readonly areas: readonly AreaView[];
  readonly dice: readonly { readonly name: string; readonly look: LookView }[];
  /** The first look that could not be worked out. The rest of the view is sound. */
  readonly faultInLooks: Problem | null;
  readonly waiting: Waiting;
  readonly log: readonly LogLine[];
}
