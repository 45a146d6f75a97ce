// The types of `rulewright/runtime`. This file imports nothing, because it is also shipped as their declarations.

/** Rows and players are their names, pieces and cells their ids, dice their text, a roll its total, `none` null. */
export type Value = number | boolean | string | null | readonly Value[] | { readonly [row: string]: Value };

/** A field is missing where it is secret from the viewer, or where a look keeps it off the sheets. */
export type Fields = { readonly [name: string]: Value | undefined };

/** Names an option: a number or a truth as itself, a row or a player by its name, a piece or a cell by its id. */
export type Key = number | boolean | string;

/** What a game calls things. An exported module fills this in; for a bundle, any name passes. */
export interface Names {
  readonly player: string;
  readonly scenario: string;
  readonly house: string;
  /** The titles of its `odds`. */
  readonly question: string;
  readonly settings: Fields;
  readonly state: Fields;
  readonly playerFields: Fields;
  readonly cellFields: Fields;
  readonly pieces: { readonly [kind: string]: Fields };
  /** A key for each parameter. */
  readonly actions: { readonly [name: string]: readonly Key[] };
}

/** What is left out stays as the bundle or the module was built. */
export interface Choice<N extends Names = Names> {
  readonly scenario?: N["scenario"];
  readonly houses?: readonly N["house"][];
  readonly without?: readonly N["house"][];
  readonly settings?: Partial<N["settings"]>;
}

export interface Titled<Name extends string> {
  readonly name: Name;
  readonly title: string;
  readonly doc: string | null;
}

export interface Ruleset<N extends Names = Names> {
  readonly title: string;
  readonly scenarios: readonly Titled<N["scenario"]>[];
  readonly houses: readonly Titled<N["house"]>[];
  /** The same seed and the same moves give the same game. With no seed, one is picked at random. */
  start(choice?: Choice<N> & { readonly seed?: number }): Game<N>;
  /** Takes what `save` gave. Throws if the game doesn't come out the same on these rules. */
  resume(saved: string): Game<N>;
  /** The exact answer to one of the game's `odds`, by its title. */
  odds(question: N["question"], choice?: Choice<N>): Odds;
}

export type ActionName<N extends Names> = keyof N["actions"] & string;

/** A call that throws has changed nothing. */
export interface Game<N extends Names = Names> {
  readonly players: readonly N["player"][];
  /** Who must act or answer now. Null when the game is over. */
  readonly deciding: N["player"] | null;
  /** All that this player may know. Null is an onlooker, who knows no secret. */
  view(player: N["player"] | null): View<N>;
  /** The options for an action's next parameter, after these keys. It is empty once all are given. */
  options<A extends ActionName<N>>(
    action: A,
    ...keys: Partial<N["actions"][A]>
  ): readonly Option<N["actions"][A][number]>[];
  act<A extends ActionName<N>>(action: A, ...keys: N["actions"][A]): void;
  /** A key for `one`, a list of keys for `some`, a number for each option of a `share`, or the text for `text`. */
  answer(answer: Key | readonly Key[]): void;
  /** The chances of what a legal action would change. */
  odds<A extends ActionName<N>>(action: A, ...keys: N["actions"][A]): Forecast;
  /** A bot makes one move for whoever is deciding: `greedy`, unless another is named. */
  playBot(bot?: "random" | "greedy" | "search"): void;
  /** Each goes one move, and says whether there was one. */
  undo(): boolean;
  redo(): boolean;
  /** Gives the game as JSON, with every secret in it. */
  save(): string;
}

export interface Option<K = Key> {
  readonly key: K;
  readonly label: string;
  /** Why it can't be picked, or null if it can. */
  readonly refusal: string | null;
}

export type Waiting<N extends Names = Names> =
  | {
      readonly kind: "action";
      readonly player: N["player"];
      readonly actions: readonly (Option<ActionName<N>> & { readonly parameters: readonly string[] })[];
    }
  | ({ readonly kind: "one"; readonly options: readonly Option[] } & Asked<N>)
  /** An `ordered` one is answered with all of its options, top first. */
  | ({
      readonly kind: "some";
      readonly options: readonly Option[];
      readonly sizes: readonly number[];
      readonly ordered?: true;
    } & Asked<N>)
  | ({ readonly kind: "share"; readonly options: readonly Option[]; readonly points: number } & Asked<N>)
  | ({ readonly kind: "text"; readonly suggestion: string } & Asked<N>)
  /** Someone other than the viewer is deciding. */
  | { readonly kind: "other"; readonly player: N["player"] }
  /** No winners is a tie, unless all have `lost`. */
  | { readonly kind: "over"; readonly winners: readonly N["player"][]; readonly lost?: true };

export interface Asked<N extends Names = Names> {
  readonly player: N["player"];
  readonly prompt: string;
}

export type Piece<N extends Names = Names> = {
  readonly [Kind in keyof N["pieces"] & string]: {
    readonly kind: Kind;
    readonly id: string;
    readonly label: string;
    readonly owner: N["player"] | null;
    /** The id of the cell that it stands on. */
    readonly cell: string | null;
    readonly fields: N["pieces"][Kind];
  };
}[keyof N["pieces"] & string];

export interface Board<N extends Names = Names> {
  readonly name: string;
  readonly shape: "square" | "hex" | "track";
  readonly cells: readonly {
    readonly id: string;
    readonly x: number;
    readonly y: number;
    readonly fields: N["cellFields"];
  }[];
  /** The edges that are drawn. Each is the top or the left side of the square at `x` and `y`. */
  readonly edges: readonly {
    readonly id: string;
    readonly x: number;
    readonly y: number;
    readonly side: "top" | "left";
    readonly style: string | null;
  }[];
}

export interface View<N extends Names = Names> {
  readonly waiting: Waiting<N>;
  readonly state: N["state"];
  readonly players: readonly {
    readonly name: N["player"];
    readonly fields: N["playerFields"];
    /** Only a game with scores has this. It is null where the score rests on a secret. */
    readonly score?: number | null;
  }[];
  readonly pieces: readonly Piece<N>[];
  readonly boards: readonly Board<N>[];
  /** `depth` counts the phases, turns and actions around a line. More kinds may be added. */
  readonly log: readonly { readonly kind: string; readonly text: string; readonly depth: number }[];
}

export interface Odds {
  /** `p` is a fraction in lowest terms, and `chance` the nearest number. */
  readonly outcomes: readonly { readonly value: Value; readonly p: string; readonly chance: number }[];
  readonly mean: string | null;
  /** The chance that was cut off in a loop with no bound. */
  readonly unresolved: string;
}

export interface Forecast {
  /**
   * This is null where the chances are exact. Otherwise they are an estimate from so many tries, and each `p` is null.
   */
  readonly tries: number | null;
  readonly changes: readonly {
    readonly subject: string;
    /** The field is null where the subject leaves play, or the game ends. */
    readonly field: string | null;
    readonly outcomes: readonly { readonly text: string; readonly chance: number; readonly p: string | null }[];
  }[];
}

/** Takes a bundle's text, or what `JSON.parse` makes of it. Like every refusal here, its own is named `RulesError`. */
export type Load = (bundle: string | object) => Ruleset;
